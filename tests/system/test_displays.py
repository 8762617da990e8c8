"""Windows under a real Wayland compositor, and word of refreshes from it and from a real X server."""

import subprocess
import sys

import pytest

from tests.pictures import STILL_THEME, differing, picture
from tests.processes import LOCAL
from tests.support import PATIENCE, pick, played, until
from tests.wayland import compositor
from ui.graphics.scenes.compose import Framing
from ui.outputs.keying import fill_of, key_of

pytestmark = pytest.mark.linux("Wayland and X11")

LOST = played("chest", "5 continue 1") | {"mode": "live"}
WAITING = played("boardwalk", "6 5") | {"mode": "live"}  # The default theme's lights never stop.
SLOW, LEFT, RIGHT, SPANNED = (f"HEADLESS-{number}" for number in (1, 2, 3, 4))

HEAR_REFRESHES = """
import time
from PySide6.QtGui import QGuiApplication, QRasterWindow
from ui.outputs.pacing.refresh_sources import has_a_real_rate, open_refresh_source

app, times = QGuiApplication([]), []

def hear():
    times.append(time.perf_counter())
    source.ask() if len(times) < 13 else app.exit()

window = QRasterWindow()
window.show()
app.sync()
source = open_refresh_source(window, hear)
began = time.perf_counter()
source.ask()
app.exec()
source.close()
print(has_a_real_rate(window.screen()), times[-1] - began)
"""


@pytest.fixture(scope="module")
def wayland():
    with compositor("320x180@20Hz", "640x360@59.94Hz", "640x360@59.94Hz", "1280x360@59.94Hz") as started:
        yield started


@pytest.fixture
def fill_and_key(still_theme):
    wanted = picture(still_theme, LOST, framing=Framing("full", True), height=360)
    return fill_of(wanted), key_of(wanted)


def test_the_console_opens(launch, wayland, peer, tmp_path):
    wayland.tell(f"focus output {SPANNED}")
    empty = wayland.picture_of(SPANNED)
    launch("console", "--show", tmp_path, *LOCAL, "--send", peer.address, env=wayland.env)
    until(lambda: differing(wayland.picture_of(SPANNED), empty) > 100_000)
    assert any("mmc-studio" in title for title in wayland.window_titles())


def test_key_and_fill_each_fill_their_own_output(launch, wayland, peer, fill_and_key):
    board = launch("board", *LOCAL, "--fill", RIGHT, "--key", LEFT, "--theme", STILL_THEME, env=wayland.env)
    peer.show(board.address, LOST)
    fill, key = fill_and_key
    until(lambda: differing(wayland.picture_of(RIGHT), fill) == differing(wayland.picture_of(LEFT), key) == 0)
    assert peer.query(board.address)["fault"] == ""


def test_an_output_is_still_filled_after_its_scale_changes(launch, wayland, peer, still_theme):
    board = launch("board", *LOCAL, "--screen", RIGHT, "--theme", STILL_THEME, env=wayland.env)
    peer.show(board.address, LOST)
    wanted = picture(still_theme, LOST, height=360)
    for scale in (1, 2, 1):
        wayland.tell(f"output {RIGHT} scale {scale}")
        until(lambda: differing(wayland.picture_of(RIGHT), wanted, 2) == 0)


def test_fill_and_key_share_one_output(launch, wayland, peer, fill_and_key):
    board = launch("board", *LOCAL, "--fill-key", SPANNED, "--theme", STILL_THEME, env=wayland.env)
    peer.show(board.address, LOST)

    def pixels_wrong():
        both = wayland.picture_of(SPANNED)
        return sum(differing(both.copy(side * 640, 0, 640, 360), feed) for side, feed in enumerate(fill_and_key))

    until(lambda: pixels_wrong() == 0)


def test_frames_follow_the_compositor_and_go_on_without_it(launch, wayland, peer):
    board = launch("board", *LOCAL, "--screen", SLOW, env=wayland.env)
    peer.show(board.address, WAITING)

    def ack_when(paced_by):
        return until(lambda: (ack := peer.query(board.address))["paced_by"] == paced_by and ack["fault"] and ack)

    ack = ack_when("display")
    assert ack["fps"] == pytest.approx(20, rel=0.3)
    assert pick(ack, "trouble off_air") == ("monitor's rate", False)
    assert "20 Hz and the show at 59.94" in ack["fault"]

    wayland.tell(f"focus output {SLOW}; workspace elsewhere")  # which hides the board, and stops its callbacks
    frames = ack_when("timer")["frames"]
    until(lambda: (ack := peer.query(board.address))["fps"] == 59.94 and ack["frames"] > frames + 10)
    wayland.tell("workspace back_and_forth")
    ack_when("display")


def test_an_x_server_tells_of_its_refreshes_and_a_virtual_one_is_not_taken_for_a_monitor(desktop):
    """Xvfb pretends to refresh at 60 Hz. Thirteen answers from Qt's timer would take 65 ms."""
    command = [sys.executable, "-c", HEAR_REFRESHES]
    is_real, seconds = subprocess.check_output(command, env=desktop, text=True, timeout=PATIENCE).split()
    assert float(seconds) > 11 / 60
    assert is_real == "False"
