"""One look, framed one way, at one resolution: moments go in and pictures come out."""

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from ui.graphics.drawlist import HEIGHT, Draw, Sprite, Stamp
from ui.graphics.painter import Painter
from ui.graphics.scenes.compose import Framing, compose
from ui.graphics.sprites import Look, Sprites
from ui.graphics.state import BoardState, Moment

Moments = Iterable[Moment[BoardState] | None]


class Renderer:
    def __init__(self, look: Look, framing: Framing, height: int = HEIGHT, sprites: Sprites | None = None) -> None:
        self.look, self.framing = look, framing
        self.timings = look.theme.design.timings
        self._painter = Painter(look, height)
        self.sprites = sprites or self._painter.sprites  # another's, if only the draw list is wanted

    @property
    def image(self) -> QImage:
        """The last picture, premultiplied. It is painted over by the next."""
        return self._painter.image

    def draw_list(self, moment: Moment[BoardState] | None) -> list[Draw]:
        canvas = self.look.canvas()
        compose(canvas, moment, self.framing)
        return canvas.draws

    def paint(self, moment: Moment[BoardState] | None) -> QRect:
        """Returns the part of `image` that changed."""
        return self._painter.paint(self.draw_list(moment))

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
                    yield from self._bake([draw])
                    on_ready(draw.sprite)
            yield

    def _bake(self, draws: list[Draw]) -> Iterator[None]:
        for sprite in (draw.sprite for draw in draws if draw.sprite not in self.sprites):
            if isinstance(sprite, Stamp):
                yield from self._bake(self.look.parts_of(sprite))
            yield
            self.sprites[sprite]
