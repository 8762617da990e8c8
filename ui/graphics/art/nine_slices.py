"""Stretches a frame, such as a panel, so that its corners keep their shape while its edges and middle grow."""

from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from ui.graphics.art.images import blank


class _Slice(NamedTuple):
    """Along one axis, a part of the source image and where it goes in the stretched one."""

    source_start: int
    source_length: int
    target_start: int
    target_length: int


def _slices(source_length: int, target_length: int, corner: float) -> list[_Slice]:
    edge = max(0, min(round(corner), source_length // 2 - 1, target_length // 2 - 1))
    middle = _Slice(edge, source_length - 2 * edge, edge, target_length - 2 * edge)
    if edge == 0:
        return [middle]
    return [_Slice(0, edge, 0, edge), middle, _Slice(source_length - edge, edge, target_length - edge, edge)]


def stretch_in_nine_slices(source: QImage, width: int, height: int, corner: float) -> QImage:
    image = blank(width, height)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for column in _slices(source.width(), width, corner):
            for row in _slices(source.height(), height, corner):
                source_part = QRect(column.source_start, row.source_start, column.source_length, row.source_length)
                target_part = QRect(column.target_start, row.target_start, column.target_length, row.target_length)
                painter.drawImage(target_part, source, source_part)
    return image
