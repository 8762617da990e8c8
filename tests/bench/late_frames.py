"""Late frames in continuous play at 1080p59.94: `python -m tests.bench.late_frames [MINUTES] [OUTPUT...]`.

A real board is sent seeded random games, each beat as the last one comes to rest. A frame is late if its turn
passed before the board had painted and delivered it, or, for the browser, if the page never drew it.

The "video" outputs play a theme with a 29.97 fps H.264 backdrop, and a ProRes 4444 sting on every safe move, win and
loss. "wall" is a 3840x1080 window with the default's still backdrop.
"""

import contextlib
import itertools
import os
import random
import re
import sys
import tempfile
import time
from pathlib import Path

from studio.games.rule_files import load_rules
from studio.games.typed_games import play_words
from studio.osc.transport.network import read_address
from tests import ndi
from tests.bench.startup import random_line
from tests.bench.video_theme import write_video_theme
from tests.browser import Browser
from tests.processes import FULL_SIZE, running, sound_server, usage_of, x_server
from tests.support import STUDIO, Peer, children_of
from ui.graphics.clip import views_of
from ui.graphics.scenes.compose import duration, read_state
from ui.graphics.theme.reading import DEFAULT, read_theme

WARM_UP_SECONDS = 8
OUTPUTS = {
    "window": FULL_SIZE,
    "key-and-fill": [*FULL_SIZE, "--fill", "window", "--key", "window"],
    "sound": [*FULL_SIZE, "--sound"],
    "browser": ["--screen", "none", "--web", "127.0.0.1:0"],
    "ndi": ["--screen", "none", "--transparent", "--ndi", "Bench"],
    "video": FULL_SIZE,
    "video-browser": ["--screen", "none", "--web", "127.0.0.1:0"],
    "wall": ["--layout", "wall", "--geometry", "3840x1080+0+0"],
}


def endless_play(theme=DEFAULT):
    """Each state, and how long it moves for."""
    dice, timings = random.Random(1), read_theme(theme).design.timings
    seq, beat_id = itertools.count(1), 0
    for rules in itertools.cycle([load_rules("boardwalk"), load_rules("chest")]):
        for view in views_of(play_words(random_line(rules, dice).split()), f"Example {beat_id}"):
            beat_id += not view["pending"]
            view = view | {"mode": "live", "seq": next(seq), "beat_id": beat_id}
            yield view, timings.spotlight if view["pending"] else duration(read_state(view), timings)


def measure(output, minutes, folder, hurried):
    theme = write_video_theme(folder / "theme") if output.startswith("video") else DEFAULT
    flags = ["--listen", "127.0.0.1:0", "--theme", theme, *OUTPUTS[output]]
    with contextlib.ExitStack() as stack:
        desktop = stack.enter_context(x_server(folder, "3840x1080")) if "--screen" not in OUTPUTS[output] else None
        if output == "sound":
            desktop |= {"PULSE_SERVER": stack.enter_context(sound_server(folder))["PULSE_SERVER"]}
        board = stack.enter_context(running(*STUDIO, "board", *flags, env=desktop))
        address, *web = map(read_address, re.findall(r"127\.0\.0\.1:\d+", board.stdout.readline()))
        peer, play = Peer(), endless_play(theme)
        peer.show(address, next(play)[0])
        browser = stack.enter_context(contextlib.closing(Browser(folder / "profile"))) if web else None
        if browser:
            browser.open(f"http://{web[0]}/")
        if output == "ndi":
            stack.enter_context(contextlib.closing(ndi.Receiver("Bench")))
        time.sleep(WARM_UP_SECONDS)
        before, drawn = peer.query(address), browser.value("counts.drawn") if browser else 0
        until = time.monotonic() + minutes * 60
        while time.monotonic() < until:
            view, seconds = next(play)
            peer.show(address, view)
            time.sleep(seconds / 8 if hurried else seconds)
        time.sleep(1)
        after = peer.query(address)
        frames, late = after["frames"] - before["frames"], after["late"] - before["late"]
        line = f"{output}: {late} late of {frames} frames in {minutes:g} min, {late / frames:.3%}"
        if browser:
            missed = max(0, frames - (browser.value("counts.drawn") - drawn))
            line += f"; the page did not draw {missed}, {missed / frames:.3%}"
        if after["fault"]:
            line += f"; the board says: {after['fault']}"
        memory = f"peak memory {usage_of(board.pid)['peak MB']} MB"
        memory += "".join(f", and {usage_of(child)['peak MB']} MB in a child" for child in children_of(board))
        print(f"{output}: {memory}" if hurried else f"{line}; {memory}", flush=True)


def main(minutes="10", *outputs, module="late_frames"):
    for output in outputs or OUTPUTS:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            if output == "ndi" and "NDI_CONFIG_DIR" not in os.environ:
                ndi.in_a_namespace(
                    folder, "-m", f"tests.bench.{module}", minutes, "ndi", timeout=float(minutes) * 60 + 120
                )
            else:
                measure(output, float(minutes), Path(folder), hurried=module == "memory")


if __name__ == "__main__":
    main(*sys.argv[1:])
