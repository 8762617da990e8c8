"""Bends a bed's last 5 ms to meet its start, so that even a careless cut loops with no click and keeps time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_SEAM_SAMPLES = 240
_SEAM_NEIGHBOURS = 16


def bent_ending(samples: NDArray[Any]) -> NDArray[np.float64]:
    """Gives the rows that replace as many at a loop's end. There are none if the sound is too short to bend."""
    if len(samples) < _SEAM_SAMPLES:
        return np.zeros((0, 2))
    ending = samples[-_SEAM_SAMPLES:].astype(np.float64)
    usual_step = np.abs(np.diff(ending[-_SEAM_NEIGHBOURS:], axis=0)).max(axis=0)
    step = samples[0] - ending[-1]
    excess = step - np.clip(step, -usual_step, usual_step)
    return np.asarray(ending + np.linspace(0, 1, _SEAM_SAMPLES)[:, None] * excess)
