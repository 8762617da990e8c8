"""A console, its spare and a board, each a real process."""

import shutil
import signal
import subprocess
import time

import pytest

from studio.control.stall_guard import STALL_SECONDS
from studio.osc.transport.network import read_address
from tests.processes import LOCAL
from tests.support import Peer, freeze, pick, studio, until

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
    process.address = read_address(next(line for line in process.stdout if line.startswith("LIVE")).split()[-1])


def rolls(*faces):
    return [message for face in faces for message in (["roll", face], ["take"], ["take"])]


TO_THE_OFFER = rolls(6, 5)
TO_THE_WIN = [*TO_THE_OFFER, ["continue"], ["take"], ["roll", 2], ["take"]]


def wait_until_level(peer, spare, main):
    until(lambda: peer.ask(spare.address, "/studio/ping")["seq"] == peer.ask(main.address, "/studio/ping")["seq"])


def wait_until_mirrored(peer, console, mirror):
    seq = peer.ask(console.address, "/studio/ping")["seq"]
    until(lambda: mirror.exists() and f'"n":{seq},'.encode() in mirror.read_bytes())


def kill(process):
    process.kill()
    process.wait()


def report(folder):
    return studio("report", "--show", folder, "--out", folder / "papers")


@pytest.mark.posix("signals")
def test_the_spare_is_silent_until_it_takes_over_and_the_old_console_stops(console, board, peer, closing, tmp_path):
    lights, mirror = closing(Peer()), tmp_path / "mirror"
    main = console("main", "--live", "--mirror", mirror)
    spare = console("spare", "--standby", mirror, "--send", lights.address)
    play(peer, main, ["start/chest", "Sam Example"], ["pick", 3], ["take"], ["take"], ["continue"], ["take"])
    before = peer.state(main.address)
    until(lambda: peer.ask(spare.address, "/studio/ping")["seq"] == before["seq"])
    assert "is the spare" in peer.ask(spare.address, "/studio/pick", 1)["error"]
    assert {message[0] for message in lights.waiting()} == {"/studio/query"}

    freeze(main)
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
    assert console("main").greeting.startswith("Spare")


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
    assert copy.greeting.startswith("Copy")
    hear(copy, "behind the boards")
    assert pick(peer.query(board.address), "epoch seq") == (1, 3)
    take_over(copy)
    until(lambda: peer.query(board.address)["epoch"] == 2)
    hear(main, "taken the show over")


def test_a_console_that_is_taken_over_says_so_once_and_keeps_its_log(console, peer, tmp_path):
    mirror = tmp_path / "mirror"
    main, spare = console("main", "--live", "--mirror", mirror), console("spare", "--standby", mirror)
    play(peer, main, ["start/boardwalk", "Alex Example"])
    wait_until_level(peer, spare, main)
    take_over(spare)
    said = []
    for line in main.stderr:
        said.append(line)
        if "To take over" in line:
            break
    assert sum("has taken the show over" in line for line in said) == 1
    main.address = read_address(next(line for line in main.stdout if line.startswith("Spare")).split()[-1])
    assert peer.ask(main.address, "/studio/roll", 3)["status"] == "error"
    until(lambda: "/studio/roll" in (tmp_path / "main" / "console.log").read_text(encoding="utf-8"))


@pytest.mark.posix("signals")
def test_a_second_take_over_keeps_what_the_spare_taped(console, peer, tmp_path):
    mirror = tmp_path / "mirror"
    main, spare = console("main", "--live", "--mirror", mirror), console("spare", "--standby", mirror)
    play(peer, main, ["start/boardwalk", "Alex Example"], *rolls(6))
    wait_until_level(peer, spare, main)
    freeze(main)
    hear(spare, "stopped hearing the main console")
    take_over(spare)
    play(peer, spare, ["resume"], *rolls(5), ["stop"], ["take"], ["start/boardwalk", "Sam Example"], *TO_THE_WIN)
    wait_until_mirrored(peer, spare, mirror)
    kill(spare)

    main.send_signal(signal.SIGCONT)
    hear(main, "To take over")
    take_over(main)
    assert pick(peer.state(main.address), "contestant winnings epoch") == ("Sam Example", 100_000, 3)
    assert "$117,000 in prizes" in report(tmp_path / "main").stdout
    assert not list(tmp_path.rglob("*.old*"))


@pytest.mark.posix("a signal that closes a console cleanly")
def test_next_morning_the_main_console_catches_up_with_a_day_that_ended_on_the_spare(launch, peer, tmp_path):
    def console(folder, *flags):  # The boards are off, so only the mirror can tell.
        show = ("--show", tmp_path / folder, "--send", peer.address)
        return launch("console", "--headless", *show, *LOCAL, *flags, **PIPES)

    mirror = tmp_path / "mirror"
    main, spare = console("main", "--live", "--mirror", mirror), console("spare", "--standby", mirror)
    play(peer, main, ["start/boardwalk"])
    wait_until_level(peer, spare, main)
    kill(main)
    take_over(spare)
    play(peer, spare, ["resume"], *TO_THE_WIN)
    spare.terminate()
    spare.wait()

    verified = studio("verify", "--show", tmp_path / "main")
    assert (verified.returncode, str(mirror) in verified.stdout, report(tmp_path / "main").returncode) == (1, True, 1)
    main = console("main", "--live", "--mirror", mirror)
    assert main.greeting.startswith("Spare")
    until(lambda: studio("verify", "--show", tmp_path / "main").returncode == 0)
    assert "$100,000 in prizes" in report(tmp_path / "main").stdout


def test_a_spares_folder_goes_on_air_only_by_a_take_over(console, board, peer, tmp_path):
    main = console("main", "--live", "--mirror", tmp_path / "mirror")
    spare = console("spare", "--standby", tmp_path / "mirror")
    play(peer, main, ["start/boardwalk"])
    wait_until_level(peer, spare, main)
    for process in (main, spare, board):
        kill(process)
    assert console("spare", "--live").greeting.startswith("Spare")


@pytest.mark.posix("signals")
def test_a_console_that_was_frozen_drops_what_waited_and_holds(console, peer, closing):
    main, remote = console("main", "--live"), closing(Peer())
    play(peer, main, ["start/boardwalk"], *TO_THE_OFFER)
    before = peer.state(main.address)
    freeze(main)
    for message in (["continue"], ["take"], ["roll", 3], ["take"]):
        remote.send(main.address, f"/studio/{message[0]}", *message[1:])
    time.sleep(STALL_SECONDS + 0.5)  # The length of the freeze is what is being tested.
    main.send_signal(signal.SIGCONT)
    hear(main, "Nothing that was pressed, rolled or sent meanwhile was played")
    assert [remote.next_json("/studio/reply")["status"] for _ in range(4)] == ["error"] * 4
    assert peer.state(main.address) == before | {"seq": before["seq"] + 1, "hold": True}


@pytest.mark.parametrize("after_the_stop", [[], [["demo"]]])
def test_a_show_that_died_live_comes_back_live(console, peer, after_the_stop):
    main = console("main", "--live")
    play(peer, main, ["start/boardwalk"], *TO_THE_OFFER, ["stop"], ["take"], *after_the_stop)
    kill(main)
    assert pick(peer.state(console("main").address), "mode winnings") == ("live", 17_000)
