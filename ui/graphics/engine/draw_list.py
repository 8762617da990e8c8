"""The draw list, and the canvas on which scenes write it.

A scene never touches pixels. It calls methods of a `Canvas`, and each call appends a `Draw` to a list: which sprite to
show, where, how large and how opaque. `sprite_kinds.py` says what a sprite can be. Draws are plain tuples, so two
frames can be compared to find what has changed, and the browser source can send them to a page.

A position is that of a sprite's centre, in the layout's pixels whatever the size of the output. A sprite on a whole
pixel is drawn sharp, and several times as fast, so scenes round the positions of large things that move quickly.
"""

import functools
import math
from collections.abc import Callable, Collection, Hashable, Iterable
from typing import NamedTuple

from studio.common.money import Currency
from ui.graphics.art.photos import PHOTOS
from ui.graphics.engine.sprite_kinds import (
    Art,
    Composite,
    Cover,
    CurrencyKey,
    Photo,
    Silhouette,
    Sprite,
    Text,
    VideoFrame,
)
from ui.graphics.theme.model import Theme

_INVISIBLE_BELOW = 0.004  # an opacity or a scale
_OPACITY_LEVELS = 256  # a finer change would look the same, and would still cost a repaint
_LARGEST_PUSH = 2.0  # the scale at the end of a camera's push-in
_CACHED_PARTS = 256  # enough for several frames
_CACHED_CURRENCIES = 4


class Box(NamedTuple):
    """A rectangle, given by its centre and its size."""

    x: int
    y: int
    width: int
    height: int

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        """Makes a box from its edges, on whole pixels and with even sides, so that a sprite which fills it is sharp."""
        width = int(right - left) // 2 * 2
        height = int(bottom - top) // 2 * 2
        return cls(round((left + right) / 2), round((top + bottom) / 2), width, height)


class Draw(NamedTuple):
    sprite: Sprite
    x: float
    y: float
    scale_x: float
    scale_y: float
    rotation: float  # degrees, clockwise
    opacity: float
    shear: float = 0.0  # how far right a point moves for each pixel that it is below the centre, before the rotation


SplitAmount = Callable[[Text], list[tuple[Text, int]]]
"""Breaks an amount into single characters, each with its distance from the amount's centre."""

Placement = tuple[float, float, float, float, float]
"""A canvas's x, y, scale_x, scale_y and opacity.

One is made for every `Canvas.at`, so it is a bare tuple: making a named one would add a Python call each time.
"""


class DrawListBuilder:
    """Runs drawing functions and collects their draws. It holds the theme and the cache that their canvases share.

    Each other currency, and each layout with art of its own, gets another builder, so that nothing which was drawn in
    one is reused in another.
    """

    def __init__(
        self, theme: Theme, split_amount: SplitAmount, width_of: Callable[[Text], float], art_names: Collection[str]
    ) -> None:
        self.theme = theme
        self.width_of = functools.lru_cache(maxsize=_CACHED_PARTS)(width_of)
        self.art_names = art_names
        self.split_amount = split_amount
        self.cached_draws_of = functools.lru_cache(maxsize=_CACHED_PARTS)(self.draws_of)
        self.currency: CurrencyKey | None = None
        self.in_currency = functools.lru_cache(maxsize=_CACHED_CURRENCIES)(self._in_currency)
        self.layout = ""
        self.in_layout = functools.cache(self._in_layout)

    def _in_currency(self, currency: CurrencyKey) -> "DrawListBuilder":
        theme = self.theme.in_currency(Currency(pattern=currency[0], thousands=currency[1]))
        return self._for(theme, currency, self.layout)

    def _in_layout(self, layout: str) -> "DrawListBuilder":
        return self._for(self.theme.in_layout(layout), self.currency, layout)

    def _for(self, theme: Theme, currency: CurrencyKey | None, layout: str) -> "DrawListBuilder":
        if theme is self.theme:
            return self
        builder = DrawListBuilder(theme, self.split_amount, self.width_of, self.art_names)
        builder.currency, builder.layout = currency, layout
        return builder

    def parts_of(self, composite: Composite) -> list[Draw]:
        builder = self.in_layout(composite.layout)
        builder = builder.in_currency(composite.currency) if composite.currency else builder
        return builder.draws_of(composite.draw, composite.arguments)

    def draws_of(
        self, draw: Callable[..., None], arguments: tuple[object, ...], placement: Placement = (0, 0, 1, 1, 1)
    ) -> list[Draw]:
        draws: list[Draw] = []
        draw(Canvas(self, draws, placement), *arguments)
        return draws


