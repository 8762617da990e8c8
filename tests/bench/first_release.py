"""Each release's console drives the other's board: `python -m tests.bench.first_release`.

The first release is checked out and installed by its own run.py. The board must take every state, draw frames for
it, and report no fault.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.ordeals import next_command, obeyed
from tests.processes import FULL_SIZE, LOCAL, address_of, running, x_server
from tests.support import CHECKOUT, STUDIO, Peer, until

FIRST_RELEASE = "313b2d1"
GAMES = 10
NEWER_COMMANDS = [("/studio/card/recap",), ("/studio/card/off",)]


def install_first_release(folder):
    subprocess.run(["git", "clone", "-q", "--no-checkout", CHECKOUT, folder], check=True)
    subprocess.run(["git", "checkout", "-q", FIRST_RELEASE], cwd=folder, check=True)
    subprocess.run([sys.executable, "run.py", "--version"], cwd=folder, check=True)
    return [folder / ".venv/bin/studio"]


def drive(console_program, board_program, between_games, folder):
    """Returns how many states the board followed."""
    folder.mkdir()
    peer, asker, dice, followed = Peer(), Peer(), random.Random(1), 0
    with x_server(folder) as desktop, running(*board_program, "board", *LOCAL, *FULL_SIZE, env=desktop) as process:
        board = address_of(process)
        flags = ("--headless", "--live", "--show", folder / "show", *LOCAL, "--send", peer.address, "--send", board)

        def obey(message):
            nonlocal state, followed
            state = obeyed(peer, console, state, message)
            until(lambda: asker.query(board)["seq"] == state["seq"])
            frames = asker.query(board)["frames"]
            until(lambda: asker.query(board)["frames"] > frames or message in between_games)
            assert asker.query(board)["fault"] == ""
            followed += 1

        with running(*console_program, "console", *flags) as console_process:
            console, state = address_of(console_process), peer.next_json("/studio/state")
            for _ in range(GAMES):
                obey(next_command(state, dice))
                while state["phase"] != "over":
                    obey(next_command(state, dice))
                time.sleep(state["reveal_ms"] / 1000)  # A card is refused until the result has been shown.
                for message in between_games:
                    obey(message)
            column = (folder / "Xvfb_screen0").read_bytes()[-1920 * 1080 * 4 :][4 * 960 :: 4 * 1920]
            assert len(set(column)) > 20, "the board's window is blank"
    return followed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        first = install_first_release(Path(scratch, "first"))
        followed = drive(STUDIO, first, NEWER_COMMANDS, Path(scratch, "old-board"))
        print(f"The first release's board followed all {followed} states of {GAMES} games from today's console")
        followed = drive(first, STUDIO, [], Path(scratch, "old-console"))
        print(f"Today's board followed all {followed} states of {GAMES} games from the first release's console")
