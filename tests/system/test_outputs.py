"""Screens, key and fill, NDI and the console's own boards, as real processes."""

import os
import signal
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from tests import ndi
from tests.pictures import STILL_THEME, differing, picture
from tests.processes import LOCAL
from tests.support import PATIENCE, Peer, assert_refused, children_of, is_running, pick, played, studio, until
from ui.graphics.scenes.compose import Framing
from ui.outputs.keying import fill_of, key_of, straight_fill_of

AT_REST = ("--theme", STILL_THEME)
OFFER = played("boardwalk", "6 5") | {"mode": "live"}
LOST = played("chest", "5 continue 1") | {"mode": "live", "seq": 9, "beat_id": 9}  # Much of it is translucent.


@pytest.fixture
def monitors(desktop):
    """The display as three monitors: LEFT and RIGHT above, and the operator's DESK below."""

    def plug(name, place=None):
        change = ["--setmonitor", name, f"960/500x540/280{place}", "none"] if place else ["--delmonitor", name]
        subprocess.run(["xrandr", *change], env=desktop, check=True, capture_output=True)

    for name, place in (("*DESK", "+0+540"), ("LEFT", "+0+0"), ("RIGHT", "+960+0")):
        plug(name, place)
    return plug


def corner(screen, x, y):
    return screen().copy(x, y, 960, 540)


@pytest.mark.linux("an X server")
@pytest.mark.parametrize("straight", [False, True])
def test_key_and_fill_come_from_one_frame(launch, desktop, monitors, screen, peer, still_theme, straight):
    flags = ["--straight"] if straight else []
    board = launch("board", *LOCAL, "--fill", "left", "--key", "RIGHT", *flags, *AT_REST, env=desktop)
    for view in (OFFER, LOST):
        peer.show(board.address, view)
    wanted = picture(still_theme, LOST, framing=Framing("full", True), height=540)
    fill = straight_fill_of(wanted) if straight else fill_of(wanted)
    assert differing(straight_fill_of(wanted), fill_of(wanted)) > 100_000
    until(lambda: differing(corner(screen, 0, 0), fill) == differing(corner(screen, 960, 0), key_of(wanted)) == 0)
    assert peer.query(board.address)["frames"] > 0


@pytest.mark.linux("an X server")
@pytest.mark.parametrize("straight", [False, True])
def test_one_window_has_the_fill_on_its_left_and_the_key_on_its_right(
    launch, desktop, screen, peer, still_theme, straight
):
    spanned = ["xrandr", "--setmonitor", "SPANNED", "1920/1000x540/280+0+540", "none"]
    subprocess.run(spanned, env=desktop, check=True, capture_output=True)
    flags = ["--fill-key", "SPANNED", "--straight"] if straight else ["--fill-key", "window"]
    board = launch("board", *LOCAL, *flags, "--geometry", "1920x540+0+540", *AT_REST, env=desktop)
    for view in (OFFER, LOST):
        peer.show(board.address, view)
    wanted = picture(still_theme, LOST, framing=Framing("full", True), height=540)
    fill = straight_fill_of(wanted) if straight else fill_of(wanted)
    until(lambda: differing(corner(screen, 0, 540), fill) == differing(corner(screen, 960, 540), key_of(wanted)) == 0)
    assert differing(corner(screen, 0, 0), corner(screen, 960, 0)) == 0, "another window has opened"


@pytest.mark.linux("an X server")
def test_an_output_hides_with_its_monitor_and_returns_with_it(launch, desktop, monitors, screen, peer, still_theme):
    board = launch("board", *LOCAL, "--screen", "RIGHT", *AT_REST, env=desktop, stderr=subprocess.PIPE)
    peer.show(board.address, OFFER)
    wanted = picture(still_theme, OFFER, height=540)
    empty = screen().copy(960, 540, 960, 540)
    until(lambda: differing(corner(screen, 960, 0), wanted) == 0)
    assert peer.query(board.address)["off_air"] is False
    monitors("RIGHT")
    until(lambda: "Monitor RIGHT is not there" in peer.query(board.address)["fault"])
    assert pick(peer.query(board.address), "off_air trouble") == (True, "no monitor")
    assert [differing(corner(screen, x, y), empty) for x, y in ((0, 0), (0, 540))] == [0, 0]
    monitors("RIGHT", "+960+540")
    until(lambda: differing(corner(screen, 960, 540), wanted) == 0 and not peer.query(board.address)["fault"])
    assert peer.query(board.address)["off_air"] is False
    board.terminate()
    assert "RIGHT" not in board.stderr.read().replace("Monitor RIGHT is not there", ""), "it was offered in its place"


