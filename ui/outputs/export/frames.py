"""Paints a reel's frames in order, with their two fields and their burnt-in timecode if they have those."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QImage, QPainter

from ui.graphics.engine.lettering import load_font
from ui.graphics.renderer import Renderer
from ui.outputs.export.drafts import Progress
from ui.outputs.export.reel import Reel


class Run(NamedTuple):
    """Frames that are all the same. There is more than one only in a stop-down."""

    image: QImage | None  # None if it is the same as the one before. The next run may paint over it.
    length: int


def runs_of_frames(renderer: Renderer, reel: Reel, progress: Progress) -> Iterator[Run]:
    """Paints the reel, and yields its frames as runs.

    A stop-down counts as one step of the progress, because it takes hardly longer than a frame.
    """
    stop_downs = {frames.start: len(frames) for frames in reel.stop_downs()}
    steps = reel.frame_count - sum(stop_downs.values()) + len(stop_downs)
    index = 0
    fields_differed = False
    for step in range(steps):
        count = stop_downs.get(index, 1)
        changed = renderer.paint(reel.clip.moment(reel.time_of(index))) or fields_differed or index == 0
        image = renderer.image
        if reel.rate.interlaced:
            image = image.copy()
            fields_differed = renderer.paint(reel.clip.moment(reel.time_of(index + Fraction(1, 2))))
            if fields_differed:
                _rows_of(image)[1::2] = _rows_of(renderer.image)[1::2]
        if reel.burns_timecode:
            label = reel.timecode_of(index) if count == 1 else f"Still until {reel.timecode_of(index + count)}"
            image = _with_label(image, label, renderer)
        yield Run(image if changed or fields_differed or reel.burns_timecode else None, count)
        index += count
        progress(step + 1, steps)


def _rows_of(image: QImage) -> NDArray[np.uint8]:
    return np.frombuffer(image.bits(), np.uint8).reshape(image.height(), -1)


def _with_label(image: QImage, label: str, renderer: Renderer) -> QImage:
    """Gives a copy of the image with the timecode burnt in at its foot.

    Each character has a cell of its own, so that the timecode does not jiggle whatever the font is.
    """
    theme = renderer.loaded_theme.theme
    font = load_font(theme.faces["plain"], theme.design.fonts["plain"].weight)
    size = max(8, min(image.width(), image.height()) // 28)
    font.setPixelSize(size)
    metrics = QFontMetrics(font)
    widest_digit = max(metrics.horizontalAdvance(digit) for digit in "0123456789")
    widths = [widest_digit if letter.isdigit() else metrics.horizontalAdvance(letter) for letter in label]
    left = (image.width() - sum(widths)) // 2
    height = size * 4 // 3
    top = image.height() - height
    labelled = image.copy()
    with QPainter(labelled) as painter:
        painter.fillRect(left - size // 2, top, sum(widths) + size, height, Qt.GlobalColor.black)
        painter.setFont(font)
        painter.setPen(Qt.GlobalColor.white)
        for letter, width in zip(label, widths, strict=True):
            cell = QRect(left, top, width, height)
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, letter)
            left += width
    return labelled
