"""What the operator must remember of earlier games: who has played, and which rulings still need a reason."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

REMEMBERED = 500
"""A restart reads back this many entries of each kind, and this many rulings are listed."""


class RulingMade(NamedTuple):
    game: int
    summary: str
    why: str  # empty until the ruling has both a name and a reason


@dataclass(frozen=True)
class PlayedIndex:
    booking_ids: Mapping[int, str] = field(default_factory=dict)  # by game number. A walk-on has none.
    thrown_out: frozenset[int] = frozenset()  # game numbers
    rulings: Mapping[int, RulingMade] = field(default_factory=dict)  # by seq

    @cached_property
    def played(self) -> frozenset[str]:
        """The ids of the bookings that have had their game. One whose game was thrown out has still to play."""
        return frozenset(booking_id for game, booking_id in self.booking_ids.items() if game not in self.thrown_out)

    @property
    def unexplained(self) -> list[int]:
        return [seq for seq, ruling in self.rulings.items() if not ruling.why]

    def with_start(self, game: int, booking_id: str) -> Self:
        return replace(self, booking_ids={**self.booking_ids, game: booking_id}) if booking_id else self

    def with_ruling(self, seq: int, ruling: RulingMade, thrown_out: bool) -> Self:
        """`thrown_out` is how the ruling left its game, since a later one can undo a throw-out."""
        games = self.thrown_out | {ruling.game} if thrown_out else self.thrown_out - {ruling.game}
        rulings = [*self.rulings.items(), (seq, ruling)]
        return replace(self, thrown_out=games, rulings=dict(rulings[-REMEMBERED:]))

    def with_reason(self, seq: int, why: str) -> Self:
        if seq not in self.rulings:
            return self
        return replace(self, rulings={**self.rulings, seq: self.rulings[seq]._replace(why=why)})
