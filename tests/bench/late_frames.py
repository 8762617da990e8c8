"""Late frames in continuous play at 1080p59.94: `python -m tests.bench.late_frames [MINUTES] [OUTPUT...]`.

It takes ten minutes for each output, so over two hours for all of them. A real board is sent seeded random games,
each beat as the last one comes to rest. A frame is late if its turn passed before the board had painted and delivered
it, or, for the browser, if the page never drew it.

The "video" outputs play a theme with a 29.97 fps H.264 backdrop, and a ProRes 4444 sting on every safe move, win and
loss. The "pictures" outputs are keyed, with those stings and four moving pictures. "wall" is a 3840x1080 window with
the default's still backdrop. The "console" outputs are played from a live console, whose own window is open beside the
board.
"""

import contextlib
import itertools
import operator
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from studio.games.rule_files import load_rules
from studio.games.typed_games import play_words
from studio.osc.transport.network import read_address
from studio.settings.theme_files import DEFAULT
from tests import ndi
from tests.bench.frames import MAX_LATE_SHARE
from tests.bench.startup import random_line
from tests.bench.video_theme import write_pictures_theme, write_video_theme
from tests.browser import Browser
from tests.ordeals import next_command, obeyed
from tests.processes import (
    FULL_SIZE,
    LOCAL,
    address_of,
    cpu_seconds,
    running,
    sound_server,
    usage_of,
    watching_memory,
    x_server,
)
from tests.support import STUDIO, Peer
from ui.graphics.clip import views_of
from ui.graphics.scenes.compose import read_state
from ui.graphics.scenes.durations import duration
from ui.graphics.theme.reading import read_theme

WARM_UP_SECONDS = 15
THINKING_SECONDS = 2
MAX_MB, MAX_MB_WITH_VIDEO = 300, 400
KEY_AND_FILL = [*FULL_SIZE, "--fill", "window", "--key", "window"]
NDI = ["--screen", "none", "--transparent", "--ndi", "Bench"]
COUNTING_BOARD = [sys.executable, "-m", "tests.bench.counting_board"]
VIDEO_COUNTS_OF_PAGE = """Array.from(videos.values(), (video) => video.element.getVideoPlaybackQuality()).reduce(
    ([frames, late], counts) => [frames + counts.totalVideoFrames, late + counts.droppedVideoFrames], [0, 0])"""
