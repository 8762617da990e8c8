"""Compares pictures."""

from PySide6.QtGui import QImage, QPainter

from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.state import AT_REST, Moment

FULL = Framing()


def picture(look, view, time=AT_REST, framing=FULL, height=360, **more):
    return Renderer(look, framing, height).picture(Moment(read_state(view), time, **more))


def differing(one, other, tolerance=6):
    """How many colour values differ by more than a rounding error."""
    difference = one.convertToFormat(QImage.Format.Format_RGB32)
    with QPainter(difference) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
        painter.drawImage(0, 0, other)
    values = difference.convertToFormat(QImage.Format.Format_RGB888)
    return len(bytes(values.constBits()).translate(None, bytes(range(tolerance + 1))))
