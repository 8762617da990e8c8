"""A console, its spare and a board, each a real process."""

import shutil
import signal
import subprocess

import pytest

from studio.osc.transport.network import read_address
from tests.processes import LOCAL
from tests.support import Peer, pick, studio, until

PIPES = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture
def board(launch):
    return launch("board", *LOCAL, "--screen", "none")


@pytest.fixture
def console(launch, tmp_path, board):
    def start(folder, *flags):
        return launch(
            "console", "--headless", "--show", tmp_path / folder, *LOCAL, "--send", board.address, *flags, **PIPES
        )

    return start


def play(peer, process, *messages):
    for address, *arguments in messages:
        if address == "take":
            address, arguments = "take-at", [peer.ask(process.address, "/studio/ping")["seq"]]
        assert peer.ask(process.address, f"/studio/{address}", *arguments)["status"] == "ok"


def hear(process, words):
    assert any(words in line for line in process.stderr)


def take_over(process):
    print("take over", file=process.stdin, flush=True)
    process.address = read_address(process.stdout.readline().split()[-1])


def test_the_spare_is_silent_until_it_takes_over_and_the_old_console_stops(console, board, peer, closing, tmp_path):
    lights, mirror = closing(Peer()), tmp_path / "mirror"
    main = console("main", "--live", "--mirror", mirror)
    spare = console("spare", "--standby", mirror, "--send", lights.address)
    play(peer, main, ["start/chest", "Sam Example"], ["pick", 3], ["take"], ["take"], ["continue"], ["take"])
    before = peer.state(main.address)
    until(lambda: peer.ask(spare.address, "/studio/ping")["seq"] == before["seq"])
    assert "is the spare" in peer.ask(spare.address, "/studio/pick", 1)["error"]
    assert {message[0] for message in lights.waiting()} == {"/studio/query"}

    main.send_signal(signal.SIGSTOP)
    hear(spare, "stopped hearing the main console")
    take_over(spare)
    assert peer.state(spare.address) == before | {"epoch": 2, "seq": before["seq"] + 1, "hold": True}
    until(lambda: peer.query(board.address)["epoch"] == 2)
    main.send_signal(signal.SIGCONT)
    hear(main, "Another console has taken the show over")

    play(peer, spare, ["resume"], ["pick", 4], ["take"])
    until(lambda: pick(peer.query(board.address), "epoch seq") == (2, before["seq"] + 4))
    until(lambda: b'"kind":"takeover"' in mirror.read_bytes())
    assert studio("verify", "--show", tmp_path / "spare").returncode == 0
    main.kill()
    main.wait()
    assert console("main").greeting.startswith("Standby")


def test_a_spare_that_is_behind_the_boards_says_so_and_the_record_keeps_it(console, board, peer, tmp_path):
    main = console("main", "--live", "--mirror", tmp_path / "mirror")
    play(peer, main, ["start/boardwalk"])
    until(lambda: (tmp_path / "mirror").exists() and (tmp_path / "mirror").read_bytes().count(b"\n") == 2)
    shutil.copy(tmp_path / "mirror", tmp_path / "stale")
    play(peer, main, ["roll", 6], ["take"])
    main.kill()
    spare = console("spare", "--standby", tmp_path / "stale")
    hear(spare, "2 entries behind the boards")
    take_over(spare)
    until(lambda: pick(peer.query(board.address), "epoch seq") == (2, 2))
    assert "2 entries behind" in (tmp_path / "spare/console.log").read_text()


def test_a_restored_copy_takes_over_the_same_way(console, board, peer, tmp_path):
    main = console("main", "--live")
    play(peer, main, ["start/boardwalk"])
    shutil.copytree(tmp_path / "main", tmp_path / "copy")
    play(peer, main, ["roll", 6], ["take"])
    copy = console("copy")
    assert copy.greeting.startswith("Standby")
    hear(copy, "behind the boards")
    assert pick(peer.query(board.address), "epoch seq") == (1, 3)
    take_over(copy)
    until(lambda: peer.query(board.address)["epoch"] == 2)
    hear(main, "taken the show over")
