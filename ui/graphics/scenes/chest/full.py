"""Community Chest, full frame: the ladder of amounts at the left, and the chests above a panel that holds the bank."""

import functools
import math

from ui.graphics.engine.draw_list import TITLE_SAFE, Box, Canvas
from ui.graphics.engine.motion import ease, ease_out, mix, ramp
from ui.graphics.scenes.chest import chests
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.chest.ladder import draw_ladder
from ui.graphics.scenes.shared.parts import build_in, draw_bank, draw_marks, draw_prompt
from ui.graphics.scenes.shared.state import Moment

_LADDER = Box.between(96, 54, 456, 1026)
_TITLE = Box.between(500, 60, 1824, 150)
_MULTIPLIER = Box(540, 112, 116, 116)  # kept beside the ladder, so that nobody thinks it multiplies the bank
_CHEST_AREA = Box.between(500, 164, 1824, 744)
_PANEL = Box.between(500, 770, 1824, 1026)
_OPENING_CHEST_SIZE = 500
_ENDING_GLOWS = {"lose": "fatal", "stop": "safe"}


def draw(canvas: Canvas, moment: Moment[ChestState]) -> None:
    visibility = moment.visibility
    build_in(canvas, visibility, _TITLE, order=0).text(moment.state.title or "", "title", 92, _TITLE.width - 300)
    chests.draw_multiplier(build_in(canvas, visibility, _MULTIPLIER, order=0), moment, _MULTIPLIER.width)
    _draw_panel(build_in(canvas, visibility, _PANEL, order=0.2), moment)
    draw_ladder(canvas, moment, _rung_box)
    _draw_chests(canvas, moment)


