"""Lays a street of any length out as a ring around the bank, with Boardwalk at the top centre.

The title-safe area is divided into a grid, using the smallest grid whose border has enough cells: one for the start,
one for each section and one for the dead end. The border cells are listed anticlockwise, and the list is rotated until
Boardwalk's number falls on the top centre cell. So `cells[n]` is the box of section n, and `cells[0]` is the start.
Everything inside the border is the middle panel.
"""

import functools
import math
from typing import NamedTuple

from studio.games.boardwalk import heading
from ui.graphics.engine.draw_list import TITLE_SAFE, Box

# Columns and rows. The number of columns is odd, so that there is a centre one.
_GRIDS = ((5, 5), (7, 5), (7, 6), (9, 5), (9, 6), (9, 7))
_GAP = 10
_MIDDLE_INSET = 18


class Ring(NamedTuple):
    cells: tuple[Box, ...]  # the start, each section, the dead end, then any that are spare
    directions: tuple[float, ...]  # from each cell to the next one towards Boardwalk, in degrees clockwise from east
    middle: Box


@functools.lru_cache(maxsize=16)  # every frame asks for it: for the target on CPU per frame
def ring_for(sections: int, boardwalk: int) -> Ring:
    columns, rows = next(grid for grid in _GRIDS if len(_border_anticlockwise(*grid)) >= sections + 2)
    column_spacing = (TITLE_SAFE.width + _GAP) / columns
    row_spacing = (TITLE_SAFE.height + _GAP) / rows

    def box_at(column: int, row: int, columns_wide: int = 1, rows_tall: int = 1, inset: int = 0) -> Box:
        left = TITLE_SAFE.x - TITLE_SAFE.width / 2 + column * column_spacing
        top = TITLE_SAFE.y - TITLE_SAFE.height / 2 + row * row_spacing
        right = left + columns_wide * column_spacing - _GAP
        bottom = top + rows_tall * row_spacing - _GAP
        return Box.between(left + inset, top + inset, right - inset, bottom - inset)

    border = _border_anticlockwise(columns, rows)
    top_centre = border.index((columns // 2, 0))
    start = (top_centre - boardwalk) % len(border)
    cells = tuple(box_at(column, row) for column, row in border[start:] + border[:start])

    directions = []
    for number, cell in enumerate(cells):
        next_cell = cells[(number + heading(number, boardwalk)) % len(cells)]
        directions.append(math.degrees(math.atan2(next_cell.y - cell.y, next_cell.x - cell.x)))
    return Ring(cells, tuple(directions), box_at(1, 1, columns - 2, rows - 2, inset=_MIDDLE_INSET))


def _border_anticlockwise(columns: int, rows: int) -> list[tuple[int, int]]:
    """The column and row of each cell on a grid's border, from the bottom left corner."""
    bottom = [(column, rows - 1) for column in range(columns - 1)]
    right = [(columns - 1, row) for row in range(rows - 1, 0, -1)]
    top = [(column, 0) for column in range(columns - 1, 0, -1)]
    left = [(0, row) for row in range(rows - 1)]
    return bottom + right + top + left
