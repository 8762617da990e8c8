"""Converts our picture, whose colours are premultiplied by its alpha, into a fill, a key or a PNG.

A vision mixer lays graphics over a camera using two signals. The fill has the colours, and the key is a grey picture
of how opaque each pixel is.
"""

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter

_PNG_QUALITY = 75  # A PNG is always lossless. A higher quality only makes it larger, and quicker to write.


def png_of(picture: QImage, transparent: bool) -> bytes:
    buffer = QBuffer()
    straight = picture.convertToFormat(QImage.Format.Format_ARGB32 if transparent else QImage.Format.Format_RGB32)
    straight.save(buffer, "PNG", _PNG_QUALITY)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def fill_of(picture: QImage) -> QImage:
    """The shaped fill, which is the picture over black. Just converting the format would give the straight fill."""
    fill = QImage(picture.size(), QImage.Format.Format_RGB32)
    fill.fill(Qt.GlobalColor.black)
    with QPainter(fill) as painter:
        painter.drawImage(0, 0, picture)
    return fill


def key_of(picture: QImage) -> QImage:
    key = picture.convertToFormat(QImage.Format.Format_Alpha8)
    key.reinterpretAsFormat(QImage.Format.Format_Grayscale8)
    return key


def straight_fill_of(picture: QImage) -> QImage:
    """The unshaped fill, in which every colour is at full strength however transparent it is."""
    return picture.convertToFormat(QImage.Format.Format_RGB32)
