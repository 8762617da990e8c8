"""Community Chest as a lower third: the bank and the ladder of amounts. A chosen chest appears above the bank."""

import math

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import mix
from ui.graphics.scenes.chest import chests
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.chest.ladder import draw_ladder
from ui.graphics.scenes.shared import strip_frame
from ui.graphics.scenes.shared.parts import build_in
from ui.graphics.scenes.shared.state import Moment

_PANEL = Box.between(strip_frame.GAME_LEFT, strip_frame.TOP, strip_frame.RIGHT, strip_frame.BOTTOM)
_MULTIPLIER = Box(strip_frame.RIGHT - 74, _PANEL.y, 104, 104)
_RUNGS = Box.between(strip_frame.GAME_LEFT + 22, strip_frame.TOP + 12, strip_frame.RIGHT - 132, strip_frame.BOTTOM - 12)
_CHEST = Box(strip_frame.BANK.x, 620, 320, 320)


def draw(canvas: Canvas, moment: Moment[ChestState]) -> None:
    state = moment.state
    visibility = moment.visibility
    strip_frame.draw_frame(canvas, moment, chests.chest_prompt(canvas, moment))
    build_in(canvas, visibility, _PANEL, order=0.1, rise=60).art("tile-plain", _PANEL.width, _PANEL.height)
    chests.draw_multiplier(build_in(canvas, visibility, _MULTIPLIER, order=0.1, rise=60), moment, _MULTIPLIER.width)
    draw_ladder(canvas, moment, _rung_box)
    above_bank = build_in(canvas, visibility, _CHEST, order=1)
    if state.moved:
        put_back = chests.put_back_progress(moment)
        chests.draw_opening(above_bank.at(0, 40 * put_back, opacity=1 - put_back), moment, _CHEST.width)
    elif state.pending_chest:
        shown = chests.spotlight_progress(canvas, moment)
        chest = above_bank.at(0, 40 * (1 - shown), opacity=shown)
        chest.art("glow", 520, tint="gold")
        chests.draw_chest(chest, state.chests[state.pending_chest - 1], _CHEST.width, openness=0)


def _row_count(chest_count: int) -> int:
    if chest_count <= 4:
        return 1
    return 2 if chest_count <= 10 else 3


def _rung_box(chest_count: int, slot: float, slots: float) -> Box:
    """The rungs form centred rows, which read from the highest amount at the top left."""
    rows = _row_count(chest_count)
    column_spacing = _RUNGS.width // math.ceil(chest_count / rows) // 2 * 2
    row_spacing = min(96, _RUNGS.height // rows // 2 * 2)

    def centre_at_rest(slot: int, slots: int) -> tuple[int, int]:
        columns = max(1, math.ceil(slots / rows))
        rows_used = math.ceil(slots / columns)
        row, column = divmod(max(0, slots - 1 - slot), columns)
        in_row = min(columns, slots - row * columns)
        x = _RUNGS.x + (2 * column + 1 - in_row) * column_spacing // 2
        y = _RUNGS.y + (2 * row + 1 - rows_used) * row_spacing // 2
        return x, y

    # While an amount is leaving, each rung slides from its old place to its place in a ladder with one rung fewer.
    old_x, old_y = centre_at_rest(math.ceil(slot), math.ceil(slots))
    new_x, new_y = centre_at_rest(int(slot), int(slots))
    still_to_slide = slots % 1
    x = round(mix(new_x, old_x, still_to_slide))
    y = round(mix(new_y, old_y, still_to_slide))
    row_gap = 8 if rows < 3 else 2
    return Box(x, y, column_spacing - 6, row_spacing - row_gap)
