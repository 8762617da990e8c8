"""A premultiplied picture as the fill and the key that a switcher takes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter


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
