"""Buttons, drills and the autoplayer, with a game that is registered while the program runs."""

from types import SimpleNamespace

import pytest

from studio.common.errors import Refused
from studio.games.chest import ChestRules
from studio.games.game import Game
from studio.games.registry import GAMES
from studio.games.rule_files import load_rules
from studio.hardware.buttons import button_actions, lit_buttons, read_button_action, words_for
from studio.rehearsal.autoplayer import AUTOPILOT, Autoplayer
from studio.rehearsal.drills import load_drill
from studio.rehearsal.simulated_device import SimulatedDevice
from studio.show.commands import Propose
from studio.show.for_operator.prompts import OperatorPrompts
from studio.show.public_view import offline_view
from tests.support import rules, steps


class DoorRules(ChestRules):
    move_name = "knock"
    max_choices = 3


@pytest.fixture
def doors(monkeypatch, tmp_path):
    """A game of three doors, waiting for its first knock."""
    path = tmp_path / "doors.toml"
    path.write_text('game = "doors"\nversion = "v1"\ntop_prize = 900\njump_at = 900\nvalues = [10, 20, 30]')
    monkeypatch.setattr(DoorRules, "default_file", path)
    monkeypatch.setitem(GAMES, "doors", DoorRules)
    return Game.start(load_rules("doors"), (30, 10, 20))


def prompts_of(game):
    move_name = game.rules.move_name
    return OperatorPrompts("", "", frozenset({move_name}), move_name, tuple(game.pieces.choices()))


def test_a_button_can_be_given_its_move_and_is_lit_for_it(doors):
    knock = read_button_action("Knock 2")
    assert (knock, words_for(knock)) == (Propose(2, "knock"), "knock 2")
    assert lit_buttons({1: knock, 2: read_button_action("pick 2")}, prompts_of(doors)) == {1}
    assert button_actions()[-10:-5] == ("pick 16", "knock 1", "knock 2", "knock 3", "roll 1")
    with pytest.raises(Refused, match="'pick N', 'knock N', 'roll N'"):
        read_button_action("knock 4")


def test_a_drill_is_proposed_directly_when_the_device_has_no_button_for_it(doors, tmp_path, closing):
    path = tmp_path / "drill.toml"
    path.write_text('title = "Mine"\nloading = [30, 10, 20]\n[moves]\ndoors = "B continue C"')
    autoplayer = Autoplayer(closing(SimulatedDevice()))
    autoplayer.drill = load_drill(str(path))
    submitted = []
    for seq, game in enumerate([doors, doors.play(2).settle().play("continue")]):
        snapshot = SimpleNamespace(view=offline_view(game, seq), prompts=prompts_of(game))
        for now in (0, 60):  # once to notice the state, and once to act on it
            autoplayer.step(snapshot, lambda *submission: submitted.append(submission), now)
    assert submitted == [(Propose(2, "knock"), AUTOPILOT), (Propose(3, "knock"), AUTOPILOT)]
    assert autoplayer.drill.move_at(offline_view(doors.play(1).settle(), 0)) is None


def test_a_drill_is_still_followed_when_the_rules_have_been_edited():
    street = [*rules("boardwalk").street[:-1], 1]
    assert load_drill("win").move_at(offline_view(steps("boardwalk", "4", street=street)[-1], 0)) == 5
