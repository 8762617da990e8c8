"""Bends a street of any length round the bank, with Boardwalk at the top centre."""

import functools
import math
from typing import NamedTuple

from studio.games.boardwalk import heading
from ui.graphics.engine.draw_list import TITLE_SAFE, Box

_GRIDS = ((5, 5), (7, 5), (7, 6), (9, 5), (9, 6), (9, 7))  # columns are odd, so that there is a centre
_GAP = 10


class Ring(NamedTuple):
    cells: tuple[Box, ...]  # the start, each section, the dead end, then any that are spare
    ways: tuple[float, ...]  # from each cell towards Boardwalk, in degrees clockwise from east
    middle: Box


@functools.lru_cache(maxsize=16)
def ring_for(sections: int, boardwalk: int) -> Ring:
    columns, rows = next(grid for grid in _GRIDS if 2 * sum(grid) - 4 >= sections + 2)
    across, down = (TITLE_SAFE.width + _GAP) / columns, (TITLE_SAFE.height + _GAP) / rows
    left, top = TITLE_SAFE.x - TITLE_SAFE.width / 2, TITLE_SAFE.y - TITLE_SAFE.height / 2

    def box(column: int, row: int, wide: int = 1, tall: int = 1, inset: int = 0) -> Box:
        x, y = left + column * across, top + row * down
        return Box.between(x + inset, y + inset, x + wide * across - _GAP - inset, y + tall * down - _GAP - inset)

    anticlockwise = [
        *((column, rows - 1) for column in range(columns - 1)),
        *((columns - 1, row) for row in range(rows - 1, 0, -1)),
        *((column, 0) for column in range(columns - 1, 0, -1)),
        *((0, row) for row in range(rows - 1)),
    ]
    first = anticlockwise.index((columns // 2, 0)) - boardwalk
    cells = tuple(box(*anticlockwise[(first + n) % len(anticlockwise)]) for n in range(len(anticlockwise)))

    def way(number: int) -> float:
        here, there = cells[number], cells[(number + heading(number, boardwalk)) % len(cells)]
        return math.degrees(math.atan2(there.y - here.y, there.x - here.x))

    return Ring(cells, tuple(map(way, range(len(cells)))), box(1, 1, columns - 2, rows - 2, inset=18))
