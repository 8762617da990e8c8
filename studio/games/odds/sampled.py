"""Estimated odds, for rules that have too many positions to enumerate.

We play many games at random, from a fixed seed so that the answer repeats. Each *run* is played to its end without ever
stopping, and records every offer on the way. Any strategy can then be tried on the same runs: its game ends at the
first offer that it accepts.

True best play cannot be found like this. `best_found` tries a family of simple strategies, and reports the one with the
highest mean prize.
"""

import random
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from studio.games.interface import Pieces, Result
from studio.games.odds.summary import Checkpoint, Summary, never_interrupt

GAMES = 20_000
_STOP_THRESHOLDS = tuple(step / 20 for step in range(31))  # from 0 to 1.5 times the bank


class Offer(NamedTuple):
    moves: int  # made so far
    bank: int
    mean_bank_after_next_move: float


class RunEnding(NamedTuple):
    result: Result
    prize: int
    moves: int


class Run(NamedTuple):
    offers: list[Offer]
    ending: RunEnding  # if no offer is accepted
    top_prize: int


def runs_from(start: Pieces, count: int, checkpoint: Checkpoint = never_interrupt, seed: int = 0) -> list[Run]:
    """Plays `count` runs at random from `start`. The first move is always played, even if an offer is due there."""
    generator = random.Random(seed)
    runs = []
    for _ in range(count):
        checkpoint()
        runs.append(_play_run(start, generator))
    return runs


def summary_of(runs: list[Run], stops: Callable[[Offer], bool]) -> Summary:
    """Sums up how the runs turn out for a contestant who accepts an offer wherever `stops` says so."""
    summary = Summary(samples=len(runs), top_prize=runs[0].top_prize)
    endings = Counter(_ending_of(run, stops) for run in runs)
    for ending, count in endings.items():
        summary.add(ending.result, ending.prize, ending.moves, Fraction(count, len(runs)))
    return summary


def best_found(runs: list[Run], checkpoint: Checkpoint = never_interrupt) -> Summary:
    """Tries a family of strategies on the runs, and gives the summary of the one with the highest mean prize.

    Each stops when one more move would, on average, leave less than its threshold times the bank.
    """

    def stopping_below(threshold: float) -> Summary:
        checkpoint()
        return summary_of(runs, lambda offer: offer.mean_bank_after_next_move < threshold * offer.bank)

    return max(map(stopping_below, _STOP_THRESHOLDS), key=lambda summary: summary.mean)


def _play_run(start: Pieces, generator: random.Random) -> Run:
    pieces = start
    offers = []
    moves = 0
    while True:
        chances = pieces.chances()
        if moves > 0 and pieces.offer_due():
            mean_bank = sum(bank for _, bank in chances) / len(chances)
            offers.append(Offer(moves, pieces.bank, mean_bank))
        index = generator.randrange(len(chances))
        result, bank = chances[index]
        moves += 1
        if result is not Result.SAFE:
            return Run(offers, RunEnding(result, bank, moves), start.rules.top_prize)
        pieces = pieces.after_chance(index).settle()


def _ending_of(run: Run, stops: Callable[[Offer], bool]) -> RunEnding:
    for offer in run.offers:
        if stops(offer):
            return RunEnding(Result.SAFE, offer.bank, offer.moves)
    return run.ending
