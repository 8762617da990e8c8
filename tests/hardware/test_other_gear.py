"""The `lines` and `gpi` drivers, and ports found by their USB ids."""

import os
import select
import socket
import sys
from types import SimpleNamespace

import pytest
import serial
from serial import rfc2217

from studio.common.log import Log
from studio.hardware.buttons import DEFAULT_BUTTONS
from studio.hardware.dialects.gpi import GpiDialect
from studio.hardware.dialects.interface import DeviceContext
from studio.hardware.dialects.lines import LinesDialect
from studio.hardware.dialects.native import NativeDialect
from studio.hardware.driver import Driver
from studio.hardware.ports import ports_for
from studio.rehearsal.simulated_device import SimulatedDevice
from studio.show.commands import Propose
from tests.hardware.test_driver import show_with_device, start_game
from tests.hardware.test_native import IDLE
from tests.support import PATIENCE, until

STOP, GO = Propose("stop"), Propose("continue")


@pytest.fixture
def sent():
    return []


@pytest.fixture
def context(sent):
    return DeviceContext("Gear", False, lambda command, source: sent.append(command), Log())


@pytest.mark.parametrize("terminator", [b"\n", b"\r", b"\r\n", b"\x03"])
def test_lines_may_be_split_anywhere_and_spelt_loosely(context, sent, terminator):
    stream = terminator.join([b"\x02 BUZZ  1 ", b"ping", b"what", b"", b"go", b"buzz"])
    for cut in range(len(stream)):
        sent.clear()
        lines = LinesDialect(context, {"Buzz 1": STOP, "GO": GO, "PING": None, "buzz": STOP}, terminator)
        for part in (stream[:cut], stream[cut:]):
            lines.hear(part, {}, 0)
        assert sent == [STOP, GO]
    assert {line.text.split()[0] for line in context.log.after(0)} == {"'what'"}


def test_with_no_terminator_each_character_is_a_message(context, sent):
    LinesDialect(context, {"s": STOP, "c": GO}, b"").hear(b"C\r\nS", {}, 0)
    assert sent == [GO, STOP]


def test_noise_costs_bounded_memory_and_its_tail_is_no_message(context, sent):
    lines = LinesDialect(context, {"x": STOP, "go": GO}, b"\n")
    for _ in range(1000):
        lines.hear(b"x" * 4096, {}, 0)
    assert sum(sys.getsizeof(value) for value in vars(lines).values() if isinstance(value, bytes)) < 400
    lines.hear(b"\ngo\n", {}, 0)
    assert sent == [GO]


@pytest.mark.posix("a pseudo-terminal")
def test_lines_play_through_a_real_port(tmp_path):
    ours, theirs = os.openpty()
    text = {"D4": "roll 4", "D5": "roll 5", "PING": "nothing"}
    with show_with_device(
        tmp_path, url=os.ttyname(theirs), driver="lines", baud=9600, terminator="\r", text=text
    ) as running_show:
        until(lambda: os.write(ours, b"PING\r") and running_show.health()[-1].light == "good")
        start_game(running_show, "boardwalk")
        os.write(ours, b"D4\rD5\r")
        until(lambda: running_show.snapshot.state.waiting_throws)
        assert running_show.snapshot.view["pending"] == 4
    os.close(ours)
    os.close(theirs)


def sample(gpi, **traces):
    """One character for each 10 ms: # is asserted."""
    for tick, levels in enumerate(zip(*traces.values(), strict=True)):
        gpi.hear(b"", {pin: level == "#" for pin, level in zip(traces, levels, strict=True)}, tick / 100)


@pytest.mark.parametrize(
    ("inverted", "cts", "dsr", "commands"),
    [
        ((), "....#.#.#####.#.#....", ".....................", [STOP]),
        ((), "....##...............", ".....................", []),
        ((), "#########.....#######", ".....................", [STOP]),
        ((), "......###############", ".....################", [GO, STOP]),
        (("cts",), "#########............", ".....................", [STOP]),
        (("cts",), ".....................", ".....................", []),
    ],
)
def test_a_contact_acts_once_when_it_has_settled(context, sent, inverted, cts, dsr, commands):
    sample(GpiDialect(context, {"cts": STOP, "dsr": GO}, inverted, 0.025), cts=cts, dsr=dsr)
    assert sent == commands


