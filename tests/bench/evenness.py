"""How evenly motion steps under Wayland, by the timer and by the refresh: `python -m tests.bench.evenness [SECONDS]`.

A board plays the line-up, whose mark moves in every frame, in a window under headless sway. Beside it, another process
notes the time of every refresh. A refresh shows the last picture that was sent before it, and is uneven if that is the
same picture again, or has skipped one. Headless sway's refresh is a coarse timer, which strays further than a monitor.
"""

import bisect
import contextlib
import itertools
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time

from tests.processes import LOCAL
from tests.support import TIED_TO_PARENT
from tests.wayland import compositor

MONITORS = (("50", "50"), ("59.94", "59.94"), ("60", "59.94"))  # its rate, and the show's
WARM_UP_SECONDS = 4
WRAP_SECONDS = 2**32 / 1000  # Wayland's times are the monotonic clock's milliseconds, in 32 bits.


def run_board(paced_by, fps):
    """Prints when each picture was sent, and its own time."""
    import ui.outputs.board
    from ui.cli.main import main
    from ui.outputs.pacing import display_follower

    class TellingBoard(ui.outputs.board.Board):
        def show(self):
            super().show()
            frame_times = []
            self.frame_clock.ticked.connect(frame_times.append)
            self.frame_clock.painted.connect(lambda: print(time.perf_counter(), frame_times[-1], flush=True))

    if paced_by == "timer":
        display_follower.has_a_real_rate = lambda screen: False
    ui.outputs.board.Board = TellingBoard
    sys.argv[1:] = ["board", *LOCAL, "--fps", fps, "--lineup"]
    main()


def run_watcher():
    """Paints at every refresh. Wayland's log then has the compositor's own time for each."""
    os.environ["WAYLAND_DEBUG"] = "client"
    from PySide6.QtCore import QRect
    from PySide6.QtGui import QGuiApplication, QRasterWindow

    class Watcher(QRasterWindow):
        def paintEvent(self, event):
            self.update(QRect(0, 0, 1, 1))

    app, window = QGuiApplication([]), Watcher()
    window.show()
    app.exec()


def output_of(env, seconds, *parts):
    """Runs these parts of this module side by side, and gives what each printed."""
    command = [*TIED_TO_PARENT, sys.executable, "-m", "tests.bench.evenness"]
    with contextlib.ExitStack() as stack:
        files = [stack.enter_context(tempfile.TemporaryFile("w+")) for _ in parts]
        with contextlib.ExitStack() as running:
            for part, file in zip(parts, files, strict=True):
                process = subprocess.Popen([*command, *part], stdout=file, stderr=file, env=env)
                running.callback(running.enter_context(process).kill)
            time.sleep(seconds)
        for file in files:
            file.seek(0)
        return [file.read() for file in files]


def uneven_share(hertz, fps, paced_by, seconds):
    with compositor(f"1280x360@{hertz}Hz") as wayland:
        board, watcher = output_of(wayland.env, WARM_UP_SECONDS + seconds, ("board", paced_by, fps), ("watcher",))
    pictures = [(float(sent) % WRAP_SECONDS, float(own)) for sent, own in re.findall(r"(?m)^([\d.]+) (.+)\n", board)]
    stamps = [int(milliseconds) / 1000 for milliseconds in re.findall(r"wl_callback.\d+\.done\((\d+)\)", watcher)]
    refreshes = sorted({at for at in stamps if pictures[-1][0] - seconds < at < pictures[-1][0]})
    shown = [pictures[bisect.bisect(pictures, (at,)) - 1][1] for at in refreshes]
    steps = [later - earlier for earlier, later in itertools.pairwise(shown)]
    usual = statistics.median(steps)
    uneven = sum(abs(step - usual) > usual / 2 for step in steps)
    lasted = refreshes[-1] - refreshes[0]
    print(
        f"{fps} fps on {hertz} Hz (really {len(steps) / lasted:.1f}), by the {paced_by}: {uneven} uneven steps in "
        f"{len(steps)}, and the picture's time ran at {sum(steps) / lasted:.4f} of true",
        flush=True,
    )
    return uneven / len(steps)


def main(seconds="30"):
    shares = [[uneven_share(*rates, by, float(seconds)) for by in ("timer", "display")] for rates in MONITORS]
    met = all(by_display < by_timer for by_timer, by_display in shares)
    print(f"  {'met' if met else 'MISSED'}")
    sys.exit(not met)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["board", *arguments]:
            run_board(*arguments)
        case ["watcher"]:
            run_watcher()
        case arguments:
            main(*arguments)
