"""Reads pictures as numbers, and measures contrast as WCAG 2 does."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

Levels = NDArray[np.float32]
"""Numbers from 0 to 1. A colour is the last axis: blue, green, red and perhaps alpha, premultiplied."""

ALPHA = 3

_WEIGHTS = np.array((0.0722, 0.7152, 0.2126), np.float32)
_FLARE = 0.05  # the light of the room, on a black screen


def levels_of(image: QImage) -> Levels:
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    return np.multiply(rows[:, : image.width()], 1 / 255, dtype=np.float32)


def levels_of_colour(colour: str) -> Levels:
    parts = QColor(colour)
    return np.array((parts.blueF(), parts.greenF(), parts.redF()), np.float32)


def laid_over(layer: Levels, ground: Levels) -> Levels:
    """Lays colours that have alpha over colours that have none."""
    colours: Levels = layer[..., :ALPHA] + (1 - layer[..., ALPHA:]) * ground
    return colours


def brightness(colours: Levels) -> Levels:
    """Gives the light that reaches the eye. The contrast of two colours is the greater of these over the lesser."""
    linear = np.where(colours <= 0.04045, colours / 12.92, ((colours + 0.055) / 1.055) ** 2.4)
    light: Levels = linear @ _WEIGHTS + _FLARE
    return light


def contrast_of(one: Levels, other: Levels) -> Levels:
    """Gives the contrast, from 1 to 21, of two results of `brightness`."""
    ratios: Levels = np.maximum(one / other, other / one)
    return ratios


def spread(levels: Levels, reach: int) -> Levels:
    """Gives each pixel the highest level that is `reach` pixels from it, upright or across, or its own."""
    result = levels.copy()
    for source, target in ((levels, result), (levels.T, result.T)):
        np.maximum(target[reach:], source[:-reach], out=target[reach:])
        np.maximum(target[:-reach], source[reach:], out=target[:-reach])
    return result