def _rung_box(chest_count: int, slot: float, slots: float) -> Box:
    """The rungs form one column, centred on the ladder's area, with the lowest amount at the bottom."""
    spacing = min(120, TITLE_SAFE.height // chest_count // 2 * 2)
    gap = 10 if spacing > 70 else 6
    y = _LADDER.y + round(((slots - 1) / 2 - slot) * spacing)
    return Box(_LADDER.x, y, _LADDER.width, spacing - gap)


def _row_count(chest_count: int) -> int:
    if chest_count <= 4:
        return 1
    return 2 if chest_count <= 12 else 3


@functools.lru_cache(maxsize=16)  # every frame of an opening asks for them: for the target on CPU per frame
def _chest_boxes(chest_count: int) -> tuple[Box, ...]:
    """The chests stand in centred rows that are as equal as they can be. Any longer rows come first."""
    rows = _row_count(chest_count)
    column_spacing = _CHEST_AREA.width / math.ceil(chest_count / rows)
    row_spacing = _CHEST_AREA.height / rows
    size = int(min(column_spacing - 10, row_spacing * 1.08, 340)) // 2 * 2
    in_short_row, long_rows = divmod(chest_count, rows)
    boxes = []
    for row in range(rows):
        in_row = in_short_row + 1 if row < long_rows else in_short_row
        y = _CHEST_AREA.y + (row - (rows - 1) / 2) * row_spacing
        for column in range(in_row):
            x = _CHEST_AREA.x + (column - (in_row - 1) / 2) * column_spacing
            boxes.append(Box(round(x), round(y), size, size))
    return tuple(boxes)


def _draw_chests(canvas: Canvas, moment: Moment[ChestState]) -> None:
    """A pending chest is lit while the others dim. On the TAKE it comes forward to be opened, and they dim further."""
    state = moment.state
    spotlight = chests.spotlight_progress(canvas, moment) if state.pending_chest else 0.0
    dimming = 0.4 * spotlight
    forward = 0.0
    if state.moved:
        came_forward = ease(ramp(moment.time, 0, min(0.5, state.reveal * 0.35)))
        forward = came_forward - chests.put_back_progress(moment)
        # The last term carries on from the dimming that the spotlight had reached before the TAKE.
        dimming = dimming + 0.8 * forward + 0.4 * (1 - came_forward)
    is_opening = forward != 0 or moment.since_reveal < 0
    canvas.cached(_draw_rows, state, moment.visibility, spotlight, dimming, is_opening)
    if is_opening and state.opened:
        box = _chest_boxes(len(state.chests))[state.opened[-1] - 1]
        x = mix(box.x, _CHEST_AREA.x, forward)
        y = mix(box.y, _CHEST_AREA.y, forward)
        scale = mix(box.width / _OPENING_CHEST_SIZE, 1, forward)
        chests.draw_opening(canvas.at(x, y, scale, opacity=ease(moment.visibility)), moment, _OPENING_CHEST_SIZE)


def _draw_rows(
    canvas: Canvas, state: ChestState, visibility: float, spotlight: float, dimming: float, is_opening: bool
) -> None:
    """Draws every chest in its own place, except one that is being opened."""
    boxes = _chest_boxes(len(state.chests))
    last_opened = state.opened[-1] if state.opened else None
    for number, (chest, box) in enumerate(zip(state.chests, boxes, strict=True), 1):
        if number == last_opened and is_opening:
            continue
        place = build_in(canvas, visibility, box, order=number / len(boxes), rise=50)
        if number == state.pending_chest:
            place.at(0, -box.height // 4, opacity=spotlight).art("beam", box.width // 4 * 6, box.height // 4 * 6)
            place.at(opacity=spotlight).art("glow", box.width * 2, tint="gold")
            chests.draw_chest(place.at(0, -10 * spotlight, scale=1 + 0.08 * spotlight), chest, box.width, openness=0)
            continue
        place = place.at(opacity=1 - dimming)
        if number == last_opened:
            tone = "fatal" if state.event == "lose" else "gold"
            place.at(opacity=0.8).art("glow", box.width // 4 * 6, tint=tone)
            chests.draw_chest(place, chest, box.width, openness=1, tone=tone)
        elif number in state.opened:
            chests.draw_chest(place, chest, box.width, openness=1, tone="spent")
        else:
            chests.draw_chest(place, chest, box.width, openness=0)


def _draw_panel(panel: Canvas, moment: Moment[ChestState]) -> None:
    state = moment.state
    panel.composite(_draw_panel_background)
    if state.event in _ENDING_GLOWS:
        glow = panel.at(-310, 20, opacity=0.8 * ease_out(ramp(moment.since_reveal, 0, 0.5)))
        glow.art("glow", 680, 200, _ENDING_GLOWS[state.event])
    panel.at(0, -76).text(state.contestant or "", "name", 44, _PANEL.width - 120)
    bank_y = 26 if state.contestant else 0
    draw_bank(panel.at(-310, bank_y), moment, 146, 600)
    shows_safe_count = bool(state.opened) and state.awaits_contestant
    prompt_y = bank_y - 22 if shows_safe_count else bank_y
    draw_prompt(panel.at(330, prompt_y), moment.time, chests.chest_prompt(panel, moment), 540, 80)
    if shows_safe_count:
        _draw_safe_count(panel.at(330, bank_y + 48), moment)
    draw_marks(panel.at(0, -_PANEL.height // 2 - 8), moment)


def _draw_panel_background(canvas: Canvas) -> None:
    canvas.art("panel", _PANEL.width, _PANEL.height)
    canvas.at(-310, 20, opacity=0.5).art("glow", 680, 200, "azure")


def _draw_safe_count(canvas: Canvas, moment: Moment[ChestState]) -> None:
    state = moment.state
    timings = canvas.theme.design.timings
    safe = sum(1 for amount in state.board if state.kind_of(amount, state.bank) != "fatal")
    words = canvas.theme.caption("safe_count", safe=safe, left=len(state.board))
    shown = ramp(moment.time, timings.climb, timings.prompt) if state.settled else 1.0
    canvas.at(opacity=shown).text(words, "caption", 36, 420)
