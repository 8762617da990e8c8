"""Flattens the backdrop and the shade over it into one image, for as long as neither changes.

While a chest is opened, half of the picture is repainted in every frame, and blending the shade again each time takes
a third of that. The image is made a strip at a time, as frames are planned, so that no frame waits for it. Its pixels
are exactly those that painting the two would give.
"""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from ui.graphics.art.images import blank
from ui.graphics.engine.painter import PlacedImage, paint_images

_STRIPS = 12


class Flattener:
    def __init__(self, width: int, height: int) -> None:
        self._width = width
        self._height = height
        self._pair: Sequence[PlacedImage] = ()
        self._image = QImage()
        self._strips_done = 0

    def follow(self, layers: Sequence[PlacedImage], is_busy: bool) -> QImage | None:
        """Takes in the next frame's layers, and gives the first two as one image if that is ready.

        A frame that `is_busy`, because it repaints much, flattens one more strip.
        """
        pair = layers[:2]
        if pair != self._pair:
            self._pair, self._image, self._strips_done = pair, QImage(), 0
        elif is_busy and self._strips_done < _STRIPS and self._is_a_shaded_backdrop():
            self._flatten_a_strip()
        return self._image if self._strips_done == _STRIPS else None

    def _is_a_shaded_backdrop(self) -> bool:
        if len(self._pair) < 2:
            return False
        backdrop, shade = self._pair
        return backdrop.covers_picture(self._width, self._height) and shade.edges == backdrop.edges

    def _flatten_a_strip(self) -> None:
        if not self._strips_done:
            self._image = blank(self._width, self._height)
        top = self._height * self._strips_done // _STRIPS
        self._strips_done += 1
        bottom = self._height * self._strips_done // _STRIPS
        with QPainter(self._image) as painter:
            painter.setClipRect(QRect(0, top, self._width, bottom - top))
            paint_images(painter, self._pair)
