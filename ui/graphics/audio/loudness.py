"""Estimates how loud a sound is, closely enough to bring one sound to the level of another.

It follows ITU-R BS.1770's momentary loudness, but weights each tenth of a second's spectrum in place of filtering.
"""

import numpy as np
from numpy.typing import NDArray

from ui.graphics.audio.sample_format import SAMPLE_RATE

STEP_SECONDS = 0.1
_STEP = round(STEP_SECONDS * SAMPLE_RATE)
_STEPS_IN_A_MOMENT = 4
_SILENCE = 1e-12

# The standard's two K-weighting filters at 48 kHz, each as a numerator and a denominator.
_K_FILTERS = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1.0, -1.69065929318241, 0.73248077421585)),
    ((1.0, -2.0, 1.0), (1.0, -1.99004745483398, 0.99007225036621)),
)


def power_of_each_step(samples: NDArray[np.int16]) -> NDArray[np.float64]:
    """Measures the weighted power of both channels together, in each `STEP_SECONDS` of a stereo sound."""
    weights = np.ones(_STEP // 2 + 1)
    for numerator, denominator in _K_FILTERS:
        weights *= np.abs(np.fft.rfft(numerator, _STEP) / np.fft.rfft(denominator, _STEP)) ** 2
    powers = []
    for first in range(0, max(1, len(samples)), _STEP):
        spectrum = np.fft.rfft(samples[first : first + _STEP] / 32768, _STEP, axis=0)
        powers.append(2 * (np.abs(spectrum) ** 2).sum(axis=1).dot(weights) / _STEP**2)
    return np.array(powers)


def loudest_moment(powers: NDArray[np.float64]) -> float:
    """Gives the loudness of a sound's loudest 0.4 s in LUFS, from the power of each of its steps."""
    moments = np.convolve(powers, np.ones(_STEPS_IN_A_MOMENT) / _STEPS_IN_A_MOMENT)
    return float(-0.691 + 10 * np.log10(moments.max() + _SILENCE))
