"""Any frame can be paused and is still true. The benchmark `truth` plays many more games."""

import pytest

from tests.truth import LAYOUTS, Viewer, chests_given_away, seeded_game, untrue_amounts
from ui.graphics.engine.sprites import LoadedTheme

SEEDS = range(30)


def test_the_seeded_games_have_every_beat_and_a_jump():
    games = [game for seed in SEEDS for game in seeded_game(seed)]
    beats = {(game.rules.game, game.beats[-1]) for game in games}
    for name in ("boardwalk", "chest"):
        assert {(name, beat) for beat in ("offer", "continue", "stop", "win", "lose", "demo-start")} <= beats
    assert any(100_000 in game.pieces.public_fields().get("board", ()) for game in games)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_amount_in_every_frame_is_one_that_the_game_holds(loaded_theme, layout):
    viewer = Viewer(loaded_theme, layout)
    seeds = SEEDS[LAYOUTS.index(layout) :: len(LAYOUTS)]
    assert [line for seed in seeds for line in untrue_amounts(viewer, seed)[1]] == []


@pytest.mark.parametrize(("layout", "seed"), list(zip(LAYOUTS, SEEDS[1::2], strict=False)))
def test_nothing_seen_or_heard_before_the_reveal_depends_on_a_hidden_chest(loaded_theme, layout, seed):
    assert chests_given_away(Viewer(loaded_theme, layout), seed) == []


def test_an_amount_that_the_game_never_holds_would_be_found(theme):
    lying = theme('layouts.full.boardwalk.boast = { box = [100, 100, 400, 80], text = "Win $44,980" }')
    assert "[44980]" in untrue_amounts(Viewer(LoadedTheme(lying), "full"), 2)[1][0]
