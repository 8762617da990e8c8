"""Lays a street of any length out in its box: as a seafront, a ring, a line, rows, or boxes that a theme lists.

`Cells.boxes[n]` is the box of section n, measured from the centre of the street's own box. The start comes first, and
the dead end last. Boardwalk is always larger than the rest, except in boxes that a theme lists.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studio.games.boardwalk import heading
from ui.graphics.engine.draw_list import Box
from ui.graphics.scenes.boardwalk.seafront import Seafront, seafront_for
from ui.graphics.scenes.shared.grid import best_row_count, row_lengths
from ui.graphics.scenes.shared.scene import box_of
from ui.graphics.theme.layouts import Element

GAP = 8

_BOARDWALK_WIDTH = 1.6  # as many times as wide as another section
_BOARDWALK_OVERHANG = 0.11  # above and below its neighbours, as a share of their height
_TILE_ASPECT = 1.3
_NARROWEST_TILE = 156  # which still holds five figures at a size that can be read
_NARROWEST_BUILDING = 160  # the same, with its gap
_USUAL_DIGITS = 5
_DIGIT_WIDTH = 26


class Cells(NamedTuple):
    boxes: tuple[Box, ...]
    directions: tuple[float, ...]  # from each cell to the next one towards Boardwalk, in degrees clockwise from east
    seafront: Seafront | None = None  # in that shape, what the cells stand on


# Every frame asks for this. The cache saves about a fifth of the time to build the draw list.
@functools.lru_cache(maxsize=32)
def cells_for(
    street: Element, sections: int, boardwalk: int, digits: int = _USUAL_DIGITS, as_tiles: bool = False
) -> Cells:
    """Lays out the street's cells. A line that would be too tight, and a list with too few boxes, become rows.

    `digits` is how many the longest amount has. A seafront makes room for them. Its cells are as tall as
    buildings, unless they are to be drawn `as_tiles`.
    """
    x, y, width, height = box_of(street.box)
    count = sections + 2
    if street.shape == "seafront":
        narrowest = _NARROWEST_BUILDING + _DIGIT_WIDTH * max(0, digits - _USUAL_DIGITS)
        seafront = seafront_for(width, height, count, boardwalk, narrowest)
        if as_tiles:
            seafront = seafront._replace(boxes=tuple(map(_cut_square, seafront.boxes)))
        return Cells(seafront.boxes, _directions_along(seafront, boardwalk), seafront)
    if street.shape == "ring":
        boxes = _ring(width, height, street.tile, count, boardwalk)
    elif street.shape == "boxes" and len(street.boxes) >= count:
        boxes = [box._replace(x=box.x - x, y=box.y - y) for box in map(box_of, street.boxes[:count])]
    else:
        rows = street.rows or best_row_count(count, width, height, _TILE_ASPECT)
        if street.shape == "line":
            rows = math.ceil((count + _BOARDWALK_WIDTH - 1) * _NARROWEST_TILE / width)
        boxes = _rows(width, height, min(rows, count), count, boardwalk)
    directions = []
    for number, box in enumerate(boxes):
        following = boxes[number + heading(number, boardwalk)]
        degrees = math.degrees(math.atan2(following.y - box.y, following.x - box.x))
        directions.append(float(round(degrees / 90) * 90 if street.shape != "boxes" else round(degrees)))
    return Cells(tuple(boxes), tuple(directions))


def _cut_square(box: Box) -> Box:
    height = min(box.height, box.width)
    return box._replace(y=box.y + (box.height - height) // 2, height=height)


def _directions_along(seafront: Seafront, boardwalk: int) -> tuple[float, ...]:
    """Points each cell along its promenade: at the next cell, or at the steps that lead to it."""
    sides = {flight.section: flight.side for flight in seafront.flights}
    directions = []
    for number, box in enumerate(seafront.boxes):
        following = number + heading(number, boardwalk)
        side = sides.get(min(number, following), seafront.boxes[following].x - box.x)
        directions.append(0.0 if side > 0 else 180.0)
    return tuple(directions)


def spans(start: float, end: float, weights: Sequence[float]) -> Iterator[tuple[float, float]]:
    """Shares out a length, with a gap between each part and the next."""
    unit = (end - start + GAP) / sum(weights)
    edges = [start + unit * weight for weight in itertools.accumulate(weights, initial=0)]
    return ((low, max(low + 2, high - GAP)) for low, high in itertools.pairwise(edges))


def _standing_out(box: Box) -> Box:
    return box._replace(height=box.height + round(box.height * _BOARDWALK_OVERHANG) * 2)


def _rows(width: int, height: int, rows: int, count: int, boardwalk: int) -> list[Box]:
    """Lays the cells out in rows that wind upwards from the bottom left, as on a board for snakes and ladders."""
    boxes: list[Box] = []
    bottom_first = reversed(list(spans(-height / 2, height / 2, [1] * rows)))
    for row, (length, (top, bottom)) in enumerate(zip(row_lengths(count, rows), bottom_first, strict=True)):
        weights = [_BOARDWALK_WIDTH if len(boxes) + place == boardwalk else 1 for place in range(length)]
        for left, right in spans(-width / 2, width / 2, weights):
            box = Box.between(left, top, right, bottom)
            boxes.append(box._replace(x=-box.x) if row % 2 else box)
    if rows == 1:
        boxes[boardwalk] = _standing_out(boxes[boardwalk])
    return boxes


def _ring(width: int, height: int, tile: tuple[int, int], count: int, boardwalk: int) -> list[Box]:
    """Lays the cells out anticlockwise round the border, which they fill exactly, with Boardwalk at the top centre.

    The hole in the middle is the same for a street of any length, so that a layout can put other things in it.
    """
    outer_x, outer_y = width / 2, height / 2
    corner_x, corner_y = max(0, outer_x - tile[0]), max(0, outer_y - tile[1])
    inner_x, inner_y = corner_x - GAP, corner_y - GAP
    on_top, on_side, on_bottom = _ring_counts(count, max(1, 2 * inner_x) / tile[0], max(1, 2 * inner_y) / tile[1])

    def row(weights: Sequence[float], top: float, bottom: float) -> list[Box]:
        parts = [(-outer_x, -corner_x), *spans(-inner_x, inner_x, weights), (corner_x, outer_x)]
        return [Box.between(left, top, right, bottom) for left, right in parts]

    top_weights = [_BOARDWALK_WIDTH if place == on_top // 2 else 1 for place in range(on_top)]
    top_row = row(top_weights, -outer_y, -corner_y)
    top_centre = len(top_row) // 2
    top_row[top_centre] = _standing_out(top_row[top_centre])
    left = [Box.between(-outer_x, top, -corner_x, bottom) for top, bottom in spans(-inner_y, inner_y, [1] * on_side)]
    right = [box._replace(x=-box.x) for box in reversed(left)]
    border = [*reversed(top_row), *left, *row([1] * on_bottom, corner_y, outer_y), *right]
    start = (top_centre - boardwalk) % count
    return border[start:] + border[:start]


def _ring_counts(count: int, tiles_across: float, tiles_down: float) -> tuple[int, int, int]:
    """Chooses how many cells go between the corners at the top, on each side and at the bottom.

    It picks the counts that bring the cells nearest a corner's size. Being too narrow counts for more than being too
    wide or too short, because the figures must fit across.
    """

    def misfit(counts: tuple[int, int, int]) -> float:
        top, side, bottom = counts
        crowding = (math.log((top + _BOARDWALK_WIDTH - 1) / tiles_across), math.log(bottom / tiles_across))
        return sum(value**2 * (3 if value > 0 else 1) for value in crowding) + 2 * math.log(side / tiles_down) ** 2

    choices = [(top, side, count - 4 - top - 2 * side) for top in range(1, count, 2) for side in range(1, count)]
    return min((counts for counts in choices if counts[2] >= 1), key=misfit)
