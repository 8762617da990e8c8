"""Turns moments into pictures, for one theme, one framing and one resolution.

A picture is made in three steps. `compose` turns the moment into a draw list. The planner compares that with the draw
list that was painted last, and bakes any new sprites. Its plan is then painted onto `image`, which is kept from frame
to frame so that only the parts that have changed need painting.

`paint` does all three. The `Player` does the first two ahead of time, and leaves only `paint_plan` for the frame.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from PySide6.QtGui import QColor, QImage, QPainter

from studio.settings.board_settings import MAX_CANVAS_SIDE, SIZES
from ui.graphics.art.images import blank, even
from ui.graphics.engine.bands import paint_change
from ui.graphics.engine.draw_list import Draw
from ui.graphics.engine.moving_pictures import PictureMover
from ui.graphics.engine.planner import Plan, Planner, PreparedFrame
from ui.graphics.engine.sprite_kinds import MovingPicture, Sprite, VideoFrame
from ui.graphics.engine.sprites import LoadedTheme, SpriteCache
from ui.graphics.scenes.compose import compose, keeps_moving
from ui.graphics.scenes.shared.moving_art import picture_seconds
from ui.graphics.scenes.shared.stage import Framing, Stage
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.layouts import Layout

Moments = Iterable[Moment[BoardState] | None]

_TRANSPARENT = QColor(0, 0, 0, 0)


Size = tuple[int, int] | int | None
"""A picture's width and height. Or only its height, with the layout's shape. Or None, for the layout's own canvas."""


def size_named(setting: str | None, layout: Layout) -> Size:
    """Turns a size setting, such as "1080p" or "1920x1080", into a `Size`. `read_size` must have read it first."""
    if not setting:
        return None
    if setting in SIZES:
        scale = min(
            SIZES[setting] / min(layout.width, layout.height), MAX_CANVAS_SIDE / max(layout.width, layout.height)
        )
        return even(layout.width * scale), even(layout.height * scale)
    width, height = setting.split("x")
    return int(width), int(height)


def width_at(height: int, layout: Layout) -> int:
    return even(layout.width * height / layout.height)


class Renderer:
    def __init__(
        self,
        loaded_theme: LoadedTheme,
        framing: Framing,
        size: Size = None,
        sprites: SpriteCache | None = None,
        live: bool = False,
    ) -> None:
        """Makes a renderer. A `live` one never waits for art to be drawn.

        Give `sprites` to share the cache of another renderer with the same theme and scale.
        """
        self.loaded_theme = loaded_theme
        self.framing = framing
        self.size = size
        self.layout = layout = loaded_theme.theme.layout(framing.layout)
        if isinstance(size, int):
            self.width, self.height = width_at(size, layout), size
            scale = size / layout.height
        else:
            self.width, self.height = size or (layout.width, layout.height)
            scale = min(self.width / layout.width, self.height / layout.height)
        # A layout of another shape stands in the middle of the picture, and the backdrop fills the rest.
        left = round((self.width / scale - layout.width) / 2) if isinstance(size, tuple) else 0
        top = round((self.height / scale - layout.height) / 2)
        self.stage = Stage(framing, layout, (self.width, self.height), left, top)
        self._builder = loaded_theme.draw_list_builder.in_layout(layout.name)
        self.timings = loaded_theme.theme.design.timings
        is_a_monitor = live and framing.rests
        self.sprites = sprites or SpriteCache(loaded_theme, scale, live, self.width * self.height, is_a_monitor)
        self._mover = PictureMover(loaded_theme, layout, scale)
        self.planner = Planner(self.sprites, self.width, self.height)
        self._shown = PreparedFrame()

    @property
    def aspect(self) -> float:
        """The picture's width divided by its height, before any rounding."""
        return self.width / self.height if isinstance(self.size, tuple) else self.layout.width / self.layout.height

    @cached_property
    def image(self) -> QImage:
        """The latest picture, with premultiplied alpha. The next one is painted over it."""
        return blank(self.width, self.height)

    def draw_list(self, moment: Moment[BoardState] | None) -> list[Draw]:
        draws = self._builder.draws_of(compose, (moment, self.stage))
        seconds = picture_seconds(self._builder.theme, moment, self.stage) if moment and self._mover.videos else None
        return draws if seconds is None else self._mover.set_in_motion(draws, seconds)

    def keeps_moving(self, state: BoardState | None) -> bool:
        """Says whether the picture goes on changing once the state's own animation has ended."""
        return keeps_moving(self.loaded_theme.theme, state, self.stage)

    def paint(self, moment: Moment[BoardState] | None) -> bool:
        """Paints `moment` onto `image`, and returns whether that changed."""
        return self.paint_draws(self.draw_list(moment))

    def paint_draws(self, draws: list[Draw]) -> bool:
        plan = self.planner.plan_next(self._shown, draws)
        return self.paint_plan(self.planner.make_due(self._shown, plan))

    def paint_plan(self, plan: Plan) -> bool:
        """Paints `plan` onto `image`, and returns whether that changed. Earlier plans need not have been painted."""
        plan = self.planner.catch_up(self._shown, plan)
        self._shown = plan.after
        if plan.changed is None:
            return False
        with QPainter(self.image) as painter:
            painter.setClipRegion(plan.changed)
            paint_change(painter, plan, plan.changed, _TRANSPARENT)
        return True

    def picture(self, moment: Moment[BoardState] | None) -> QImage:
        """Paints `moment`, and gives a copy that the caller may keep."""
        self.paint(moment)
        return self.image.copy()

    def bake_for(self, moments: Moments, on_ready: Callable[[Sprite], None] = lambda sprite: None) -> Iterator[None]:
        """Bakes the sprites that these moments need. It yields often, so that the work can be done between frames."""
        prepared: set[Sprite] = set()
        for moment in moments:
            draws = {draw.sprite: draw for draw in _stills_in(self.draw_list(moment))}
            new_draws = [draw for sprite, draw in draws.items() if sprite not in prepared]
            prepared.update(draws)
            for draw in new_draws:  # All their art is asked for first, so that it is drawn while we bake.
                if not self.sprites.has_art([draw]):
                    yield
            for draw in new_draws:
                yield from self.sprites.prepare([draw])
                on_ready(draw.sprite)
            yield


def _stills_in(draws: list[Draw]) -> Iterator[Draw]:
    """Leaves out the videos' frames, and puts each moving picture's still in its place."""
    for draw in draws:
        if isinstance(draw.sprite, MovingPicture):
            yield draw._replace(sprite=draw.sprite.still)
        elif not isinstance(draw.sprite, VideoFrame):
            yield draw
