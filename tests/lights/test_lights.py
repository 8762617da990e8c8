"""The set's lights, as a real socket receives them, on a clock that the test moves."""

import contextlib
import json
import subprocess
from pathlib import Path

import pytest

from studio.common.errors import Refused
from studio.common.files.user_files import check_model
from studio.common.processes.runtime import Runtime
from studio.games.hops import hop_lands
from studio.lights.fixtures import LightSettings
from studio.lights.light_player import LightPlayer
from studio.osc.console.sender import OscSender
from studio.osc.transport.port import Port
from studio.settings.show_settings import Settings
from studio.show.commands import Propose, Start, Take
from studio.show.rulings import Undo
from tests.support import ANY_PORT, Clock, Table

REVEAL = 1.8
# Each state has a red level of its own, so that the levels can be read back as states.
STATES = ["dark", *(name for name in LightSettings.model_fields if name != "delay_ms")]
COLOURS = {state: f"#{level:02x}0000" for level, state in enumerate(STATES) if level}
BOTH_GAMES = [{"game": game, "count": 14, "channels": "r"} for game in ("boardwalk", "chest")]


def settings_for(destination, rows, **lights):
    fixtures = [{"to": "set"} | row for row in rows]
    return check_model(Settings, {"destination": {"set": destination}, "fixture": fixtures, "lights": lights}, "show")


class Rig:
    def __init__(self, table, peer, rows=BOTH_GAMES, lights=COLOURS | {"delay_ms": 0}, **destination):
        destination = {"protocol": "artnet", "address": str(peer.address), "rehearsal": True} | destination
        settings = settings_for(destination, rows, **lights)
        self.socket, self.clock, self.sender = peer.socket, Clock(), OscSender(Port(ANY_PORT))
        self.player = LightPlayer(self.sender, table.snapshot, table.log, Runtime(self.clock))
        self.player.use(settings.fixture, settings.lights, settings.destination)
        table.controller.listen(self.player.hear)

    def close(self):
        self.player.close()
        self.sender.close()

    def packets_after(self, seconds):
        self.clock.now += seconds
        self.player.tick()
        self.socket.setblocking(False)
        packets = []
        with contextlib.suppress(BlockingIOError):
            while True:
                packets.append(self.socket.recv(1000))
        return packets

    def states_after(self, seconds):
        """The numbers in each state."""
        levels = self.packets_after(seconds)[-1][-512:][:14]
        return {STATES[level]: [n for n, other in enumerate(levels, 1) if other == level] for level in set(levels)}


@pytest.fixture
def rig(table, peer, closing):
    return closing(Rig(table, peer))


def test_the_token_hops_with_the_boards_and_lands_at_the_reveal(table, rig):
    table.do(Start("boardwalk"))
    assert rig.states_after(9)["reachable"] == [1, 2, 3, 4, 5, 6]
    table.do(Propose(3), Take())
    taken_at = rig.clock.now
    for hop in (1, 2, 3):
        rig.clock.now = taken_at + REVEAL * hop_lands(hop, 3)
        assert rig.states_after(-0.01).get("token", [0]) == [hop - 1]
        assert rig.states_after(0.02)["token"] == [hop]


@pytest.mark.parametrize(("roll", "state"), [(2, "won"), (3, "lost")])
def test_an_ending_waits_for_the_reveal_and_an_undo_heals_it_at_once(table, rig, roll, state):
    table.do(Start("boardwalk"))
    table.play("6 5 continue")
    before = rig.states_after(9)
    table.do(Propose(roll), Take())
    assert not {"won", "lost"} & set(rig.states_after(REVEAL - 0.01))
    assert rig.states_after(0.02)[state] == [table.view["position"]]
    table.do(Undo())
    assert rig.states_after(0.001) == before


def test_a_chest_is_picked_until_the_reveal_whatever_it_holds(tmp_path, peer, closing):
    seen = []
    for name, shuffle in (("rising", list.sort), ("falling", lambda values: values.sort(reverse=True))):
        table = closing(Table(tmp_path / f"{name}.sqlite", shuffle=shuffle))
        rig = closing(Rig(table, peer))
        table.do(Start("chest"))
        table.play("5 continue")
        table.do(Propose(2), Take())
        seen.append((rig.states_after(REVEAL - 0.01), rig.states_after(0.02)))
    (before, after), (other_before, other_after) = seen
    assert before == other_before
    assert (before["picked"], before["opened"]) == ([2], [5])
    assert after != other_after


