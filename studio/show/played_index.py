"""What the operator must remember of earlier games: who has played, and which rulings still need a reason."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

RULINGS_LISTED = 500


class RulingMade(NamedTuple):
    game: int
    summary: str
    why: str  # empty until the ruling has both a name and a reason


def booking_ids_after_start(earlier: Mapping[int, str], game: int, booking_id: str, restarts: int) -> dict[int, str]:
    """Gives what a start adds to `PlayedIndex.booking_ids`. `restarts` is the game that it takes the place of, or 0.

    A walk-on has no booking. But one whose game is restarted is still one person, so both games get a made-up id.
    """
    if booking_id:
        return {game: booking_id}
    if restarts:
        return dict.fromkeys((restarts, game), earlier.get(restarts, f"walk-on {restarts}"))
    return {}


@dataclass(frozen=True)
class PlayedIndex:
    booking_ids: Mapping[int, str] = field(default_factory=dict)  # by game number
    thrown_out: frozenset[int] = frozenset()  # game numbers
    rulings: Mapping[int, RulingMade] = field(default_factory=dict)  # the latest, by seq
    latest_start: str = ""  # when the latest game began

    @cached_property
    def played(self) -> Mapping[str, int]:
        """Gives the game that counts for each booking, by the booking's id. One that was thrown out does not count."""
        return {booking_id: game for game, booking_id in self.booking_ids.items() if game not in self.thrown_out}

    @property
    def unexplained(self) -> list[int]:
        return [seq for seq, ruling in self.rulings.items() if not ruling.why]

    def with_start(self, game: int, booking_id: str, restarts: int) -> Self:
        added = booking_ids_after_start(self.booking_ids, game, booking_id, restarts)
        return replace(self, booking_ids={**self.booking_ids, **added}) if added else self

    def with_ruling(self, seq: int, ruling: RulingMade, thrown_out: bool) -> Self:
        """Adds a ruling. `thrown_out` is how it left its game, since a later ruling can undo a throw-out."""
        games = self.thrown_out | {ruling.game} if thrown_out else self.thrown_out - {ruling.game}
        rulings = [*self.rulings.items(), (seq, ruling)]
        return replace(self, thrown_out=games, rulings=dict(rulings[-RULINGS_LISTED:]))

    def with_reason(self, seq: int, why: str) -> Self:
        if seq not in self.rulings:
            return self
        return replace(self, rulings={**self.rulings, seq: self.rulings[seq]._replace(why=why)})
