"""Works out the least that must be repainted to get from one frame to the next.

The picture is divided into a grid of 64 by 36 cells. Each draw becomes a `Layer`, which knows the cells that it may
touch. A draw that is the same as in the frame before keeps the same layer object, so the layers that are in only one of
the two frames are exactly what has changed. The `Plan` is to clear their cells, and there to paint again every layer
that touches them, from back to front.

Repainting only what has changed saves a fifth to a third of the painting in the full layout, where the searchlights
never stop, and all of it in a still picture. A set of cells is one large integer with a bit for each cell, so that
joining two sets, or testing whether they overlap, is one operation.

Plans are made a second ahead, which is more of a video than there is memory for. So a video's layer stays empty until
its frame is due, and `make_due` then puts in the picture that has been decoded.
"""

import functools
import math
import operator
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from ui.graphics.engine.draw_list import Draw
from ui.graphics.engine.flattening import Flattener
from ui.graphics.engine.painter import Baked, PlacedImage, paint_images
from ui.graphics.engine.sprite_kinds import Decoded
from ui.graphics.engine.sprites import SpriteCache

Cells = int
"""A set of cells. The bit for a cell is number `row * _COLUMNS + column`."""

_COLUMNS, _ROWS = 64, 36
_FIRST_ROW: Cells = (1 << _COLUMNS) - 1
_FIRST_COLUMN: Cells = sum(1 << (row * _COLUMNS) for row in range(_ROWS))

_BUSY_CELLS = _COLUMNS * _ROWS // 3  # Flattening pays for itself once frames repaint this many.

_IS_STAND_IN = operator.attrgetter("is_stand_in")

_CORNER = QPoint()
_REPLACE = QPainter.CompositionMode.CompositionMode_Source
_BLEND = QPainter.CompositionMode.CompositionMode_SourceOver


class Layer(PlacedImage):
    """A placed image, and the cells that it may touch."""

    __slots__ = ("cells",)  # for the same reason as in `PlacedImage`
    cells: Cells


class PreparedFrame(NamedTuple):
    """One frame, ready to paint: its draws from back to front, and the layer of each. By default it is empty."""

    draws: Sequence[Draw] = ()
    layers: Sequence[Layer] = ()
    has_stand_ins: bool = False
    video_indexes: Sequence[int] = ()  # of the draws that are frames of a video
    hidden: int = 0  # how many layers lie behind a video or a picture that covers them all

    def video_frames(self) -> dict[Hashable, Decoded]:
        """Gives the frame of each video that is in it, by its stream."""
        sprites = (self.draws[index].sprite for index in self.video_indexes)
        return {sprite.stream: sprite for sprite in sprites if isinstance(sprite, Decoded)}


class Plan(NamedTuple):
    """How to turn a picture of the frame `before` into a picture of the frame `after`."""

    before: PreparedFrame
    after: PreparedFrame
    changed: QRegion | None = None  # None if the two look the same
    backdrop: QImage | None = None  # it covers the old picture, which saves clearing that first
    images: Sequence[PlacedImage] = ()

    def paint(self, painter: QPainter, background: QColor) -> None:
        """Paints the change. `painter` must be on a picture of `before`, and clipped to `changed`."""
        painter.setCompositionMode(_REPLACE)
        if self.backdrop is not None:
            painter.drawImage(_CORNER, self.backdrop)
        else:
            painter.fillRect(painter.window(), background)
        painter.setCompositionMode(_BLEND)
        paint_images(painter, self.images)


