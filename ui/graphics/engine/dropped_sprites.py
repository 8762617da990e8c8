"""Finds a sprite that the cache has dropped, for as long as a frame or a plan still holds its image.

Baking it again would put a second copy in memory, and might show a stand-in for what is on air.
"""

import weakref

from PySide6.QtGui import QImage

from ui.graphics.engine.painter import Baked
from ui.graphics.engine.sprite_kinds import Sprite


class DroppedSprites:
    def __init__(self) -> None:
        self._images: weakref.WeakValueDictionary[Sprite, QImage] = weakref.WeakValueDictionary()
        self._without_images: dict[Sprite, Baked] = {}

    def add(self, sprite: Sprite, baked: Baked) -> None:
        self._without_images = {held: self._without_images[held] for held in self._images}
        self._without_images[sprite] = baked._replace(image=QImage())
        self._images[sprite] = baked.image

    def __contains__(self, sprite: Sprite) -> bool:
        return sprite in self._images

    def take(self, sprite: Sprite) -> Baked | None:
        image = self._images.pop(sprite, None)
        return None if image is None else self._without_images.pop(sprite)._replace(image=image)
