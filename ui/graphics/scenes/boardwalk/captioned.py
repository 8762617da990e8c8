"""The box of the last roll, and of the distance: a round figure, with its caption below it, above it or both."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.shared.words import room_between
from ui.graphics.theme.model import Theme

_LINE_HEIGHT = 52
_CAPTION_SIZE = 36


def figures_place(theme: Theme, caption: str, width: int, height: int) -> tuple[int, int]:
    """Gives how far below the box's centre the figure stands, and the side of the square that it may fill."""
    y, room = room_between(theme.words_beside(caption), height, _LINE_HEIGHT)
    return y, min(width, room)


def draw_caption(canvas: Canvas, caption: str, width: int, height: int) -> None:
    for side, words in canvas.theme.words_beside(caption).items():
        canvas.at(0, side * ((height - _LINE_HEIGHT) // 2)).text(words, "caption", _CAPTION_SIZE, width)
