"""Counts flashes in rendered frames, following ITU-R BT.1702. It is a guide, not a certified analyser.

A flash is a pair of opposing changes in luminance, each of a tenth of peak white or more, where the darker side is
under eight tenths. A pair of changes to and from saturated red is a flash too. It is a fault for more than a quarter of
the picture to flash more than three times in a second.

Each frame is shrunk to a grid of 32 by 18 cells. For the luminance and the redness of each cell, `_Swings` keeps the
times of the latest swings from dark to light or back. Two swings make a flash, so seven within a second are too many.
`FlashMeter` records the largest share of the cells that were in that condition together.
"""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

MAX_FLASHES_PER_SECOND = 3
MAX_FLASHING_SHARE = 0.25

_COLUMNS, _ROWS = 32, 18
TOO_MANY_SWINGS = 2 * MAX_FLASHES_PER_SECOND + 1
SMALLEST_SWING = 0.1
_DARK_BELOW = 0.8
_SATURATED_RED_SHARE = 0.8
_RED_GAIN = 1.6  # so that a change of a sixteenth in redness counts as a swing
_LINEAR_LIGHT = (np.arange(256) / 255) ** 2.2  # for each 8-bit colour value

_Levels = NDArray[np.float64]
"""Two rows, which hold the luminance and the redness of each cell."""


class _Swings:
    """Follows the swings of every cell's luminance and redness at once."""

    def __init__(self, levels: _Levels, smallest: float, too_many: int) -> None:
        self._smallest = smallest
        self._lowest = levels.copy()  # since the last swing
        self._highest = levels.copy()
        self._last_swing = np.zeros(levels.shape)  # 1 for up, and -1 for down
        self._times = np.full((too_many, *levels.shape), -np.inf)  # of the latest swings, the oldest first

    def add(self, levels: _Levels, time: float) -> None:
        self._lowest = np.minimum(self._lowest, levels)
        self._highest = np.maximum(self._highest, levels)
        rose = (self._last_swing != 1) & (levels - self._lowest >= self._smallest) & (self._lowest < _DARK_BELOW)
        fell = (self._last_swing != -1) & (self._highest - levels >= self._smallest) & (levels < _DARK_BELOW)
        swung = rose | fell
        if swung.any():
            self._last_swing[swung] = np.where(rose[swung], 1, -1)
            self._lowest[swung] = self._highest[swung] = levels[swung]
            self._times[:-1, swung] = self._times[1:, swung]
            self._times[-1, swung] = time

    def flashing_share(self, time: float) -> float:
        """Gives the share of the cells whose last second holds too many swings."""
        return np.count_nonzero((time < self._times[0] + 1).any(axis=0)) / (_COLUMNS * _ROWS)


class FlashMeter:
    def __init__(self, smallest_swing: float = SMALLEST_SWING, too_many_swings: int = TOO_MANY_SWINGS) -> None:
        self._limits = smallest_swing, too_many_swings
        self.worst = 0.0  # the largest share of the picture that flashed too often at once
        self.worst_at = 0.0
        self._swings: _Swings | None = None

    def add(self, picture: QImage, time: float) -> None:
        levels = _levels_of(picture)
        self._swings = self._swings or _Swings(levels, *self._limits)
        self._swings.add(levels, time)
        share = self._swings.flashing_share(time)
        if share > self.worst:
            self.worst = share
            self.worst_at = time


def _levels_of(picture: QImage) -> _Levels:
    stretch = Qt.AspectRatioMode.IgnoreAspectRatio
    small = picture.scaled(_COLUMNS, _ROWS, stretch, Qt.TransformationMode.SmoothTransformation)
    blue, green, red, _ = _LINEAR_LIGHT[np.frombuffer(small.constBits(), np.uint8).reshape(-1, 4).T]
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    saturated = red >= _SATURATED_RED_SHARE * (red + green + blue)
    return np.array((luminance, saturated * (red - green - blue) * _RED_GAIN))
