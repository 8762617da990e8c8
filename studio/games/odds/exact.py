"""Every way that a game can go from a position. Positions that would play alike are visited once."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction

from studio.games.interface import Pieces, Result
from studio.games.odds.summary import Summary

MAX_POSITIONS = 40_000


class TooLarge(Exception):
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    """Before a move."""

    bank: int
    offer: bool
    next: tuple["Position | tuple[Result, int]", ...]  # equally likely
    playing_on: Fraction  # the mean prize from here, with best play after this move

    @property
    def worth(self) -> Fraction:
        return max(self.playing_on, Fraction(self.bank)) if self.offer else self.playing_on


class Enumeration:
    """For one set of rules. `breathe` is called at each position, and may wait or raise."""

    def __init__(self, checkpoint: Callable[[], None] = lambda: None) -> None:
        self._checkpoint = checkpoint
        self._known: dict[Hashable, Position] = {}

    def position(self, pieces: Pieces) -> Position:
        if (key := pieces.memo_key()) not in self._known:
            if len(self._known) >= MAX_POSITIONS:
                raise TooLarge
            self._checkpoint()
            after = tuple(
                self.position(pieces.after_chance(index).settle()) if chance[0] is Result.SAFE else chance
                for index, chance in enumerate(pieces.chances())
            )
            total = sum(each.worth if isinstance(each, Position) else each[1] for each in after)
            self._known[key] = Position(pieces.bank, pieces.offer_due(), after, Fraction(total) / len(after))
        return self._known[key]

    def summary(self, start: Position, stops: Callable[[Position], bool]) -> Summary:
        summary, moves, reached = Summary(), 0, {start: Fraction(1)}
        while reached:
            onward: dict[Position, Fraction] = defaultdict(Fraction)
            ended: dict[tuple[Result, int], Fraction] = defaultdict(Fraction)
            for position, chance in reached.items():
                self._checkpoint()
                if position.offer and stops(position):
                    summary.add(Result.SAFE, position.bank, moves, chance)
                    continue
                share = chance / len(position.next)
                for each in position.next:
                    if isinstance(each, Position):
                        onward[each] += share
                    else:
                        ended[each] += share
            moves, reached = moves + 1, onward
            for (result, prize), chance in ended.items():
                summary.add(result, prize, moves, chance)
        return summary
