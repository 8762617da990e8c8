"""Replays a draw list into one premultiplied image, repainting only the cells of it that changed.

What to repaint is worked out apart from the painting, as a plan, so that it can be done ahead of time.
"""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QRegion

from ui.graphics.artwork import blank
from ui.graphics.drawlist import HEIGHT, WIDTH, Draw
from ui.graphics.sprites import Look, Sprites
from ui.graphics.strokes import Stroke, replay

_COLUMNS, _ROWS = 64, 36
_ROW = (1 << _COLUMNS) - 1
_FIRST_COLUMN = ((1 << _COLUMNS * _ROWS) - 1) // _ROW
_SOURCE, _OVER = QPainter.CompositionMode.CompositionMode_Source, QPainter.CompositionMode.CompositionMode_SourceOver

Cells = int
"""One bit for each cell of a grid over the picture, row by row."""


@dataclass(slots=True, eq=False)
class Layer:
    stroke: Stroke
    cells: Cells  # those that it may touch


class Stack(NamedTuple):
    draws: list[Draw]
    layers: list[Layer]


class Plan(NamedTuple):
    before: Stack
    after: Stack
    changed: QRegion | None = None
    backdrop: Stroke | None = None
    strokes: Sequence[Stroke] = ()


@functools.lru_cache(maxsize=1024)
def _block(left: int, top: int, right: int, bottom: int) -> Cells:
    left, top, right, bottom = max(0, left), max(0, top), min(_COLUMNS, right), min(_ROWS, bottom)
    if left >= right or top >= bottom:
        return 0
    rows = _FIRST_COLUMN & ((1 << bottom * _COLUMNS) - (1 << top * _COLUMNS))
    return (rows << right) - (rows << left)


def _kept(draws: list[Draw], before: Stack) -> list[Layer | None]:
    """For each draw, the layer that it was already, provided that they all keep their order."""
    if len(draws) == len(before.draws):
        return [layer if draw == was else None for draw, was, layer in zip(draws, *before, strict=True)]
    places, last = {draw: place for place, draw in enumerate(before.draws)}, -1
    return [before.layers[last := place] if (place := places.get(draw, -1)) > last else None for draw in draws]


class Painter:
    def __init__(self, look: Look, height: int = HEIGHT) -> None:
        self.sprites = Sprites(look, height / HEIGHT)
        self.image = blank(round(WIDTH * height / HEIGHT), height)
        self.shown = Stack([], [])
        self._cell = math.ceil(height / _ROWS)
        self._region = functools.lru_cache(maxsize=64)(self._region_of)

    def plan(self, draws: list[Draw], before: Stack) -> Plan:
        if draws == before.draws:
            return Plan(before, before)
        kept, changed = _kept(draws, before), 0
        layers = [layer or self._layer(draw) for draw, layer in zip(draws, kept, strict=True)]
        for layer in set(layers).symmetric_difference(before.layers):
            changed |= layer.cells
        after = Stack(draws, layers)
        if not changed:
            return Plan(before, after)
        strokes = [layer.stroke for layer in layers if layer.cells & changed]
        backdrop = strokes.pop(0) if strokes and strokes[0].fills(self.image) else None
        return Plan(before, after, self._region(changed), backdrop, strokes)

    def paint(self, plan: Plan) -> QRegion | None:
        """Brings `image` up to date, and returns the part of it that changed."""
        if plan.before is not self.shown:
            plan = self.plan(plan.after.draws, self.shown)
        self.shown = plan.after
        if plan.changed is not None:
            with QPainter(self.image) as painter:
                painter.setClipRegion(plan.changed)
                painter.setCompositionMode(_SOURCE)
                if plan.backdrop:  # it replaces the old picture, with no clearing first
                    painter.drawImage(0, 0, plan.backdrop.image)
                else:
                    painter.fillRect(self.image.rect(), Qt.GlobalColor.transparent)
                painter.setCompositionMode(_OVER)
                replay(painter, plan.strokes)
        return plan.changed

    def _layer(self, draw: Draw) -> Layer:
        stroke, side = self.sprites.stroke(draw), self._cell
        left, top, right, bottom = stroke.edges
        return Layer(stroke, _block(left // side, top // side, -(-right // side), -(-bottom // side)))

    def _region_of(self, cells: Cells) -> QRegion:
        region, side, top = QRegion(), self._cell, 0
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
        return region & self.image.rect()
