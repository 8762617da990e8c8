"""Turns moments into pictures, for one theme, one framing and one resolution.

A picture is made in three steps. `compose` turns the moment into a draw list. The planner compares that with the draw
list that was painted last, and bakes any new sprites. Its plan is then painted onto `image`, which is kept from frame
to frame so that only the parts that have changed need painting.

`paint` does all three. The `Player` does the first two ahead of time, and leaves only `paint_plan` for the frame.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from PySide6.QtGui import QColor, QImage, QPainter

from ui.graphics.art.images import blank, even
from ui.graphics.engine.draw_list import HEIGHT, WIDTH, Draw, Sprite
from ui.graphics.engine.planner import Plan, Planner, PreparedFrame
from ui.graphics.engine.sprites import LoadedTheme, SpriteCache
from ui.graphics.scenes.compose import Framing, compose
from ui.graphics.scenes.shared.state import BoardState, Moment

Moments = Iterable[Moment[BoardState] | None]

_TRANSPARENT = QColor(0, 0, 0, 0)


def width_at(height: int) -> int:
    return even(WIDTH * height / HEIGHT)


class Renderer:
    def __init__(
        self,
        loaded_theme: LoadedTheme,
        framing: Framing,
        height: int = HEIGHT,
        sprites: SpriteCache | None = None,
        live: bool = False,
    ) -> None:
        """Give `sprites` to share the cache of another renderer with the same theme and height.

        A `live` renderer never waits for art to be drawn.
        """
        self.loaded_theme = loaded_theme
        self.framing = framing
        self.width = width_at(height)
        self.height = height
        self.timings = loaded_theme.theme.design.timings
        self.sprites = sprites or SpriteCache(loaded_theme, height / HEIGHT, live)
        self.planner = Planner(self.sprites, self.width, height)
        self._shown = PreparedFrame()

    @cached_property
    def image(self) -> QImage:
        """The latest picture, with premultiplied alpha. The next one is painted over it."""
        return blank(self.width, self.height)

    def draw_list(self, moment: Moment[BoardState] | None) -> list[Draw]:
        return self.loaded_theme.draw_list_builder.draws_of(compose, (moment, self.framing))

    def paint(self, moment: Moment[BoardState] | None) -> bool:
        """Returns whether `image` changed."""
        return self.paint_plan(self.planner.plan_next(self._shown, self.draw_list(moment)))

    def paint_plan(self, plan: Plan) -> bool:
        """Returns whether `image` changed. The plans before this one need not have been painted."""
        plan = self.planner.catch_up(self._shown, plan)
        self._shown = plan.after
        if plan.changed is None:
            return False
        with QPainter(self.image) as painter:
            painter.setClipRegion(plan.changed)
            plan.paint(painter, _TRANSPARENT)
        return True

    def picture(self, moment: Moment[BoardState] | None) -> QImage:
        """A picture that the caller may keep."""
        self.paint(moment)
        return self.image.copy()

    def bake_for(self, moments: Moments, on_ready: Callable[[Sprite], None] = lambda sprite: None) -> Iterator[None]:
        """Bakes the sprites that these moments need. It yields often, so that the work can be done between frames."""
        prepared: set[Sprite] = set()
        for moment in moments:
            for draw in self.draw_list(moment):
                if draw.sprite not in prepared:
                    prepared.add(draw.sprite)
                    yield from self.sprites.prepare([draw])
                    on_ready(draw.sprite)
            yield
