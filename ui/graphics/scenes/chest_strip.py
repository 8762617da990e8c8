"""Community Chest as a lower third: the amount held and the board."""

import math

from ui.graphics.drawlist import Box, Canvas
from ui.graphics.motion import ease, ease_out, mix, span
from ui.graphics.scenes import chests, strip
from ui.graphics.scenes.chests import ChestState
from ui.graphics.scenes.parts import enter
from ui.graphics.state import Moment

_MEDAL = Box(strip.PLAY_LEFT + 54, strip.BANK.y, 112, 112)
_LEFT = strip.PLAY_LEFT + 120
_CHEST = Box(strip.BANK.x, 620, 320, 320)


def draw(canvas: Canvas, moment: Moment[ChestState]) -> None:
    state = moment.state
    strip.draw_frame(canvas, moment, chests.chest_prompt(canvas, moment))
    chests.draw_multiplier(enter(canvas, moment, _MEDAL, 0.1, 60), moment, _MEDAL.width)
    rows = 1 if len(state.chests) <= 4 else 2 if len(state.chests) <= 10 else 3
    columns = math.ceil(len(state.chests) / rows)
    across, down = (strip.RIGHT - _LEFT + 6) // columns, min(92, (strip.BOTTOM - strip.TOP + 6) // rows)

    def place(slot: float, slots: float) -> tuple[float, float]:
        """Amounts climb from the bottom left, a column at a time, and stay centred as they go."""
        (x, y), (next_x, next_y) = (
            (
                _LEFT + (across - 6) // 2 + n // rows * across,
                strip.BANK.y + round(((rows - 1) / 2 - n % rows) * down),
            )
            for n in (int(slot), int(slot) + 1)
        )
        used = mix(math.ceil(int(slots) / rows), math.ceil((int(slots) + 1) / rows), slots % 1)
        return mix(x, next_x, slot % 1) + (columns - used) * (across // 2), mix(y, next_y, slot % 1)

    chests.draw_board(canvas, moment, place, Box(0, 0, (across - 6) // 2 * 2, (down - 5) // 2 * 2))
    above = enter(canvas, moment, _CHEST, 1)
    if state.moved:
        gone = ease(span(moment.after, chests.PUT_BACK, chests.PUT_BACK_SECONDS))
        chests.draw_opening(above.at(0, 40 * gone, opacity=1 - gone), moment, _CHEST.width)
    elif state.chosen:
        risen = ease_out(span(moment.pending_time, 0, canvas.theme.design.timings.spotlight))
        above = above.at(0, 40 * (1 - risen), opacity=risen)
        above.art("glow", 520, tint="gold")
        chests.draw_chest(above, state.chests[state.chosen - 1], _CHEST.width, 0)
