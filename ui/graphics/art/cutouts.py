"""Cuts the transparent margin off an image, and keeps the result in a file that needs no decoding.

Transparent pixels take nearly as long to paint as any others, so cutting them off saves about a tenth of a frame's
painting.
"""

import struct
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from ui.graphics.art.images import blank, copied

_HEADER = struct.Struct("<6I?")  # the width and height of what is kept, and then the other fields of a `Cutout`
_ROWS_AT_ONCE = 128  # Qt holds Python's lock while it converts pixels, so it is given a few at a time.


class Cutout(NamedTuple):
    """The part of an image that is not transparent, with a margin of one pixel, and where it lay in the whole."""

    image: QImage
    left: int
    top: int
    whole_width: int
    whole_height: int
    opaque: bool

    def whole(self) -> QImage:
        return copied(self.image, QRect(-self.left, -self.top, self.whole_width, self.whole_height))

    def shrunk(self, side: int) -> QImage:
        """Gives a rough copy of the whole image, whose longer side is `side`."""
        size = QSize(self.whole_width, self.whole_height).scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
        small = blank(size.width(), size.height())
        with QPainter(small) as painter:
            painter.setWindow(0, 0, self.whole_width, self.whole_height)
            painter.drawImage(self.left, self.top, self.image)
        return small


def cut_out(image: QImage) -> Cutout:
    rows = _alpha_rows(image)
    opaque = rows.count(b"\xff" * image.width()) == len(rows)
    kept = _used_area(rows).adjusted(-1, -1, 1, 1) & image.rect()
    return Cutout(copied(image, kept), kept.x(), kept.y(), image.width(), image.height(), opaque)


def write_unpacked(cutout: Cutout, path: Path) -> None:
    image, *fields = cutout
    with path.open("wb") as file:
        file.write(_HEADER.pack(image.width(), image.height(), *fields))
        file.write(image.constBits())


def read_unpacked(path: Path) -> Cutout | None:
    """Reads what `write_unpacked` wrote, and lets other threads run meanwhile. Gives None if the file is damaged."""
    with path.open("rb") as file:
        width, height, *fields = _HEADER.unpack(file.read(_HEADER.size).ljust(_HEADER.size, b"\0"))
        if not width * height or path.stat().st_size != _HEADER.size + 4 * width * height:
            return None
        image = blank(width, height)
        file.readinto(image.bits())
    return Cutout(image, *fields)


def _alpha_rows(image: QImage) -> list[bytes]:
    """Gives each row's alpha values as bytes, to be tested whole: looping over pixels would make a frame late."""
    rows: list[bytes] = []
    width, height = image.width(), image.height()
    for top in range(0, height, _ROWS_AT_ONCE):
        band = image.copy(0, top, width, min(_ROWS_AT_ONCE, height - top))
        alpha = band.convertToFormat(QImage.Format.Format_Alpha8)
        pixels = alpha.constBits()
        rows += [bytes(pixels[start : start + width]) for start in range(0, len(pixels), alpha.bytesPerLine())]
    return rows


def _used_area(alpha_rows: list[bytes]) -> QRect:
    """Finds the smallest rectangle that holds every pixel which is not transparent."""
    empty_row = bytes(len(alpha_rows[0]))
    used_rows = [y for y, row in enumerate(alpha_rows) if row != empty_row]
    if not used_rows:
        return QRect(0, 0, 1, 1)
    first_column, last_column = len(empty_row), -1
    for y in used_rows:  # Only a row that reaches further out than those before it needs a closer look.
        row = alpha_rows[y]
        if row[:first_column] != empty_row[:first_column]:
            first_column = len(row) - len(row.lstrip(b"\0"))
        if row[last_column + 1 :] != empty_row[last_column + 1 :]:
            last_column = len(row.rstrip(b"\0")) - 1
    return QRect(QPoint(first_column, used_rows[0]), QPoint(last_column, used_rows[-1]))
