"""Plays every possible game, against figures from an independent enumeration."""

import functools
from collections import Counter
from fractions import Fraction

import pytest

from studio.games.game import Game, Phase
from studio.games.interface import Result
from studio.games.rule_files import load_rules

FIGURES = {
    "boardwalk": ((1372, 5809, 1408), 9, Fraction(64066750, 2187), Fraction(99431, 373248)),
    "chest": ((4178, 14_334, 4563), 8, Fraction(33136675, 2268), Fraction(16147, 453600)),
}


def opening(name):
    rules = load_rules(name)
    return Game.start(rules, rules.draw_loading(list.sort))


def following(game):
    if game.phase is Phase.REVEAL:
        return [game.settle()]
    if game.phase is Phase.OFFER:
        return [game.play("continue"), game.play("stop")]
    return [game.play(choice.move) for choice in game.pieces.choices() if choice.available]


def positions(game, moves=0):
    yield game, moves
    if game.phase is not Phase.OVER:
        for after in following(game):
            yield from positions(after, moves + (game.phase is Phase.INPUT))


@functools.cache
def every_position(name):
    return list(positions(opening(name)))


def expected(game, worth, choose):
    if game.phase is Phase.OVER:
        return Fraction(worth(game))
    values = [expected(after, worth, choose) for after in following(game)]
    return choose(values) if game.phase is Phase.OFFER else sum(values) / len(values)


@pytest.mark.parametrize("name", FIGURES)
def test_the_counts_of_complete_games(name):
    ends = [(game, moves) for game, moves in every_position(name) if game.phase is Phase.OVER]
    counts = Counter(game.outcome for game, _ in ends)
    assert (counts["won"], counts["lost"], counts["stopped"]) == FIGURES[name][0]
    assert max(moves for _, moves in ends) == FIGURES[name][1]
    assert max(game.pieces.bank for game, _ in every_position(name) if game.outcome != "won") == 49_000


@pytest.mark.parametrize("name", FIGURES)
def test_the_exact_odds(name):
    assert expected(opening(name), lambda game: game.winnings, max) == FIGURES[name][2]
    assert expected(opening(name), lambda game: game.outcome == "won", lambda values: values[0]) == FIGURES[name][3]


def test_the_operator_is_told_the_true_number_of_safe_winning_and_fatal_chests():
    results = {"playing": Result.SAFE, "won": Result.WON, "lost": Result.LOST}
    for game, _ in every_position("chest"):
        if game.phase is Phase.INPUT:
            told = {row.result: int(row.when.split()[0]) for row in game.pieces.prospects()}
            assert told == Counter(results[after.outcome] for after in following(game))
