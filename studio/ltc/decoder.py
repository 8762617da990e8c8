"""Turns audio into frames of linear timecode (SMPTE 12M).

A frame is 80 bits. The signal changes sign at the end of every bit, and in the middle of a 1 too. So only the gaps
between changes matter, and neither level nor polarity does: a long gap is a 0, and two short gaps are a 1. The first
64 bits hold the label, in decimal digits, lowest bit first. The last 16 are a sync word that no label can imitate, and
that reads differently backwards.
"""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 48_000
BITS = 80
SYNC_WORD = 0xBFFC
SYNC_PLACE = 64
DROP_FRAME_BIT = 10
DIGIT_PLACES = ((48, 2), (32, 3), (16, 3), (0, 2))
"""Where the hours, minutes, seconds and frames are in a frame's bits.

Each pair has the first bit of the units, and how many bits the tens have. The tens begin eight bits later.
"""

Samples = NDArray[np.float32]

_SYNC_WORD_BACKWARDS = 0x3FFD
_SMOOTHING = 7  # samples that are averaged, against noise
_QUIETEST = 10 ** (-60 / 20)  # Anything quieter is taken for crosstalk.
_HYSTERESIS = 0.3  # of the signal's level
# In samples. From 30 down to 24 frames a second, half a bit lasts 10 to 12.5, and a whole one 20 to 25.
_SHORTEST_GAP, _LONGEST_HALF_BIT, _LONGEST_GAP = 4, 16, 34


class Frame(NamedTuple):
    label: str  # It has not been checked.
    is_drop_frame: bool
    is_backwards: bool  # Its label then means nothing.
    start: int  # in samples, since the decoder was made
    end: int


class Decoder:
    def __init__(self) -> None:
        self.position = 0  # how many samples it has been given
        self.is_silent = True
        self._tail: Samples = np.zeros(_SMOOTHING - 1, np.float32)
        self._is_high = False
        self._last_change = 0
        self._is_mid_bit = False
        self._word = 0  # the latest 80 bits, with the newest at the top
        self._bit_edges: deque[int] = deque(maxlen=BITS + 1)

    def decode(self, samples: Samples) -> list[Frame]:
        """Gives the frames that end in these samples. Pass it at least a hundredth of a second at a time."""
        frames = [self._take_change(change) for change in self._find_changes(samples)]
        self.position += len(samples)
        return [frame for frame in frames if frame]

    def _find_changes(self, samples: Samples) -> list[int]:
        joined = np.concatenate([self._tail, samples])
        self._tail = joined[-len(self._tail) :]
        smooth = np.convolve(joined, np.full(_SMOOTHING, 1 / _SMOOTHING), "valid")
        smooth -= smooth.mean()
        level = float(smooth.std())
        self.is_silent = not level >= _QUIETEST
        if self.is_silent:
            return []
        clear_of_zero = np.flatnonzero(np.abs(smooth) > _HYSTERESIS * level)
        is_high = np.concatenate([[self._is_high], smooth[clear_of_zero] > 0])
        self._is_high = bool(is_high[-1])
        changes: list[int] = (clear_of_zero[is_high[1:] != is_high[:-1]] + self.position).tolist()
        return changes

    def _take_change(self, change: int) -> Frame | None:
        gap = change - self._last_change
        self._last_change = change
        is_short = gap <= _LONGEST_HALF_BIT
        if not _SHORTEST_GAP <= gap <= _LONGEST_GAP or (self._is_mid_bit and not is_short):
            self._bit_edges.clear()
            self._bit_edges.append(change)
            self._is_mid_bit = False
            return None
        self._is_mid_bit = is_short and not self._is_mid_bit
        if self._is_mid_bit:
            return None
        self._word = self._word >> 1 | is_short << (BITS - 1)
        self._bit_edges.append(change)
        sync = self._word >> SYNC_PLACE
        if len(self._bit_edges) <= BITS or sync not in (SYNC_WORD, _SYNC_WORD_BACKWARDS):
            return None
        is_drop_frame = bool(self._word >> DROP_FRAME_BIT & 1)
        return Frame(_label_in(self._word), is_drop_frame, sync != SYNC_WORD, self._bit_edges[0], change)


def _label_in(word: int) -> str:
    """Reads the label in a frame's bits. A digit that is over 9 comes out as a letter, which no label has."""
    return ":".join(
        f"{word >> (place + 8) & (1 << tens_bits) - 1}{word >> place & 0xF:x}" for place, tens_bits in DIGIT_PLACES
    )