class Canvas:
    """Draws sprites centred on one point, with one scale and one opacity."""

    # Every frame makes dozens of canvases, and slots save giving each one a dictionary.
    __slots__ = ("_builder", "_draws", "_placement")

    def __init__(self, builder: DrawListBuilder, draws: list[Draw], placement: Placement) -> None:
        self._builder = builder
        self._draws = draws
        self._placement = placement

    def at(
        self,
        x: float = 0,
        y: float = 0,
        scale: float = 1,
        opacity: float = 1,
        scale_x: float = 1,
        scale_y: float = 1,
    ) -> "Canvas":
        """Gives another canvas that writes to the same draw list. The arguments are relative to this one."""
        own_x, own_y, own_scale_x, own_scale_y, own_opacity = self._placement
        placement = (
            own_x + x * own_scale_x,
            own_y + y * own_scale_y,
            own_scale_x * scale * scale_x,
            own_scale_y * scale * scale_y,
            own_opacity * opacity,
        )
        return Canvas(self._builder, self._draws, placement)

    def in_currency(self, currency: Currency) -> "Canvas":
        """Gives this canvas with a theme that writes amounts in `currency`, unless it has one of its own."""
        builder = self._builder.in_currency((currency.pattern, currency.thousands))
        return Canvas(builder, self._draws, self._placement)

    def in_layout(self, layout: str) -> "Canvas":
        """Gives this canvas with a theme in which each name stands for that layout's own art, if it has any."""
        return Canvas(self._builder.in_layout(layout), self._draws, self._placement)

    @property
    def theme(self) -> Theme:
        return self._builder.theme

    @property
    def visible(self) -> bool:
        _, _, scale_x, scale_y, opacity = self._placement
        return opacity > _INVISIBLE_BELOW and abs(scale_x) > _INVISIBLE_BELOW and abs(scale_y) > _INVISIBLE_BELOW

    def art(self, name: str, width: int, height: int = 0, tint: str = "", rotation: float = 0) -> None:
        """Draws the theme's art called `name`. Without a height, it is square."""
        if self.visible:
            self._append(Art(self._builder.theme.key_of(name), width, height or width, tint), rotation)

    def light(self, name: str, width: int, height: int = 0, tint: str = "") -> None:
        """Draws large, soft art.

        A push-in moves it and does not enlarge it, which looks the same and is far quicker.
        """
        x, y, scale_x, scale_y, opacity = self._placement
        is_pushed_in = scale_x == scale_y and 1 <= scale_x <= _LARGEST_PUSH
        placement = (round(x), round(y), 1, 1, opacity) if is_pushed_in else self._placement
        Canvas(self._builder, self._draws, placement).art(name, width, height, tint)

    def has_art(self, name: str) -> bool:
        return self._builder.theme.key_of(name) in self._builder.art_names

    def photo(self, photo_id: str, size: int) -> None:
        """Draws a round photo, `size` across. It draws nothing unless `has_photo`."""
        if self.visible and self.has_photo(photo_id):
            self._append(Photo(photo_id, size))

    def has_photo(self, photo_id: str) -> bool:
        """Says whether this photo can be drawn.

        The example always can. A board's state names a photo only once it has come, so it is safe to ask inside
        `cached`.
        """
        return photo_id in PHOTOS

    def cover(self, name: str, size: tuple[int, int]) -> None:
        """Fills a picture of `size` pixels. Of this canvas's placement, only the opacity counts."""
        if self.visible:
            self._fill(Cover(self.theme.key_of(name), *size))

    def video(self, name: str, seconds: float, size: tuple[int, int]) -> None:
        """Fills the picture with a video as it is `seconds` in, as `cover` does with art.

        It draws nothing if there is no such video, or no such time in it. It cannot be part of a composite.
        """
        video = self.theme.videos.get(self.theme.key_of(name))
        if video and self.visible and (number := video.index_at(seconds)) is not None:
            self._fill(VideoFrame(video.name, number, *size))

    def slanted(self, sprite: Sprite, across: tuple[float, float], down: tuple[float, float]) -> None:
        """Draws a sprite so that its own steps of one pixel to the right, and one down, become these two steps."""
        x, y, scale, _, opacity = self._placement
        length = math.hypot(*across)
        if self.visible and length > _INVISIBLE_BELOW:
            shear = (across[0] * down[0] + across[1] * down[1]) / length
            height = (across[0] * down[1] - across[1] * down[0]) / length
            rotation = math.degrees(math.atan2(across[1], across[0]))
            sprite = self._of_layout(sprite)
            draw = Draw(sprite, x, y, length * scale, height * scale, rotation, _in_steps(opacity), shear * scale)
            self._draws.append(draw)

    def silhouette(self, colour: str, sprite: Sprite, share: float = 1.0) -> None:
        if self.visible:
            self._append(Silhouette(colour, self._of_layout(sprite), share))

    def width_of(self, text: str, style: str, size: int, max_width: int) -> int:
        return math.ceil(self._builder.width_of(Text(text, style, size, max_width, False)))

    def text(self, text: str, style: str, size: int, max_width: int) -> None:
        if text and self.visible:
            self._append(Text(text, style, size, max_width, False))

    def amount(self, amount: int, style: str, size: int, max_width: int) -> None:
        if self.visible:
            self._append(Text(self.theme.money(amount), style, size, max_width, True))

    def counter(self, amount: int, style: str, size: int, max_width: int) -> None:
        """Draws an amount that changes in every frame, or is very large.

        Each character is a sprite of its own, because baking the whole amount could take a frame over 16.7 ms.
        """
        if self.visible:
            self.cached(Canvas._draw_characters, amount, style, size, max_width)

    def cached(self, draw: Callable[..., None], *arguments: Hashable) -> None:
        """Calls `draw(canvas, *arguments)`, or reuses its draws if it was recently called in the same way.

        So `draw` may depend only on its arguments and the theme. Most of a picture is the same from one frame to the
        next, and reusing it saves a quarter or more of the time that a game's draw list takes to build.
        """
        self._draws += self._builder.cached_draws_of(draw, arguments, self._placement)

    def composite(self, draw: Callable[..., None], *arguments: Hashable) -> None:
        """Draws a `Composite`. As with `cached`, `draw` may depend only on its arguments and the theme."""
        if self.visible:
            self._append(Composite(draw, arguments, self._builder.currency, self._builder.layout))

    def repeat(self, draws: Iterable[Draw]) -> None:
        """Adds draws that have been made already, just as they are."""
        self._draws += draws

    def composite_silhouette(self, colour: str, draw: Callable[..., None], *arguments: Hashable) -> None:
        self.silhouette(colour, Composite(draw, arguments, self._builder.currency))

    def turned(self, degrees: float, scale: float, draw: Callable[..., None], *arguments: object) -> None:
        """Calls `draw(canvas, *arguments)`, and turns and scales all that it draws about this canvas's centre.

        What fills the whole picture stays as it is.
        """
        centre_x, centre_y = self._placement[:2]
        cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
        for part in self._builder.draws_of(draw, arguments, self._placement):
            sprite, x, y, scale_x, scale_y, rotation, opacity, shear = part
            if isinstance(sprite, Cover | VideoFrame):
                self._draws.append(part)
            elif scale > _INVISIBLE_BELOW:
                right, down = x - centre_x, y - centre_y
                x, y = centre_x + right * cos - down * sin, centre_y + right * sin + down * cos
                moved = Draw(sprite, x, y, scale_x * scale, scale_y * scale, rotation + degrees, opacity, shear * scale)
                self._draws.append(moved)

    def _of_layout(self, sprite: Sprite) -> Sprite:
        """Gives a sprite that a scene has described for itself, with this layout's own art in it."""
        builder = self._builder
        if not builder.layout:
            return sprite
        if isinstance(sprite, Art):
            return sprite._replace(name=builder.theme.key_of(sprite.name))
        if isinstance(sprite, Silhouette):
            return sprite._replace(of=self._of_layout(sprite.of))
        return sprite._replace(layout=builder.layout) if isinstance(sprite, Composite) else sprite

    def _draw_characters(self, amount: int, style: str, size: int, max_width: int) -> None:
        whole = Text(self.theme.money(amount), style, size, max_width, True)
        for character, offset in self._builder.split_amount(whole):
            self.at(offset)._append(character)

    def _fill(self, sprite: Cover | VideoFrame) -> None:
        self._draws.append(Draw(sprite, 0, 0, 1, 1, 0, _in_steps(self._placement[-1])))

    def _append(self, sprite: Sprite, rotation: float = 0) -> None:
        x, y, scale_x, scale_y, opacity = self._placement
        self._draws.append(Draw(sprite, x, y, scale_x, scale_y, rotation, _in_steps(opacity)))


def _in_steps(opacity: float) -> float:
    return round(opacity * _OPACITY_LEVELS) / _OPACITY_LEVELS if opacity < 1 else 1.0
