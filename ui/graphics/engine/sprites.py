"""A theme made ready to draw, and the bounded cache of its sprites at one resolution."""

import functools
import operator
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from pathlib import Path

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage, QPainter

from ui.graphics.engine.artwork import Artwork, blank
from ui.graphics.engine.draw_list import Art, Composite, Draw, DrawListBuilder, Sprite, Text
from ui.graphics.engine.lettering import Lettering
from ui.graphics.engine.painter import Baked, PlacedImage, paint_images
from ui.graphics.theme.reading import DEFAULT, read_theme

CACHE_BYTES = 104 * 1024 * 1024  # at 1080p and below; it grows with the area above that

_LARGE_BYTES = CACHE_BYTES // 100


class LoadedTheme:
    """A theme with all its art and fonts loaded. Making one raises `Refused` if any of it is broken."""

    def __init__(self, folder: Path = DEFAULT) -> None:
        self.theme = read_theme(folder)
        self.artwork = Artwork(self.theme)
        self.lettering = Lettering(self.theme)
        self.kit = DrawListBuilder(self.theme, self.lettering.set_figures)

    def parts_of(self, stamp: Composite) -> list[Draw]:
        return self.kit.draws_of(*stamp)


class SpriteCache:
    def __init__(self, loaded_theme: LoadedTheme, scale: float) -> None:
        self._loaded_theme, self.scale = loaded_theme, scale
        self._limit = CACHE_BYTES * max(1.0, scale**2)
        self._large = _LARGE_BYTES * max(1.0, scale**2)
        self._cache: OrderedDict[Sprite, Baked] = OrderedDict()
        self.bytes = 0

    def __getitem__(self, sprite: Sprite) -> Baked:
        baked = self._cache.get(sprite)
        if baked is not None:
            self._cache.move_to_end(sprite)
            return baked
        self._cache[sprite] = baked = self._bake(sprite)
        self.bytes += baked.image.sizeInBytes()
        while self.bytes > self._limit and len(self._cache) > 1:
            self._forget(self._least_wanted())
        return baked

    def prepare(self, draws: Iterable[Draw]) -> Iterator[None]:
        """Bakes what they need, one sprite at each step, so that it can be done between frames."""
        for draw in draws:
            try:
                self._cache.move_to_end(draw.sprite)
            except KeyError:
                if isinstance(draw.sprite, Composite):
                    yield from self.prepare(self._loaded_theme.parts_of(draw.sprite))
                yield
                self[draw.sprite]

    def _forget(self, sprite: Sprite) -> None:
        if baked := self._cache.pop(sprite, None):
            self.bytes -= baked.image.sizeInBytes()

    def _least_wanted(self) -> Sprite:
        """The longest unused, sparing the few large ones, which could not be baked again within a frame."""
        spared = 0
        for sprite, baked in self._cache.items():
            spared += (size := baked.image.sizeInBytes())
            if size < self._large or spared > self._limit / 2:
                return sprite
        return next(iter(self._cache))

    def _bake(self, sprite: Sprite) -> Baked:
        if isinstance(sprite, Art):
            return _centred(self._loaded_theme.artwork.bake(sprite, self.scale))
        if isinstance(sprite, Text):
            return _centred(self._loaded_theme.lettering.bake(sprite, self.scale))
        draws = self._loaded_theme.parts_of(sprite)
        parts = [PlacedImage(draw, self[draw.sprite], self.scale) for draw in draws]
        lefts, tops, rights, bottoms = zip(*(part.edges for part in parts), strict=True)
        left, top, right, bottom = min(lefts) - 1, min(tops) - 1, max(rights) + 1, max(bottoms) + 1
        image = blank(right - left, bottom - top)
        with QPainter(image) as painter:
            painter.setWindow(left, top, image.width(), image.height())
            paint_images(painter, parts)
        for draw, part in zip(draws, parts, strict=True):
            if part.image.sizeInBytes() >= self._large:  # which no other stamp is likely to want
                self._forget(draw.sprite)
        return _trimmed(image, left, top)


def _trimmed(image: QImage, left: int, top: int) -> Baked:
    """With only a pixel of empty margin, which costs as much to draw as the rest."""
    alpha = image.convertToFormat(QImage.Format.Format_Alpha8)
    pixels, width = alpha.constBits(), alpha.width()
    rows = [int.from_bytes(pixels[at : at + width], "little") for at in range(0, len(pixels), alpha.bytesPerLine())]
    used, columns = [y for y, row in enumerate(rows) if row] or [0], functools.reduce(operator.or_, rows) or 1
    first, last = ((columns & -columns).bit_length() - 1) // 8, (columns.bit_length() - 1) // 8
    part = QRect(QPoint(first, used[0]), QPoint(last, used[-1])).adjusted(-1, -1, 1, 1) & image.rect()
    left, top = left + part.x(), top + part.y()
    kept, opaque = image if part == image.rect() else image.copy(part), rows.count((1 << 8 * width) - 1) == len(rows)
    return Baked(kept, left, top, left + part.width(), top + part.height(), opaque)


def _centred(image: QImage) -> Baked:
    return _trimmed(image, -image.width() // 2, -image.height() // 2)
