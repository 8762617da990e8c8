"""One look, framed one way, at one resolution: moments go in and pictures come out."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from PySide6.QtGui import QColor, QImage, QPainter

from ui.graphics.engine.artwork import blank, even
from ui.graphics.engine.draw_list import HEIGHT, WIDTH, Draw, Sprite
from ui.graphics.engine.planner import Plan, Planner, Stack
from ui.graphics.engine.sprites import LoadedTheme, SpriteCache
from ui.graphics.scenes.compose import Framing, compose
from ui.graphics.scenes.shared.state import BoardState, Moment

Moments = Iterable[Moment[BoardState] | None]

_CLEAR = QColor(0, 0, 0, 0)


def width_at(height: int) -> int:
    return even(WIDTH * height / HEIGHT)


class Renderer:
    def __init__(
        self, loaded_theme: LoadedTheme, framing: Framing, height: int = HEIGHT, sprites: SpriteCache | None = None
    ) -> None:
        """`sprites` shares another's, of the same height."""
        self.loaded_theme, self.framing = loaded_theme, framing
        self.width, self.height = width_at(height), height
        self.timings = loaded_theme.theme.design.timings
        self.sprites = sprites or SpriteCache(loaded_theme, height / HEIGHT)
        self.planner = Planner(self.sprites, self.width, height)
        self._shown = Stack()

    @cached_property
    def image(self) -> QImage:
        """The last picture, premultiplied. It is painted over by the next."""
        return blank(self.width, self.height)

    def draw_list(self, moment: Moment[BoardState] | None) -> list[Draw]:
        return self.loaded_theme.kit.draws_of(compose, (moment, self.framing))

    def paint(self, moment: Moment[BoardState] | None) -> bool:
        """Returns whether `image` changed."""
        return self.paint_plan(self.planner.follow(self._shown, self.draw_list(moment)))

    def paint_plan(self, plan: Plan) -> bool:
        plan = self.planner.catch_up(self._shown, plan)
        self._shown = plan.after
        if plan.changed is None:
            return False
        with QPainter(self.image) as painter:
            painter.setClipRegion(plan.changed)
            plan.carry_out(painter, _CLEAR)
        return True

    def picture(self, moment: Moment[BoardState] | None) -> QImage:
        self.paint(moment)
        return self.image.copy()

    def bake_for(self, moments: Moments, on_ready: Callable[[Sprite], None] = lambda sprite: None) -> Iterator[None]:
        """Bakes what these moments need, a little at each step, so that it can be done between frames."""
        seen: set[Sprite] = set()
        for moment in moments:
            for draw in self.draw_list(moment):
                if draw.sprite not in seen:
                    seen.add(draw.sprite)
                    yield from self.sprites.prepare([draw])
                    on_ready(draw.sprite)
            yield
