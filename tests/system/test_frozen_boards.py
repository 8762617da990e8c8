"""A board that freezes is replaced, whether this console started it or inherited it."""

import json
import os
import signal
import sys

import pytest

from studio.app import local_boards
from studio.app.local_boards import LocalBoard
from studio.common.log import Log
from studio.common.processes import supervisor
from studio.common.processes.watchdog import Patience
from studio.settings.board_settings import BoardSettings
from tests.support import PATIENCE, Peer, is_running, pick, until

pytestmark = pytest.mark.linux("/proc")

# Python runs a signal's handler on the main thread, which is Qt's. So SIGUSR1 leaves the other threads alive.
BOARD_THAT_CAN_STICK = [
    sys.executable,
    "-c",
    "import signal, time; signal.signal(signal.SIGUSR1, lambda *_: time.sleep(600)); import ui.cli.__main__",
]


@pytest.fixture
def settings():
    spare = Peer()
    spare.close()  # Its port is now free for the board.
    return BoardSettings(name="Wall", listen=str(spare.address), screen="none")


@pytest.fixture
def log():
    return Log()


@pytest.fixture
def keep_board(settings, log, tmp_path, monkeypatch, closing):
    monkeypatch.setattr(supervisor, "RUNNING", Patience(idle_seconds=2, busy_seconds=PATIENCE))
    monkeypatch.setattr(local_boards, "studio_command", lambda *words: [*BOARD_THAT_CAN_STICK, "--child", *words])
    return lambda: closing(LocalBoard(settings, tmp_path, lambda: log, print, ends_with_console=True))


@pytest.fixture
def ack(settings, peer):
    def latest():
        peer.send(settings.listen, "/studio/query")
        acks = [json.loads(heard[1]) for heard in peer.waiting() if heard[0] == "/studio/ack"]
        return acks[-1] if acks else {}

    return latest


@pytest.fixture
def start_by_hand(settings, spawn):
    def start():
        board = spawn(*BOARD_THAT_CAN_STICK, "board", "--listen", settings.listen, "--screen", "none")
        board.stdout.readline()
        return board

    return start


@pytest.mark.parametrize("freezing", ["SIGSTOP", "SIGUSR1"])
@pytest.mark.parametrize("whose", ["own", "inherited"])
def test_a_frozen_board_is_replaced(keep_board, start_by_hand, settings, ack, log, tmp_path, whose, freezing):
    if whose == "inherited":
        (tmp_path / f"board-{settings.listen.port}.pid").write_text(str(start_by_hand().pid))
    keep_board()
    first = until(ack)["pid"]
    os.kill(first, signal.Signals[freezing])
    until(lambda: ack().get("pid", first) != first)
    assert not is_running(first)
    assert [line.text for line in log.after(0)] == ["Wall stopped, and is being started again. It froze."]


def test_a_board_that_no_console_started_says_that_it_is_frozen_and_is_left_alone(
    keep_board, start_by_hand, spawn, settings, ack, tmp_path
):
    board, stranger = start_by_hand(), spawn("sleep", 600)
    (tmp_path / f"board-{settings.listen.port}.pid").write_text(str(stranger.pid))  # The id has been used again.
    console = keep_board()
    until(ack)
    board.send_signal(signal.SIGUSR1)
    try:
        frozen = until(lambda: latest if (latest := ack()).get("trouble") else None)
        console.close()
        assert pick(frozen, "trouble off_air") == ("frozen", True)
        assert (board.poll(), stranger.poll()) == (None, None)
    finally:
        board.kill()


def test_a_board_whose_program_has_gone_says_so(settings, log, tmp_path, monkeypatch, closing):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    board = closing(LocalBoard(settings, tmp_path, lambda: log, print, ends_with_console=True))
    (row,) = until(board.health)
    assert f"Wall cannot start. It could not be started ({tmp_path / 'gone'}" in row.advice
