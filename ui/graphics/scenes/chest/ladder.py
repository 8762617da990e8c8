"""Community Chest's ladder: the amounts that are still in play, with one rung for each.

The ladder has two animations. When a chest is opened, its amount lights up at the reveal and then fades, while the
rungs above it slide down to close the gap. When the amounts are raised, the rungs count up one after another from the
lowest, and each swells as it reaches its new amount and shows whether it is safe or fatal.

Both animations work out a list of `Rung`s for the frame. A rung's place is a slot, counted from 0 for the lowest
amount. While a gap is closing, a slot and the number of slots are both fractions.
"""

import math
from typing import NamedTuple

from ui.graphics.engine.draw_list import Art, Box, Canvas
from ui.graphics.engine.motion import arc, counting_amount, ease_out, mix, ramp, staggered
from ui.graphics.scenes.chest.chests import JUMP_LANDS, ChestState, put_back_progress
from ui.graphics.scenes.shared.grid import best_row_count
from ui.graphics.scenes.shared.lighting import DIMMING, breath, draw_dimmed, draw_glint, lights_out, offer_shown
from ui.graphics.scenes.shared.parts import build_in, draw_sparks
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment

_RUNG_ASPECT = 3.2
_AMOUNT_STYLES = {"top": "tile", "fatal": "rung_fatal", "safe": "rung", "plain": "rung"}


class Rung(NamedTuple):
    slot: float
    amount: int
    kind: str  # see `ChestState.kind_of`
    counting: bool = False
    swell_progress: float = 0.0
    opacity: float = 1.0
    highlight: float = 0.0  # the opacity of the halo that marks the amount just found


class _Ladder(NamedTuple):
    """The room that the rungs have, and the light on them."""

    width: int
    height: int
    rows: int
    chest_count: int
    visibility: float
    darkness: float

    def rung_box(self, slot: float, slots: float) -> Box:
        """Gives the box of one rung.

        The rungs form centred rows, which read from the highest amount at the top left.
        """
        column_spacing = self.width // math.ceil(self.chest_count / self.rows) // 2 * 2
        row_spacing = int(min(column_spacing / 2.4, self.height / self.rows)) // 2 * 2

        def centre_at_rest(slot: int, slots: int) -> tuple[int, int]:
            columns = max(1, math.ceil(slots / self.rows))
            rows_used = math.ceil(slots / columns)
            row, column = divmod(max(0, slots - 1 - slot), columns)
            in_row = min(columns, slots - row * columns)
            return (2 * column + 1 - in_row) * column_spacing // 2, (2 * row + 1 - rows_used) * row_spacing // 2

        # While an amount is leaving, each rung slides from its old place to its place in a ladder with one rung fewer.
        old_x, old_y = centre_at_rest(math.ceil(slot), math.ceil(slots))
        new_x, new_y = centre_at_rest(int(slot), int(slots))
        x = round(mix(new_x, old_x, slots % 1))
        y = round(mix(new_y, old_y, slots % 1))
        gap = 8 if row_spacing > 70 else 4
        return Box(x, y, max(2, column_spacing - gap), max(2, row_spacing - gap))


