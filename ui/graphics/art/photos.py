"""The contestants' photos that this process can draw.

A photo's id is a hash of its content, so it means the same to every theme, renderer and show, and one library serves
them all. Whoever supplies the states also supplies their photos: a board gets them over OSC, and the console and an
export read them from the show's folder.
"""

import threading
from collections import OrderedDict

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter

from studio.common.files.stored_photos import PHOTO_SIDE, photo_id_of
from studio.show.public_view import View
from ui.graphics.art.images import blank, cropped, decoded, upright_size

EXAMPLE = "example"
MAX_PHOTOS = 32


class PhotoLibrary:
    """Keeps the photos that were most recently asked about. Any thread may use it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jpegs: OrderedDict[str, bytes] = OrderedDict()  # the most recently used is last

    def __contains__(self, photo_id: str) -> bool:
        return photo_id == EXAMPLE or bool(self._jpeg_of(photo_id))

    def add(self, jpeg: bytes) -> None:
        """Keeps a photo under its id. An empty `jpeg`, which is a photo that could not be loaded, is ignored."""
        if not jpeg:
            return
        photo_id = photo_id_of(jpeg)
        with self._lock:
            self._jpegs[photo_id] = jpeg
            self._jpegs.move_to_end(photo_id)
            if len(self._jpegs) > MAX_PHOTOS:
                self._jpegs.popitem(last=False)

    def latest_ids(self, count: int) -> list[str]:
        with self._lock:
            return list(self._jpegs)[-count:]

    def without_those_lacking(self, view: View) -> View:
        """Gives the view with only those photos named that are here.

        So the state changes when a photo comes, and is drawn again.
        """
        if self._lacks_photo_of(view):
            view = {**view, "photo": ""}
        if isinstance(view, dict) and "name_card" in view and self._lacks_photo_of(view["name_card"]):
            view = {**view, "name_card": {**view["name_card"], "photo": ""}}
        return view

    def round_picture(self, photo_id: str, pixels: int) -> QImage:
        """Draws a photo in a circle, `pixels` across.

        One that is missing, unreadable or larger than a show stores is drawn as the example, so that it cannot be slow.
        """
        jpeg = self._jpeg_of(photo_id)
        size = upright_size(jpeg)
        photo = decoded(jpeg) if max(size.width(), size.height()) <= PHOTO_SIDE else QImage()
        square = _silhouette(pixels) if photo.isNull() else cropped(photo, pixels, pixels)
        picture = blank(pixels, pixels)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QBrush(square))
            painter.drawEllipse(QRectF(picture.rect()))
        return picture

    def _lacks_photo_of(self, fields: object) -> bool:
        """Says whether `fields` names a photo that is not here.

        What came from the network may be of any shape. Whoever reads the state refuses that.
        """
        match fields:
            case {"photo": str(photo_id)}:
                return bool(photo_id) and photo_id not in self
        return False

    def _jpeg_of(self, photo_id: str) -> bytes:
        with self._lock:
            if photo_id not in self._jpegs:
                return b""
            self._jpegs.move_to_end(photo_id)
            return self._jpegs[photo_id]


PHOTOS = PhotoLibrary()


def _silhouette(pixels: int) -> QImage:
    """Draws the example photo: a head and shoulders, laid out on a square whose side is 100."""
    picture = blank(pixels, pixels)
    background = QLinearGradient(0, 0, 0, 100)
    background.setColorAt(0, QColor("#dfe5ee"))
    background.setColorAt(1, QColor("#aab6c8"))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setWindow(0, 0, 100, 100)
        painter.fillRect(0, 0, 100, 100, background)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#566580"))
        painter.drawEllipse(QPointF(50, 40), 17, 20)
        painter.drawEllipse(QPointF(50, 98), 37, 34)
    return picture
