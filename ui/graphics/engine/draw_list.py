"""The draw list, and the canvas on which scenes write it. Positions are centres, in pixels at 1080p.

A sprite on a whole pixel is drawn sharp, and several times as fast. So scenes round the motion of large, quick things.
"""

import functools
from collections.abc import Callable, Hashable
from typing import NamedTuple

from ui.graphics.theme.model import Theme

WIDTH, HEIGHT = 1920, 1080
_UNSEEN = 0.004
_LEVELS = 256  # of opacity. A finer change would be repainted, and look the same.
_REMEMBERED = 256  # parts, which is several frames' worth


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
    max_width: int  # the width that it shrinks to fit
    is_amount: bool


class Composite(NamedTuple):
    """Several sprites baked into one, which is quicker to draw and fades as a whole."""

    draw: Callable[..., None]
    arguments: tuple[Hashable, ...]


Sprite = Art | Text | Composite


class Draw(NamedTuple):
    sprite: Sprite
    x: float
    y: float
    scale_x: float
    scale_y: float
    rotation: float  # degrees, clockwise
    opacity: float


SetFigures = Callable[[Text], list[tuple[Text, int]]]
"""Breaks an amount into single characters, each with its distance from the amount's centre."""

Place = tuple[float, float, float, float, float]
"""Across, down, the scale each way, and the opacity."""


class DrawListBuilder:
    """What the canvases of one look share."""

    def __init__(self, theme: Theme, set_figures: SetFigures) -> None:
        self.theme, self.set_figures = theme, set_figures
        self.remembered = functools.lru_cache(maxsize=_REMEMBERED)(self.draws_of)

    def draws_of(
        self, draw: Callable[..., None], arguments: tuple[object, ...], place: Place = (0, 0, 1, 1, 1)
    ) -> list[Draw]:
        draws: list[Draw] = []
        draw(Canvas(self, draws, place), *arguments)
        return draws


class Canvas:
    """A place, a size and an opacity. `at` gives another canvas that writes to the same list."""

    __slots__ = ("_draws", "_kit", "_place")

    def __init__(self, kit: DrawListBuilder, draws: list[Draw], place: Place) -> None:
        self._kit, self._draws, self._place = kit, draws, place

    def at(
        self,
        x: float = 0,
        y: float = 0,
        scale: float = 1,
        opacity: float = 1,
        scale_x: float = 1,
        scale_y: float = 1,
    ) -> "Canvas":
        left, top, across, down, strength = self._place
        place = (
            left + x * across,
            top + y * down,
            across * scale * scale_x,
            down * scale * scale_y,
            strength * opacity,
        )
        return Canvas(self._kit, self._draws, place)

    @property
    def theme(self) -> Theme:
        return self._kit.theme

    @property
    def visible(self) -> bool:
        _, _, across, down, opacity = self._place
        return opacity > _UNSEEN and abs(across) > _UNSEEN and abs(down) > _UNSEEN

    def art(self, name: str, width: int, height: int = 0, tint: str = "", rotation: float = 0) -> None:
        if self.visible:
            self._put(Art(name, width, height or width, tint), rotation)

    def text(self, text: str, style: str, size: int, room: int) -> None:
        if text and self.visible:
            self._put(Text(text, style, size, room, False))

    def amount(self, amount: int, style: str, size: int, room: int) -> None:
        if self.visible:
            self._put(Text(self.theme.money(amount), style, size, room, True))

    def counter(self, amount: int, style: str, size: int, room: int) -> None:
        """An amount that counts, or is very large. It is set from single figures, which are quick to bake."""
        if self.visible:
            self.cached(Canvas._figures, amount, style, size, room)

    def cached(self, draw: Callable[..., None], *arguments: Hashable) -> None:
        """What `draw(canvas, *arguments)` draws. It is remembered, so it may depend on the theme and nothing else."""
        self._draws += self._kit.remembered(draw, arguments, self._place)

    def composite(self, draw: Callable[..., None], *arguments: Hashable) -> None:
        """A part that is baked into one sprite."""
        if self.visible:
            self._put(Composite(draw, arguments))

    def _figures(self, amount: int, style: str, size: int, room: int) -> None:
        for figure, offset in self._kit.set_figures(Text(self.theme.money(amount), style, size, room, True)):
            self.at(offset)._put(figure)

    def _put(self, sprite: Sprite, rotation: float = 0) -> None:
        x, y, across, down, opacity = self._place
        opacity = round(opacity * _LEVELS) / _LEVELS if opacity < 1 else 1.0
        self._draws.append(Draw(sprite, x, y, across, down, rotation, opacity))
