"""What several games will pay together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from studio.games.odds.summary import Summary

_MAX_STEPS = 2**22
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Budget:
    games: int
    mean: float
    p95: int  # the payout is no more than this, 95 times in 100
    p99: int
    most: int
    step: int  # 0 if the percentiles are exact; otherwise the prizes were rounded to this many dollars


def budget_for(games: Sequence[tuple[Summary, int]]) -> Budget:
    """Each kind of game, with how many there are. Their chances are multiplied out, and nothing is assumed normal."""
    most = sum(max(summary.prizes) * count for summary, count in games)
    exact = math.gcd(*(prize for summary, _ in games for prize in summary.prizes)) or 1
    step = max(exact, -(-most // _MAX_STEPS))
    number = sum(count for _, count in games)
    size = 1 << (most // step + number * (step != exact) + 1).bit_length()
    spectrum = np.ones(size // 2 + 1, complex)
    for summary, count in games:
        one = np.zeros(size)
        for prize, chance in summary.prizes.items():  # one between two steps is shared by them, which keeps the mean
            below, over = divmod(prize, step)
            one[below : below + 2] += (float(chance * (step - over) / step), float(chance * over / step))
        spectrum *= np.fft.rfft(one) ** count
    running = np.cumsum(np.fft.irfft(spectrum, size))
    p95, p99 = (min(most, int(np.argmax(running >= share - _ROUNDING)) * step) for share in (0.95, 0.99))
    mean = float(sum(summary.mean * count for summary, count in games))
    return Budget(number, mean, p95, p99, most, 0 if step == exact else step)
