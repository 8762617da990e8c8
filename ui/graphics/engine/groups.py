"""Makes a camera's push-in cheaper to paint, by scaling overlapping sprites together.

Scaling a pixel takes about ten times as long as copying it, and in a push-in most of the picture is scaled, several
sprites deep. So sprites that follow each other, have one scale and overlap are first copied into a scratch image, and
that is scaled once. It gives the same picture, and keeps those frames under 16.7 ms.
"""

import math
from typing import NamedTuple

from PySide6.QtCore import QRect

from ui.graphics.engine.draw_list import Draw, Group
from ui.graphics.engine.sprites import SpriteCache

_WHOLE_PIXEL_ERROR = 1e-6


class _Run(NamedTuple):
    """Draws that are to be scaled together. Their parts and their area are measured, unscaled, from the first."""

    first: Draw
    parts: list[Draw]
    area: QRect


def grouped(draws: list[Draw], sprites: SpriteCache, width: int, height: int) -> list[Draw]:
    """The same picture, with a `Group` in place of each such run. No group is larger than `width` by `height`."""
    result: list[Draw] = []
    run: _Run | None = None
    for draw in draws:
        if draw.scale_x == 1 or draw.scale_x != draw.scale_y or draw.rotation or draw.shear:
            result.append(draw)
            run = None
            continue
        longer = run and _with_draw(run, draw, sprites)
        if longer and longer.area.width() <= width and longer.area.height() <= height:
            run = longer
            result[-1] = run.first._replace(sprite=Group(tuple(run.parts)), opacity=1.0)
        else:
            part = Draw(draw.sprite, 0, 0, 1, 1, 0, draw.opacity)
            run = _Run(draw, [part], _area_of(part, sprites))
            result.append(draw)
    return result


def _with_draw(run: _Run, draw: Draw, sprites: SpriteCache) -> _Run | None:
    """None if the draw cannot just be copied into the run, or if that would leave more pixels to scale."""
    first = run.first
    x = (draw.x - first.x) / first.scale_x
    y = (draw.y - first.y) / first.scale_y
    if draw.scale_x != first.scale_x or math.hypot(x - round(x), y - round(y)) > _WHOLE_PIXEL_ERROR:
        return None
    part = Draw(draw.sprite, round(x), round(y), 1, 1, 0, draw.opacity)
    area = _area_of(part, sprites)
    joined = run.area | area
    if _pixels_in(joined) > _pixels_in(run.area) + _pixels_in(area):
        return None
    return _Run(first, [*run.parts, part], joined)


def _area_of(part: Draw, sprites: SpriteCache) -> QRect:
    baked = sprites[part.sprite]
    left = round(part.x * sprites.scale) + baked.left
    top = round(part.y * sprites.scale) + baked.top
    return QRect(left, top, baked.right - baked.left, baked.bottom - baked.top)


def _pixels_in(area: QRect) -> int:
    return area.width() * area.height()
