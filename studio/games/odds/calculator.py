"""The odds of a set of rules, and the worth of playing on: exact where that can be done, and simulated where not."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from studio.games.interface import Pieces, Rules
from studio.games.odds import sampled
from studio.games.odds.exact import Enumeration, TooLarge
from studio.games.odds.summary import Summary

_FOR_A_QUICK_LOOK = 2000  # games


@dataclass(frozen=True)
class Odds:
    rules: Rules
    ways: dict[str, Summary]  # best, never_stop, and perhaps stop_at
    stop_at: int | None = None

    @property
    def samples(self) -> int:
        return self.ways["best"].samples

    def told(self) -> dict[str, Any]:
        told: dict[str, Any] = {name: summary.told() for name, summary in self.ways.items()}
        if self.stop_at is not None:
            told["stop_at"]["amount"] = self.stop_at
        method = {"method": "simulation", "samples": self.samples} if self.samples else {"method": "enumeration"}
        return {"game": self.rules.game, "version": self.rules.version, **method, **told}


def odds_of(rules: Rules, stop_at: int | None = None, checkpoint: Callable[[], None] = lambda: None) -> Odds:
    """Best play has the highest mean prize, and plays on when stopping is just as good."""
    opening, limits = (
        rules.opening_position(rules.placeholder_loading),
        {"never_stop": float("inf"), "stop_at": stop_at},
    )
    try:
        start = (whole := Enumeration(checkpoint)).position(opening)
    except TooLarge:
        runs = sampled.runs_from(opening, sampled.GAMES, checkpoint)
        best = sampled.best_found(runs, checkpoint)

        def stopping_at(limit: float) -> Summary:
            return sampled.summary_of(runs, lambda offer: offer.bank >= limit)
    else:
        best = whole.summary(start, lambda position: position.bank > position.playing_on)

        def stopping_at(limit: float) -> Summary:
            return whole.summary(start, lambda position: position.bank >= limit)

    return Odds(
        rules, {"best": best} | {name: stopping_at(at) for name, at in limits.items() if at is not None}, stop_at
    )


def worth_of_playing_on(pieces: Pieces, checkpoint: Callable[[], None] = lambda: None) -> tuple[float, bool]:
    """The mean prize with best play after the next move, and whether that is exact. It uses public facts alone."""
    try:
        return float(Enumeration(checkpoint).position(pieces).playing_on), True
    except TooLarge:
        return float(
            sampled.best_found(sampled.runs_from(pieces, _FOR_A_QUICK_LOOK, checkpoint), checkpoint).mean
        ), False
