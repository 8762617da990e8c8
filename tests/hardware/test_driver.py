"""The real driver, on a real socket and a real terminal device."""

import os
import socket
import subprocess
import threading

import pytest
import serial

from studio.app.running_show import RunningShow
from studio.hardware.connection import Connection
from studio.hardware.devices import DeviceSettings
from studio.hardware.dialects.native_protocol import Button, Die, Hello, encode
from studio.hardware.driver import diagnose
from studio.rehearsal.simulated_device import SimulatedDevice
from studio.settings.show_settings import OscSettings, Settings
from studio.show.commands import Start
from tests.support import ANY_PORT, AS_A_PLAIN_USER, PATIENCE, STUDIO, until


def show_with_device(folder, live=False, **device):
    return RunningShow(
        folder, Settings(osc=OscSettings(listen=ANY_PORT, send=()), device=(DeviceSettings(**device),)), live
    )


def start_game(running_show, game):
    running_show.submit(Start(game))
    until(lambda: running_show.snapshot.view["game"] == game and running_show.health()[-1].light == "good")


def dropped(running_show):
    return [line for line in running_show.log.after(0) if line.level == "dropped"]


def test_a_roll_stands_when_the_host_picks_the_die_up(tmp_path, closing):
    device = closing(SimulatedDevice())
    with show_with_device(tmp_path, url=device.url) as running_show:
        start_game(running_show, "boardwalk")
        for face in ("rolling", 4, "rolling", 2):
            device.die(face)
        (second,) = until(lambda: running_show.snapshot.state.waiting_throws)
        assert (running_show.snapshot.view["pending"], second.move) == (4, 2)


def test_a_line_from_a_serial_server_is_not_read_byte_by_byte(closing):
    """Each read can wait its turn behind a busy thread, and a roll that lags too far is dropped."""
    server = closing(socket.create_server(("127.0.0.1", 0)))
    connection = closing(Connection(f"socket://127.0.0.1:{server.getsockname()[1]}", 115200, poll_seconds=PATIENCE))
    line = encode(Die(1, 0, "4"))
    closing(server.accept()[0]).sendall(line)
    first = connection.read()  # It may have begun to wait before the line came.
    assert first == line or first + connection.read() == line


def test_a_simulator_is_refused_when_live(tmp_path, closing):
    device = closing(SimulatedDevice())
    with show_with_device(tmp_path, live=True, url=device.url) as running_show:
        running_show.submit(Start("boardwalk"))
        until(lambda: running_show.health()[-1].detail == "refused" and running_show.snapshot.view["game"])
        device.die(4)
        until(lambda: dropped(running_show))
        assert running_show.snapshot.view["pending"] is None


def test_an_unplugged_device_is_shown_and_reconnects_by_itself(tmp_path, closing):
    device = SimulatedDevice()
    with show_with_device(tmp_path, url=device.url) as running_show:
        start_game(running_show, "chest")
        device.close()
        until(lambda: running_show.health()[-1].detail == "unplugged")
        device = closing(SimulatedDevice(port=int(device.url.rpartition(":")[2])))
        until(lambda: device.lamps == set(range(1, 11)))
        device.button(7, True)
        until(lambda: running_show.snapshot.view["pending"] == 7)


@pytest.mark.posix("a pseudo-terminal")
def test_on_a_serial_port_the_first_of_two_presses_wins_and_a_mapped_take_takes(tmp_path):
    ours, theirs = os.openpty()
    buttons = {1: "pick 1", 2: "pick 2", 3: "take"}
    with show_with_device(tmp_path, live=True, url=os.ttyname(theirs), buttons=buttons) as running_show:
        assert os.read(ours, 9) == b"WHO*E610\n"
        os.write(ours, b"LO 1 cut short\n" + encode(Hello("box", "1", False)))
        start_game(running_show, "chest")
        presses = [Button(1, 0, 2, True), Button(2, 0, 1, True), Die(3, 0, "6"), Button(4, 0, 3, True)]
        os.write(ours, b"".join(map(encode, presses)))
        until(lambda: running_show.snapshot.view["opened"] == [2])
        os.close(ours)
        os.close(theirs)
        until(lambda: running_show.health()[-1].light == "bad")


def test_a_missing_port_says_so_and_quitting_is_clean(tmp_path):
    threads = set(threading.enumerate())
    with show_with_device(tmp_path, url=str(tmp_path / "ttyNONE")) as running_show:
        until(lambda: running_show.health()[-1].detail == "not found")
        assert "Plug it in" in running_show.health()[-1].advice
    assert set(threading.enumerate()) <= threads


@pytest.mark.posix("a pseudo-terminal")
def test_beside_a_busy_thread_lines_that_come_a_byte_at_a_time_are_all_read_whole(tmp_path):
    ours, theirs = os.openpty()
    done = threading.Event()

    def spin():
        while not done.is_set():
            sum(range(1000))

    busy = threading.Thread(target=spin)
    with show_with_device(tmp_path, url=os.ttyname(theirs)) as running_show:
        assert os.read(ours, 9) == b"WHO*E610\n"
        busy.start()
        try:
            lines = [Hello("tray", "1", False), *(Die(n, n, str(n % 6 + 1)) for n in range(1, 13))]
            for byte in b"".join(map(encode, lines)):
                os.write(ours, bytes([byte]))
            until(lambda: len(dropped(running_show)) == 12)
        finally:
            done.set()
            busy.join()
        assert [line.text[:8] for line in dropped(running_show)] == [f"Roll '{n % 6 + 1}'" for n in range(1, 13)]
    os.close(ours)
    os.close(theirs)


@pytest.mark.posix("a pseudo-terminal")
def test_a_port_that_this_user_may_not_open_is_called_forbidden(tmp_path):
    ours, theirs = os.openpty()
    os.fchmod(theirs, 0)
    flags = ["check", "--show", tmp_path, "--listen", "127.0.0.1:0", "--send", "127.0.0.1:1"]
    result = subprocess.run([*AS_A_PLAIN_USER, *STUDIO, *flags, "--device", os.ttyname(theirs)], capture_output=True)
    os.close(ours)
    os.close(theirs)
    assert b"is forbidden. Give this user the port" in result.stdout


@pytest.mark.parametrize(
    ("said", "detail"),
    [("FileNotFoundError(2, 'No file', None, 2)", "not found"), ("PermissionError(13, 'Denied', None, 5)", "busy")],
)
def test_the_faults_are_told_apart_as_pyserial_words_them_on_windows(said, detail):
    assert diagnose(serial.SerialException(f"could not open port 'COM3': {said}"))[0] == detail


def test_a_driver_that_fails_is_logged_and_shown_and_carries_on(tmp_path, closing, monkeypatch):
    device = closing(SimulatedDevice())
    with show_with_device(tmp_path, url=device.url) as running_show:
        start_game(running_show, "boardwalk")
        with monkeypatch.context() as broken:
            broken.setattr(running_show.drivers[0].dialect, "bytes_to_send", lambda *_: 1 / 0)
            until(lambda: running_show.health()[-1].detail == "failing")
        until(lambda: device.die(4) or running_show.snapshot.view["pending"] == 4)
    assert "ZeroDivisionError: division by zero" in (tmp_path / "console.log").read_text()
