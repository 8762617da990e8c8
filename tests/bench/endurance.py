"""Games through a faulty device, a live console's window and a board: `python -m tests.bench.endurance [GAMES]`.

It takes about ten minutes.
"""

import contextlib
import csv
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.ordeals import Floor, RealLookingDevice
from tests.processes import FULL_SIZE, LOCAL, address_of, running, usage_of, x_server
from tests.support import STUDIO, Peer, until

SAMPLES = 8


def play(stack, folder, games):
    """Returns what the referee paid. A copy of the record is kept after a quarter, a half and all of the games."""
    desktop, peer = stack.enter_context(x_server(folder)), Peer()
    device, errors = (
        stack.enter_context(contextlib.closing(RealLookingDevice())),
        stack.enter_context((folder / "errors").open("w")),
    )
    board = stack.enter_context(running(*STUDIO, "board", *LOCAL, *FULL_SIZE, env=desktop, stderr=errors))
    flags = ("--live", "--show", folder / "show", "--mirror", folder / "mirror", "--device", device.url, *LOCAL)
    sends = ("--send", peer.address, "--send", wall := address_of(board))
    console = stack.enter_context(running(*STUDIO, "console", *flags, *sends, env=desktop, stderr=errors))
    floor, began = Floor(device, peer, address_of(console), seed=1, fault_rate=0.01), time.monotonic()
    for number in range(1, games + 1):
        floor.play_a_game()
        if number % (games // SAMPLES) == 0:
            until(lambda: Peer().query(wall)["seq"] == floor.state["seq"])
            print(f"{number:>5} games: console {usage_of(console.pid)}, board {usage_of(board.pid)}")
        if number in (games // 4, games // 2, games):
            (folder / str(number)).mkdir()
            sqlite3.connect(folder / "show/live.sqlite").backup(
                copy := sqlite3.connect(folder / f"{number}/live.sqlite")
            )
            copy.close()
    print(f"{games:,} games in {time.monotonic() - began:.0f} s, with no wrong amount: {dict(floor.counts)}")
    logs = "".join(path.read_text() for path in [folder / "errors", *(folder / "show").glob("console.log*")])
    assert "Traceback" not in logs, logs[logs.index("Traceback") :][:3000]
    return floor.paid


def seconds_for(*arguments):
    began = time.perf_counter()
    subprocess.run([*STUDIO, *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - began


def main(games):
    with tempfile.TemporaryDirectory() as scratch:
        with contextlib.ExitStack() as stack:
            paid = play(stack, folder := Path(scratch), games)
        for number in (games // 4, games // 2, games):
            shutil.rmtree(out := folder / "papers", ignore_errors=True)
            show = ("--show", folder / str(number))
            verifying, reporting = seconds_for("verify", *show), seconds_for("report", *show, "--out", out)
            print(f"{number:>5} games: verify {verifying:.1f} s, report {reporting:.1f} s")
        with (out / "prizes.csv").open(encoding="utf-8-sig") as prizes:
            assert sum(int(row["winnings"]) for row in csv.DictReader(prizes) if row["outcome"] == "total") == paid
        print(f"No exception was logged, and the report's total is the referee's ${paid:,}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
