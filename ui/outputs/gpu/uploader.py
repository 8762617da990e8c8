"""Uploads sprites between frames, as they are baked. At 2160p, a frame that began a scene would upload up to 90 MB."""

from collections.abc import Iterator

from PySide6.QtGui import QImage

from ui.graphics.engine.sprites import SpriteCache
from ui.graphics.player import work_for
from ui.outputs.gpu.canvas import Canvas


class Uploader:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._bytes_when_listed = 0  # of the cache, which changes that whenever it bakes
        self._listed: set[int] = set()  # the images' keys
        self._waiting: list[QImage] = []  # The most recently used is last.

    def work(self, sprites: SpriteCache, seconds: float) -> bool:
        """Uploads for about that long, and returns whether there is more to do. It may raise `GpuFailed`."""
        if not seconds:
            return True
        if sprites.bytes != self._bytes_when_listed:
            self._bytes_when_listed = sprites.bytes
            images = {image.cacheKey(): image for image in sprites.images()}
            self._waiting += [image for key, image in images.items() if key not in self._listed]
            self._listed = set(images)
        return work_for(seconds, self._upload_each())

    def _upload_each(self) -> Iterator[None]:
        while self._waiting:
            self._canvas.upload(self._waiting.pop())
            yield
