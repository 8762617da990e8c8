"""Counts flashes in rendered frames, following ITU-R BT.1702. It is a guide, not a certified analyser.

A flash is a pair of opposing changes in luminance, each of a tenth of peak white or more, where the darker side is
under eight tenths. A pair of changes to and from saturated red is a flash too. It is a fault for more than a quarter of
the picture to flash more than three times in a second.

Each frame is shrunk to a grid of 32 by 18 cells. For the luminance and the redness of each cell, a `_SwingCounter`
keeps the times of the latest swings from dark to light or back. Two swings make a flash, so seven within a second are
too many. `FlashMeter` records the largest share of the cells that were in that condition together.
"""

from collections import deque

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

MAX_FLASHES_PER_SECOND = 3
MAX_FLASHING_SHARE = 0.25

_COLUMNS, _ROWS = 32, 18
_TOO_MANY_SWINGS = 2 * MAX_FLASHES_PER_SECOND + 1
_SMALLEST_SWING = 0.1
_DARK_BELOW = 0.8
_SATURATED_RED_SHARE = 0.8
_RED_GAIN = 1.6  # so that a change of a sixteenth in redness counts as a swing
_LINEAR_LIGHT = [(value / 255) ** 2.2 for value in range(256)]  # for each 8-bit colour value
_NEVER = -1.0


class _SwingCounter:
    """Follows one level, the luminance or the redness, in one cell."""

    def __init__(self, level: float) -> None:
        self._lowest = level  # since the last swing
        self._highest = level
        self._last_swing: str | None = None
        self._swing_times: deque[float] = deque(maxlen=_TOO_MANY_SWINGS)

    def add(self, level: float, time: float) -> None:
        self._lowest = min(self._lowest, level)
        self._highest = max(self._highest, level)
        rose = self._last_swing != "up" and level - self._lowest >= _SMALLEST_SWING and self._lowest < _DARK_BELOW
        fell = self._last_swing != "down" and self._highest - level >= _SMALLEST_SWING and level < _DARK_BELOW
        if rose or fell:
            self._last_swing = "up" if rose else "down"
            self._lowest = level
            self._highest = level
            self._swing_times.append(time)

    def flashing_until(self) -> float:
        """The time until which the last second holds too many swings."""
        if len(self._swing_times) < _TOO_MANY_SWINGS:
            return _NEVER
        return self._swing_times[0] + 1


class _Cell:
    def __init__(self, colour: int) -> None:
        self._colour = colour
        luminance, redness = _luminance_and_redness(colour)
        self._luminance = _SwingCounter(luminance)
        self._redness = _SwingCounter(redness)
        self.flashing_until = _NEVER

    def add(self, colour: int, time: float) -> None:
        if colour == self._colour:
            return
        self._colour = colour
        luminance, redness = _luminance_and_redness(colour)
        self._luminance.add(luminance, time)
        self._redness.add(redness, time)
        self.flashing_until = max(self._luminance.flashing_until(), self._redness.flashing_until())


class FlashMeter:
    def __init__(self) -> None:
        self.worst = 0.0  # the largest share of the picture that flashed too often at once
        self.worst_at = 0.0
        self._cells: list[_Cell] = []

    def add(self, picture: QImage, time: float) -> None:
        colours = _cell_colours(picture)
        if not self._cells:
            self._cells = [_Cell(colour) for colour in colours]
        for cell, colour in zip(self._cells, colours, strict=True):
            cell.add(colour, time)
        flashing = [cell for cell in self._cells if time < cell.flashing_until]
        share = len(flashing) / len(self._cells)
        if share > self.worst:
            self.worst = share
            self.worst_at = time


def _cell_colours(picture: QImage) -> list[int]:
    """The average colour of each cell, as 0xAARRGGBB."""
    stretch = Qt.AspectRatioMode.IgnoreAspectRatio
    small = picture.scaled(_COLUMNS, _ROWS, stretch, Qt.TransformationMode.SmoothTransformation)
    return memoryview(bytes(small.constBits())).cast("I").tolist()


def _luminance_and_redness(colour: int) -> tuple[float, float]:
    _, red, green, blue = (_LINEAR_LIGHT[value] for value in colour.to_bytes(4, "big"))
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    saturated = red >= _SATURATED_RED_SHARE * (red + green + blue)
    redness = (red - green - blue) * _RED_GAIN if saturated else 0.0
    return luminance, redness
