"""Measures the sign at the foot of a cell, which holds its figures. The token stands on top, so it covers none."""

import functools

from ui.graphics.engine.draw_list import Box, Canvas

CAPTION_SIZE = 36
NARROWEST_END = 120  # A narrower start or dead end has no words.

SMALLEST_FIGURES = 48
_LINE_HEIGHT = 1.12  # as a share of a font's size
_CACHED_CELLS = 256  # Every frame measures a dozen signs. Caching saves about a tenth of the time to draw a street.


def figure_size(width: int, height: int) -> int:
    return max(min(SMALLEST_FIGURES, height // 2), round(min(height * 0.29, width * 0.28)))


def room_in(width: int) -> int:
    """Gives the width that a cell's figures may take. A narrow cell has almost no margin."""
    return max(2, width - (20 if width > 240 else 8))


@functools.lru_cache(_CACHED_CELLS)
def sign_height(width: int, height: int, is_boardwalk: bool = False) -> int:
    size = sum(_boardwalk_sizes(width, height)) if is_boardwalk else figure_size(width, height)
    return max(2, round(size * _LINE_HEIGHT / 2) * 2)


def floor_of(cell: Box, is_boardwalk: bool = False) -> int:
    """Gives the y of the top of a cell's sign."""
    return cell.y + cell.height // 2 - sign_height(cell.width, cell.height, is_boardwalk)


@functools.lru_cache(_CACHED_CELLS)
def sign_of(cell: Box, is_boardwalk: bool = False) -> Box:
    height = sign_height(cell.width, cell.height, is_boardwalk)
    return cell._replace(y=cell.y + (cell.height - height) // 2, height=height)


def _boardwalk_sizes(width: int, height: int) -> tuple[int, int]:
    """Gives the size of Boardwalk's name, and of its prize."""
    name = max(min(CAPTION_SIZE, height // 3), round(min(height, width) * 0.16))
    return name, max(min(SMALLEST_FIGURES, height // 2), round(min(height, width) * 0.27))


def draw_boardwalks_words(canvas: Canvas, prize: int, width: int, height: int) -> None:
    """Draws Boardwalk's name over its prize, on the sign of a cell of that size. The canvas is at the sign's centre."""
    name_size, prize_size = _boardwalk_sizes(width, height)
    canvas.at(0, -round(prize_size * 0.5)).text(
        canvas.theme.caption("boardwalk"), "boardwalk", name_size, room_in(width)
    )
    canvas.at(0, round(name_size * 0.48)).amount(prize, "tile", prize_size, room_in(width))


def draw_ends_words(canvas: Canvas, caption: str, width: int, height: int) -> None:
    """Draws the words of the start or the dead end. The canvas is at the sign's centre."""
    size = max(min(CAPTION_SIZE, height // 2), round(figure_size(width, height) * 0.7))
    canvas.text(canvas.theme.caption(caption), "label", size, room_in(width))
