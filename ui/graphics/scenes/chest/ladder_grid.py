"""Works out where the ladder's rungs go: how many rows make the figures largest, and clear of the chests' own grid."""

import functools
import math
from typing import NamedTuple

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.scenes.chest.one_chest import SMALLEST_FIGURE
from ui.graphics.scenes.chest.rows import chest_boxes
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.words import UNLIMITED_WIDTH

SLIMMEST_ENDS = 20  # the room that a rung's two ends take together, at the least

_TALLEST_ROW = 132
_ROOMY_HEIGHT = 56  # of a rung that has a margin above and below the smallest figures
_NARROWEST_ASPECT = 3.2  # of a rung
_WIDEST_ASPECT = 4.6  # unless its figures need more
_FIGURE_SHARE = 0.72  # of a rung's height
_PACKED_SHARE = 0.68  # of the chests' spacing


class Grid(NamedTuple):
    rows: int
    columns: int
    column_spacing: int
    row_spacing: int
    is_packed: bool = False  # whether the rungs are set close on a tray, so as not to stand one under each chest

    @property
    def rung_size(self) -> tuple[int, int]:
        gap = 8 if self.row_spacing > 70 else 4
        return max(2, self.column_spacing - gap), max(2, self.row_spacing - gap)

    def centre(self, rung: int, count: int) -> tuple[int, int]:
        """Gives the place of one of `count` rungs, counted from 0 for the lowest amount.

        They are centred, and read from the highest at the top left: down an upright ladder, and along a flat one.
        """
        columns = max(1, math.ceil(count / self.rows))
        rows = math.ceil(count / columns)
        from_highest = count - 1 - rung
        if self.rows > self.columns:
            column, row = divmod(from_highest, rows)
        else:
            row, column = divmod(from_highest, columns)
            columns = min(columns, count - row * columns)
        return (2 * column + 1 - columns) * self.column_spacing // 2, (2 * row + 1 - rows) * self.row_spacing // 2


def figure_size(rung_height: float) -> int:
    return round(max(min(SMALLEST_FIGURE, rung_height), rung_height * _FIGURE_SHARE))


def grid_for(canvas: Canvas, slot: Slot, count: int, top_prize: int) -> Grid:
    """Gives the grid for a game of `count` chests. It leaves room for the top prize, and so never changes in play."""
    widest = canvas.width_of(canvas.theme.money(top_prize), "rung", SMALLEST_FIGURE, UNLIMITED_WIDTH)
    rows = 1 if slot.element.shape == "line" else min(count, slot.element.rows)
    chests = slot.neighbour("chests")
    is_stacked = chests is not None and 2 * abs(chests.x) < chests.width + slot.width
    return _grid(slot.box, count, rows, widest, chest_boxes(slot.elements["chests"], count) if is_stacked else ())


@functools.lru_cache(maxsize=16)  # Every frame asks for it.
def _grid(box: Box, count: int, rows: int, widest: int, chests_in_line: tuple[Box, ...]) -> Grid:
    """Chooses the grid. `chests_in_line` are the chests, if they stand above the ladder or below it."""

    def with_rows(rows: int) -> Grid:
        columns = math.ceil(count / rows)
        in_proportion = max(SMALLEST_FIGURE + 8, box.width / columns / _NARROWEST_ASPECT)
        row_spacing = min(_TALLEST_ROW, box.height / rows, in_proportion)
        column_spacing = min(box.width / columns, max(row_spacing * _WIDEST_ASPECT, widest + 120))
        return Grid(rows, columns, int(column_spacing) // 2 * 2, int(row_spacing) // 2 * 2)

    def legibility(grid: Grid) -> tuple[int, bool, float, int]:
        """Ranks a grid: by whether its figures can be read and have room, then by their size and how full it is."""
        width, height = grid.rung_size
        size = min(figure_size(height), SMALLEST_FIGURE * (width - SLIMMEST_ENDS) // max(1, widest))
        fullness = count / (grid.rows * grid.columns)
        return min(size, SMALLEST_FIGURE), height >= _ROOMY_HEIGHT, size * fullness**2, -grid.columns

    grid = with_rows(rows) if rows else max(map(with_rows, range(1, count + 1)), key=legibility)
    lengths = [sum(other.y == chest.y for other in chests_in_line) for chest in chests_in_line]
    if grid.columns == 1 or grid.columns != max(lengths, default=0):
        return grid
    across = max(chest.x for chest in chests_in_line) - min(chest.x for chest in chests_in_line)
    packed = max(widest + 2 * SLIMMEST_ENDS, int(across / (grid.columns - 1) * _PACKED_SHARE)) // 2 * 2
    spacing = min(grid.column_spacing, packed)
    return grid._replace(column_spacing=spacing, row_spacing=min(grid.row_spacing, spacing // 6 * 2), is_packed=True)
