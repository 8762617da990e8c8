"""Real sockets, on a clock that the test moves."""

import re
import time
import tomllib

import pytest

from studio.common.errors import Refused
from studio.common.files.user_files import check_model
from studio.common.processes.runtime import Runtime
from studio.common.resources import CONFIG
from studio.cues.cue_player import CuePlayer
from studio.osc.console.sender import OscSender
from studio.osc.transport.port import Port
from studio.settings.show_settings import Settings
from studio.show.commands import Press, Propose, Start, Take
from studio.show.console_commands import PickUp
from studio.show.rulings import Undo
from tests.support import ANY_PORT, Clock, until


@pytest.fixture
def wire(closing, peer):
    def make(table, *cues, rehearsal=True, clock=None):
        data = {"destination": {"desk": {"address": str(peer.address), "rehearsal": rehearsal}}}
        settings = check_model(Settings, data | {"cue": [{"to": "desk", **cue} for cue in cues]}, "show.toml")
        sender, clock = closing(OscSender(Port(ANY_PORT))), clock or Clock()
        player = closing(CuePlayer(sender, settings.cue, settings.destination, table.live, table.log, Runtime(clock)))
        table.controller.listen(player.hear)

        def after(seconds):
            clock.now += seconds
            player.tick()
            return peer.waiting()

        player.after = after
        return player

    return make


def test_each_goes_at_the_take_at_the_reveal_or_after_its_delay(table, wire):
    player = wire(
        table,
        {"on": "win", "send": "/restore", "delay_ms": 5000},
        {"on": "win", "send": "/confetti", "args": ["{winnings}", "{contestant} wins {bank/text}", 7]},
        {"on": "land", "at": "take", "send": "/roll/{roll}"},
        {"on": "offer", "send": "/offer"},
        {"on": "offer", "game": "chest", "send": "/other-game"},
    )
    table.do(Start("boardwalk", "{bank}"))
    table.play("6 5")
    assert player.after(0) == [("/roll/6",), ("/roll/5",), ("/offer",)]
    table.play("continue 2")
    assert player.after(1.79) == [("/roll/2",)]
    assert player.after(0.02) == [("/confetti", 100_000, "{bank} wins $100,000", 7)]
    assert (player.after(4.9), player.after(0.2)) == ([], [("/restore",)])


@pytest.mark.parametrize("stop", [Undo(), Press.HOLD, PickUp(1), Start("chest")])
def test_what_has_not_gone_is_cancelled(table, wire, stop):
    player = wire(table, {"on": "lose", "send": "/red"})
    table.do(Start("boardwalk"))
    table.play("6 5 continue 3")
    table.do(stop, Press.RESUME)
    assert player.after(9) == []


def test_a_quick_take_keeps_the_cues_in_order_and_a_proposal_cancels_nothing(table, wire):
    player = wire(
        table,
        {"on": "land", "send": "/land"},
        {"on": "remove", "send": "/remove"},
        {"on": "remove", "send": "/late", "delay_ms": 500},
    )
    table.do(Start("boardwalk"))
    table.play("6")
    table.do(Propose(1))
    assert (player.after(0), player.after(1)) == ([("/land",), ("/remove",)], [("/late",)])


def test_a_demonstration_fires_only_its_own_cues_and_a_name_cannot_make_a_pattern(table, wire):
    player = wire(table, {"on": "win", "send": "/confetti"}, {"on": "demo-win", "send": "/name/{contestant}"})
    table.do(Start("boardwalk", "* /é"))
    table.play("6 5 stop")
    table.do(Press.DEMO, Propose(2), Take())
    assert player.after(9) == [("/name/____",)]


def test_a_destination_hears_rehearsals_only_if_it_says_so_and_no_test_fires_in_a_live_game(table, live, wire, peer):
    cue = {"on": "start", "send": "/go", "args": "{contestant}"}
    rehearsing, on_air = (wire(show, cue, rehearsal=False) for show in (table, live))
    table.do(Start("chest"))
    with pytest.raises(Refused, match="does not hear rehearsals"):
        rehearsing.test(rehearsing.cues[0], table.snapshot)
    on_air.test(on_air.cues[0], live.snapshot)
    live.do(Start("chest", "Sam"))
    with pytest.raises(Refused, match="live game"):
        on_air.test(on_air.cues[0], live.snapshot)
    assert peer.waiting() == [("/go", "Alex Example"), ("/go", "Sam")]


def test_its_own_thread_sends_what_is_due(table, wire, peer):
    wire(table, {"on": "start", "send": "/go", "delay_ms": 20}, clock=time.perf_counter).start()
    table.do(Start("chest"))
    assert until(peer.waiting) == [("/go",)]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"on": "wins"}, "cue, item 1.on, item 1: .* Did you mean 'win'"),
        ({"to": "dsek"}, "Did you mean 'desk'"),
        ({"send": "/cue/1 start"}, "not an OSC address"),
        ({"send": "/studio/take"}, "cannot command a console"),
        ({"args": ["{bnak}"]}, "Did you mean 'bank'"),
        ({"args": ["{loading}"]}, "no value called"),
        ({"args": [float("nan")]}, "up to 9 whole digits"),
        ({"args": [2**31]}, "up to 9 whole digits"),
        ({"args": [{"float": "half"}]}, "cannot be sent"),
        ({"delay": 5}, "Did you mean 'delay_ms'"),
    ],
)
def test_a_bad_cue_names_its_key_and_its_cure(change, words):
    cue = {"on": "win", "to": "desk", "send": "/go"} | change
    with pytest.raises(Refused, match=words):
        check_model(Settings, {"destination": {"desk": {"address": "127.0.0.1:1"}}, "cue": [cue]}, "show.toml")


def test_the_shipped_examples_work_once_their_comment_marks_are_off():
    text = (CONFIG / "show.toml").read_text().partition("your own addresses and cue numbers.\n")[2]
    settings = check_model(Settings, tomllib.loads(re.sub(r"(?m)^# ?", "", text)), "show.toml")
    assert (
        {cue.to for cue in settings.cue}
        == set(settings.destination)
        == {"qlab", "eos", "companion", "vmix", "caspar", "ross"}
    )


@pytest.mark.parametrize("protocol", ["sacn", "artnet"])
def test_a_cue_cannot_go_to_fixtures(protocol):
    street = {"street": {"protocol": protocol, "address": "127.0.0.1:1"}}
    cue = {"on": "win", "to": "street", "send": "/go"}
    with pytest.raises(Refused, match=f"{protocol} carries only the levels of fixtures"):
        check_model(Settings, {"destination": street, "cue": [cue]}, "show.toml")


def test_a_cue_that_is_waiting_does_not_go_to_a_destination_that_has_been_removed(table, wire):
    player = wire(table, {"on": "start", "send": "/late", "delay_ms": 5000})
    table.do(Start("boardwalk"))
    player.use((), {})
    assert player.after(6) == []


def test_a_destination_says_that_it_was_sent_to_only_once_a_cue_has_gone(table, wire):
    player = wire(table, {"on": "start", "send": "/go"})
    assert player.health()[0].detail == "nothing sent yet"
    table.do(Start("boardwalk"))
    assert player.after(0) == [("/go",)]
    assert player.health()[0].detail == "sent, no reply"
