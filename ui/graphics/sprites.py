"""A theme made ready to draw, and the bounded cache of its sprites at one resolution."""

import math
from collections import OrderedDict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QImage, QPainter, QTransform

from ui.graphics.artwork import Artwork, blank
from ui.graphics.drawlist import Art, Canvas, Draw, Sprite, Stamp, Text
from ui.graphics.lettering import Lettering
from ui.graphics.theme import DEFAULT, read_theme

CACHE_BYTES = 112 * 1024 * 1024  # at 1080p and below; it grows with the area above that

_LARGE_BYTES = CACHE_BYTES // 100

# QPainter snaps a sprite that is only moved to whole pixels. Turning it this little keeps motion smooth.
_NUDGE_DEGREES = 0.0001


class Look:
    """A theme with all its art and fonts loaded. Making one raises `Refused` if any of it is broken."""

    def __init__(self, folder: Path = DEFAULT) -> None:
        self.theme = read_theme(folder)
        self.artwork = Artwork(self.theme)
        self.lettering = Lettering(self.theme)

    def canvas(self) -> Canvas:
        return Canvas(self.theme, self.lettering.set_figures, [])

    def parts_of(self, stamp: Stamp) -> list[Draw]:
        canvas = self.canvas()
        stamp.draw(canvas, *stamp.arguments)
        return canvas.draws


class Baked(NamedTuple):
    image: QImage
    left: int  # its edges, from the point that a draw places
    top: int
    right: int
    bottom: int


class Sprites:
    def __init__(self, look: Look, scale: float, limit: int = CACHE_BYTES) -> None:
        self._look, self._scale = look, scale
        self._limit = limit * max(1.0, scale**2)
        self._cache: OrderedDict[Sprite, Baked] = OrderedDict()
        self.bytes = 0
        self.baked = 0

    def __contains__(self, sprite: Sprite) -> bool:
        return sprite in self._cache

    def __getitem__(self, sprite: Sprite) -> Baked:
        baked = self._cache.get(sprite)
        if baked is not None:
            self._cache.move_to_end(sprite)
            return baked
        self._cache[sprite] = baked = self._bake(sprite)
        self.baked += 1
        self.bytes += baked.image.sizeInBytes()
        while self.bytes > self._limit and len(self._cache) > 1:
            self.bytes -= self._cache.pop(self._least_wanted()).image.sizeInBytes()
        return baked

    def _least_wanted(self) -> Sprite:
        """The longest unused, sparing the few large ones, which could not be baked again within a frame."""
        large = _LARGE_BYTES * max(1.0, self._scale**2)
        spared = 0
        for sprite, baked in self._cache.items():
            spared += (size := baked.image.sizeInBytes())
            if size < large or spared > self._limit / 2:
                return sprite
        return next(iter(self._cache))

    def _bake(self, sprite: Sprite) -> Baked:
        if isinstance(sprite, Art):
            return _trimmed(self._look.artwork.bake(sprite, self._scale))
        if isinstance(sprite, Text):
            return _trimmed(self._look.lettering.bake(sprite, self._scale))
        parts = self._look.parts_of(sprite)
        lefts, tops, rights, bottoms = zip(*map(self.edges, parts), strict=True)
        left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
        image = blank(right - left, bottom - top)
        with QPainter(image) as painter:
            self.replay(painter, parts, -left, -top)
        return Baked(image, left, top, right, bottom)

    def edges(self, draw: Draw) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of all the pixels that `draw` may touch."""
        baked, x, y = self[draw.sprite], draw.x * self._scale, draw.y * self._scale
        left, right = sorted((baked.left * draw.scale_x, baked.right * draw.scale_x))
        top, bottom = sorted((baked.top * draw.scale_y, baked.bottom * draw.scale_y))
        if draw.turn:
            right = bottom = math.hypot(max(-left, right), max(-top, bottom))
            left = top = -right
        return math.floor(x + left) - 1, math.floor(y + top) - 1, math.ceil(x + right) + 1, math.ceil(y + bottom) + 1

    def replay(self, painter: QPainter, draws: Iterable[Draw], shift_x: int = 0, shift_y: int = 0) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        scale, opacity = self._scale, 1.0
        for sprite, x, y, wide, tall, turn, wanted in draws:
            image, left, top, _, _ = self[sprite]
            if wanted != opacity:
                painter.setOpacity(opacity := wanted)
            if wide == tall == 1 and not (turn or x % 1 or y % 1):
                painter.drawImage(round(x * scale) + left + shift_x, round(y * scale) + top + shift_y, image)
                continue
            angle = math.radians(turn or _NUDGE_DEGREES)
            cos, sin = math.cos(angle), math.sin(angle)
            painter.setTransform(
                QTransform(cos * wide, sin * wide, -sin * tall, cos * tall, x * scale + shift_x, y * scale + shift_y)
            )
            painter.drawImage(left, top, image)
            painter.resetTransform()
        painter.setOpacity(1)


def _trimmed(image: QImage) -> Baked:
    """Without its empty rows, which would cost as much to draw as full ones."""
    width, height, pixels = image.width(), image.height(), image.constBits()
    empty = bytes(stride := image.bytesPerLine())

    def is_used(row: int) -> bool:
        return bytes(pixels[row * stride : (row + 1) * stride]) != empty

    first = max(0, next(filter(is_used, range(height)), height) - 1)
    last = min(height, next(filter(is_used, range(height - 1, first, -1)), first) + 2)
    if last - first < height:
        image = image.copy(0, first, width, last - first)
    return Baked(image, -width // 2, first - height // 2, width // 2, last - height // 2)
