"""All that the console's user waits for, in windows and in a terminal: `python -m tests.bench.waits [SIZE[:SEED]...]`.

SIZE is how many times the usual show's. A wait fails if a second of it passes with no sign of progress, or if Qt's
thread stalls for a quarter of a second.
"""

import contextlib
import os
import pty
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench.made_up_show import make_show
from tests.bench.wait_table import HEADING, print_wait
from tests.processes import running, x_server
from tests.support import STUDIO, TIED_TO_PARENT, until, user_folders_in


def time_command(what, *arguments):
    """Runs `studio` in a terminal, and notes the longest that it leaves that as it is."""
    ours, theirs = pty.openpty()
    command = [*TIED_TO_PARENT, *STUDIO, *map(str, arguments)]
    times, said = [time.perf_counter()], b""
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(theirs)
        with contextlib.suppress(OSError):  # This is how a terminal says that its program has gone.
            while piece := os.read(ours, 65536):
                said += piece
                times.append(time.perf_counter())
    os.close(ours)
    times.append(time.perf_counter())
    assert process.returncode == 0, said[-1000:]
    return print_wait(what, times[-1] - times[0], max(map(float.__sub__, times[1:], times)))


def time_opening(show, desktop):
    """Opens the show live, and ends it once its mirror is whole."""
    search = ["xdotool", "search", "--onlyvisible", "--name", "console ·"]
    began = time.perf_counter()
    with running(*STUDIO, "console", "--live", "--show", show.folder, env=desktop) as console:
        console.stdout.readline()
        announced = time.perf_counter()
        until(lambda: subprocess.run(search, env=desktop, capture_output=True).stdout)
        shown = time.perf_counter()
        console.send_signal(signal.SIGINT)
        console.wait()
    return print_wait("studio console, to its window", shown - began, max(announced - began, shown - announced))


def time_commands(show):
    folder, backup = f"--show={show.folder}", show.root / "backup.zip"
    return [
        time_command("studio rundown, of a CSV with photos", "rundown", show.csv, "--into", show.folder),
        time_command("studio odds, of the workbook", "odds", "--rundown", show.workbook, folder),
        time_command("studio briefing", "briefing", folder, "--out", show.root / "briefings.pdf"),
        time_command("studio verify", "verify", folder),
        time_command("studio report", "report", folder, "--out", show.root / "papers"),
        time_command("studio backup", "backup", folder, "--out", backup),
        time_command("studio restore", "restore", backup, show.root / "restored"),
    ]


def time_show(root, size, seed):
    os.environ.update(user_folders_in(root / "home"))
    show = make_show(root, size, seed)
    print(f"\nA show of {size:g} times the usual size, with seed {seed}\n{HEADING}", flush=True)
    with x_server(root) as desktop:
        verdicts = [time_opening(show, desktop), *time_commands(show)]
        windows = [*TIED_TO_PARENT, sys.executable, "-um", "tests.bench.window_waits", root]
        return subprocess.call(windows, env=desktop) == 0 and all(verdicts)


if __name__ == "__main__":
    verdicts = []
    for named in sys.argv[1:] or ("0.2", "10"):
        size, _, seed = named.partition(":")
        with tempfile.TemporaryDirectory() as scratch:
            verdicts.append(time_show(Path(scratch), float(size), int(seed or 1)))
    sys.exit(not all(verdicts))