@pytest.mark.linux("an X server")
def test_a_key_and_fill_air_though_the_screens_monitor_was_never_there(
    launch, desktop, monitors, screen, peer, still_theme
):
    board = launch("board", *LOCAL, "--screen", "GONE", "--fill", "LEFT", "--key", "RIGHT", *AT_REST, env=desktop)
    peer.show(board.address, OFFER)
    wanted = picture(still_theme, OFFER, framing=Framing("full", True), height=540)
    fill, key = fill_of(wanted), key_of(wanted)
    until(lambda: differing(corner(screen, 0, 0), fill) == differing(corner(screen, 960, 0), key) == 0)


@pytest.mark.linux("an X server")
def test_a_chroma_background_and_the_line_up_pattern(launch, desktop, screen, peer):
    flags = ("--geometry", "1920x1080+0+0", "--chroma", "#00b140", "--layout", "strip", "--lineup")
    board = launch("board", *LOCAL, *flags, env=desktop)

    def colours(*places):
        image = screen()
        return [image.pixelColor(x, y).name() for x, y in places]

    until(lambda: colours((360, 100), (1320, 100), (900, 980)) == ["#bfbf00", "#bf0000", "#00b140"])
    ramp = [screen().pixelColor(x, 800).red() for x in (480, 960, 1440)]  # white, over a background with no red
    assert ramp == pytest.approx([64, 128, 191], abs=2)
    peer.show(board.address, OFFER)
    until(lambda: colours((360, 100)) == ["#00b140"] != colours((300, 980)))


@pytest.mark.linux("an X server")
def test_the_line_ups_mark_moves_as_one_on_fill_and_key_with_no_console(launch, desktop, screen):
    launch("board", *LOCAL, "--fill-key", "window", "--geometry", "1920x540+0+0", "--lineup", *AT_REST, env=desktop)
    places = set()

    def has_been_seen_together_in_three_places():
        image = screen()
        on_fill = [x for x in range(960) if image.pixelColor(x, 486).name() == "#ffe600"]
        on_key = [x for x in on_fill if image.pixelColor(960 + x, 486).name() == "#ffffff"]
        if len(on_key) == len(on_fill) >= 26:
            places.add(on_fill[len(on_fill) // 2])
        return len(places) >= 3

    until(has_been_seen_together_in_three_places)


@pytest.mark.linux("an X server")
def test_the_desktop_is_asked_to_stay_awake(launch, spawn, desktop, monitors, tmp_path):
    from jeepney import MessageType, new_method_return
    from jeepney.bus_messages import message_bus
    from jeepney.io.blocking import open_dbus_connection

    bus = (
        spawn("dbus-daemon", "--session", "--print-address", f"--address=unix:path={tmp_path}/bus")
        .stdout.readline()
        .strip()
    )
    with open_dbus_connection(bus) as saver:
        saver.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))
        launch("board", *LOCAL, "--screen", "LEFT", env=desktop | {"DBUS_SESSION_BUS_ADDRESS": bus})
        while (call := saver.receive(timeout=PATIENCE)).header.message_type != MessageType.method_call:
            pass
        saver.send(new_method_return(call, "u", (1,)))
    assert "Inhibit" in call.header.fields.values()


