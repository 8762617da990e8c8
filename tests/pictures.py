"""Compares pictures."""

from PySide6.QtGui import QImage, QPainter

from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.state import AT_REST, Moment
from ui.outputs.keying import fill_of

FULL = Framing()


def picture(look, view, time=AT_REST, framing=FULL, height=360, **more):
    return Renderer(look, framing, height).picture(Moment(read_state(view), time, **more))


def pixels(image):
    """A copy, made while the image is still alive."""
    return bytes(image.constBits())


def differing(one, other, tolerance=6):
    """How many colour values differ by more than a rounding error."""
    difference = fill_of(one)
    with QPainter(difference) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
        painter.drawImage(0, 0, fill_of(other))
    values = difference.convertToFormat(QImage.Format.Format_RGB888)
    return len(pixels(values).translate(None, bytes(range(tolerance + 1))))
