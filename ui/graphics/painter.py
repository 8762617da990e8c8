"""Replays a draw list into one premultiplied image, repainting only the part that changed."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from ui.graphics.artwork import blank
from ui.graphics.drawlist import HEIGHT, WIDTH, Draw
from ui.graphics.sprites import Look, Sprites

# QPainter snaps a sprite that is only moved to whole pixels. Turning it this little keeps motion smooth.
_NUDGE_DEGREES = 0.0001


class Painter:
    def __init__(self, look: Look, height: int = HEIGHT) -> None:
        self._scale = height / HEIGHT
        self.sprites = Sprites(look, self._scale)
        self.image = blank(round(WIDTH * self._scale), height)
        self._shown: list[Draw] = []

    def paint(self, draws: list[Draw]) -> QRect:
        """Brings `image` up to date, and returns the part of it that changed."""
        if draws == self._shown:
            return QRect()
        changed = self._bounds(set(draws) ^ set(self._shown) or draws) & self.image.rect()
        self._shown = draws
        if changed.isEmpty():
            return changed
        with QPainter(self.image) as painter:
            painter.setClipRect(changed)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self._replay(painter, draws, changed)
        return changed

    def _replay(self, painter: QPainter, draws: list[Draw], area: QRect) -> None:
        scale, sprites = self._scale, self.sprites
        # The lowest sprite can replace the old picture outright if it covers it, as a backdrop does.
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        if draws and _is_still(draws[0]) and draws[0].opacity == 1 and self._covers(draws[0]):
            painter.drawImage(0, 0, sprites[draws[0].sprite])
            draws = draws[1:]
        else:
            painter.fillRect(area, Qt.GlobalColor.transparent)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        opacity = 1.0
        for draw in draws:
            image = sprites[draw.sprite]
            left, top = -(image.width() // 2), -(image.height() // 2)
            if draw.opacity != opacity:
                painter.setOpacity(opacity := draw.opacity)
            if _is_still(draw):
                painter.drawImage(round(draw.x * scale) + left, round(draw.y * scale) + top, image)
                continue
            angle = math.radians(draw.turn or _NUDGE_DEGREES)
            cos, sin, wide, tall = math.cos(angle), math.sin(angle), draw.scale_x, draw.scale_y
            painter.setTransform(
                QTransform(cos * wide, sin * wide, -sin * tall, cos * tall, draw.x * scale, draw.y * scale)
            )
            painter.drawImage(left, top, image)
            painter.resetTransform()

    def _covers(self, draw: Draw) -> bool:
        return (draw.x, draw.y) == (WIDTH / 2, HEIGHT / 2) and self.sprites[draw.sprite].size() == self.image.size()

    def _bounds(self, draws: Iterable[Draw]) -> QRect:
        left = top = math.inf
        right = bottom = -math.inf
        for draw in draws:
            image: QImage = self.sprites[draw.sprite]
            across, down = image.width() * abs(draw.scale_x) / 2, image.height() * abs(draw.scale_y) / 2
            if draw.turn:
                across = down = math.hypot(across, down)
            x, y = draw.x * self._scale, draw.y * self._scale
            left, right = min(left, x - across), max(right, x + across)
            top, bottom = min(top, y - down), max(bottom, y + down)
        return QRect(int(left) - 2, int(top) - 2, int(right - left) + 6, int(bottom - top) + 6)


def _is_still(draw: Draw) -> bool:
    return draw.scale_x == draw.scale_y == 1 and not draw.turn and not draw.x % 1 and not draw.y % 1
