"""How the latest games went, and the episode that each counts in. The running order is drawn from these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from studio.common.money import Currency
from studio.games.game import Outcome

GAMES_KEPT = 200


class Episode(NamedTuple):
    name: str
    first_game: int = 0  # Only one with no name needs this, to tell it from another day's.


class GameResult(NamedTuple):
    game: str  # its key in the registry
    began: str
    episode: Episode
    outcome: Outcome
    prize: int
    currency: Currency


@dataclass(frozen=True)
class Results:
    games: Mapping[int, GameResult] = field(default_factory=dict)  # the latest `GAMES_KEPT`, in order, by number
    episodes_cut_short: frozenset[Episode] = frozenset()  # They have earlier games too, so their totals are unknown.

    @property
    def latest(self) -> GameResult | None:
        return self.games[max(self.games)] if self.games else None

    def with_game(self, number: int, result: GameResult) -> "Results":
        if self.games.get(number) == result:
            return self
        games = {**self.games, number: result}
        if len(games) <= GAMES_KEPT:
            return Results(games, self.episodes_cut_short)
        oldest = games.pop(min(games))
        return Results(games, self.episodes_cut_short | {oldest.episode})
