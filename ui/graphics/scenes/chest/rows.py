"""The chests in their rows, and the one that leaves its place to be opened."""

import functools
import itertools

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease_in, mix, ramp
from ui.graphics.scenes.chest.bank import draw_to_beat_in_front
from ui.graphics.scenes.chest.chests import ChestState, forward_progress, spotlight_progress
from ui.graphics.scenes.chest.furniture import Light, arrival_of, draw_furniture
from ui.graphics.scenes.chest.one_chest import Tone, draw_open_with_figure, draw_shut, look_of
from ui.graphics.scenes.chest.opening import draw_opening
from ui.graphics.scenes.shared.grid import best_row_count, row_lengths
from ui.graphics.scenes.shared.lighting import breath, left_in_the_dark, lights_out
from ui.graphics.scenes.shared.scene import Slot, box_of
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.theme.layouts import Element

_PUSH = 0.18
_SPOTLIGHT_DARKNESS = 0.5  # of the other chests, while one is pending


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
    lengths = _longest_in_the_middle(row_lengths(count, rows))
    size = max(8, int(min(width / max(lengths) - 8, height / len(lengths) * 1.08, max(width, height) / 3)) // 2 * 2)
    column_spacing = min(width / max(lengths), size * 1.35)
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


def _longest_in_the_middle(lengths: list[int]) -> list[int]:
    """Reorders rows that come longest first, so that they fill a round doorway: ten chests stand as 3, 4 and 3."""
    return lengths[1::2][::-1] + lengths[::2]


def draw_rows(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws the chests in their places.

    A pending chest is lit while the others dim. On the TAKE it leaves its place, and they fade away. In a
    layout that opens it where it stands, they only go dark.
    """
    state = moment.state
    boxes = chest_boxes(slot.element, len(state.chests))
    spotlight = spotlight_progress(moment, canvas.theme.design.timings)
    darkness = max(_SPOTLIGHT_DARKNESS * spotlight, 0.92 * slot.darkness, 0.92 * lights_out(moment))
    if moment.since_reveal < 0:  # It carries on from the dimming that the spotlight had reached before the TAKE.
        darkness = max(darkness, _SPOTLIGHT_DARKNESS)
    # Once play has begun they only fade in. To drop them in again would suggest that they had been shuffled.
    light = Light(1.0 if state.opened else moment.visibility, spotlight, darkness)
    is_out_of_place = forward_progress(moment) != 0 or moment.since_reveal < 0
    if slot.neighbour("opening"):  # After a loss they stay away, and leave the losing chest alone.
        canvas = canvas.at(opacity=left_in_the_dark(slot.darkness + lights_out(moment)))
    draw_furniture(canvas, moment, boxes, light, has_shelves=slot.element.shape != "boxes")
    canvas.cached(_draw_chests, state, boxes, light, is_out_of_place)
    if is_out_of_place and state.opened and not slot.neighbour("opening"):
        box = boxes[state.opened[-1] - 1]
        draw_opening(canvas.at(box.x, box.y), moment, box.width)


def _draw_chests(canvas: Canvas, state: ChestState, boxes: tuple[Box, ...], light: Light, is_opening: bool) -> None:
    """Draws every chest in its own place, except one that is being opened. They drop in as the board builds."""
    last_opened = state.opened[-1] if state.opened else None
    spacings = (right.x - left.x for left, right in itertools.pairwise(boxes) if left.y == right.y and left.x < right.x)
    room = max(boxes[0].width, min(spacings, default=0) - 8)
    for number, (chest, box) in enumerate(zip(state.chests, boxes, strict=True), 1):
        if number == last_opened and is_opening:
            continue
        arrival = arrival_of(light.visibility, number, len(boxes))
        above = 0.4 * (1 - ease_in(ramp(arrival, 0, 0.6))) + 0.04 * arc(ramp(arrival, 0.6, 0.4))
        place = canvas.at(box.x, box.y - round(above * box.height), opacity=ramp(arrival, 0, 0.1))
        look = look_of(canvas, state, number, box.width)
        if number == state.pending_chest:
            lit = place.at(opacity=light.spotlight)
            lit.at(0, -box.height // 4).art("beam", box.width // 4 * 6, box.height // 4 * 6)
            lit.art("glow", box.width * 2, tint="light.beam")
            draw_shut(place.at(0, -10 * light.spotlight, scale=1 + 0.08 * light.spotlight), look)
        elif chest.value is None:
            draw_shut(place, look, light.darkness)
        elif number == last_opened:
            tone: Tone = "fatal" if state.event == "lose" else "gold"
            draw_open_with_figure(place, look, tone, chest.value, room, light.darkness)
        else:
            draw_open_with_figure(place, look.shut, "spent", chest.value, room, max(0.4, light.darkness))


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
        draw_shut(chest, look_of(canvas, state, state.pending_chest, size))
    draw_to_beat_in_front(canvas, moment, slot)
