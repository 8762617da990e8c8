"""Replays a draw list into one premultiplied image, repainting only the cells of it that changed."""

import functools
import math
import operator
import re

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QRegion

from ui.graphics.artwork import blank
from ui.graphics.drawlist import HEIGHT, WIDTH, Draw
from ui.graphics.sprites import Look, Sprites

_COLUMNS, _ROWS = 32, 18
_ROW = (1 << _COLUMNS) - 1
_ALL = (1 << _COLUMNS * _ROWS) - 1
_FIRST_COLUMN = _ALL // _ROW

Cells = int
"""One bit for each cell of a grid over the picture, row by row."""


class Painter:
    def __init__(self, look: Look, height: int = HEIGHT) -> None:
        self.sprites = Sprites(look, height / HEIGHT)
        self.image = blank(round(WIDTH * height / HEIGHT), height)
        self._cell = math.ceil(height / _ROWS)
        self._draws: list[Draw] = []
        self._cells: dict[Draw, Cells] = {}

    def paint(self, draws: list[Draw]) -> QRect:
        """Brings `image` up to date, and returns the part of it that changed."""
        if draws == self._draws:
            return QRect()
        before = self._cells
        cells = {draw: before.get(draw) or self._cells_of(draw) for draw in draws}
        changed = functools.reduce(operator.or_, (mask for _, mask in cells.items() ^ before.items()), 0)
        if [draw for draw in cells if draw in before] != [draw for draw in before if draw in cells]:
            changed = _ALL  # the same sprites, stacked another way
        self._draws, self._cells = draws, cells
        region = self._region(changed)
        if changed:
            with QPainter(self.image) as painter:
                painter.setClipRegion(region)
                self._repaint(painter, [draw for draw in draws if cells[draw] & changed])
        return region.boundingRect() & self.image.rect()

    def _repaint(self, painter: QPainter, draws: list[Draw]) -> None:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        if draws and self._is_backdrop(draws[0]):
            self.sprites.replay(painter, [draws.pop(0)])
        else:
            painter.fillRect(self.image.rect(), Qt.GlobalColor.transparent)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        self.sprites.replay(painter, draws)

    def _is_backdrop(self, draw: Draw) -> bool:
        """It covers the picture exactly, so it can replace the old one with no clearing first."""
        plain = draw[1:] == (WIDTH // 2, HEIGHT // 2, 1, 1, 0, 1)
        return plain and self.sprites[draw.sprite].image.size() == self.image.size()

    def _cells_of(self, draw: Draw) -> Cells:
        left, top, right, bottom = self.sprites.edges(draw)
        left, right = max(0, left // self._cell), min(_COLUMNS, right // self._cell + 1)
        top, bottom = max(0, top // self._cell), min(_ROWS, bottom // self._cell + 1)
        if left >= right or top >= bottom:
            return 0
        rows = _FIRST_COLUMN & ((1 << bottom * _COLUMNS) - (1 << top * _COLUMNS))
        return rows * ((1 << right) - (1 << left))

    def _region(self, cells: Cells) -> QRegion:
        region, side = QRegion(), self._cell
        for row in range(_ROWS):
            for run in re.finditer("1+", f"{cells >> row * _COLUMNS & _ROW:b}"[::-1]):
                region += QRect(run.start() * side, row * side, len(run[0]) * side, side)
        return region
