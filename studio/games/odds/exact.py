"""Exact odds, from every way that a game can go.

There are two passes. `Enumeration.position` plays every chance of every move, depth first, and builds a graph of
positions. Positions with the same `memo_key` have the same future, so each is built only once. On the way back it works
out what each position is worth with best play: the mean of its outcomes, or the bank if stopping is allowed and better.

`Enumeration.summary` then follows one strategy forwards through that graph, a move at a time. It carries the chance of
reaching each position, and adds up the chance of each prize. All of the arithmetic is in fractions.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from studio.games.interface import Pieces, Result
from studio.games.odds.summary import Checkpoint, Summary, never_interrupt

MAX_POSITIONS = 40_000


class TooLarge(Exception):
    """Raised when the rules have more than `MAX_POSITIONS` positions."""


class Ending(NamedTuple):
    result: Result
    prize: int


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    """The game just before a move."""

    bank: int
    may_stop: bool
    outcomes: tuple["Position | Ending", ...]  # of the move, all equally likely
    worth_of_playing_on: Fraction  # the mean prize of making this move and then playing best

    @property
    def worth(self) -> Fraction:
        if self.may_stop:
            return max(self.worth_of_playing_on, Fraction(self.bank))
        return self.worth_of_playing_on


class Enumeration:
    """The positions of one set of rules."""

    def __init__(self, checkpoint: Checkpoint = never_interrupt) -> None:
        self._checkpoint = checkpoint
        self._positions: dict[Hashable, Position] = {}

    def position(self, pieces: Pieces) -> Position:
        key = pieces.memo_key()
        if key not in self._positions:
            if len(self._positions) >= MAX_POSITIONS:
                raise TooLarge
            self._checkpoint()
            self._positions[key] = self._build_position(pieces)
        return self._positions[key]

    def summary(self, start: Position, stops: Callable[[Position], bool]) -> Summary:
        """Works out how the game turns out for a contestant who accepts an offer wherever `stops` says so."""
        summary = Summary()
        moves_made = 0
        reached = {start: Fraction(1)}
        while reached:
            reached_next: dict[Position, Fraction] = defaultdict(Fraction)
            endings: dict[Ending, Fraction] = defaultdict(Fraction)
            for position, chance in reached.items():
                self._checkpoint()
                if position.may_stop and stops(position):
                    summary.add(Result.SAFE, position.bank, moves_made, chance)
                    continue
                outcome_chance = chance / len(position.outcomes)
                for outcome in position.outcomes:
                    if isinstance(outcome, Position):
                        reached_next[outcome] += outcome_chance
                    else:
                        endings[outcome] += outcome_chance
            moves_made += 1
            for ending, chance in endings.items():
                summary.add(ending.result, ending.prize, moves_made, chance)
            reached = reached_next
        return summary

    def _build_position(self, pieces: Pieces) -> Position:
        outcomes: list[Position | Ending] = []
        for index, (result, bank) in enumerate(pieces.chances()):
            if result is Result.SAFE:
                outcomes.append(self.position(pieces.after_chance(index).settle()))
            else:
                outcomes.append(Ending(result, bank))
        total = sum(outcome.worth if isinstance(outcome, Position) else outcome.prize for outcome in outcomes)
        return Position(pieces.bank, pieces.offer_due(), tuple(outcomes), Fraction(total) / len(outcomes))
