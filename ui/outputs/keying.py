"""Converts our picture, whose colours are premultiplied by its alpha, into a fill or a key.

A vision mixer lays graphics over a camera using two signals. The fill has the colours, and the key is a grey picture
of how opaque each pixel is.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter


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
