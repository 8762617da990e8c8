"""For rules with too many positions to visit: many games, played at random from a fixed seed."""

import random
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from studio.games.interface import Pieces, Result
from studio.games.odds.summary import Summary

GAMES = 20_000
_NERVES = tuple(step / 20 for step in range(31))


class Offer(NamedTuple):
    moves: int
    bank: int
    after_one_more: float  # the mean bank


class Run(NamedTuple):
    """A game that was never stopped, from which any way of stopping can be read."""

    offers: list[Offer]
    ending: tuple[Result, int, int]
    top_prize: int


def runs_from(start: Pieces, count: int, checkpoint: Callable[[], None] = lambda: None, seed: int = 0) -> list[Run]:
    """The first move is always played."""
    dice, runs = random.Random(seed), []
    for _ in range(count):
        checkpoint()
        pieces, offers, moves, result = start, [], 0, Result.SAFE
        while result is Result.SAFE:
            chances = pieces.chances()
            if moves and pieces.offer_due():
                offers.append(Offer(moves, pieces.bank, sum(bank for _, bank in chances) / len(chances)))
            result, bank = chances[index := dice.randrange(len(chances))]
            moves += 1
            if result is Result.SAFE:
                pieces = pieces.after_chance(index).settle()
        runs.append(Run(offers, (result, bank, moves), start.rules.top_prize))
    return runs


def summary_of(runs: list[Run], stops: Callable[[Offer], bool]) -> Summary:
    summary = Summary(len(runs), runs[0].top_prize)
    endings = Counter(
        next(((Result.SAFE, each.bank, each.moves) for each in run.offers if stops(each)), run.ending) for run in runs
    )
    for ending, count in endings.items():
        summary.add(*ending, Fraction(count, len(runs)))
    return summary


def best_found(runs: list[Run], checkpoint: Callable[[], None] = lambda: None) -> Summary:
    """The best of those who stop when one more move would, on average, leave less than some share of the bank."""

    def with_nerve(share: float) -> Summary:
        checkpoint()
        return summary_of(runs, lambda offer: offer.after_one_more < share * offer.bank)

    return max(map(with_nerve, _NERVES), key=lambda summary: summary.mean)
