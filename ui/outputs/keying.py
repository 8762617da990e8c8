"""Converts our picture, whose colours are premultiplied by its alpha, into a fill or a key.

A vision mixer lays graphics over a camera using two signals. The fill has the colours, and the key is a grey picture
of how opaque each pixel is.
"""

import re
from enum import Enum
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter

from studio.common.errors import Refused
from studio.common.files.user_files import read_bytes
from ui.graphics.art.images import MAX_ART_BYTES, blank, cropped, decoded


class VideoSignal(Enum):
    COMPOSITE = "composite"  # the graphics over the background, as a viewer would see them
    FILL = "fill"
    KEY = "key"


def fill_of(picture: QImage) -> QImage:
    """Gives the shaped fill, which is the picture over black. Just converting its format gives the straight fill."""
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
    """Gives the unshaped fill, in which every colour is at full strength however transparent it is."""
    return picture.convertToFormat(QImage.Format.Format_RGB32)


def read_background(source: str) -> QImage:
    """Makes a picture to put behind the graphics, from a colour such as "#00b140" or from a still's path."""
    if re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", source):
        background = blank(1, 1)
        background.fill(QColor(source))
        return background
    background = decoded(read_bytes(Path(source), MAX_ART_BYTES))
    if background.isNull():
        raise Refused(f'{source} cannot be read as a picture. Give a PNG, a JPEG, or a colour such as "#00b140".')
    return fill_of(background)


def signal_of(picture: QImage, signal: VideoSignal, background: QImage | None = None) -> QImage:
    """Gives a picture's key, fill or composite. A background is cropped about its middle to the picture's shape."""
    if signal is VideoSignal.KEY:
        return key_of(picture)
    if signal is VideoSignal.FILL:
        return fill_of(picture)
    if background is None:
        return picture
    composite = cropped(background, picture.width(), picture.height()).copy()
    with QPainter(composite) as painter:
        painter.drawImage(0, 0, picture)
    return composite
