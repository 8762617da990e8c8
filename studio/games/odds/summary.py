"""How a way of playing turns out."""

import math
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, cast

from studio.games.interface import Result

_SURE_95 = 1.96  # standard errors


def _chances() -> dict[int, Fraction]:
    return cast("dict[int, Fraction]", Counter())


@dataclass
class Summary:
    """Every figure is exact, unless it comes from so many `samples`."""

    samples: int = 0
    top_prize: int = 0  # which those may have missed
    top: Fraction = Fraction(0)
    nothing: Fraction = Fraction(0)
    prizes: dict[int, Fraction] = field(default_factory=_chances)
    lengths: dict[int, Fraction] = field(default_factory=_chances)  # in rolls or picks

    def add(self, result: Result, prize: int, moves: int, chance: Fraction) -> None:
        self.prizes[prize] += chance
        self.lengths[moves] += chance
        if result is Result.WON:
            self.top += chance
        elif result is Result.LOST:
            self.nothing += chance

    @property
    def mean(self) -> Fraction:
        return _mean(self.prizes)

    @property
    def length(self) -> Fraction:
        return _mean(self.lengths)

    @property
    def error(self) -> dict[str, float]:
        """Each figure is within so much of the truth, 19 times in 20."""
        if not self.samples:
            return dict.fromkeys(("mean", "top", "nothing"), 0.0)
        spread = sum(chance * (prize - self.mean) ** 2 for prize, chance in self.prizes.items())
        variances = {"mean": spread, "top": self.top * (1 - self.top), "nothing": self.nothing * (1 - self.nothing)}
        errors = {key: _SURE_95 * math.sqrt(variance / self.samples) for key, variance in variances.items()}
        # What was never seen may still happen, about three times in so many samples.
        errors["mean"] += 3 / self.samples * self.top_prize * (not self.top)
        return {key: error or 3 / self.samples for key, error in errors.items()}

    def told(self) -> dict[str, Any]:
        figures = {"mean": self.mean, "top": self.top, "nothing": self.nothing}
        how = {"error": self.error} if self.samples else {"exact": {key: str(value) for key, value in figures.items()}}
        return {
            **{key: float(value) for key, value in figures.items()},
            **how,
            "prizes": {str(prize): float(chance) for prize, chance in sorted(self.prizes.items())},
            "length": {
                "mean": float(self.length),
                "longest": max(self.lengths),
                "chances": {str(moves): float(chance) for moves, chance in sorted(self.lengths.items())},
            },
        }


def _mean(chances: dict[int, Fraction]) -> Fraction:
    return sum((value * chance for value, chance in chances.items()), Fraction(0))
