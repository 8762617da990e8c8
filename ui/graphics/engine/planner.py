"""Works out which cells of the picture differ between two draw lists, and the strokes that repaint them."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter, QRegion

from ui.graphics.engine.draw_list import Draw
from ui.graphics.engine.painter import PlacedImage, paint_images
from ui.graphics.engine.sprites import SpriteCache

_COLUMNS, _ROWS = 64, 36
_ROW = (1 << _COLUMNS) - 1
_FIRST_COLUMN = ((1 << _COLUMNS * _ROWS) - 1) // _ROW
_REPLACE, _BLEND = QPainter.CompositionMode.CompositionMode_Source, QPainter.CompositionMode.CompositionMode_SourceOver

Cells = int
"""One bit for each cell of a grid over the picture, row by row."""


class Layer(PlacedImage):
    __slots__ = ("cells",)
    cells: Cells  # those that it may touch


class Stack(NamedTuple):
    """A draw list made ready to paint. A draw that has not changed keeps its layer from frame to frame."""

    draws: Sequence[Draw] = ()
    layers: Sequence[Layer] = ()


class Plan(NamedTuple):
    before: Stack
    after: Stack
    changed: QRegion | None = None
    backdrop: PlacedImage | None = None  # it hides the old picture, which then needs no clearing
    strokes: Sequence[PlacedImage] = ()

    def carry_out(self, painter: QPainter, ground: QColor) -> None:
        """On a picture of `before`, with `painter` clipped to what has changed."""
        painter.setCompositionMode(_REPLACE)
        if self.backdrop:
            painter.drawImage(0, 0, self.backdrop.image)
        else:
            painter.fillRect(painter.window(), ground)
        painter.setCompositionMode(_BLEND)
        paint_images(painter, self.strokes)


class Planner:
    def __init__(self, sprites: SpriteCache, width: int, height: int) -> None:
        self._sprites, self._size = sprites, (width, height)
        self._side = math.ceil(height / _ROWS)

    def follow(self, before: Stack, draws: list[Draw]) -> Plan:
        if draws == before.draws:
            return Plan(before, before)
        layers = [layer or self._layer(draw) for draw, layer in zip(draws, _kept(before, draws), strict=True)]
        return self.between(before, Stack(draws, layers))

    def catch_up(self, shown: Stack, plan: Plan) -> Plan:
        """For a picture that has missed the plans before this one."""
        return plan if plan.before is shown else self.between(shown, plan.after)

    def between(self, before: Stack, after: Stack) -> Plan:
        changed = 0
        for layer in set(before.layers).symmetric_difference(after.layers):
            changed |= layer.cells
        if not changed:
            return Plan(before, after)
        strokes = [layer for layer in after.layers if layer.cells & changed]
        backdrop = strokes.pop(0) if strokes and strokes[0].hides(0, 0, *self._size) else None
        return Plan(before, after, _region(changed, self._side, *self._size), backdrop, strokes)

    def _layer(self, draw: Draw) -> Layer:
        layer, side = Layer(draw, self._sprites[draw.sprite], self._sprites.scale), self._side
        left, top, right, bottom = layer.edges
        layer.cells = _block(left // side, top // side, -(-right // side), -(-bottom // side))
        return layer


@functools.lru_cache(maxsize=64)
def _region(cells: Cells, side: int, width: int, height: int) -> QRegion:
    region, top = QRegion(), 0
    while cells:
        row, tall = cells & _ROW, 1
        while (cells := cells >> _COLUMNS) & _ROW == row:
            tall += 1
        while row:  # adding a run's lowest bit clears the run, and sets the bit after it
            past = row + (first := row & -row)
            left, right = first.bit_length() - 1, (past & -past).bit_length() - 1
            region += QRect(left * side, top * side, (right - left) * side, tall * side)
            row &= past
        top += tall
    return region & QRect(0, 0, width, height)


@functools.lru_cache(maxsize=1024)
def _block(left: int, top: int, right: int, bottom: int) -> Cells:
    left, top, right, bottom = max(0, left), max(0, top), min(_COLUMNS, right), min(_ROWS, bottom)
    if left >= right or top >= bottom:
        return 0
    rows = _FIRST_COLUMN & ((1 << bottom * _COLUMNS) - (1 << top * _COLUMNS))
    return (rows << right) - (rows << left)


def _kept(before: Stack, draws: list[Draw]) -> list[Layer | None]:
    """For each draw, the layer that it was already, provided that they all keep their order."""
    if len(draws) == len(before.draws):
        return [layer if draw == was else None for draw, was, layer in zip(draws, *before, strict=True)]
    places, last = {draw: place for place, draw in enumerate(before.draws)}, -1
    return [before.layers[last := place] if (place := places.get(draw, -1)) > last else None for draw in draws]