def test_they_are_as_late_as_the_settings_say(table, peer, closing):
    rig = closing(Rig(table, peer, lights=COLOURS | {"delay_ms": 300}))
    table.do(Start("chest"))
    assert (list(rig.states_after(0.29)), rig.states_after(0.02)["in_play"]) == (["dark"], list(range(1, 11)))


def test_a_restarted_console_waits_out_a_reveal_and_then_lights_the_same(table, rig, peer, closing):
    table.do(Start("boardwalk"))
    table.do(Propose(4), Take())
    before = rig.states_after(9)
    table.restart()
    restarted = closing(Rig(table, peer))
    assert restarted.packets_after(REVEAL - 0.01) == []
    assert restarted.states_after(0.02) == before


def test_a_rehearsal_is_shown_on_screen_but_reaches_only_fixtures_that_hear_it(table, peer, closing):
    rig = closing(Rig(table, peer, rehearsal=False))
    table.do(Start("chest"))
    assert rig.packets_after(1) == []
    assert len(rig.player.colours) == 14


def test_a_live_game_ends_a_test_of_one_fixture_and_allows_no_other(live, peer, closing):
    rig = closing(Rig(live, peer))
    rig.player.single_out(rig.player.fixtures[2])
    assert rig.packets_after(1)[-1][-512:][:4] == bytes([0, 0, 255, 0])
    live.do(Start("boardwalk"))
    assert rig.states_after(1)["reachable"] == [1, 2, 3, 4, 5, 6]
    with pytest.raises(Refused, match="live game"):
        rig.player.single_out(rig.player.fixtures[2])


@pytest.mark.linux("Node.js")
@pytest.mark.parametrize(
    ("protocol", "others"), [("artnet", {}), ("sacn", {"priority": 100, "sourceName": "mmc-studio"})]
)
def test_an_independent_receiver_reads_the_levels(live, peer, closing, protocol, others):
    rows = [{"game": "chest", "universe": 300, "address": 507, "channels": "drgbw-"}]
    rig = closing(Rig(live, peer, rows, {"in_play": "#ff8010"}, protocol=protocol))
    live.do(Start("chest"))
    decode = ["node", Path(__file__).with_name("decode.cjs"), protocol, rig.packets_after(1)[-1].hex()]
    levels = [0] * 506 + [255, 239, 112, 0, 16, 0]
    assert json.loads(subprocess.check_output(decode)) == {"universe": 300, "levels": levels, **others}


@pytest.mark.parametrize(
    ("protocol", "rows", "words"),
    [
        ("sacn", [{"universe": 0}], "sACN has no universe 0"),
        ("osc", [{}], "speaks sacn or artnet"),
        ("sacn", [{"address": 511}], "run to address 513"),
        ("sacn", [{"channels": "rgx"}], "Give a letter for each"),
        ("sacn", [{"count": 2}, {"number": 3, "address": 6}], "address 6 already lights chest 2"),
        ("sacn", [{"to": "sett"}], "Did you mean 'set'"),
    ],
)
def test_a_bad_fixture_names_its_cure(protocol, rows, words):
    with pytest.raises(Refused, match=words):
        settings_for({"protocol": protocol, "address": "127.0.0.1:1"}, [{"game": "chest"} | row for row in rows])


@pytest.mark.parametrize("rows_left", [[], [{"game": "chest", "universe": 2}]])
def test_a_universe_that_is_no_longer_used_is_blacked_out(table, rig, peer, rows_left):
    table.do(Start("chest"))
    assert any(rig.packets_after(1)[-1][-512:])
    settings = settings_for({"protocol": "artnet", "address": str(peer.address), "rehearsal": True}, rows_left)
    rig.player.use(settings.fixture, settings.lights, settings.destination)
    assert [packet[-512:] for packet in rig.packets_after(1) if packet[14] == 1] == [bytes(512)]


@pytest.mark.parametrize(("game", "warnings"), [("boardwalk", 0), ("chest", 1)])
def test_fixtures_that_the_game_has_no_place_for_are_reported(table, rig, game, warnings):
    table.do(Start(game))
    assert sum("only numbers 1 to 10" in line.text for line in table.log.after(0)) == warnings


def test_a_destination_says_that_it_was_sent_to_only_once_levels_have_gone(rig):
    assert (rig.player.health()[0].detail, rig.player.reaches("set")) == ("nothing sent yet", False)
    assert rig.packets_after(0)
    assert (rig.player.health()[0].detail, rig.player.reaches("set")) == ("sent, no reply", True)
