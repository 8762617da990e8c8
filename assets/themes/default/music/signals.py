"""The plain signal processing from which the instruments are built, and the hall in which they play."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 48_000

Samples = NDArray[np.float64]
"""One value for each instant, or a row of left and right."""

_HALL_SECONDS = 2.2
_HALL_DECAYS = {125: 1.7, 350: 1.9, 1000: 1.8, 2800: 1.4, 8000: 0.8}  # hertz, and seconds to fall by 60 dB
_EARLY_REFLECTIONS = 14


class Chance:
    """The one source of random numbers. It is seeded for each sound, so a change to one sound alters no other."""

    numbers = np.random.default_rng(0)

    @classmethod
    def seed(cls, name: str) -> None:
        cls.numbers = np.random.default_rng(list(name.encode()))


def between(low: float, high: float) -> float:
    return float(Chance.numbers.uniform(low, high))


def times(seconds: float) -> Samples:
    return np.arange(round(seconds * SAMPLE_RATE), dtype=np.float64) / SAMPLE_RATE


def hertz(note: float) -> float:
    """Gives a note's frequency. Notes are MIDI numbers, where 60 is middle C."""
    return float(440 * 2 ** ((note - 69) / 12))


def gain_of(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def eased(time: Samples, seconds: float) -> Samples:
    """Gives a curve that rises smoothly from 0 at time 0 to 1 after `seconds`."""
    return np.sin(np.clip(time / seconds, 0, 1) * np.pi / 2) ** 2


def wander(time: Samples, changes_per_second: float) -> Samples:
    """Gives a slow random drift of about 1 either way, as no player holds a note dead still."""
    count = int(time[-1] * changes_per_second) + 2
    return np.interp(time * changes_per_second, np.arange(count), Chance.numbers.standard_normal(count))


def hump(frequencies: Samples, centre: float, octaves: float) -> Samples:
    """Gives a bell-shaped gain: 1 at `centre` hertz, and about a third at `octaves` to either side."""
    return np.asarray(np.exp(-((np.log2(np.maximum(frequencies, 1) / centre) / octaves) ** 2)))


def filtered(sound: Samples, response: Callable[[Samples], Samples]) -> Samples:
    """Filters a sound, which is treated as a loop. `response` gives the gain at each frequency."""
    gains = response(np.asarray(np.fft.rfftfreq(len(sound), 1 / SAMPLE_RATE), np.float64))
    return np.fft.irfft(np.fft.rfft(sound.T) * gains, len(sound)).T


def noise(time: Samples, centre: float, octaves: float = 1) -> Samples:
    band = filtered(Chance.numbers.standard_normal(len(time)), lambda frequencies: hump(frequencies, centre, octaves))
    return np.asarray(band / band.std())


def ended(sound: Samples, attack: float = 0.001, release: float = 0.03) -> Samples:
    """Fades a sound in and out, so that neither end clicks."""
    time = times(len(sound) / SAMPLE_RATE)
    return np.asarray((sound.T * eased(time, attack) * eased(time[::-1], release)).T)


def panned(sound: Samples, pan: float) -> Samples:
    """Places a mono sound in stereo. `pan` runs from -1 at the left to 1 at the right."""
    angle = (np.clip(pan, -1, 1) + 1) * np.pi / 4
    return np.outer(sound, np.array([np.cos(angle), np.sin(angle)]) * 2**0.5)


def _hall_echo(seed: int) -> Samples:
    """Makes the hall's impulse response for one ear.

    Its highs die first, and it has no deep bass, which would only blur.
    """
    numbers = np.random.default_rng(seed)
    time = times(_HALL_SECONDS)
    white = np.fft.rfft(numbers.standard_normal(len(time)))
    frequencies = np.asarray(np.fft.rfftfreq(len(time), 1 / SAMPLE_RATE), np.float64)
    echo = np.zeros(len(time))
    for centre, decay in _HALL_DECAYS.items():
        band = np.fft.irfft(white * hump(frequencies, centre * 1.2, 0.9), len(time))
        echo += band * 10 ** (-3 * time / decay)
    echo *= eased(time - 0.018, 0.04)
    for delay in numbers.uniform(0.011, 0.07, _EARLY_REFLECTIONS):
        echo[round(delay * SAMPLE_RATE)] += numbers.uniform(-5, 5)
    return np.asarray(echo / np.sqrt((echo**2).sum()))


class Stage:
    """Mixes sounds, each placed in time and from left to right, into what is heard in the hall."""

    def __init__(self, seconds: float, loops: bool = False) -> None:
        """Makes a silent stage. If it `loops`, what rings past the end is heard at the start, so there is no seam."""
        self.loops = loops
        self.starts_at = 0.0  # The times that `play` is given count from here.
        self._direct = np.zeros((round(seconds * SAMPLE_RATE), 2))
        self._to_hall = np.zeros_like(self._direct)

    def play(self, at: float, sound: Samples, decibels: float = 0, pan: float = 0, hall: float = 0.4) -> None:
        stereo = (sound if sound.ndim == 2 else panned(sound, pan)) * gain_of(decibels)
        places = round((self.starts_at + at) * SAMPLE_RATE) + np.arange(len(stereo))
        if self.loops:
            places %= len(self._direct)
        heard = (places >= 0) & (places < len(self._direct))
        np.add.at(self._direct, places[heard], stereo[heard])
        np.add.at(self._to_hall, places[heard], stereo[heard] * hall)

    def heard(self) -> Samples:
        length = len(self._direct)
        padded = length if self.loops else length + round(_HALL_SECONDS * SAMPLE_RATE)
        sound = self._direct.copy()
        for ear in (0, 1):
            source = 0.7 * self._to_hall[:, ear] + 0.3 * self._to_hall[:, 1 - ear]
            spectrum = np.fft.rfft(source, padded) * np.fft.rfft(_hall_echo(ear), padded)
            sound[:, ear] += np.fft.irfft(spectrum, padded)[:length]
        return sound
