"""How one strategy turns out: the chance of each prize, and of each length of game."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, cast

from studio.games.interface import Result

_STANDARD_ERRORS_FOR_95_PERCENT = 1.96

Checkpoint = Callable[[], None]
"""The type of a callback that a long calculation calls often.

It may wait, to let other work run, or raise, to abandon the calculation.
"""


def never_interrupt() -> None:
    """Does nothing. It is the checkpoint of a calculation that runs straight through."""


def _no_chances() -> dict[int, Fraction]:
    return cast("dict[int, Fraction]", Counter())


@dataclass
class Summary:
    samples: int = 0  # the number of simulated games, or 0 if every figure is exact
    top_prize: int = 0  # Only a simulation gives this, for its margin of error.
    chance_of_top: Fraction = Fraction(0)  # the chance of winning the top prize
    chance_of_nothing: Fraction = Fraction(0)  # the chance of losing everything
    prizes: dict[int, Fraction] = field(default_factory=_no_chances)
    lengths: dict[int, Fraction] = field(default_factory=_no_chances)  # by the number of moves

    def add(self, result: Result, prize: int, moves: int, chance: Fraction) -> None:
        self.prizes[prize] += chance
        self.lengths[moves] += chance
        if result is Result.WON:
            self.chance_of_top += chance
        elif result is Result.LOST:
            self.chance_of_nothing += chance

    @property
    def mean(self) -> Fraction:
        return _mean(self.prizes)

    @property
    def length(self) -> Fraction:
        return _mean(self.lengths)

    @property
    def error(self) -> dict[str, float]:
        """Gives the margin of error of each figure. The truth is within it 19 times in 20."""
        if not self.samples:
            return dict.fromkeys(("mean", "top", "nothing"), 0.0)
        mean = self.mean
        variances = {
            "mean": sum(chance * (prize - mean) ** 2 for prize, chance in self.prizes.items()),
            "top": self.chance_of_top * (1 - self.chance_of_top),
            "nothing": self.chance_of_nothing * (1 - self.chance_of_nothing),
        }
        margins = {
            figure: _STANDARD_ERRORS_FOR_95_PERCENT * math.sqrt(variance / self.samples)
            for figure, variance in variances.items()
        }
        # The statisticians' "rule of three": what never happened in n samples may still have a chance of up to 3/n.
        chance_if_never_seen = 3 / self.samples
        if self.chance_of_top == 0:
            margins["mean"] += chance_if_never_seen * self.top_prize
        return {figure: margin or chance_if_never_seen for figure, margin in margins.items()}

    def as_json(self) -> dict[str, Any]:
        figures = {"mean": self.mean, "top": self.chance_of_top, "nothing": self.chance_of_nothing}
        fields: dict[str, Any] = {figure: float(value) for figure, value in figures.items()}
        if self.samples:
            fields["error"] = self.error
        else:
            fields["exact"] = {figure: str(value) for figure, value in figures.items()}
        fields["prizes"] = {str(prize): float(chance) for prize, chance in sorted(self.prizes.items())}
        fields["length"] = {
            "mean": float(self.length),
            "longest": max(self.lengths),
            "chances": {str(moves): float(chance) for moves, chance in sorted(self.lengths.items())},
        }
        return fields


def _mean(chances: dict[int, Fraction]) -> Fraction:
    return sum((value * chance for value, chance in chances.items()), Fraction(0))
