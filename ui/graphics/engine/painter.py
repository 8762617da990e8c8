"""Paints baked sprites with QPainter.

A `Draw` says where a sprite goes in its layout. A `PlacedImage` is the same thing in the output's own pixels: the baked
image, the position or transform to give QPainter, and the edges of the area that it may touch. The planner uses those
edges to decide what to repaint, and `paint_images` then does the painting.

A sprite that lies on whole pixels and is neither scaled nor rotated gets no transform. QPainter copies such an image
several times as fast as it paints a transformed one.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QPainter, QTransform

from ui.graphics.engine.draw_list import Draw

# QPainter snaps an image to whole pixels if it is only moved. This shear is too small to see, and keeps slow
# movement smooth. It takes several times as long to paint, so large images go without it.
_TINY_SHEAR = 0.000002
_SMALL_PIXELS = 200 * 200
_SMOOTHING_MARGIN = 2  # pixels beyond its exact edges that a transformed image may touch
_NO_TRANSFORM = QTransform()
_SMOOTH = QPainter.RenderHint.SmoothPixmapTransform


class Baked(NamedTuple):
    """A sprite's image. Its edges are measured from the point at which a draw places it."""

    image: QImage
    left: int
    top: int
    right: int
    bottom: int
    opaque: bool
    is_stand_in: bool = False  # The real image is still being drawn.


class PlacedImage:
    # One is made for every draw that changes. Slots save giving each a dictionary, and the arithmetic is inline to save
    # function calls.
    __slots__ = ("edges", "image", "is_small", "is_stand_in", "opacity", "opaque", "transform", "x", "y")

    def __init__(self, draw: Draw, baked: Baked, scale: float) -> None:
        _, x, y, scale_x, scale_y, rotation, self.opacity, shear = draw
        self.image, left, top, right, bottom, self.opaque, self.is_stand_in = baked
        self.is_small = (right - left) * (bottom - top) < _SMALL_PIXELS
        self.transform: QTransform | None = None
        if scale_x == scale_y == 1 and not (rotation or shear or x % 1 or y % 1):
            x = round(x * scale)
            y = round(y * scale)
            self.x = x + left
            self.y = y + top
            self.edges = (x + left, y + top, x + right, y + bottom)
            return

        x *= scale
        y *= scale
        if self.is_small and scale_x == scale_y == 1 and not (rotation or shear):
            shear = _TINY_SHEAR
        angle = math.radians(rotation)
        cos = math.cos(angle)
        sin = math.sin(angle)
        self.x = left
        self.y = top
        # These are where a step across the image, and a step down it, lead in the picture.
        across_x, across_y = cos * scale_x, sin * scale_x
        down_x, down_y = cos * shear - sin * scale_y, sin * shear + cos * scale_y
        self.transform = QTransform(across_x, across_y, down_x, down_y, x, y)

        # The edges are those of the upright rectangle around the transformed image.
        offset_x = (left + right) / 2
        offset_y = (top + bottom) / 2
        centre_x = x + across_x * offset_x + down_x * offset_y
        centre_y = y + across_y * offset_x + down_y * offset_y
        half_width = (right - left) / 2
        half_height = (bottom - top) / 2
        reach_x = abs(across_x * half_width) + abs(down_x * half_height)
        reach_y = abs(across_y * half_width) + abs(down_y * half_height)
        self.edges = (
            int(centre_x - reach_x) - _SMOOTHING_MARGIN,
            int(centre_y - reach_y) - _SMOOTHING_MARGIN,
            int(centre_x + reach_x) + _SMOOTHING_MARGIN,
            int(centre_y + reach_y) + _SMOOTHING_MARGIN,
        )

    def covers_picture(self, width: int, height: int) -> bool:
        """Says whether this fills a picture of that size exactly, with nothing showing through."""
        return self.opaque and self.edges == (0, 0, width, height) and self.opacity == 1 and self.transform is None


def paint_images(painter: QPainter, images: Iterable[PlacedImage]) -> None:
    # Calls into Qt are slow, so the opacity and the transform are set only when they change.
    painter.setRenderHint(_SMOOTH)
    opacity = 1.0
    transformed = False
    for placed in images:
        if placed.opacity != opacity:
            opacity = placed.opacity
            painter.setOpacity(opacity)
        if placed.transform is not None:
            painter.setTransform(placed.transform)
            transformed = True
        elif transformed:
            painter.setTransform(_NO_TRANSFORM)
            transformed = False
        if placed.is_small:
            painter.drawImage(placed.x, placed.y, placed.image)
        else:  # Given a point, an `UnlockedPainter` lets other threads run meanwhile.
            painter.drawImage(QPoint(placed.x, placed.y), placed.image)


def edges_round(images: Iterable[PlacedImage]) -> tuple[int, int, int, int]:
    lefts, tops, rights, bottoms = zip(*(placed.edges for placed in images), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
