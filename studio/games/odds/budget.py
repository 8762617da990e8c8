"""What several games will pay together.

The total is a sum of independent prizes, so its distribution is the convolution of theirs. We lay each game's chances
out on a grid of equal steps of money, and convolve by multiplying the grids' Fourier transforms. The percentiles are
then read from the running sum of the result. Nothing is assumed to be normally distributed.

The step is the greatest common divisor of all the prizes, which loses nothing. If that would make the grid too large, a
coarser step is used, and the budget says what it was.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from studio.games.odds.summary import Summary

_MAX_STEPS = 2**22
_FLOAT_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Budget:
    games: int
    mean: float
    p95: int  # The payout is no more than this, 95 times in 100.
    p99: int
    most: int
    step: int  # The prizes were rounded to a multiple of this. It is 0 if the percentiles are exact.


def budget_for(games: Sequence[tuple[Summary, int]]) -> Budget:
    """Works out the payout of several games. `games` has each kind's summary, and how many of that kind are played."""
    game_count = sum(count for _, count in games)
    most = sum(max(summary.prizes) * count for summary, count in games)
    mean = float(sum(summary.mean * count for summary, count in games))

    exact_step = math.gcd(*(prize for summary, _ in games for prize in summary.prizes)) or 1
    step = max(exact_step, math.ceil(most / _MAX_STEPS))
    is_exact = step == exact_step
    steps_needed = most // step + 1
    if not is_exact:
        steps_needed += game_count  # Each game's prize may be rounded up by one step.
    grid_size = 2 ** steps_needed.bit_length()

    spectrum = np.ones(grid_size // 2 + 1, complex)
    for summary, count in games:
        spectrum *= np.fft.rfft(_chances_on_grid(summary, step, grid_size)) ** count
    chance_of_at_most = np.cumsum(np.fft.irfft(spectrum, grid_size))

    def percentile(share: float) -> int:
        first_index = int(np.argmax(chance_of_at_most >= share - _FLOAT_TOLERANCE))
        return min(most, first_index * step)

    return Budget(game_count, mean, percentile(0.95), percentile(0.99), most, 0 if is_exact else step)


def _chances_on_grid(summary: Summary, step: int, grid_size: int) -> NDArray[np.float64]:
    """Lays a game's chances out on a grid of steps of money.

    A prize that falls between two steps has its chance shared between them, so that the mean is unchanged.
    """
    grid = np.zeros(grid_size)
    for prize, chance in summary.prizes.items():
        index, remainder = divmod(prize, step)
        grid[index] += float(chance * (step - remainder) / step)
        grid[index + 1] += float(chance * remainder / step)
    return grid
