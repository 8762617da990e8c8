"""A premultiplied picture in the forms that others take: a fill, a key or a PNG."""

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter

_PNG_SPEED = 75  # Qt's "quality", which for PNG trades size against time and loses nothing


def png_of(picture: QImage, transparent: bool) -> bytes:
    buffer = QBuffer()
    straight = picture.convertToFormat(QImage.Format.Format_ARGB32 if transparent else QImage.Format.Format_RGB32)
    straight.save(buffer, "PNG", _PNG_SPEED)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def fill_of(picture: QImage) -> QImage:
    """The shaped fill: the picture over black. Converting its format would un-premultiply it."""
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
    """The unshaped fill: each colour at full strength, however faint its key."""
    return picture.convertToFormat(QImage.Format.Format_RGB32)