OUTPUTS = {
    "window": FULL_SIZE,
    "key-and-fill": KEY_AND_FILL,
    "console-window": FULL_SIZE,
    "console-key-and-fill": KEY_AND_FILL,
    "sound": [*FULL_SIZE, "--sound"],
    "browser": ["--screen", "none", "--web", "127.0.0.1:0"],
    "ndi": NDI,
    "video": FULL_SIZE,
    "video-browser": ["--screen", "none", "--web", "127.0.0.1:0"],
    "pictures-key-and-fill": KEY_AND_FILL,
    "pictures-ndi": NDI,
    "wall": ["--layout", "wall", "--geometry", "3840x1080+0+0"],
    "2160p": ["--geometry", "3840x2160+0+0"],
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


def beats_sent_directly(board, theme):
    """Sends the board one beat at each step, and yields how long it moves for."""
    peer = Peer()
    for view, seconds in endless_play(theme):
        peer.show(board, view)
        yield seconds


def beats_from_a_console(board, stack, folder):
    """The same, from a live console whose window is on a display of its own. A contestant takes time to choose."""
    peer, dice, timings = Peer(), random.Random(1), read_theme(DEFAULT).design.timings
    (folder / "desk").mkdir()
    desktop = stack.enter_context(x_server(folder / "desk"))
    flags = ("--live", "--show", folder / "show", *LOCAL, "--send", peer.address, "--send", board)
    console = address_of(stack.enter_context(running(*STUDIO, "console", *flags, env=desktop)))
    state = peer.next_json("/studio/state")
    while True:
        state = obeyed(peer, console, state, next_command(state, dice))
        seconds = timings.spotlight if state["pending"] else duration(read_state(state), timings)
        yield seconds + (THINKING_SECONDS if state["phase"] in ("input", "offer") and not state["pending"] else 0)


def video_counts(ack, browser):
    """How many frames of the theme's videos have been due, and how many of those were not ready."""
    return browser.value(VIDEO_COUNTS_OF_PAGE) if browser else (ack.get("video_frames"), ack.get("video_late"))


def measure(output, minutes, folder, hurried):
    """Returns whether the target was met: that on memory if `hurried`, and otherwise that on late frames."""
    write_theme = {"video": write_video_theme, "pictures": write_pictures_theme}.get(output.partition("-")[0])
    has_video = write_theme is not None
    theme = write_theme(folder / "theme") if has_video else DEFAULT
    flags = [*LOCAL, "--theme", theme, *OUTPUTS[output]]
    with contextlib.ExitStack() as stack:
        display_size = "3840x2160" if output == "2160p" else "3840x1080"
        desktop = stack.enter_context(x_server(folder, display_size)) if "--screen" not in OUTPUTS[output] else None
        if output == "sound":
            desktop |= {"PULSE_SERVER": stack.enter_context(sound_server(folder))["PULSE_SERVER"]}
        board = stack.enter_context(running(*(COUNTING_BOARD if has_video else STUDIO), "board", *flags, env=desktop))
        memory = stack.enter_context(watching_memory(board.pid))
        address, *web = map(read_address, re.findall(r"127\.0\.0\.1:\d+", board.stdout.readline()))
        peer = Peer()
        has_console = output.startswith("console")
        beats = beats_from_a_console(address, stack, folder) if has_console else beats_sent_directly(address, theme)
        next(beats)
        browser = stack.enter_context(contextlib.closing(Browser(folder / "profile"))) if web else None
        if browser:
            browser.open(f"http://{web[0]}/")
        if output.endswith("ndi"):
            stack.enter_context(contextlib.closing(ndi.Receiver("Bench")))
        time.sleep(WARM_UP_SECONDS)
        before, drawn = peer.query(address), browser.value("counts.drawn") if browser else 0
        video_before = video_counts(before, browser)
        cpu_before = cpu_seconds(board.pid)
        until = time.monotonic() + minutes * 60
        tell_at = time.monotonic() + 60
        while time.monotonic() < until:
            time.sleep(next(beats) / (8 if hurried else 1))
            if time.monotonic() > tell_at:
                tell_at += 60
                print(f"  {output}: {peer.query(address)['late'] - before['late']} late so far", flush=True)
        time.sleep(1)
        after = peer.query(address)
        frames, late = after["frames"] - before["frames"], after["late"] - before["late"]
        notes = [f"{late} late of {frames} frames in {minutes:g} min, {late / frames:.3%}"]
        notes.append(f"{(cpu_seconds(board.pid) - cpu_before) * 1000 / (frames - late):.1f} ms of CPU for a frame")
        missed = max(0, frames - (browser.value("counts.drawn") - drawn)) if browser else 0
        if browser:
            notes.append(f"the page did not draw {missed}, {missed / frames:.3%}")
        if has_video:
            due, skipped = map(operator.sub, video_counts(after, browser), video_before)
            notes.append(f"{skipped} of the videos' own {due} frames were not ready in time")
        if after["fault"]:
            notes.append(f"the board says: {after['fault']}")
        alone = usage_of(board.pid)["peak MB"]
        peak = max(alone, *memory)
        memory_note = f"peak memory {alone} MB, and {peak} MB with its children"
    if hurried:
        notes, met = [], peak < (MAX_MB_WITH_VIDEO if has_video else MAX_MB)
    else:
        met = max(late, missed) <= MAX_LATE_SHARE * frames
    print(f"{output}: {'; '.join([*notes, memory_note])}\n  {'met' if met else 'MISSED'}", flush=True)
    return met


def measure_anywhere(output, minutes, module):
    """NDI is measured by another process, in a network namespace."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if not output.endswith("ndi") or "NDI_CONFIG_DIR" in os.environ:
            return measure(output, float(minutes), Path(folder), hurried=module == "memory")
        try:
            patience = float(minutes) * 60 + 600
            ndi.in_a_namespace(folder, "-m", f"tests.bench.{module}", minutes, output, timeout=patience)
        except subprocess.CalledProcessError:
            return False
        return True


def main(minutes="10", *outputs, module="late_frames"):
    if unknown := set(outputs) - set(OUTPUTS):
        sys.exit(f"There is no output called {unknown.pop()}. Use any of: {', '.join(OUTPUTS)}.")
    verdicts = [measure_anywhere(output, minutes, module) for output in outputs or OUTPUTS]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main(*sys.argv[1:])