def test_a_stuck_contact_is_named(context):
    gpi = GpiDialect(context, {"ri": STOP}, (), 0.025)
    sample(gpi, ri="#####")
    assert (gpi.health(1).light, gpi.health(6).detail) == ("unknown", "RI stuck")


def usb(device, vid, number=None):
    return SimpleNamespace(device=device, vid=vid, pid=0x7523, serial_number=number)


def test_usb_ids_name_only_their_own_ports():
    attached = [usb("b", 0x1A86, "X1"), usb("a", 0x1A86), usb("other", 0x0403), usb("built-in", None)]
    found = [ports_for(url, lambda: attached) for url in ("USB:1A86:7523", "usb:1a86:7523:x1", "usb:dead:beef", "COM3")]
    assert found == [["a", "b"], ["b"], [], ["COM3"]]


def test_of_two_devices_with_the_same_usb_ids_the_one_with_our_id_is_kept(context, sent, closing):
    other, ours = closing(SimulatedDevice("tray-a")), closing(SimulatedDevice("tray-b"))
    dialect = NativeDialect(context, DEFAULT_BUTTONS, lambda: IDLE, "tray-b")
    driver = closing(Driver("usb:1a86:7523", 115200, dialect, lambda url: [other.url, ours.url]))
    driver.start()
    until(lambda: driver.health().light == "good")
    other.die(1)
    ours.die(2)
    assert until(lambda: sent) == [Propose(2, "roll")]


@pytest.mark.posix("a pseudo-terminal")
def test_a_port_that_another_program_holds_is_called_busy(tmp_path):
    ours, theirs = os.openpty()
    with (
        serial.Serial(os.ttyname(theirs), exclusive=True),
        show_with_device(tmp_path, url=os.ttyname(theirs)) as running_show,
    ):
        until(lambda: running_show.health()[-1].detail == "busy")
        assert "Close the program" in running_show.health()[-1].advice
    os.close(ours)
    os.close(theirs)


def test_an_rfc_2217_server_that_reports_its_lines_only_when_they_change(context, sent, closing):
    server = closing(socket.create_server(("127.0.0.1", 0)))
    server.settimeout(PATIENCE)
    url = f"rfc2217://127.0.0.1:{server.getsockname()[1]}"
    driver = closing(Driver(url, 9600, GpiDialect(context, {"cts": STOP}, (), 0.025)))
    driver.start()
    connection, port = closing(server.accept()[0]), closing(serial.serial_for_url("loop://"))
    manager = rfc2217.PortManager(port, SimpleNamespace(write=connection.sendall))
    manager.check_modem_lines = lambda **_: None

    def serve_until(condition):
        until(
            lambda: (
                (select.select([connection], [], [], 0)[0] and list(manager.filter(connection.recv(99)))) or condition()
            )
        )

    polls = []
    hear = driver.dialect.hear
    driver.dialect.hear = lambda *heard: (hear(*heard), polls.append(heard))
    serve_until(lambda: polls)
    cts_has_just_closed = bytes([rfc2217.MODEMSTATE_MASK_CTS | rfc2217.MODEMSTATE_MASK_CTS_CHANGE])
    manager.rfc2217_send_subnegotiation(rfc2217.SERVER_NOTIFY_MODEMSTATE, cts_has_just_closed)
    serve_until(lambda: sent)
    assert sent == [STOP]


@pytest.mark.posix("a pseudo-terminal")
def test_a_device_that_never_reads_is_still_heard_and_its_lamps_are_called_stuck(context, sent, closing):
    ours, theirs = os.openpty()
    dialect = LinesDialect(context, {"go": GO, "stop": STOP}, b"\n")
    dialect.bytes_to_send = lambda now: b"LAMP 1 ON\n" * 10_000
    driver = closing(Driver(os.ttyname(theirs), 115200, dialect))
    driver.start()
    until(lambda: os.write(ours, b"stop\n") and driver.health().detail == "lamps stuck")
    os.write(ours, b"go\n" * 12)
    until(lambda: sent.count(GO) == 12)
    driver.close()
    os.close(ours)
    os.close(theirs)
