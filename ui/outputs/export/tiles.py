"""Cuts pictures into the tiles that ProRes encodes apart, and finds those that differ from the picture before.

A tile is one slice, or in an interlaced picture one slice of each field. It is eight macroblocks wide. What is left at
the end of a row is cut into tiles of four, two and one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

MACROBLOCK = 16  # pixels each way
_TILE_WIDTHS = tuple(MACROBLOCK * macroblocks for macroblocks in (8, 4, 2, 1))


class Tiles(NamedTuple):
    """Tiles of one width."""

    numbers: list[int]  # Tiles are numbered in reading order.
    pixels: NDArray[np.uint32]  # by tile, row and column


class _Columns(NamedTuple):
    """The columns of tiles that have one width."""

    first: int
    many: int
    left: int
    width: int

    def of(self, picture: NDArray[np.uint32], tile_height: int) -> NDArray[np.uint32]:
        """Gives a view of these columns, by row of tiles, column of tiles, and row and column within the tile."""
        pixels = picture[:, self.left : self.left + self.many * self.width]
        return pixels.reshape(-1, tile_height, self.many, self.width).swapaxes(1, 2)


class TileGrid:
    def __init__(self, width: int, height: int, fields: int) -> None:
        self._tile_height = MACROBLOCK * fields
        whole_width, whole_height = width + -width % MACROBLOCK, height + -height % self._tile_height
        self._columns: list[_Columns] = []
        self._across = left = 0
        for tile_width in _TILE_WIDTHS:
            if many := (whole_width - left) // tile_width:
                self._columns.append(_Columns(self._across, many, left, tile_width))
                self._across += many
                left += many * tile_width
        self._rows_repeated = height - fields + np.arange(whole_height - height) % fields  # each field's last
        self._picture = np.empty((whole_height, whole_width), np.uint32)
        self._before = np.empty_like(self._picture)
        self._is_first = True

    def changes_in(self, image: QImage) -> list[Tiles]:
        """Gives copies of the tiles that differ from those of the last image. Of the first image, it gives all."""
        self._picture, self._before = self._before, self._picture
        self._fill_out(image)
        differs = self._picture.view(np.uint64) != self._before.view(np.uint64)  # Two pixels at a time is quicker.
        in_any_row = differs.reshape(-1, self._tile_height, differs.shape[1]).any(axis=1) | self._is_first
        self._is_first = False
        changes = []
        for columns in self._columns:
            pairs = in_any_row[:, columns.left // 2 : (columns.left + columns.many * columns.width) // 2]
            down, across = pairs.reshape(len(pairs), columns.many, -1).any(axis=2).nonzero()
            numbers = down * self._across + columns.first + across
            changes.append(Tiles(numbers.tolist(), columns.of(self._picture, self._tile_height)[down, across]))
        return changes

    def _fill_out(self, image: QImage) -> None:
        """Copies the image, and repeats its last column and row up to whole macroblocks, as the encoder would."""
        width, height = image.width(), image.height()
        pixels = np.frombuffer(image.constBits(), np.uint32).reshape(height, width)
        self._picture[:height, :width] = pixels
        self._picture[:height, width:] = pixels[:, -1:]
        self._picture[height:] = self._picture[self._rows_repeated]