class Planner:
    def __init__(self, sprites: SpriteCache, width: int, height: int) -> None:
        self._sprites = sprites
        self._width = width
        self._height = height
        self._cell_width = math.ceil(width / _COLUMNS)
        self._cell_height = math.ceil(height / _ROWS)
        self._flattener = Flattener(width, height)
        self.flattens = True  # False while only the GPU paints, which has no use for it

    def plan_next(self, before: PreparedFrame, draws: list[Draw]) -> Plan:
        """Plans the change from `before` to `draws`. It bakes any sprite that is not in the cache."""
        if draws == before.draws and not before.has_stand_ins:
            return Plan(before, before)
        reused = _reusable_layers(before, draws)
        if before.has_stand_ins:  # The real art may be ready by now.
            reused = [None if layer and layer.is_stand_in else layer for layer in reused]
        layers = [
            layer or self._layer_of(draw, self._sprites[draw.sprite]) for draw, layer in zip(draws, reused, strict=True)
        ]
        video_indexes = []
        if self._sprites.has_videos:
            video_indexes = [index for index, draw in enumerate(draws) if isinstance(draw.sprite, Decoded)]
        has_stand_ins = any(map(_IS_STAND_IN, layers))
        after = PreparedFrame(draws, layers, has_stand_ins, video_indexes, self._hidden_of(layers))
        changed = _cells_changed(before, after)
        plan = self._plan_to_repaint(changed, before, after)
        # With a video, `make_due` plans the frame again.
        is_busy = self.flattens and changed.bit_count() >= _BUSY_CELLS and not video_indexes
        flattened = self._flattener.follow(layers[after.hidden :], is_busy)
        return plan if flattened is None else plan._replace(backdrop=flattened, images=plan.images[1:])

    def make_due(self, shown: PreparedFrame, plan: Plan) -> Plan:
        """Fills in a plan's video frames, just before it is first painted. Like `catch_up`, it starts from `shown`."""
        after = plan.after
        if not after.video_indexes:
            return self.catch_up(shown, plan)
        layers = list(after.layers)
        shown_layers = {shown.draws[index]: shown.layers[index] for index in shown.video_indexes}
        for index in after.video_indexes:
            layers[index] = self._video_layer(after.draws[index], shown_layers)
        return self.between(shown, after._replace(layers=layers, hidden=self._hidden_of(layers)))

    def _hidden_of(self, layers: Sequence[Layer]) -> int:
        size = (self._width, self._height)
        covering = [index for index, layer in enumerate(layers) if layer.opaque and layer.covers_picture(*size)]
        return covering[-1] if covering else 0

    def _video_layer(self, draw: Draw, shown_layers: dict[Draw, Layer]) -> Layer:
        """Keeps the layer that is shown if it looks the same. A video has fewer frames than the output."""
        assert isinstance(draw.sprite, Decoded)
        baked = self._sprites.decoded(draw.sprite)
        layer = shown_layers.get(draw)
        return layer if layer and layer.image is baked.image else self._layer_of(draw, baked)

    def catch_up(self, shown: PreparedFrame, plan: Plan) -> Plan:
        """Gives a plan with the same result that starts from `shown`, for a picture that may have skipped frames."""
        return plan if plan.before is shown else self.between(shown, plan.after)

    def between(self, before: PreparedFrame, after: PreparedFrame) -> Plan:
        return self._plan_to_repaint(_cells_changed(before, after), before, after)

    def _plan_to_repaint(self, changed: Cells, before: PreparedFrame, after: PreparedFrame) -> Plan:
        if not changed:
            return Plan(before, after)
        to_paint = [layer for layer in after.layers[after.hidden :] if layer.cells & changed]
        backdrop = None
        if to_paint and to_paint[0].covers_picture(self._width, self._height):
            backdrop = to_paint.pop(0).image
        region = _region_of(changed, self._cell_width, self._cell_height, self._width, self._height)
        return Plan(before, after, region, backdrop, to_paint)

    def _layer_of(self, draw: Draw, baked: Baked) -> Layer:
        layer = Layer(draw, baked, self._sprites.scale)
        left, top, right, bottom = layer.edges
        width, height = self._cell_width, self._cell_height
        # The left and top edges are rounded down to whole cells, and the right and bottom edges are rounded up.
        layer.cells = _cells_in(left // width, top // height, (right - 1) // width + 1, (bottom - 1) // height + 1)
        return layer


def _cells_changed(before: PreparedFrame, after: PreparedFrame) -> Cells:
    changed: Cells = 0
    for layer in set(before.layers[before.hidden :]).symmetric_difference(after.layers[after.hidden :]):
        changed |= layer.cells
    return changed


def _reusable_layers(before: PreparedFrame, draws: list[Draw]) -> list[Layer | None]:
    """Finds each draw's layer from the frame before, or None if it needs a new one.

    Reused layers must stay in the same order. Two sprites that swap places overlap differently, so one of them gets a
    new layer, and is repainted.
    """
    if len(draws) == len(before.draws):  # the usual case, which needs no search
        by_position = zip(draws, before.draws, before.layers, strict=True)
        return [layer if draw == old_draw else None for draw, old_draw, layer in by_position]
    old_indexes = {draw: index for index, draw in enumerate(before.draws)}
    layers: list[Layer | None] = []
    last_reused = -1
    for draw in draws:
        index = old_indexes.get(draw, -1)
        if index > last_reused:
            layers.append(before.layers[index])
            last_reused = index
        else:
            layers.append(None)
    return layers


# An animation changes the same cells in frame after frame. Caching these two saves about 0.02 ms of each plan.
@functools.lru_cache(maxsize=1024)
def _cells_in(left: int, top: int, right: int, bottom: int) -> Cells:
    """Gives the cells of a rectangle of columns and rows. Column `right` and row `bottom` are not included."""
    left, right = max(0, left), min(_COLUMNS, right)
    top, bottom = max(0, top), min(_ROWS, bottom)
    if left >= right or top >= bottom:
        return 0
    # (1 << high) - (1 << low) has every bit set from `low` up to, but not including, `high`.
    whole_rows = (1 << (bottom * _COLUMNS)) - (1 << (top * _COLUMNS))
    first_cell_of_each_row = whole_rows & _FIRST_COLUMN
    return (first_cell_of_each_row << right) - (first_cell_of_each_row << left)


@functools.lru_cache(maxsize=64)
def _region_of(cells: Cells, cell_width: int, cell_height: int, width: int, height: int) -> QRegion:
    """Converts cells to a region of pixels. Each run in a row is one rectangle, and equal rows share theirs."""
    region = QRegion()
    top = 0
    while cells:
        row = cells & _FIRST_ROW
        equal_rows = 0
        while cells & _FIRST_ROW == row:
            equal_rows += 1
            cells >>= _COLUMNS
        while row:
            # `n & -n` is the lowest set bit of n. Adding it to the row clears the first run, and sets the bit after it.
            first_bit = row & -row
            carried = row + first_bit
            left = first_bit.bit_length() - 1
            right = (carried & -carried).bit_length() - 1
            region += QRect(left * cell_width, top * cell_height, (right - left) * cell_width, equal_rows * cell_height)
            row &= carried
        top += equal_rows
    return region & QRect(0, 0, width, height)
