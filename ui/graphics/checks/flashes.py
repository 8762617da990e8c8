"""Counts flashes in rendered frames, after ITU-R BT.1702. It is a guide, not a certified analyser.

A flash is a pair of opposing changes in luminance of a tenth of peak white or more, the darker side being under
eight tenths; or a pair of changes to and from saturated red. Over three in a second, on over a quarter of
the picture, is a fault.
"""

from collections import deque

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

MOST_PER_SECOND = 3
LARGE = 0.25

_COLUMNS, _ROWS = 32, 18
_STEP, _DARKER_THAN = 0.1, 0.8
_RED_GAIN = 1.6  # so that a change of a sixteenth in redness counts as one step
_LINEAR = [(value / 255) ** 2.2 for value in range(256)]


class _Swings:
    """The changes of direction of one signal in one cell."""

    __slots__ = ("_high", "_low", "_rising", "_times")

    def __init__(self, level: float) -> None:
        self._low = self._high = level
        self._rising: bool | None = None
        self._times: deque[float] = deque(maxlen=2 * MOST_PER_SECOND + 1)

    def add(self, level: float, time: float) -> float:
        """Returns the time until which this cell counts as flashing too often."""
        self._low, self._high = min(self._low, level), max(self._high, level)
        rose = self._rising is not True and level - self._low >= _STEP and self._low < _DARKER_THAN
        fell = self._rising is not False and self._high - level >= _STEP and level < _DARKER_THAN
        if rose or fell:
            self._rising, self._low, self._high = rose, level, level
            self._times.append(time)
        return self._times[0] + 1 if len(self._times) == self._times.maxlen else -1


class FlashMeter:
    def __init__(self) -> None:
        self.worst = 0.0  # the largest share of the picture that flashed too often at once
        self.worst_at = 0.0
        self._colours: list[int] = []
        self._swings: list[tuple[_Swings, _Swings]] = []
        self._flashing_until = [-1.0] * (_COLUMNS * _ROWS)

    def add(self, picture: QImage, time: float) -> None:
        stretch, smooth = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
        small = picture.scaled(_COLUMNS, _ROWS, stretch, smooth)
        colours = memoryview(bytes(small.constBits())).cast("I").tolist()
        if not self._colours:
            self._swings = [(_Swings(light), _Swings(red)) for light, red in map(_levels, colours)]
        for cell, (was, now) in enumerate(zip(self._colours, colours, strict=False)):
            if was != now:
                (light, red), (lights, reds) = _levels(now), self._swings[cell]
                self._flashing_until[cell] = max(lights.add(light, time), reds.add(red, time))
        self._colours = colours
        if (share := sum(map(time.__lt__, self._flashing_until)) / len(colours)) > self.worst:
            self.worst, self.worst_at = share, time


def _levels(colour: int) -> tuple[float, float]:
    red, green, blue = _LINEAR[colour >> 16 & 255], _LINEAR[colour >> 8 & 255], _LINEAR[colour & 255]
    saturated = red >= 0.8 * (red + green + blue)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue, (red - green - blue) * _RED_GAIN if saturated else 0.0
