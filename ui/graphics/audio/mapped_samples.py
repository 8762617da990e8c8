"""Keeps a decoded sound in a nameless temporary file, so that it takes no memory however long it is."""

import mmap
import tempfile
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from ui.graphics.audio.sample_format import BYTES_PER_SAMPLE, SAMPLE_RATE

_SEAM_SAMPLES = 240
_SEAM_NEIGHBOURS = 16


class MappedSamples:
    """Like an array with a row for each instant. The sound must already be 48 kHz stereo."""

    def __init__(self, path: Path, loops: bool) -> None:
        with tempfile.TemporaryFile() as file:
            for second in soundfile.blocks(path, SAMPLE_RATE, dtype="int16"):
                file.write(second.tobytes())
            if not file.tell():
                file.write(bytes(BYTES_PER_SAMPLE))  # An empty file cannot be mapped.
            file.flush()
            self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._rows = np.frombuffer(self._map, np.int16).reshape(-1, 2)
        self._ending = _ending_bent_to_meet_the_start(self._rows) if loops else self._rows[:0]

    def __len__(self) -> int:
        return len(self._rows)

    def read(self, first: int, count: int) -> NDArray[np.int16]:
        """After the last sample it goes on from the first."""
        indexes = np.arange(first, first + count) % len(self)
        samples = self._rows.take(indexes, axis=0)
        into_ending = indexes - (len(self) - len(self._ending))
        samples[into_ending >= 0] = self._ending[into_ending[into_ending >= 0]]
        if hasattr(mmap, "MADV_DONTNEED"):  # Windows lacks it. It gives the pages back to the system's file cache.
            self._map.madvise(mmap.MADV_DONTNEED)
        return samples


def _ending_bent_to_meet_the_start(samples: NDArray[np.int16]) -> NDArray[np.int16]:
    """A bed's last 5 ms, with which even a careless cut loops with no click and keeps time."""
    if len(samples) < _SEAM_SAMPLES:
        return samples[:0]
    ending = samples[-_SEAM_SAMPLES:].astype(np.float64)
    usual_step = np.abs(np.diff(ending[-_SEAM_NEIGHBOURS:], axis=0)).max(axis=0)
    step = samples[0] - ending[-1]
    excess = step - np.clip(step, -usual_step, usual_step)
    bent = ending + np.linspace(0, 1, _SEAM_SAMPLES)[:, None] * excess
    return np.asarray(np.clip(np.round(bent), -32768, 32767), np.int16)
