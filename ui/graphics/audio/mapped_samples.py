"""Keeps a decoded sound in a nameless temporary file, so that it takes no memory however long it is."""

import mmap
import sys
import tempfile
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from ui.graphics.audio.loop_seam import bent_ending
from ui.graphics.audio.sample_format import BYTES_PER_SAMPLE, SAMPLE_RATE


class MappedSamples:
    """A sound's samples, read like an array with a row for each instant. The file must already be 48 kHz stereo."""

    def __init__(self, path: Path, loops: bool) -> None:
        with tempfile.TemporaryFile() as file:
            for second in soundfile.blocks(path, SAMPLE_RATE, dtype="int16"):
                file.write(second.tobytes())
            if not file.tell():
                file.write(bytes(BYTES_PER_SAMPLE))  # An empty file cannot be mapped.
            file.flush()
            self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._rows = np.frombuffer(self._map, np.int16).reshape(-1, 2)
        ending = bent_ending(self._rows) if loops else np.zeros((0, 2))
        self._ending = np.clip(np.round(ending), -32768, 32767).astype(np.int16)

    def __len__(self) -> int:
        return len(self._rows)

    def read(self, first: int, count: int) -> NDArray[np.int16]:
        """Gives `count` rows, from row `first`. After the last sample it goes on from the first."""
        indexes = np.arange(first, first + count) % len(self)
        samples = self._rows.take(indexes, axis=0)
        into_ending = indexes - (len(self) - len(self._ending))
        samples[into_ending >= 0] = self._ending[into_ending[into_ending >= 0]]
        if sys.platform != "win32":  # This gives the pages back to the system's file cache.
            self._map.madvise(mmap.MADV_DONTNEED)
        return samples
