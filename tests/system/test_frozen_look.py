"""Real boards, and what they show while a designer goes on working."""

import contextlib
import shutil
import subprocess

import psutil
import pytest

from studio.app.local_boards import LocalBoard
from studio.common.files.user_folders import user_folder
from studio.common.log import Log
from studio.looks.hashes import look_id
from studio.looks.store import looks_of
from studio.osc.board.poller import BoardPoller
from studio.osc.transport.network import read_address
from studio.settings.board_settings import BoardSettings
from studio.show.looks import AiredLook
from tests.processes import LOCAL
from tests.support import assert_refused, free_address, is_running, played, studio, until
from tests.themes import write_jpeg, write_theme

LIVE = played("boardwalk") | {"show": "monday", "mode": "live"}


@pytest.fixture
def brand(tmp_path):
    return write_theme(tmp_path / "brand", "First")


def test_a_board_started_by_hand_holds_its_theme_through_a_live_show_and_a_crash(launch, peer, brand):
    address = free_address()

    def start():
        return launch("board", "--listen", address, "--screen", "none", "--web", "127.0.0.1:0", "--theme", brand)

    def until_showing(look):
        until(lambda: peer.query(address)["look"] == look)

    board = start()
    until_showing(look_id(write_theme(brand, "Rehearsed")))
    write_jpeg(brand / "art/backdrop.jpg", 0.33)
    until(lambda: "cut short" in peer.query(address)["fault"])
    shutil.rmtree(brand / "art")
    until(lambda: not peer.query(address)["fault"])
    until_showing(held := look_id(brand))

    peer.show(address, LIVE)
    until(lambda: any(held in path.read_text() for path in user_folder("cache").glob("looks/*/on-air.json")))
    write_theme(brand, "Half finished")
    for stop in (subprocess.Popen.kill, subprocess.Popen.terminate):
        stop(board)
        board.wait()
        board = start()
        peer.show(address, LIVE)
        until_showing(held)
    peer.show(address, LIVE | {"ended": True})
    until_showing(last_good := look_id(brand))

    shutil.rmtree(brand)
    board.kill()
    board.wait()
    start()
    until_showing(last_good)
    assert "There is no theme at" in peer.query(address)["fault"]


def answer(board, is_wanted):
    """Asks a board that may not be listening yet."""
    with contextlib.closing(BoardPoller([read_address(board)])) as poller:
        return until(lambda: next(filter(is_wanted, map(dict, poller.wait(0.2).values())), None))


def test_a_board_that_has_never_had_its_theme_is_refused(brand):
    (brand / "theme.toml").write_text("[captoins]")
    assert_refused(studio("board", *LOCAL, "--screen", "none", "--web", "127.0.0.1:0", "--theme", brand), "captoins")


@pytest.mark.posix("a signal that kills a board")
def test_the_consoles_board_comes_back_on_the_frozen_look_whatever_is_done_to_the_theme(launch, brand, tmp_path):
    address, frozen = free_address(), look_id(brand)
    (tmp_path / "show.toml").write_text(
        f'[[board]]\ntheme = "brand"\nlisten = "{address}"\nscreen = "none"\nweb = "127.0.0.1:0"'
    )
    launch("console", "--show", tmp_path, *LOCAL, "--headless", "--live")
    ack = answer(address, lambda ack: ack["look"] == frozen)
    for harm in (lambda: (brand / "theme.toml").write_text("[captoins]"), lambda: shutil.rmtree(brand)):
        harm()
        psutil.Process(ack["pid"]).kill()
        until(lambda ack=ack: not is_running(ack["pid"]))
        ack = answer(address, lambda ack: ack["look"])
        assert (ack["look"], ack["fault"]) == (frozen, "")


def test_a_board_that_moves_to_another_show_takes_that_shows_look(tmp_path, closing):
    settings = BoardSettings(listen=free_address(), theme="brand", screen="none", web="127.0.0.1:0")
    looks = {}
    for day in ("monday", "tuesday"):
        store = looks_of(tmp_path / day)
        looks[day] = store.freeze(write_theme(tmp_path / day / "brand", day))
        store.put_on_air((AiredLook("brand", looks[day]),))
    board = closing(LocalBoard(settings, tmp_path / "monday", Log, print, ends_with_console=True))
    pids = set()
    for day in ("monday", "tuesday", "monday"):
        board.move_to(tmp_path / day)
        pids.add(answer(str(settings.listen), lambda ack, day=day: ack["look"] == looks[day])["pid"])
    assert len(pids) == 1
