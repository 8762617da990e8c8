"""One look, framed one way, at one resolution: moments go in and pictures come out."""

from collections.abc import Callable, Iterable, Iterator

from PySide6.QtGui import QImage, QRegion

from ui.graphics.drawlist import HEIGHT, Draw, Sprite
from ui.graphics.painter import Painter
from ui.graphics.scenes.compose import Framing, compose
from ui.graphics.sprites import Look, Sprites
from ui.graphics.state import BoardState, Moment

Moments = Iterable[Moment[BoardState] | None]


class Renderer:
    def __init__(self, look: Look, framing: Framing, height: int = HEIGHT, sprites: Sprites | None = None) -> None:
        self.look, self.framing = look, framing
        self.timings = look.theme.design.timings
        self.painter = Painter(look, height)
        self.sprites = sprites or self.painter.sprites  # another's, if only the draw list is wanted

    @property
    def image(self) -> QImage:
        """The last picture, premultiplied. It is painted over by the next."""
        return self.painter.image

    def draw_list(self, moment: Moment[BoardState] | None) -> list[Draw]:
        return self.look.kit.draws_of(compose, (moment, self.framing))

    def paint(self, moment: Moment[BoardState] | None) -> QRegion | None:
        """Returns the part of `image` that changed."""
        return self.painter.paint(self.painter.plan(self.draw_list(moment), self.painter.shown))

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
