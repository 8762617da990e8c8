"""What a designer waits for in the preview, and the start of an editor's package: `python -m tests.bench.preview`.

The preview is the real one, on an X server, first with a new copy of the default theme and then with a heavy one. The
package is of one episode, from a show of the usual size and from one of ten times that. It is started as the console's
Wrap page starts it, and cancelled once a clip is being drawn: `export` times the drawing.
"""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from studio.common.processes.child_process import ChildProcess, Ended, studio_command
from studio.common.processes.watchdog import Patience
from studio.common.processes.wire import StepsDone
from tests.bench.heavy_theme import write_big_picture, write_empty_theme, write_heavy_theme
from tests.bench.made_up_show import make_show
from tests.bench.wait_table import HEADING, print_wait
from tests.processes import running, x_server
from tests.support import STUDIO

PATIENCE = Patience(idle_seconds=60, busy_seconds=300)
LOOK_EVERY_SECONDS = 0.05
EPISODE = "110"


def time_the_opening(theme, env):
    began, times = time.perf_counter(), []
    with running(*STUDIO, "preview", "--theme", theme, env=env):
        for title in ("review", "^Preview"):  # the card or the window, and then the window
            search = ["xdotool", "search", "--onlyvisible", "--name", title]
            while subprocess.call(search, env=env, stdout=subprocess.DEVNULL):
                assert time.perf_counter() - began < PATIENCE.idle_seconds
                time.sleep(LOOK_EVERY_SECONDS)
            times.append(time.perf_counter() - began)
    return print_wait("Opening, until its window", times[1], times[0])


def time_the_preview(theme, picture, env):
    command = [sys.executable, "-um", "tests.bench.preview_waits", theme, picture]
    return subprocess.call(command, env=env) == 0


def time_the_package(what, show, out):
    """Times it until its first clip is begun. A bar counts as progress when it moves, or is a busy one."""
    began = told_at = time.perf_counter()
    command = studio_command("deliver", f"--show={show}", f"--out={out}", f"--episode={EPISODE}")
    first_told, unexplained, steps = None, 0.0, None
    with contextlib.closing(ChildProcess(command, PATIENCE)) as child:
        while not any(out.parent.glob(".unfinished-*/*.mov")):
            message, now = child.receive(LOOK_EVERY_SECONDS), time.perf_counter()
            assert not isinstance(message, Ended), message
            unexplained = max(unexplained, now - told_at)
            if isinstance(message, StepsDone) and message != steps:
                steps, told_at, first_told = message, now, first_told or now
            elif steps and not steps.total:
                told_at = now
        child.ask_to_stop()
        while not child.ended:
            child.receive(LOOK_EVERY_SECONDS)
    return all(
        [
            print_wait(f"{what}: first progress", first_told - began, first_told - began),
            print_wait(f"{what}: until a clip is begun", now - began, unexplained),
        ]
    )


def main():
    verdicts = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        picture = write_big_picture(folder / "dropped.png")
        with x_server(folder) as env:
            for kind, write in (("default", write_empty_theme), ("heavy", write_heavy_theme)):
                theme = write(folder / kind / "theme")
                print(f"\nThe preview, with the {kind} theme\n{HEADING}", flush=True)
                verdicts += [time_the_opening(theme, env), time_the_preview(theme, picture, env)]
        print(f"\nThe editor's package\n{HEADING}")
        for what, size in (("The usual show", 1), ("Ten times that", 10)):
            root = folder / f"size-{size}"
            verdicts.append(time_the_package(what, make_show(root, size).folder, root / "package"))
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main())
