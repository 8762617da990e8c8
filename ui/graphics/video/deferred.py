"""Leaves the converting and scaling of a backdrop's or a sting's frames to the GPU, while one is painting.

The decoder then only decodes. It gives a `DeferredFrame`, which stands where the finished image would. If the GPU is
lost, the few such frames that exist are finished on the CPU where they stand, so the video plays on without a gap.
"""

import threading
import weakref
from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage

from ui.graphics.art.images import PIXEL_FORMAT
from ui.graphics.engine.painter import Baked
from ui.graphics.video.model import Video
from ui.graphics.video.planes import Planes, planes_of
from ui.graphics.video.reader import SMALLEST_SMOOTH_ZOOM, Reader


class DeferredFrame(QImage):
    """An image that has no pixels until it is finished. It is to be the part `kept` of `source`, scaled to `area`."""

    def __init__(
        self, source: Planes | QImage, kept: QRectF, area: QRect, is_opaque: bool, on_cpu: Callable[[], QImage]
    ) -> None:
        super().__init__()
        self.source = source
        self.kept = kept
        self.area = area
        self.is_opaque = is_opaque  # Any alpha is laid over black.
        self._on_cpu = on_cpu

    def finish(self) -> None:
        self.swap(self._on_cpu())


class Deferral:
    """Whether one picture's frames are left to the GPU, and those that have been. Any thread may use it."""

    def __init__(self) -> None:
        self.is_on = False
        self._lock = threading.Lock()
        self._unfinished: weakref.WeakValueDictionary[int, DeferredFrame] = weakref.WeakValueDictionary()

    def begin(self) -> None:
        self.is_on = True

    def end(self) -> None:
        """Finishes every frame, so that the CPU can paint the picture."""
        with self._lock:
            self.is_on = False
            for frame in list(self._unfinished.values()):
                frame.finish()
            self._unfinished.clear()

    def add(self, frame: DeferredFrame) -> None:
        with self._lock:
            if self.is_on:
                self._unfinished[id(frame)] = frame
            else:  # The GPU was lost while this was being decoded.
                frame.finish()


class DeferringReader(Reader):
    def __init__(self, video: Video, width: int, height: int, deferral: Deferral) -> None:
        super().__init__(video, width, height)
        self._deferral = deferral

    def baked(self, index: int) -> Baked:
        frame = None
        if self._deferral.is_on and self._zoom >= SMALLEST_SMOOTH_ZOOM:
            frame = self._deferred_planes(index) if self._movie else self._deferred_pixels(index)
        if frame is None:
            return super().baked(index)
        self._deferral.add(frame)
        return Baked(frame, 0, 0, self._area.width(), self._area.height(), opaque=self.video.is_backdrop)

    def _deferred_planes(self, index: int) -> DeferredFrame | None:
        from ui.graphics.video.movie import image_of

        assert self._movie
        decoded = self._movie.frame(index)
        planes = planes_of(decoded)
        return self._deferred(planes, QSize(planes.width, planes.height), lambda: image_of(decoded)) if planes else None

    def _deferred_pixels(self, index: int) -> DeferredFrame | None:
        if self.video.is_backdrop or QSize(self.video.width, self.video.height) == self._area.size():
            return None
        source = self._source_image(index).convertToFormat(PIXEL_FORMAT)
        return self._deferred(source, source.size(), lambda: source)

    def _deferred(self, source: Planes | QImage, size: QSize, as_image: Callable[[], QImage]) -> DeferredFrame:
        def on_cpu() -> QImage:
            return self._painted(QImage(self._area.size(), PIXEL_FORMAT), as_image())

        return DeferredFrame(source, self._kept_of(size), self._area, self.video.is_backdrop, on_cpu)
