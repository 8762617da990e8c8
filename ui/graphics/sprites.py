"""A theme made ready to draw, and the bounded cache of its sprites at one resolution."""

from collections import OrderedDict
from pathlib import Path

from PySide6.QtGui import QImage

from ui.graphics.artwork import Artwork
from ui.graphics.drawlist import Art, Sprite
from ui.graphics.lettering import Lettering
from ui.graphics.theme import DEFAULT, read_theme

CACHE_BYTES = 96 * 1024 * 1024  # at 1080p and below; it grows with the area above that


class Look:
    """A theme with all its art and fonts loaded. Making one raises `Refused` if any of it is broken."""

    def __init__(self, folder: Path = DEFAULT) -> None:
        self.theme = read_theme(folder)
        self.artwork = Artwork(self.theme)
        self.lettering = Lettering(self.theme)


class Sprites:
    def __init__(self, look: Look, scale: float, limit: int = CACHE_BYTES) -> None:
        self._look, self._scale = look, scale
        self._limit = limit * max(1.0, scale**2)
        self._images: OrderedDict[Sprite, QImage] = OrderedDict()
        self.bytes = 0
        self.baked = 0

    def __contains__(self, sprite: Sprite) -> bool:
        return sprite in self._images

    def __getitem__(self, sprite: Sprite) -> QImage:
        image = self._images.get(sprite)
        if image is not None:
            self._images.move_to_end(sprite)
            return image
        if isinstance(sprite, Art):
            image = self._look.artwork.bake(sprite, self._scale)
        else:
            image = self._look.lettering.bake(sprite, self._scale)
        self._images[sprite] = image
        self.baked += 1
        self.bytes += image.sizeInBytes()
        while self.bytes > self._limit and len(self._images) > 1:
            self.bytes -= self._images.popitem(last=False)[1].sizeInBytes()
        return image