def draw_ladder(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    state = moment.state
    count = len(state.chests)
    rows = 1 if slot.element.shape == "line" else slot.element.rows
    rows = min(count, rows) or best_row_count(count, slot.width, slot.height, _RUNG_ASPECT)
    darkness = max(0.6 * slot.darkness, 0.85 * lights_out(moment))
    ladder = _Ladder(slot.width, slot.height, rows, count, moment.visibility, darkness)
    if state.moved:
        highlight = ramp(moment.since_reveal, 0, 0.15)
        removed = 0.0 if state.beat == "lose" else put_back_progress(moment)  # The amount that lost stays to be seen.
        canvas.cached(_draw_removal, state, ladder, highlight, removed)
        return
    raised = ramp(moment.time, 0, canvas.theme.design.timings.climb) if state.settled else 1.0
    canvas.cached(_draw_raise, state, ladder, raised)
    if raised == 1 and state.board:
        _draw_light_on_rungs(canvas, moment, ladder, is_overlay=slot.stage.layout.kind == "overlay")


def _draw_light_on_rungs(canvas: Canvas, moment: Moment[ChestState], ladder: _Ladder, is_overlay: bool) -> None:
    """Draws the light that crosses the highest rung. In an offer, the rungs that would not lose breathe too.

    An overlay has no room behind it to keep the picture alive, so there they breathe whenever the game waits.
    """
    state = moment.state
    highest = ladder.rung_box(len(state.board) - 1, len(state.board))
    draw_glint(canvas.at(highest.x, highest.y), moment.clock, highest.width - highest.height // 2, highest.height)
    breathing = 1.0 if is_overlay and state.awaits_contestant else offer_shown(moment, canvas.theme.design.timings)
    for slot, amount in enumerate(state.board if breathing else ()):
        kind = state.kind_of(amount, state.bank)
        if kind != "fatal":
            box = ladder.rung_box(slot, len(state.board))
            lit = canvas.at(box.x, box.y, opacity=breathing * 0.22 * (1 - breath(moment.clock, slot * 0.06)))
            lit.silhouette("light.sparkle", Art(f"rung-{kind}", box.width, box.height))


def _draw_raise(canvas: Canvas, state: ChestState, ladder: _Ladder, raised: float) -> None:
    """Draws the ladder as its amounts are raised. With `raised` at 1, this is the ladder at rest."""
    rungs = []
    for slot, (old_amount, amount) in enumerate(zip(state.amounts_before_raise(), state.board, strict=True)):
        progress = staggered(raised, order=slot / max(1, len(state.board) - 1), share=0.55)
        counted = ramp(progress, 0, 0.55)
        swell_progress = ramp(progress, 0.55, 0.45)
        if old_amount != amount == state.top_prize:  # A jump passes through no other amount.
            counted = float(raised >= JUMP_LANDS)
            swell_progress = ramp(raised, JUMP_LANDS, 1 - JUMP_LANDS)
        kind = state.kind_of(amount, state.bank) if counted == 1 else state.kind_of(old_amount, held=0)
        rungs.append(Rung(slot, counting_amount(old_amount, amount, counted), kind, 0 < counted < 1, swell_progress))
    _draw_rungs(canvas, rungs, len(rungs), ladder)


def _draw_removal(canvas: Canvas, state: ChestState, ladder: _Ladder, highlight: float, removed: float) -> None:
    """Draws the ladder as the amount that was found lights up and leaves.

    The state has already lost that amount. It is drawn like any other until the reveal.
    """
    *earlier_values, found = state.opened_values
    amounts = sorted([*state.board, found])
    found_slot = amounts.index(found)
    # The rungs keep the colours that they had before the pick. If the game goes on they then turn plain, because
    # which are safe is not known again until the amounts have been raised.
    awaiting_raise = removed > 0.5 and state.phase == "reveal"
    held = earlier_values[-1] if earlier_values and not awaiting_raise else 0
    rungs = []
    for slot, amount in enumerate(amounts):
        slid_down = removed if slot > found_slot else 0.0
        rungs.append(Rung(slot - slid_down, amount, state.kind_of(amount, held)))
    if highlight:
        found_rung = rungs.pop(found_slot)  # it goes to the end of the list, so that it is drawn on top
        rungs.append(found_rung._replace(opacity=1 - ramp(removed, 0, 0.6), highlight=highlight))
    _draw_rungs(canvas, rungs, len(amounts) - removed, ladder)


def _draw_rungs(canvas: Canvas, rungs: list[Rung], slots: float, ladder: _Ladder) -> None:
    for rung in rungs:
        box = ladder.rung_box(rung.slot, slots)
        place = build_in(canvas, ladder.visibility, box, order=rung.slot / ladder.chest_count, rise=30)
        place.cached(_draw_rung, rung, box.width, box.height, ladder.darkness * (1 - rung.highlight))


def _draw_rung(canvas: Canvas, rung: Rung, width: int, height: int, darkness: float) -> None:
    swell = arc(ease_out(rung.swell_progress)) * (0.2 if rung.kind == "top" else 0.05)
    canvas = canvas.at(scale=1 + swell, opacity=rung.opacity)
    if rung.counting:  # it differs in every frame, so a composite would never be reused
        _draw_plate(canvas, width, height, rung.kind, rung.amount, counting=True)
        canvas.at(opacity=darkness).silhouette(DIMMING, Art(f"rung-{rung.kind}", width, height))
    else:
        draw_dimmed(canvas, darkness, _draw_plate, width, height, rung.kind, rung.amount)
    tint = "fatal.line" if rung.kind == "fatal" else "trim.metal"
    canvas.at(opacity=rung.highlight).art("halo", width, height, tint)
    if rung.kind == "top":
        draw_sparks(canvas, rung.swell_progress, width * 0.8, height * 1.3, count=10)


def _draw_plate(canvas: Canvas, width: int, height: int, kind: str, amount: int, counting: bool = False) -> None:
    canvas.art(f"rung-{kind}", width, height)
    max_width = width - (52 if width > 240 else 10)
    if kind in ("safe", "fatal") and width >= 330:  # there is room for a tick or a cross beside the amount
        canvas.at(-width // 2 + 46).art("tick" if kind == "safe" else "cross", round(min(height, 100) * 0.22) * 2)
        canvas = canvas.at(16)
        max_width = width - 100
    size = max(min(48, height), round(height * 0.72))
    if counting:
        canvas.counter(amount, _AMOUNT_STYLES[kind], size, max_width)
    else:
        canvas.amount(amount, _AMOUNT_STYLES[kind], size, max_width)
