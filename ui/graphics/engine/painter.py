"""A draw in the terms that QPainter takes: one baked image, and where its pixels go."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtGui import QImage, QPainter, QTransform

from ui.graphics.engine.draw_list import Draw

# QPainter snaps a sprite that is only moved to whole pixels. Turning it this little keeps motion smooth.
_NUDGE_DEGREES = 0.0001
_UNMOVED, _SMOOTH = QTransform(), QPainter.RenderHint.SmoothPixmapTransform


class Baked(NamedTuple):
    image: QImage
    left: int  # its edges, from the point that a draw places
    top: int
    right: int
    bottom: int
    opaque: bool


class PlacedImage:
    __slots__ = ("edges", "image", "opacity", "opaque", "transform", "x", "y")

    def __init__(self, draw: Draw, baked: Baked, scale: float) -> None:
        _, x, y, wide, tall, turn, self.opacity = draw
        self.image, left, top, right, bottom, self.opaque = baked
        self.transform: QTransform | None = None
        if wide == tall == 1 and not (turn or x % 1 or y % 1):
            x, y = round(x * scale), round(y * scale)
            self.x, self.y = x + left, y + top
            self.edges = (x + left, y + top, x + right, y + bottom)  # of all the pixels that it may touch
            return
        angle, x, y = math.radians(turn or _NUDGE_DEGREES), x * scale, y * scale
        cos, sin = math.cos(angle), math.sin(angle)
        self.x, self.y = left, top
        self.transform = QTransform(cos * wide, sin * wide, -sin * tall, cos * tall, x, y)
        across, down = (left + right) * wide / 2, (top + bottom) * tall / 2
        x, y = x + cos * across - sin * down, y + sin * across + cos * down
        across, down, cos, sin = abs((right - left) * wide / 2), abs((bottom - top) * tall / 2), abs(cos), abs(sin)
        across, down = cos * across + sin * down, sin * across + cos * down
        self.edges = (int(x - across) - 2, int(y - down) - 2, int(x + across) + 2, int(y + down) + 2)

    def hides(self, *edges: int) -> bool:
        return self.opaque and self.edges == edges and self.opacity == 1 and self.transform is None


def paint_images(painter: QPainter, strokes: Iterable[PlacedImage]) -> None:
    painter.setRenderHint(_SMOOTH)
    opacity, moved = 1.0, False
    for stroke in strokes:
        if stroke.opacity != opacity:
            painter.setOpacity(opacity := stroke.opacity)
        if stroke.transform is not None:
            painter.setTransform(stroke.transform)
        elif moved:
            painter.setTransform(_UNMOVED)
        moved = stroke.transform is not None
        painter.drawImage(stroke.x, stroke.y, stroke.image)
