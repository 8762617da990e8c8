"""The draw list, and the canvas on which scenes write it. Positions are centres, in pixels at 1080p."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from ui.graphics.theme import Theme

WIDTH, HEIGHT = 1920, 1080
_UNSEEN = 0.004


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        """On whole pixels, with even sides, so that what rests in it is drawn sharp."""
        width, height = int(right - left) // 2 * 2, int(bottom - top) // 2 * 2
        return cls(round((left + right) / 2), round((top + bottom) / 2), width, height)


TITLE_SAFE = Box.between(96, 54, WIDTH - 96, HEIGHT - 54)
ACTION_SAFE = Box.between(67, 38, WIDTH - 67, HEIGHT - 38)


class Art(NamedTuple):
    name: str
    width: int
    height: int
    tint: str = ""


class Text(NamedTuple):
    text: str
    style: str
    size: int
    room: int  # the width that it shrinks to fit
    is_amount: bool


class Stamp(NamedTuple):
    """Several sprites baked into one, which is quicker to draw and fades as a whole."""

    draw: Callable[..., None]
    arguments: tuple[Hashable, ...]


Sprite = Art | Text | Stamp


class Draw(NamedTuple):
    sprite: Sprite
    x: float
    y: float
    scale_x: float
    scale_y: float
    turn: float  # degrees, clockwise
    opacity: float


SetFigures = Callable[[Text], list[tuple[Text, int]]]
"""Breaks an amount into single characters, each with its distance from the amount's centre."""


class Canvas:
    """A place, a size and an opacity. `at` gives another canvas that writes to the same list."""

    __slots__ = ("_opacity", "_scale_x", "_scale_y", "_set_figures", "_x", "_y", "draws", "theme")

    def __init__(self, theme: Theme, set_figures: SetFigures, draws: list[Draw]) -> None:
        self.theme, self._set_figures, self.draws = theme, set_figures, draws
        self._x = self._y = 0.0
        self._scale_x = self._scale_y = self._opacity = 1.0

    def at(
        self,
        x: float = 0,
        y: float = 0,
        scale: float = 1,
        opacity: float = 1,
        wide: float = 1,
        tall: float = 1,
    ) -> "Canvas":
        inner = Canvas(self.theme, self._set_figures, self.draws)
        inner._x, inner._y = self._x + x * self._scale_x, self._y + y * self._scale_y
        inner._scale_x, inner._scale_y = self._scale_x * scale * wide, self._scale_y * scale * tall
        inner._opacity = self._opacity * opacity
        return inner

    @property
    def seen(self) -> bool:
        return min(self._opacity, abs(self._scale_x), abs(self._scale_y)) > _UNSEEN

    def art(self, name: str, width: int, height: int = 0, tint: str = "", turn: float = 0) -> None:
        self._put(Art(name, width, height or width, tint), turn=turn)

    def text(self, text: str, style: str, size: int, room: int) -> None:
        if text:
            self._put(Text(text, style, size, room, False))

    def amount(self, amount: int, style: str, size: int, room: int) -> None:
        self._put(Text(self.theme.money(amount), style, size, room, True))

    def counter(self, amount: int, style: str, size: int, room: int) -> None:
        """An amount that changes from frame to frame. It is set from single figures, so none is baked late."""
        for figure, offset in self._set_figures(Text(self.theme.money(amount), style, size, room, True)):
            self._put(figure, offset)

    def stamp(self, draw: Callable[..., None], *arguments: Hashable) -> None:
        """What `draw(canvas, *arguments)` draws. It may depend on the theme and on nothing else."""
        self._put(Stamp(draw, arguments))

    def _put(self, sprite: Sprite, offset: int = 0, turn: float = 0) -> None:
        if self.seen:
            x = self._x + offset * self._scale_x
            self.draws.append(Draw(sprite, x, self._y, self._scale_x, self._scale_y, turn, min(1.0, self._opacity)))
