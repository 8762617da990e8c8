"""Community Chest as a lower third: the amount held and the board."""

import math

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import ease_out, mix, ramp
from ui.graphics.scenes.chest import chests
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.chest.ladder import draw_board
from ui.graphics.scenes.shared import strip_frame
from ui.graphics.scenes.shared.parts import build_in
from ui.graphics.scenes.shared.state import Moment

_BOARD = Box.between(strip_frame.PLAY_LEFT, strip_frame.TOP, strip_frame.RIGHT, strip_frame.BOTTOM)
_MEDAL = Box(strip_frame.RIGHT - 74, _BOARD.y, 104, 104)
_RUNGS = Box.between(strip_frame.PLAY_LEFT + 22, strip_frame.TOP + 12, strip_frame.RIGHT - 132, strip_frame.BOTTOM - 12)
_CHEST = Box(strip_frame.BANK.x, 620, 320, 320)


def draw(canvas: Canvas, moment: Moment[ChestState]) -> None:
    state = moment.state
    strip_frame.draw_frame(canvas, moment, chests.chest_prompt(canvas, moment))
    build_in(canvas, moment.visibility, _BOARD, 0.1, 60).art("tile-plain", _BOARD.width, _BOARD.height)
    chests.draw_multiplier(build_in(canvas, moment.visibility, _MEDAL, 0.1, 60), moment, _MEDAL.width)
    draw_board(canvas, moment, _rung_at)
    above = build_in(canvas, moment.visibility, _CHEST, 1)
    if state.moved:
        gone = chests.put_back(moment)
        chests.draw_opening(above.at(0, 40 * gone, opacity=1 - gone), moment, _CHEST.width)
    elif state.chosen:
        risen = ease_out(ramp(moment.pending_time, 0, canvas.theme.design.timings.spotlight))
        above = above.at(0, 40 * (1 - risen), opacity=risen)
        above.art("glow", 520, tint="gold")
        chests.draw_chest(above, state.chests[state.chosen - 1], _CHEST.width, 0)


def _rung_at(number: int, slot: float, slots: float) -> Box:
    rows = 1 if number <= 4 else 2 if number <= 10 else 3
    across = _RUNGS.width // math.ceil(number / rows) // 2 * 2
    down = min(96, _RUNGS.height // rows // 2 * 2)

    def place_among(slot: int, slots: int) -> tuple[int, int]:
        """Amounts read from the highest, at the top left. Each row is centred."""
        columns = max(1, math.ceil(slots / rows))
        row, column = divmod(max(0, slots - 1 - slot), columns)
        in_row, rows_used = min(columns, slots - row * columns), math.ceil(slots / columns)
        return _RUNGS.x + (2 * column + 1 - in_row) * across // 2, _RUNGS.y + (2 * row + 1 - rows_used) * down // 2

    (x, y), (was_x, was_y) = place_among(int(slot), int(slots)), place_among(math.ceil(slot), math.ceil(slots))
    x, y = round(mix(x, was_x, slots % 1)), round(mix(y, was_y, slots % 1))
    return Box(x, y, across - 6, down - (8 if rows < 3 else 2))
