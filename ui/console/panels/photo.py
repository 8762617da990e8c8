"""A contestant's photo, cropped as the board crops it, so that a wrong face is seen before it is on air."""

import functools
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ui.graphics.art.photos import PHOTOS
from ui.widgets import style
from ui.widgets.threads.background import when_done
from ui.widgets.zoom import fix_size, zoomed

_DRAWN_PIXELS = 256


class PhotoThumbnail(QWidget):
    """A small, round photo of a contestant. It takes no room while there is no photo to show."""

    def __init__(self, side: int, load: Callable[[str], Future[bytes]]) -> None:
        super().__init__()
        self._load = load
        self._photo_id = ""
        self.picture: QImage | None = None
        self.is_missing = False
        fix_size(self, side, side)
        self.hide()

    def show_photo(self, photo_id: str) -> None:
        """Loads a photo in the background, and shows it.

        A missing photo is looked for again each time, because an import may have brought it back.
        """
        if photo_id == self._photo_id and not self.is_missing:
            return
        if photo_id != self._photo_id:
            self._photo_id = photo_id
            self.picture = None
            self.is_missing = False
            self.setVisible(bool(photo_id))
            self.update()
        if photo_id:
            when_done(self._load(photo_id), self, functools.partial(self._on_loaded, photo_id))

    def _on_loaded(self, photo_id: str, loading: Future[bytes]) -> None:
        if photo_id != self._photo_id:
            return
        jpeg = loading.result()
        self.is_missing = not jpeg
        if jpeg:
            PHOTOS.add(jpeg)
            self.picture = PHOTOS.round_picture(photo_id, _DRAWN_PIXELS)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if self.picture is not None:
                painter.drawImage(self.rect(), self.picture)
            elif self.is_missing:
                painter.setFont(style.font(zoomed(self, 15), 600))
                painter.setPen(QColor(style.ATTENTION))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Photo\nmissing")
