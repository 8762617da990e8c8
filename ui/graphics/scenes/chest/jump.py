"""Draws the jump's plate: an amount turns over to the threshold, trembles there, and leaps to the top prize.

A box with room above the plate has a shut chest there, so that the amount cannot be taken for the contestant's. After
the leap that chest bears the threshold, and so a still says the whole rule.
"""

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease_out, mix, overshoot, ramp, shake
from ui.graphics.scenes.chest.chests import ChestState, climbed
from ui.graphics.scenes.chest.one_chest import FIGURE_AT_REST, SMALLEST_FIGURE, SMALLEST_WORDS, ChestLook, draw_shut
from ui.graphics.scenes.shared.parts import draw_sparks
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment

_LEAP_SECONDS = 0.35
_SIZE_BEFORE_THE_LEAP = 0.74
_MOST_PLATES_STACKED = 3

# As shares of the box's width.
_SIGN_HEIGHT = 0.4  # of the plate with its words, under a chest
_LEAST_HEIGHT_FOR_A_CHEST = 0.65


def draw_jump(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    lands_at = moment.state.jump_lands_at(canvas.theme.design.timings)
    if lands_at is None:
        return
    if slot.height < slot.width * _LEAST_HEIGHT_FOR_A_CHEST:
        _draw_rays(canvas, moment, slot, lands_at)
        _draw_sign(canvas, moment, slot, lands_at)
        return
    sign = slot._replace(box=slot.box._replace(height=round(slot.width * _SIGN_HEIGHT / 2) * 2))
    above = slot.height - sign.height
    _draw_rays(canvas.at(0, above // 2), moment, sign, lands_at)
    _draw_chest(canvas.at(0, above // 10 - sign.height // 2), moment, lands_at, min(above, sign.height) // 10 * 12)
    _draw_sign(canvas.at(0, above // 2), moment, sign, lands_at)


def _draw_rays(canvas: Canvas, moment: Moment[ChestState], slot: Slot, lands_at: float) -> None:
    if not moment.state.demo and slot.stage.layout.kind == "screen":
        lit = ease_out(ramp(moment.time, lands_at, _LEAP_SECONDS))
        canvas.at(opacity=lit).art("rays", slot.width, slot.height * 2)


def _draw_chest(canvas: Canvas, moment: Moment[ChestState], lands_at: float, size: int) -> None:
    """Draws a chest that stands for whichever holds the amount. Light breaks from it at the leap."""
    has_landed = moment.time >= lands_at
    threshold = moment.state.last_raise.threshold if has_landed else None
    draw_shut(canvas, ChestLook("" if threshold else "?", size))
    if has_landed:
        canvas.art("leak", size // 4 * 6, size // 4 * 2)
    if threshold:
        canvas.at(0, round(size * FIGURE_AT_REST)).composite(_draw_threshold, threshold, size)


def _draw_threshold(canvas: Canvas, amount: int, size: int) -> None:
    canvas.art("tile-plain", round(size * 0.45) * 2, max(60, round(size * 0.13) * 2))
    canvas.amount(amount, "rung", max(SMALLEST_FIGURE, round(size * 0.21)), round(size * 0.8))


def _draw_sign(canvas: Canvas, moment: Moment[ChestState], slot: Slot, lands_at: float) -> None:
    """Draws the highest of the amounts that jump, as its rung has it. Any others are stacked behind it."""
    state, theme = moment.state, canvas.theme
    timings = theme.design.timings
    raised, progress = state.last_raise, climbed(moment, timings)
    rung = raised.jumping[-1]
    flap = raised.flap(rung, progress)
    has_landed = flap.amount == state.top_prize
    words = theme.words_beside(_caption(state, has_landed))
    plate = canvas.at(0, -sum(words) * (slot.height // 7))
    width, height = round(slot.width * 0.4) * 2, round(slot.height * (0.2 if len(words) == 2 else 0.27)) * 2
    count = len(raised.jumping) if flap.has_turned else 1  # They differ until they have turned.

    if has_landed:
        _draw_leap(plate, moment, slot, moment.time - lands_at, (width, height), count)
    else:
        held = ramp(progress, raised.turns_at(rung), 1 - raised.turns_at(rung))
        width, height = (round(side * _SIZE_BEFORE_THE_LEAP / 2) * 2 for side in (width, height))
        plate.at(opacity=held).art("halo", width, height, "light.beam")
        plate = plate.at(round(shake(1 - held, 9) * height * 0.04), scale_y=flap.height)
        plate.composite(_draw_plates, False, flap.amount, width, height, count)
    if flap.has_turned:
        shown = 1.0 if has_landed else ramp(moment.time, timings.climb * raised.turns_at(rung), 0.12)
        canvas.at(opacity=shown).cached(_draw_words, tuple(words.items()), count, slot.box)


def _caption(state: ChestState, has_landed: bool) -> str:
    """Chooses words that are true of every amount that jumps. One that would be $54,000 passes $50,000."""
    raised = state.last_raise
    if raised.threshold is None:
        return "jump_reaches"
    if has_landed:
        return "jump"
    lowest = raised.before[raised.jumping[0]]
    return "jump_passes" if lowest * state.multiplier > raised.threshold * (state.multiplier - 1) else "jump_reaches"


def _draw_leap(
    canvas: Canvas, moment: Moment[ChestState], slot: Slot, since_jump: float, size: tuple[int, int], count: int
) -> None:
    landed = ramp(since_jump, 0, _LEAP_SECONDS)
    plate = canvas.at(0, -round(slot.height * 0.08 * arc(landed)), mix(_SIZE_BEFORE_THE_LEAP, 1, overshoot(landed)))
    plate.composite(_draw_plates, True, moment.state.top_prize or 0, *size, count)
    if not moment.state.demo:
        draw_sparks(canvas, ramp(since_jump, 0, 1.0), slot.width * 0.6, slot.height * 0.5, count=18)


def _draw_plates(canvas: Canvas, is_top: bool, amount: int, width: int, height: int, count: int) -> None:
    step = height // 28 * 2
    for behind in reversed(range(min(count, _MOST_PLATES_STACKED))):
        art = "tile-boardwalk" if is_top else "tile-plain"
        canvas.at(0, behind * step).art(art, max(2, width - behind * step * 4), height)
    canvas.amount(amount, "tile" if is_top else "rung", round(height * 0.84), max(2, width - height // 3))


def _draw_words(canvas: Canvas, words: tuple[tuple[int, str], ...], count: int, box: Box) -> None:
    """Draws a ribbon for the words on each side of the plate. The first also says how many jump, if several do."""
    size = max(SMALLEST_WORDS, round(box.height * (0.12 if count > 1 else 0.16)))
    room = round(box.width * 0.9)
    for index, (side, line) in enumerate(words):
        if count > 1 and index == 0:
            line = f"{canvas.theme.caption('jump_count', count=count)} {line}"
        ribbon = canvas.at(0, side * round(box.height * (0.37 if len(words) == 2 else 0.33)))
        width = max(round(box.width * 0.4), canvas.width_of(line, "prompt", size, room) // 2 + 30) * 2
        ribbon.art("ribbon", width, round(box.height * 0.12) * 2, "panel.face")
        ribbon.text(line, "prompt", size, room)
