"""Community Chest's ladder: the amounts that are still in play, with one rung for each.

The ladder has two animations. When a chest is opened, its amount lights up at the reveal and then fades, while the
rungs above it slide down to close the gap. When the amounts are raised, the rungs count up one after another from the
lowest, and each swells as it reaches its new amount and shows whether it is safe or fatal.

Both animations work out a list of `Rung`s for the frame. A rung's place is a slot, counted from 0 for the lowest
amount. Each layout gives a function that turns a slot into a box, so the same code draws the full frame's column and
the strip's rows. While a gap is closing, a slot and the number of slots are both fractions.
"""

from collections.abc import Callable
from typing import NamedTuple

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, counting_amount, ease_out, ramp, staggered
from ui.graphics.scenes.chest.chests import ChestState, put_back_progress
from ui.graphics.scenes.shared.parts import build_in, draw_sparks
from ui.graphics.scenes.shared.state import Moment

RungBox = Callable[[int, float, float], Box]
"""Gives a rung's box from the number of chests in the game, the rung's slot, and the number of slots in use."""

_AMOUNT_STYLES = {"top": "tile", "fatal": "rung_fatal", "safe": "rung", "plain": "rung"}


class Rung(NamedTuple):
    slot: float
    amount: int
    kind: str  # see `ChestState.kind_of`
    counting: bool = False
    swell_progress: float = 0.0
    opacity: float = 1.0
    highlight: float = 0.0  # the opacity of the halo that marks the amount just found


def draw_ladder(canvas: Canvas, moment: Moment[ChestState], rung_box: RungBox) -> None:
    state = moment.state
    if state.moved:
        highlight = ramp(moment.since_reveal, 0, 0.15)
        canvas.cached(_draw_removal, state, rung_box, moment.visibility, highlight, put_back_progress(moment))
    else:
        raised = ramp(moment.time, 0, canvas.theme.design.timings.climb) if state.settled else 1.0
        canvas.cached(_draw_raise, state, rung_box, moment.visibility, raised)


def _draw_raise(canvas: Canvas, state: ChestState, rung_box: RungBox, visibility: float, raised: float) -> None:
    """With `raised` at 1, this is the ladder at rest."""
    rungs = []
    for slot, (old_amount, amount) in enumerate(zip(state.amounts_before_raise(), state.board, strict=True)):
        progress = staggered(raised, order=slot / max(1, len(state.board) - 1), share=0.55)
        counted = ramp(progress, 0, 0.55)
        swell_progress = ramp(progress, 0.55, 0.45)
        kind = state.kind_of(amount, state.bank) if counted == 1 else state.kind_of(old_amount, held=0)
        rungs.append(Rung(slot, counting_amount(old_amount, amount, counted), kind, 0 < counted < 1, swell_progress))
    _draw_rungs(canvas, rungs, len(rungs), len(state.chests), rung_box, visibility)


def _draw_removal(
    canvas: Canvas, state: ChestState, rung_box: RungBox, visibility: float, highlight: float, removed: float
) -> None:
    """The state has already lost the amount that was found. It is drawn like any other until the reveal."""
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
    _draw_rungs(canvas, rungs, len(amounts) - removed, len(state.chests), rung_box, visibility)


def _draw_rungs(
    canvas: Canvas, rungs: list[Rung], slots: float, chest_count: int, rung_box: RungBox, visibility: float
) -> None:
    for rung in rungs:
        box = rung_box(chest_count, rung.slot, slots)
        place = build_in(canvas, visibility, box, order=rung.slot / chest_count, rise=30)
        place.cached(_draw_rung, rung, box.width, box.height)


def _draw_rung(canvas: Canvas, rung: Rung, width: int, height: int) -> None:
    swell = arc(ease_out(rung.swell_progress)) * (0.2 if rung.kind == "top" else 0.05)
    canvas = canvas.at(scale=1 + swell, opacity=rung.opacity)
    if rung.counting:  # it differs in every frame, so a composite would never be reused
        _draw_plate(canvas, width, height, rung.kind, rung.amount, counting=True)
    else:
        canvas.composite(_draw_plate, width, height, rung.kind, rung.amount)
    canvas.at(opacity=rung.highlight).art("halo", width, height, "fatal" if rung.kind == "fatal" else "gold")
    if rung.kind == "top":
        draw_sparks(canvas, rung.swell_progress, width * 0.8, height * 1.3, count=10)


def _draw_plate(canvas: Canvas, width: int, height: int, kind: str, amount: int, counting: bool = False) -> None:
    canvas.art(f"rung-{kind}", width, height)
    max_width = width - (52 if width > 200 else 18)
    if kind in ("safe", "fatal") and width >= 300:  # there is room for a tick or a cross beside the amount
        canvas.at(-width // 2 + 46).art("tick" if kind == "safe" else "cross", round(height * 0.22) * 2)
        canvas = canvas.at(16)
        max_width = width - 100
    size = max(48, min(64, round(height * 0.7)))
    if counting:
        canvas.counter(amount, _AMOUNT_STYLES[kind], size, max_width)
    else:
        canvas.amount(amount, _AMOUNT_STYLES[kind], size, max_width)
