"""A short day's work for an installed `studio`, on any platform: `python -m tests.trial PROGRAM [ARGUMENT...]`.

It needs a display. Every path that the program is given is relative, so it may run inside another system's root.
"""

import contextlib
import csv
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import av
import psutil

from studio.osc.transport.network import read_address
from tests.ordeals import obeyed
from tests.processes import LOCAL, address_of, running
from tests.support import Peer, until, user_folders_in


def finishes(*command, **options):
    done = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, encoding="utf-8", check=True, **options)
    return done.stdout


def rehearse(program, look=lambda: None, **options):
    """Starts a game from the example rundown, and calls `look` once the rehearsal's own board has drawn it."""
    with running(*program, "rehearse", **options) as rehearsal, contextlib.closing(Peer()) as peer:
        greeting = next(line for line in rehearsal.stdout if "is listening" in line)
        console, *_, board = map(read_address, re.findall(r"127\.0\.0\.1:\d+", greeting))
        assert peer.ask(console, "/studio/next")["status"] == "ok"
        until(lambda: (ack := peer.query(board))["seq"] == 1 and ack["frames"] - ack["late"] > 300)
        assert peer.query(board)["trouble"] in ("", "no sound")  # The machine may have no speakers.
        look()
        children = psutil.Process(rehearsal.pid).children(recursive=True)
    until(lambda: not any(map(is_alive, children)))
    print("A rehearsal ran with its own board, and left nothing running when it was killed")


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def tape_through_a_kill(program, **options):
    """A live game is killed with a pick waiting for its TAKE. Returns the prize that it pays after the resume."""
    with contextlib.closing(Peer()) as peer:
        console = (*program, "console", "--show", "show", *LOCAL, "--send", peer.address)
        with running(*console, "--live", **options) as first:
            address, before = address_of(first), peer.next_json("/studio/state")
            for message in (("/studio/start/chest", "Zoë Example"), ("/studio/pick", 3)):
                before = obeyed(peer, address, before, message)
            children = psutil.Process(first.pid).children(recursive=True)
        until(lambda: not any(map(is_alive, children)))
        with running(*console, **options) as second:
            address = address_of(second)
            state = peer.next_json("/studio/state", lambda new: new["seq"] > before["seq"])
            assert state == before | {"hold": True, "seq": before["seq"] + 1}
            state = obeyed(peer, address, state, ("/studio/resume",))
            while state["phase"] != "over":
                is_waiting = state["pending"] or state["phase"] == "reveal"
                message = ("/studio/take-at", state["seq"]) if is_waiting else ("/studio/stop",)
                state = obeyed(peer, address, state, message)
    print(f"A live game was killed, resumed on hold, and paid ${state['winnings']:,}")
    return state["winnings"]


def write_papers_and_clips(program, folder, prize, **options):
    assert "intact" in finishes(*program, "verify", "--show", "show", **options)
    finishes(*program, "report", "--show", "show", "--out", "papers", **options)
    with (folder / "papers/prizes.csv").open(encoding="utf-8-sig") as prizes:
        (row,) = (row for row in csv.DictReader(prizes) if row["play"] == "official")
    assert (row["contestant"], int(row["winnings"])) == ("Zoë Example", prize)
    sheets = list((folder / "papers").rglob("*.pdf"))
    assert sheets and all(sheet.read_bytes().startswith(b"%PDF") for sheet in sheets)
    print(f"The record verified, and its paperwork has that prize and {len(sheets)} PDFs")

    finishes(*program, "deliver", "--show", "show", "--out", "edit", "--size", "640x360", **options)
    clips = [*(folder / "edit").rglob("*.mov"), *(folder / "edit").rglob("*.mp4")]
    assert len(clips) == 2
    for clip in clips:
        with av.open(clip) as container:
            assert max(frame.to_ndarray(format="gray").std() for frame in container.decode(video=0)) > 20
    print("The editor's package has a ProRes clip and a review copy, each with a picture")


def try_program(program, folder, look=lambda: None, **options):
    print(finishes(*program, "--version", cwd=folder, **options).strip())
    rehearse(program, look, cwd=folder, **options)
    prize = tape_through_a_kill(program, cwd=folder, **options)
    write_papers_and_clips(program, folder, prize, cwd=folder, **options)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try_program(sys.argv[1:], Path(scratch), env=os.environ | user_folders_in(Path(scratch)))
