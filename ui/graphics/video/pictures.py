"""Reads the frames of a moving picture at the size at which it is drawn, and keeps them for the next time round."""

import contextlib
import shutil
import tempfile
import threading
import weakref
from typing import IO

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from studio.common.files.user_folders import user_folder
from ui.graphics.art.images import PIXEL_FORMAT
from ui.graphics.art.nine_slices import stretch_in_nine_slices
from ui.graphics.engine.painter import Baked
from ui.graphics.engine.sprite_kinds import Fit
from ui.graphics.video.model import Video
from ui.graphics.video.reader import Reader, used_area

_MOST_KEPT_BYTES = 256 * 1024**2  # for one picture at one size
_LEAST_FREE_BYTES = 2 * 1024**3  # The show's own records may be on the same disk.


class Flipbook:
    """The frames of one picture at one size that have been decoded so far. Any thread may use it.

    They are kept in a file that goes with this object, since reading a frame back takes a small part of the time that
    decoding it does, and none of a board's memory. If the disk will not take a frame, it is simply not kept.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._file: IO[bytes] | None = None
        self._pages: dict[int, tuple[int, QRect]] = {}  # by frame, where it starts in the file and where it is drawn
        self._bytes = 0

    def read(self, index: int) -> Baked | None:
        with self._lock, contextlib.suppress(OSError):
            if self._file and index in self._pages:
                start, area = self._pages[index]
                image = QImage(area.size(), PIXEL_FORMAT)
                self._file.seek(start)
                if self._file.readinto(image.bits()) == image.sizeInBytes():  # type: ignore[attr-defined]
                    return _baked(image, area.x(), area.y())
        return None

    def keep(self, index: int, frame: Baked) -> None:
        size = frame.image.sizeInBytes()
        folder = user_folder("cache")
        with self._lock, contextlib.suppress(OSError):
            if self._bytes + size <= _MOST_KEPT_BYTES and shutil.disk_usage(folder).free > _LEAST_FREE_BYTES:
                if self._file is None:
                    self._file = tempfile.TemporaryFile(dir=folder, buffering=0)  # noqa: SIM115
                    weakref.finalize(self, self._file.close).atexit = False  # A decoder may still be running then.
                self._file.seek(self._bytes)
                if self._file.write(frame.image.constBits()) == size:
                    self._pages[index] = (self._bytes, frame.image.rect().translated(frame.left, frame.top))
                    self._bytes += size


class PictureReader(Reader):
    def __init__(self, video: Video, fit: Fit, flipbook: Flipbook | None = None) -> None:
        super().__init__(video, *fit.decoded_size, stretch=not fit.crop)
        self._fit = fit
        self._flipbook = flipbook

    def baked(self, index: int) -> Baked:
        frame = self._flipbook.read(index) if self._flipbook else None
        if frame is None:
            frame = self._decoded(index)
            if self._flipbook:
                self._flipbook.keep(index, frame)
        return frame

    def _decoded(self, index: int) -> Baked:
        import numpy as np

        fit = self._fit
        image = self.image(index)
        if fit.decoded_size != (fit.width, fit.height):
            image = stretch_in_nine_slices(image, fit.width, fit.height, fit.corner)
        pixels = np.frombuffer(image.constBits(), np.uint32).reshape(fit.height, fit.width)
        kept = used_area(pixels).adjusted(-1, -1, 1, 1) & image.rect()  # A clear margin smooths a turned edge.
        return _baked(image.copy(kept), fit.left + kept.x(), fit.top + kept.y())


def _baked(image: QImage, left: int, top: int) -> Baked:
    return Baked(image, left, top, left + image.width(), top + image.height(), opaque=False)
