"""Community Chest, full frame: the board of amounts, the chests and the amount held."""

import functools
import math

from ui.graphics.engine.draw_list import TITLE_SAFE, Box, Canvas
from ui.graphics.engine.motion import ease, ease_out, mix, ramp
from ui.graphics.scenes.chest import chests
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.chest.ladder import draw_board
from ui.graphics.scenes.shared.parts import build_in, draw_bank, draw_marks, draw_prompt
from ui.graphics.scenes.shared.state import Moment

_LADDER = Box.between(96, 54, 456, 1026)
_TITLE = Box.between(500, 60, 1824, 150)
_MEDAL = Box(540, 112, 116, 116)  # beside the amounts that it multiplies, and far from the one that it does not
_FLOOR = Box.between(500, 164, 1824, 744)
_PANEL = Box.between(500, 770, 1824, 1026)
_HERO = 500


@functools.lru_cache(maxsize=16)
def _places(number: int) -> tuple[Box, ...]:
    """Rows as even as they can be, each centred."""
    rows = 1 if number <= 4 else 2 if number <= 12 else 3
    columns = math.ceil(number / rows)
    across, down = _FLOOR.width / columns, _FLOOR.height / rows
    size = int(min(across - 10, down * 1.08, 340)) // 2 * 2
    places = []
    for row in range(rows):
        in_row = number // rows + (row < number % rows)
        for column in range(in_row):
            x, y = (column - (in_row - 1) / 2) * across, (row - (rows - 1) / 2) * down
            places.append(Box(round(_FLOOR.x + x), round(_FLOOR.y + y), size, size))
    return tuple(places)


def draw(canvas: Canvas, moment: Moment[ChestState]) -> None:
    state = moment.state
    build_in(canvas, moment.visibility, _TITLE, 0).text(state.title or "", "title", 92, _TITLE.width - 300)
    chests.draw_multiplier(build_in(canvas, moment.visibility, _MEDAL, 0), moment, _MEDAL.width)
    _draw_panel(build_in(canvas, moment.visibility, _PANEL, 0.2), moment)
    draw_board(canvas, moment, _rung_at)
    _draw_chests(canvas, moment)


def _rung_at(number: int, slot: float, slots: float) -> Box:
    pitch = min(120, TITLE_SAFE.height // number // 2 * 2)
    y = _LADDER.y + round(((slots - 1) / 2 - slot) * pitch)
    return Box(_LADDER.x, y, _LADDER.width, pitch - (10 if pitch > 70 else 6))


def _draw_chests(canvas: Canvas, moment: Moment[ChestState]) -> None:
    state = moment.state
    # The chosen chest comes forward to be opened, and the others stand back until it returns.
    forward = 0.0
    if state.moved:
        came = ease(ramp(moment.time, 0, min(0.5, state.reveal * 0.35)))
        forward = came - chests.put_back(moment)
    spotlit = ease_out(ramp(moment.pending_time, 0, canvas.theme.design.timings.spotlight)) if state.chosen else 0.0
    standing_back = 0.4 * spotlit + 0.8 * forward + (0.4 * (1 - came) if state.moved else 0)
    away = bool(forward or moment.since_reveal < 0)
    canvas.cached(_rows, state, moment.visibility, spotlit, standing_back, away)
    if away and state.opened:
        box = _places(len(state.chests))[state.opened[-1] - 1]
        x, y = mix(box.x, _FLOOR.x, forward), mix(box.y, _FLOOR.y, forward)
        hero = canvas.at(x, y, mix(box.width / _HERO, 1, forward), ease(moment.visibility))
        chests.draw_opening(hero, moment, _HERO)


def _rows(
    canvas: Canvas, state: ChestState, visibility: float, spotlit: float, standing_back: float, away: bool
) -> None:
    places, last = _places(len(state.chests)), state.opened[-1] if state.opened else None
    for number, (chest, box) in enumerate(zip(state.chests, places, strict=True), 1):
        at = build_in(canvas, visibility, box, number / len(places), 50)
        if number == last and away:
            continue
        if number == state.chosen:
            at.at(0, -box.height // 4, opacity=spotlit).art("beam", box.width // 4 * 6, box.height // 4 * 6)
            at.at(opacity=spotlit).art("glow", box.width * 2, tint="gold")
            chests.draw_chest(at.at(0, -10 * spotlit, 1 + 0.08 * spotlit), chest, box.width, 0)
            continue
        at = at.at(opacity=1 - standing_back)
        if number == last:
            tone = "fatal" if state.event == "lose" else "gold"
            at.at(opacity=0.8).art("glow", box.width // 4 * 6, tint=tone)
            chests.draw_chest(at, chest, box.width, 1, tone)
        else:
            chests.draw_chest(at, chest, box.width, float(number in state.opened), "spent")


def _lit_panel(canvas: Canvas) -> None:
    canvas.art("panel", _PANEL.width, _PANEL.height)
    canvas.at(-310, 20, opacity=0.5).art("glow", 680, 200, "azure")


def _draw_panel(panel: Canvas, moment: Moment[ChestState]) -> None:
    state, theme = moment.state, panel.theme
    panel.composite(_lit_panel)
    tint = {"lose": "fatal", "stop": "safe"}.get(state.event)
    ended = ease_out(ramp(moment.since_reveal, 0, 0.5)) if tint else 0.0
    panel.at(-310, 20, opacity=0.8 * ended).art("glow", 680, 200, tint or "")
    panel.at(0, -76).text(state.contestant or "", "name", 44, _PANEL.width - 120)
    low = 26 if state.contestant else 0
    draw_bank(panel.at(-310, low), moment, 146, 600)
    safe = sum(state.kind_of(amount, state.bank) != "fatal" for amount in state.board)
    counted = bool(state.opened) and state.phase in ("input", "offer")
    draw_prompt(panel.at(330, low - 22 * counted), moment.time, chests.chest_prompt(panel, moment), 540, 80)
    if counted:
        timings = theme.design.timings
        shown = ramp(moment.time, timings.climb, timings.prompt) if state.settled else 1.0
        words = theme.caption("safe_count", safe=safe, left=len(state.board))
        panel.at(330, low + 48, opacity=shown).text(words, "caption", 36, 420)
    draw_marks(panel.at(0, -_PANEL.height // 2 - 8), moment)
