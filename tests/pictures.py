"""Compares pictures."""

from pathlib import Path

from PySide6.QtGui import QPainter

from tests.support import PATIENCE
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, read_state
from ui.graphics.scenes.shared.state import AT_REST, Moment
from ui.outputs.keying import fill_of

FULL = Framing()
STILL_THEME = Path(__file__).parent / "still_theme"


def picture(loaded_theme, view, time=AT_REST, framing=FULL, height=360, **more):
    return Renderer(loaded_theme, framing, height).picture(Moment(read_state(view), time, **more))


def pixels(image):
    """A copy, made while the image is still alive."""
    return bytes(image.constBits())


def differing(one, other, tolerance=6):
    """How many colour values differ by more than a rounding error."""
    difference = fill_of(one)
    with QPainter(difference) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
        painter.drawImage(0, 0, fill_of(other))
    values = bytearray(pixels(difference))
    del values[3::4]  # the alpha. A format without it has padding at the end of some rows.
    return len(values.translate(None, bytes(range(tolerance + 1))))


def wait_until_still(qtbot, frame_clock, clock):
    """The clock creeps on, because a frame that is waiting for art is tried again at the next frame."""

    def is_still():
        clock.now += 0.02
        return not frame_clock.player.moving

    qtbot.waitUntil(is_still, timeout=PATIENCE * 1000)