@pytest.mark.linux("network namespaces")
def test_a_real_ndi_receiver_gets_straight_alpha_and_sound_and_its_tally_is_heard(tmp_path, still_theme):
    wanted = picture(still_theme, ndi.VIEW, framing=Framing("strip", True), height=1080)
    key_of(wanted).save(str(tmp_path / "key.png"))
    ndi.in_a_namespace(tmp_path, "-m", "tests.ndi", tmp_path / "received.png", STILL_THEME, tmp_path / "key.png")
    received = QImage(str(tmp_path / "received.png"))
    assert (received.size(), received.text("rate")) == (wanted.size(), "60000/1001")
    assert received.text("tally before") == "off"
    received.convertTo(QImage.Format.Format_ARGB32_Premultiplied)
    assert differing(key_of(received), key_of(wanted), 16) == 0
    assert differing(received, wanted, 48) < 3 * 1920 * 1080 / 1000  # NDI halves the resolution of colour


def test_ndi_without_its_extra_gives_the_install_command():
    script = "import sys; sys.modules['cyndilib'] = None; from ui.cli.main import main; main()"
    command = [sys.executable, "-c", script, "board", *LOCAL, "--screen", "none", "--ndi", "x"]
    assert_refused(subprocess.run(command, capture_output=True, text=True, timeout=60), 'pip install "mmc-studio[ndi]"')


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--fill A", "are a pair"),
        ("--fill A --key a", "one monitor"),
        ("--screen A --fill-key a", "one monitor"),
        ("--chroma green", "chroma: 'green'"),
        ("--fps 30", "59.94"),
    ],
)
def test_bad_outputs_are_refused(flags, words):
    assert_refused(studio("board", *LOCAL, *flags.split()), words)


@pytest.fixture
def show(tmp_path, launch):
    spare = Peer()
    spare.close()  # Its port is now free for the board.

    def start(settings=""):
        text = f'[osc]\nsend = []\n[[board]]\nname = "Wall"\nlisten = "{spare.address}"\nscreen = "none"\n{settings}'
        (tmp_path / "show.toml").write_text(text)
        console = launch("console", "--headless", "--show", tmp_path, *LOCAL, stderr=subprocess.PIPE)
        console.board = spare.address
        return console

    return start


def follows(peer, console):
    peer.send(console.board, "/studio/query")
    return any(heard[0] == "/studio/ack" and '"show":null' not in heard[1] for heard in peer.waiting())


@pytest.mark.linux("/proc")
def test_the_console_starts_its_board_restarts_it_and_ends_it(show, peer):
    console = show()
    until(lambda: follows(peer, console))
    (first,) = children_of(console)
    os.kill(first, signal.SIGKILL)
    assert any("Wall stopped, and is being started again" in line for line in console.stderr)
    (second,) = until(lambda: [pid for pid in children_of(console) if pid != first])
    peer.waiting()
    until(lambda: follows(peer, console))
    console.terminate()
    assert (console.wait(PATIENCE), is_running(second)) == (0, False)


@pytest.mark.linux("/proc")
def test_a_board_outlives_a_crashed_console_and_the_next_one_keeps_it_and_then_ends_it(show, peer):
    console = show()
    until(lambda: follows(peer, console))
    (board,) = children_of(console)
    try:
        console.kill()
        console.wait()
        again = show()
        seq = peer.ask(again.address, "/studio/start/chest")["seq"]
        until(lambda: peer.query(again.board)["seq"] == seq)
        assert (is_running(board), children_of(again)) == (True, [])
        again.terminate()
        again.wait(PATIENCE)
        until(lambda: not is_running(board))
    finally:
        if is_running(board):
            os.kill(board, signal.SIGKILL)


def test_a_board_whose_theme_is_not_there_shows_the_default_and_says_why(show, peer):
    console = show('theme = "gothic"')
    until(lambda: follows(peer, console))
    ack = until(lambda: (ack := peer.query(console.board))["fault"] and ack)
    assert (ack["look"], "There is no theme at" in ack["fault"]) == ("default", True)


def test_a_board_that_cannot_start_says_why_and_the_show_goes_on(show, peer):
    console = show('web = "192.0.2.1:9380"\nallow = ["127.0.0.1"]')
    assert "Wall cannot start." in console.stderr.readline()
    assert peer.ask(console.address, "/studio/start/chest")["status"] == "ok"
