"""Sets a draw list's pictures in motion: each piece of art that the theme has a video of becomes a frame of that video.

Scenes draw all art as if it were still, so any of it can move. A composite that holds moving art is cut into pieces at
that art, and what lies behind it and in front of it stays baked.
"""

import functools
import itertools
import math
from collections.abc import Iterator

from ui.graphics.engine.draw_list import Canvas, Draw
from ui.graphics.engine.sprite_kinds import Art, Composite, Cover, MovingPicture, Silhouette, Sprite, Text
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.layouts import Layout

# Any pictures beyond these limits stand still. One that is drawn several times at one size counts once.
MOST_PICTURES = 32
MOST_CANVASES = 2  # their area, all together

_CACHED_SPRITES = 1024


class PictureMover:
    def __init__(self, loaded_theme: LoadedTheme, layout: Layout, scale: float) -> None:
        self._loaded_theme = loaded_theme
        self.videos = {key: video for key, video in loaded_theme.theme.videos.items() if video.is_picture}
        self._canvas_area = layout.width * layout.height
        self._fit_of = functools.lru_cache(_CACHED_SPRITES)(lambda art: loaded_theme.artwork.fit_of_video(art, scale))
        self._pieces_of = functools.lru_cache(_CACHED_SPRITES)(self._cut_into_pieces)

    def set_in_motion(self, draws: list[Draw], seconds: float) -> list[Draw]:
        room = MOST_CANVASES * self._canvas_area
        numbers: dict[Art | Cover, int | None] = {}
        moved = self._unbaked(draws)
        for index, draw in enumerate(moved):
            if art := self._moving_art_of(draw.sprite):
                if art not in numbers:
                    room -= art.width * art.height if isinstance(art, Art) else self._canvas_area
                    moves = room >= 0 and len(numbers) < MOST_PICTURES
                    numbers[art] = self.videos[art.name].index_at(seconds) if moves else None
                if (number := numbers[art]) is not None:
                    moved[index] = Draw(MovingPicture(art.name, number, self._fit_of(art), draw.sprite), *draw[1:])
        return moved

    def _moving_art_of(self, sprite: Sprite) -> Art | Cover | None:
        art = sprite.of if isinstance(sprite, Silhouette) else sprite
        return art if isinstance(art, Art | Cover) and art.name in self.videos else None

    def _unbaked(self, draws: list[Draw]) -> list[Draw]:
        """Replaces each composite that holds moving art, or its silhouette, with its pieces."""
        unbaked: list[Draw] = []
        before = None
        for draw in draws:
            if isinstance(draw.sprite, Art | Text) or not (pieces := self._pieces_of(draw.sprite)):
                unbaked.append(draw)
            else:
                placed = [_placed(piece, draw) for piece in pieces]
                if before and isinstance(draw.sprite, Silhouette) and draw.sprite.of == before.sprite:
                    # Each piece gets its own shade before the next covers it, so that nothing is shaded twice.
                    unbaked[-len(placed) :] = itertools.chain(*zip(unbaked[-len(placed) :], placed, strict=True))
                else:
                    unbaked += placed
            before = draw
        return unbaked

    def _cut_into_pieces(self, sprite: Sprite) -> tuple[Draw, ...]:
        """Gives the pieces of a composite or its silhouette, from back to front, or none if nothing in it moves."""
        if isinstance(sprite, Silhouette):
            if sprite.share < 1:  # It is measured from the whole, so it is not cut up.
                return ()
            pieces = self._pieces_of(sprite.of)
            return tuple(piece._replace(sprite=sprite._replace(of=piece.sprite)) for piece in pieces)
        if not isinstance(sprite, Composite):
            return ()
        parts = self._unbaked(self._loaded_theme.parts_of(sprite))
        return tuple(self._baked_in_runs(parts)) if any(self._moving_art_of(part.sprite) for part in parts) else ()

    def _baked_in_runs(self, parts: list[Draw]) -> Iterator[Draw]:
        for moves, run in itertools.groupby(parts, lambda part: self._moving_art_of(part.sprite) is not None):
            if moves:
                yield from run
            else:
                yield Draw(Composite(Canvas.repeat, (tuple(run),)), 0, 0, 1, 1, 0, 1)


def _placed(piece: Draw, whole: Draw) -> Draw:
    """Gives a piece of a composite as it stands in the picture, where `whole` may be scaled, turned or slanted."""
    opacity = piece.opacity * whole.opacity
    if whole.scale_x == whole.scale_y == 1 and not (whole.rotation or whole.shear):
        return piece._replace(x=whole.x + piece.x, y=whole.y + piece.y, opacity=opacity)
    x, y = _step(whole, piece.x, piece.y)
    across, down = _step(whole, *_step(piece, 1, 0)), _step(whole, *_step(piece, 0, 1))
    length = math.hypot(*across)
    shear = (across[0] * down[0] + across[1] * down[1]) / length
    height = (across[0] * down[1] - across[1] * down[0]) / length
    rotation = math.degrees(math.atan2(across[1], across[0]))
    return Draw(piece.sprite, whole.x + x, whole.y + y, length, height, rotation, opacity, shear)


def _step(draw: Draw, right: float, down: float) -> tuple[float, float]:
    """Gives the step in the picture that a step across a draw's sprite becomes."""
    right, down = right * draw.scale_x + down * draw.shear, down * draw.scale_y
    cos, sin = math.cos(math.radians(draw.rotation)), math.sin(math.radians(draw.rotation))
    return right * cos - down * sin, right * sin + down * cos
