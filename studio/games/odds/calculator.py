"""The odds of a set of rules, and the worth of playing on: exact where that can be done, and simulated where not."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from studio.games.interface import Pieces, Rules
from studio.games.odds import sampled
from studio.games.odds.exact import Enumeration, TooLarge
from studio.games.odds.summary import Checkpoint, Summary, never_interrupt
from studio.games.picture import currency_field

_GAMES_FOR_A_QUICK_ESTIMATE = 2000


@dataclass(frozen=True)
class Odds:
    rules: Rules
    by_strategy: dict[str, Summary]  # by strategy: "best", "never_stop", and "stop_at" if an amount was given
    stop_at: int | None = None

    @property
    def samples(self) -> int:
        return self.by_strategy["best"].samples

    def as_json(self) -> dict[str, Any]:
        """Gives these odds as `studio odds --json` prints them."""
        fields: dict[str, Any] = {"game": self.rules.game, "version": self.rules.version}
        fields |= currency_field(self.rules.currency)
        if self.samples:
            fields |= {"method": "simulation", "samples": self.samples}
        else:
            fields["method"] = "enumeration"
        for strategy, summary in self.by_strategy.items():
            fields[strategy] = summary.as_json()
        if self.stop_at is not None:
            fields["stop_at"]["amount"] = self.stop_at
        return fields


class Worth(NamedTuple):
    mean_prize: float
    is_exact: bool


def odds_of(rules: Rules, stop_at: int | None = None, checkpoint: Checkpoint = never_interrupt) -> Odds:
    """Works out the odds of best play, of never stopping, and of stopping at `stop_at` if that is given.

    Best play has the highest mean prize, and plays on when stopping is just as good.
    """
    opening = rules.opening_position(rules.placeholder_loading)
    method: _ExactMethod | _SampledMethod
    try:
        method = _ExactMethod(opening, checkpoint)
    except TooLarge:
        method = _SampledMethod(opening, checkpoint)
    summaries = {"best": method.best(), "never_stop": method.stopping_at(math.inf)}
    if stop_at is not None:
        summaries["stop_at"] = method.stopping_at(stop_at)
    return Odds(rules, summaries, stop_at)


def worth_of_playing_on(pieces: Pieces, checkpoint: Checkpoint = never_interrupt) -> Worth:
    """Works out the mean prize of making the next move and then playing best. It uses public facts alone."""
    try:
        position = Enumeration(checkpoint).position(pieces)
    except TooLarge:
        runs = sampled.runs_from(pieces, _GAMES_FOR_A_QUICK_ESTIMATE, checkpoint)
        return Worth(float(sampled.best_found(runs, checkpoint).mean), is_exact=False)
    return Worth(float(position.worth_of_playing_on), is_exact=True)


class _ExactMethod:
    def __init__(self, opening: Pieces, checkpoint: Checkpoint) -> None:
        self._enumeration = Enumeration(checkpoint)
        self._start = self._enumeration.position(opening)

    def best(self) -> Summary:
        return self._enumeration.summary(self._start, lambda position: position.bank > position.worth_of_playing_on)

    def stopping_at(self, amount: float) -> Summary:
        return self._enumeration.summary(self._start, lambda position: position.bank >= amount)


class _SampledMethod:
    def __init__(self, opening: Pieces, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        self._runs = sampled.runs_from(opening, sampled.GAMES, checkpoint)

    def best(self) -> Summary:
        return sampled.best_found(self._runs, self._checkpoint)

    def stopping_at(self, amount: float) -> Summary:
        return sampled.summary_of(self._runs, lambda offer: offer.bank >= amount)
