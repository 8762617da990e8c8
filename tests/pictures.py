"""Compares pictures."""

from pathlib import Path

from PySide6.QtGui import QPainter

from tests.support import PATIENCE
from ui.graphics.engine.draw_list import DrawListBuilder
from ui.graphics.engine.sprite_kinds import Composite, Text
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, compose, read_state
from ui.graphics.scenes.shared.state import AT_REST, Moment
from ui.outputs.keying import fill_of

FULL = Framing()
STILL_THEME = Path(__file__).parent / "still_theme"


def picture(loaded_theme, view, time=AT_REST, framing=FULL, height=360, **more):
    return Renderer(loaded_theme, framing, height).picture(Moment(read_state(view), time, **more))


class Words(set):
    counters: list[str]  # those of the words that are amounts which can count


def drawn_words(loaded_theme, view, layout="full", time=AT_REST, faded=False):
    """With `faded`, words that are on their way in or out are included."""
    words = Words()
    words.counters = []

    def keep_whole(amount):
        words.counters.append(amount.text)
        return [(amount, 0)]

    def collect(draws):
        for draw in draws:
            if isinstance(draw.sprite, Text) and (faded or draw.opacity == 1):
                words.add(draw.sprite.text)
            elif isinstance(draw.sprite, Composite) and (faded or draw.opacity == 1):
                collect(loaded_theme.parts_of(draw.sprite))

    pictures = loaded_theme.artwork.pictures
    builder = DrawListBuilder(loaded_theme.theme, keep_whole, loaded_theme.lettering.width_of, pictures)
    stage = Renderer(loaded_theme, Framing(layout), 18).stage
    collect(builder.draws_of(compose, (Moment(read_state(view), time), stage)))
    return words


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
