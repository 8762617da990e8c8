"""Community Chest's board of amounts, which climbs, and closes ranks as each is opened."""

from collections.abc import Callable
from typing import NamedTuple

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, count, ease_out, ramp, staggered
from ui.graphics.scenes.chest.chests import ChestState, put_back
from ui.graphics.scenes.shared.parts import build_in, draw_sparks
from ui.graphics.scenes.shared.state import Moment

Placing = Callable[[int, float, float], Box]
"""From the number of chests, a slot and the number of slots, to a rung's place and size."""


class Rung(NamedTuple):
    slot: float  # from the lowest amount
    amount: int
    kind: str
    counting: bool = False
    pop: float = 0.0  # progress through a burst
    opacity: float = 1.0
    picked: float = 0.0


def draw_board(canvas: Canvas, moment: Moment[ChestState], place: Placing) -> None:
    state = moment.state
    if state.moved:
        canvas.cached(
            _losing_one, state, place, moment.visibility, ramp(moment.since_reveal, 0, 0.15), put_back(moment)
        )
    else:
        climbed = ramp(moment.time, 0, canvas.theme.design.timings.climb) if state.settled else 1.0
        canvas.cached(_climbing, state, place, moment.visibility, climbed)


def _climbing(canvas: Canvas, state: ChestState, place: Placing, visibility: float, climbed: float) -> None:
    rungs = []
    for slot, (before, amount) in enumerate(zip(state.before_raising(), state.board, strict=True)):
        progress = staggered(climbed, slot / max(1, len(state.board) - 1), 0.55)
        counted = ramp(progress, 0, 0.55)
        kind = state.kind_of(amount, state.bank) if counted == 1 else state.kind_of(before, 0)
        rungs.append(Rung(slot, count(before, amount, counted), kind, 0 < counted < 1, ramp(progress, 0.55, 0.45) % 1))
    _draw_rungs(canvas, rungs, len(rungs), len(state.chests), place, visibility)


def _losing_one(canvas: Canvas, state: ChestState, place: Placing, visibility: float, lit: float, gone: float) -> None:
    """Nothing marks the opened amount until the lid is up. Then it leaves, and the rest close ranks."""
    *earlier, value = state.values
    amounts = sorted([*state.board, value])
    leaving = amounts.index(value)
    # Safe and fatal are not known again until the board has been raised.
    held = 0 if not earlier or (gone > 0.5 and state.phase == "reveal") else earlier[-1]
    rungs = [Rung(slot - gone * (slot > leaving), each, state.kind_of(each, held)) for slot, each in enumerate(amounts)]
    if lit:
        rungs.append(rungs.pop(leaving)._replace(opacity=1 - ramp(gone, 0, 0.6), picked=lit))
    _draw_rungs(canvas, rungs, len(amounts) - gone, len(state.chests), place, visibility)


def _draw_rungs(
    canvas: Canvas, rungs: list[Rung], slots: float, chests: int, place: Placing, visibility: float
) -> None:
    for rung in rungs:
        box = place(chests, rung.slot, slots)
        build_in(canvas, visibility, box, rung.slot / chests, 30).cached(
            _lit_rung, rung, Box(0, 0, box.width, box.height)
        )


def _lit_rung(canvas: Canvas, rung: Rung, box: Box) -> None:
    swell = arc(ease_out(rung.pop)) * (0.2 if rung.kind == "top" else 0.05)
    at = canvas.at(scale=1 + swell, opacity=rung.opacity)
    if rung.counting:
        _rung(at, box, rung.kind, rung.amount, counting=True)
    else:
        at.composite(_rung, box, rung.kind, rung.amount)
    at.at(opacity=rung.picked).art("halo", box.width, box.height, "fatal" if rung.kind == "fatal" else "gold")
    if rung.kind == "top":
        draw_sparks(at, rung.pop, box.width * 0.8, box.height * 1.3, 10)


def _rung(canvas: Canvas, box: Box, kind: str, amount: int, counting: bool = False) -> None:
    canvas.art(f"rung-{kind}", box.width, box.height)
    room = box.width - (52 if box.width > 200 else 30)
    if kind in ("safe", "fatal") and box.width >= 300:
        canvas.at(-box.width // 2 + 46).art("tick" if kind == "safe" else "cross", round(box.height * 0.22) * 2)
        canvas, room = canvas.at(16), box.width - 100
    style = {"top": "tile", "fatal": "rung_fatal"}.get(kind, "rung")
    (canvas.counter if counting else canvas.amount)(amount, style, max(48, min(64, round(box.height * 0.7))), room)
