"""The chests in their rows, and the one that leaves its place to be opened."""

import functools
from typing import NamedTuple

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import mix
from ui.graphics.scenes.chest.chests import ChestState, forward_progress, spotlight_progress
from ui.graphics.scenes.chest.one_chest import draw_chest, draw_opening
from ui.graphics.scenes.shared.grid import best_row_count, row_lengths
from ui.graphics.scenes.shared.lighting import breath, lights_out
from ui.graphics.scenes.shared.parts import build_in
from ui.graphics.scenes.shared.scene import Slot, box_of
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.theme.layouts import Element

_PUSH = 0.18
_SPOTLIGHT_DARKNESS = 0.5  # of the other chests, while one is pending


class _Light(NamedTuple):
    visibility: float
    spotlight: float
    darkness: float


@functools.lru_cache(maxsize=16)  # Every frame asks for them. The cache saves about 0.01 ms a frame.
def chest_boxes(element: Element, count: int) -> tuple[Box, ...]:
    """Gives a square box for each chest, measured from the centre of the element's box.

    If the theme lists too few boxes, the chests go in rows.
    """
    x, y, width, height = box_of(element.box)
    if element.shape == "boxes" and len(element.boxes) >= count:
        listed = map(box_of, element.boxes[:count])
        return tuple(Box(box.x - x, box.y - y, *[min(box.width, box.height)] * 2) for box in listed)
    rows = 1 if element.shape == "line" else element.rows or best_row_count(count, width, height, aspect=1.1)
    lengths = row_lengths(count, rows)
    size = max(8, int(min(width / lengths[0] - 8, height / len(lengths) * 1.08, max(width, height) / 3)) // 2 * 2)
    column_spacing = min(width / lengths[0], size * 1.35)
    row_spacing = min(height / len(lengths), size * 1.15)
    return tuple(
        Box(
            round((column - (length - 1) / 2) * column_spacing),
            round((row - (len(lengths) - 1) / 2) * row_spacing),
            size,
            size,
        )
        for row, length in enumerate(lengths)
        for column in range(length)
    )


def draw_rows(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws the chests in their places.

    A pending chest is lit while the others dim. On the TAKE it leaves its place, and they go dark.
    """
    state = moment.state
    boxes = chest_boxes(slot.element, len(state.chests))
    spotlight = spotlight_progress(moment, canvas.theme.design.timings)
    darkness = max(_SPOTLIGHT_DARKNESS * spotlight, 0.92 * slot.darkness, 0.92 * lights_out(moment))
    if moment.since_reveal < 0:  # It carries on from the dimming that the spotlight had reached before the TAKE.
        darkness = max(darkness, _SPOTLIGHT_DARKNESS)
    is_out_of_place = forward_progress(moment) != 0 or moment.since_reveal < 0
    if state.phase == "input":
        _draw_wandering_light(canvas.at(opacity=1 - spotlight), moment, boxes)
    canvas.cached(_draw_chests, state, boxes, _Light(moment.visibility, spotlight, darkness), is_out_of_place)
    if is_out_of_place and state.opened and not slot.neighbour("opening"):
        box = boxes[state.opened[-1] - 1]
        draw_opening(canvas.at(box.x, box.y), moment, box.width)


def _draw_wandering_light(canvas: Canvas, moment: Moment[ChestState], boxes: tuple[Box, ...]) -> None:
    """Draws a glow that passes behind the shut chests while the contestant chooses.

    It goes from left to right, and favours none.
    """
    for number, box in enumerate(boxes, 1):
        if number not in moment.state.opened:
            brightness = 0.15 + 0.5 * breath(moment.clock * 0.7, box.x / box.width * 0.12)
            canvas.at(box.x, box.y, opacity=brightness).art("glow", box.width // 8 * 10, tint="light.warm")


def _draw_chests(canvas: Canvas, state: ChestState, boxes: tuple[Box, ...], light: _Light, is_opening: bool) -> None:
    """Draws every chest in its own place, except one that is being opened."""
    last_opened = state.opened[-1] if state.opened else None
    for number, (chest, box) in enumerate(zip(state.chests, boxes, strict=True), 1):
        if number == last_opened and is_opening:
            continue
        place = build_in(canvas, light.visibility, box, order=number / len(boxes), rise=50)
        if number == state.pending_chest:
            lit = place.at(opacity=light.spotlight)
            lit.at(0, -box.height // 4).art("beam", box.width // 4 * 6, box.height // 4 * 6)
            lit.art("glow", box.width * 2, tint="light.beam")
            draw_chest(place.at(0, -10 * light.spotlight, scale=1 + 0.08 * light.spotlight), chest, box.width, 0)
        elif number == last_opened:
            tone, tint = ("fatal", "fatal.line") if state.event == "lose" else ("gold", "light.beam")
            place.at(opacity=0.8 * (1 - light.darkness)).art("glow", box.width // 4 * 6, tint=tint)
            draw_chest(place, chest, box.width, 1, tone, light.darkness)
        elif number in state.opened:
            draw_chest(place, chest, box.width, 1, "spent", max(0.45, light.darkness))
        else:
            draw_chest(place, chest, box.width, 0, darkness=light.darkness)


def draw_chosen_chest(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws the chosen chest, which comes forward from its place in the rows and goes back.

    Where the layout has no rows, it rises from below.
    """
    state = moment.state
    size = min(slot.width, slot.height)
    forward = forward_progress(moment)
    if rows := slot.neighbour("chests"):
        if state.moved and (forward or moment.since_reveal < 0):
            box = chest_boxes(slot.elements["chests"], len(state.chests))[state.opened[-1] - 1]
            home = canvas.at((rows.x + box.x) * (1 - forward), (rows.y + box.y) * (1 - forward))
            draw_opening(home.at(scale=mix(box.width / size, 1 + _PUSH * slot.pushed, forward)), moment, size)
    elif state.moved:
        shown = 1.0 if moment.since_reveal < 0 else forward
        draw_opening(canvas.at(0, 40 * (1 - shown), opacity=shown), moment, size, keeps_low=True)
    elif state.pending_chest:
        shown = spotlight_progress(moment, canvas.theme.design.timings)
        chest = canvas.at(0, 40 * (1 - shown), opacity=shown)
        chest.at(opacity=0.7 + 0.3 * breath(moment.clock)).art("glow", size // 4 * 6, size, "light.beam")
        draw_chest(chest, state.chests[state.pending_chest - 1], size, 0)
