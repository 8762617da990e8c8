"""Cues to gear that listens on TCP: lines of text, and OSC in both framings."""

import json
import shlex
import socket
from urllib.parse import parse_qs
from xml.etree import ElementTree

import pytest
from pythonosc import slip
from pythonosc.osc_message import OscMessage

from studio.common.errors import Refused
from studio.common.files.user_files import check_model
from studio.common.processes.runtime import Runtime
from studio.cues.cue_player import CuePlayer
from studio.osc.console.sender import OscSender
from studio.osc.transport.port import Port
from studio.settings.show_settings import Settings
from studio.show.commands import Start
from tests.support import ANY_PORT, PATIENCE, Clock, until

AWKWARD_NAME = 'Jo "A&B=C" <b> \\ {bank}'


def settings_for(destination, *cues):
    data = {"destination": {"gear": {"address": "127.0.0.1:1", "rehearsal": True} | destination}}
    return check_model(Settings, data | {"cue": [{"on": "start", "to": "gear"} | cue for cue in cues]}, "show.toml")


def line_for(send, escape, contestant):
    settings = settings_for({"protocol": "text", "escape": escape}, {"send": send})
    return settings.cue[0].message({"contestant": contestant}, settings.destination["gear"]).decode()


@pytest.fixture
def gear(closing):
    """Its port is taken, and refuses connections until the test has it listen."""
    server = closing(socket.socket())
    server.bind(("127.0.0.1", 0))
    server.settimeout(PATIENCE)
    return server


@pytest.fixture
def wire(table, gear, closing):
    def make(destination, *cues):
        settings = settings_for({"address": f"127.0.0.1:{gear.getsockname()[1]}"} | destination, *cues)
        sender = closing(OscSender(Port(ANY_PORT)))
        player = closing(CuePlayer(sender, settings.cue, settings.destination, False, table.log, Runtime(Clock())))
        table.controller.listen(player.hear)
        return player

    return make


@pytest.fixture
def accept(gear, closing):
    def wait_for(player):
        gear.listen()
        connection = closing(gear.accept()[0])
        connection.settimeout(PATIENCE)
        until(lambda: player.health()[0].light == "good")
        return connection

    return wait_for


def warnings_of(table):
    return [line.text for line in table.log.after(0) if line.level == "warning"]


@pytest.mark.parametrize("framing", ["slip", "length"])
def test_osc_keeps_whole_numbers_as_ints_and_sends_fractions_as_floats(table, wire, accept, framing):
    cue = {"send": "/fader", "args": [0.75, 1.0, {"float": 1}, 2]}
    connection = accept(wire({"protocol": "osc-tcp", "framing": framing}, cue))
    table.do(Start("chest"))
    data = connection.recv(1000)
    if framing == "length":
        assert int.from_bytes(data[:4]) == len(data) - 4
    message = OscMessage(slip.decode(data) if framing == "slip" else data[4:])
    assert [(type(value), value) for value in message.params] == [(float, 0.75), (int, 1), (float, 1), (int, 2)]


def test_a_cue_that_cannot_go_is_reported_and_never_sent_late(table, wire, accept):
    player = wire({"protocol": "text"}, {"send": "NAME {contestant}"})
    until(lambda: player.health()[0].detail == "not listening")
    table.do(Start("chest", "Too Late"))
    assert "was dropped (not connected)" in warnings_of(table)[-1]
    connection = accept(player)
    table.do(Start("chest", "In Time"))
    assert connection.recv(1000) == b"NAME In Time\r\n"


def test_the_connection_comes_back_by_itself(table, wire, accept):
    player = wire({"protocol": "text"}, {"send": "GO"})
    accept(player).close()
    connection = accept(player)
    table.do(Start("chest"))
    assert connection.recv(1000) == b"GO\r\n"


@pytest.mark.parametrize("reply", ["404 CG ERROR", "FUNCTION ER No such input"])
def test_a_refusal_by_the_gear_is_reported(table, wire, accept, reply):
    accept(wire({"protocol": "text"})).sendall(f"202 CG OK\r\nFUNCTION OK Completed\r\n{reply}\r\n".encode())
    assert until(lambda: warnings_of(table)) == [f"gear refused a cue: {reply!r}. Check that cue."]


@pytest.mark.parametrize("escape", ["plain", "url", "quoted"])
def test_no_value_can_end_a_line(escape):
    assert len(line_for("NAME {contestant}", escape, "a\r\nKILL\x85b\u2028c").splitlines()) == 1


def test_a_name_stays_one_parameter_of_a_url():
    line = line_for("FUNCTION SetText Input=3&Value={contestant}", "url", AWKWARD_NAME)
    assert parse_qs(line.split(" ", 2)[2]) == {"Input": ["3"], "Value": [AWKWARD_NAME]}


@pytest.mark.parametrize(
    ("data", "read"),
    [
        ("{contestant}", str),
        ('"{contestant}"', str),
        (r'"{\"f0\": \"{contestant}\"}"', lambda text: json.loads(text)["f0"]),
        (r'"<data value=\"{contestant}\"/>"', lambda text: ElementTree.fromstring(text).get("value")),
    ],
)
def test_a_name_stays_within_its_quotation_and_its_json_or_xml(data, read):
    *command, last = shlex.split(line_for(f"CG 1-20 UPDATE 1 {data}", "quoted", AWKWARD_NAME))
    assert (command, read(last)) == (["CG", "1-20", "UPDATE", "1"], AWKWARD_NAME)


@pytest.mark.parametrize(
    ("destination", "cue", "words"),
    [
        ({"protocol": "text"}, {"send": "A\nB"}, "one line of plain text"),
        ({"protocol": "text"}, {"send": "A", "args": [1]}, "Put each value in the line"),
        ({"escape": "url"}, {"send": "/a"}, 'only for protocol = "text"'),
        ({"protocol": "osc-tcp"}, {"send": "GO"}, "not an OSC address"),
        ({"protocol": "txt"}, {"send": "GO"}, "text"),
    ],
)
def test_what_does_not_suit_the_protocol_is_refused(destination, cue, words):
    with pytest.raises(Refused, match=words):
        settings_for(destination, cue)
