"""Draws the token as it stands, hops and lands, and the light on the cell where it is."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease, ease_in, ease_out, mix, overshoot, ramp, shake
from ui.graphics.scenes.boardwalk.cell import draw_outline
from ui.graphics.scenes.boardwalk.seafront import Flight
from ui.graphics.scenes.boardwalk.signs import floor_of
from ui.graphics.scenes.boardwalk.street import StreetState, hops_made
from ui.graphics.scenes.shared.lighting import breath
from ui.graphics.scenes.shared.parts import draw_sparks
from ui.graphics.scenes.shared.state import Moment

_TALLEST = 164
_ABOVE_ITS_CELL = 38  # the most that it rises
_HIGHEST_HOP = 0.4  # as a share of its height
_GROWTH_IN_A_WIN = 1.7  # if there is room above it
_GROWING_SECONDS = 0.18


class Footing(NamedTuple):
    """Where the token stands on a cell."""

    x: int
    y: int
    height: int  # the token's
    headroom: int  # above the token, below any other cell's figures


def footing_on(cell: Box, is_boardwalk: bool, cells: Sequence[Box]) -> Footing:
    """Stands the token on a cell's sign. It may be taller than the cell, unless that would hide the figures above."""
    floor = floor_of(cell, is_boardwalk)
    feet = (other.y + other.height // 2 for other in cells if abs(other.x - cell.x) < (other.width + cell.width) * 0.45)
    top = cell.y - cell.height // 2 - _ABOVE_ITS_CELL
    room = floor - max([top, *(foot - 2 for foot in feet if foot < floor)])
    height = max(8, round(min(room, cell.width * 0.95, _TALLEST) / 2) * 2)
    return Footing(cell.x, floor, height, room - height)


def draw_light_on_cell(canvas: Canvas, moment: Moment[StreetState], cell: Box) -> None:
    """Lights the cell where the token stands, or has just landed."""
    state = moment.state
    is_boardwalk = state.position == state.boardwalk
    lit = ease_out(ramp(moment.since_reveal, 0, 0.15)) if state.moved else 1.0
    draw_outline(canvas.at(opacity=lit), cell, is_boardwalk, "fatal.line" if state.event == "lose" else "token.halo")
    if state.moved_safely and not state.demo:
        place = canvas.at(cell.x, floor_of(cell) - cell.width // 5)
        draw_sparks(place, ramp(moment.since_reveal, 0, 0.7), cell.width * 0.9, cell.width * 0.7)


def draw_travelling_token(
    canvas: Canvas,
    moment: Moment[StreetState],
    path: Sequence[Box],
    cells: Sequence[Box],
    flights: Sequence[Flight] = (),
) -> None:
    """Draws the token on its way along `path`: the cell where it stood as the beat began, and each that it hops to.

    A hop up or down the picture goes round the figures: by the steps if there are any, or else by swinging inwards.
    """
    state = moment.state
    whole_hops, progress = divmod(hops_made(moment), 1)
    places = [min(int(whole_hops) + hop, len(path) - 1) for hop in (0, 1)]
    sections = [state.origin + (place if state.position >= state.origin else -place) for place in places]
    start, end = (
        footing_on(path[place], section == state.boardwalk, cells)
        for place, section in zip(places, sections, strict=True)
    )
    x, y = mix(start.x, end.x, ease(progress)), mix(start.y, end.y, ease(progress))
    growth = mix(1, end.height / start.height, progress)
    steps = next((flight.box for flight in flights if flight.section == min(sections)), None)
    if steps and progress:
        aside = ease(ramp(progress, 0, 0.3)) - ease(ramp(progress, 0.7, 0.3))
        x, y = mix(x, steps.x, aside), mix(start.y, end.y, ease(ramp(progress, 0.15, 0.7)))
        growth *= 1 - 0.25 * aside
    elif abs(end.y - start.y) > abs(end.x - start.x):
        x -= math.copysign(arc(progress) * path[places[0]].width * 0.6, x)
    else:
        lift = 1.0 if int(whole_hops) == len(path) - 2 else 0.55
        y -= arc(progress) * min(lift * _HIGHEST_HOP * start.height, max(16, min(start.headroom, end.headroom)))
    if state.beat == "win":
        tallest = min(_GROWTH_IN_A_WIN, 1 + end.headroom / end.height)
        growth *= mix(1, tallest, overshoot(ramp(moment.since_reveal, 0, _GROWING_SECONDS)))
    _draw_token(canvas.at(x, y, scale=growth), moment, start.height)


def _draw_token(canvas: Canvas, moment: Moment[StreetState], height: int) -> None:
    """Draws the token with its base on the canvas's centre. It wobbles when it lands, and topples over on a loss."""
    state = moment.state
    squash = 0.16 * shake(ramp(moment.since_reveal, 0, 0.45), 1.5) if state.moved else 0.0
    toppled = ease_in(ramp(moment.since_reveal, 0.2, 0.4)) if state.event == "lose" else 0.0
    middle = canvas.at(0, -height // 2)
    has_won = state.beat == "win" and moment.since_reveal >= 0
    middle.at(opacity=(0.7 + 0.3 * breath(moment.clock)) * (1 - toppled)).light(
        "glow", height // 4 * 7 // 2 * 2, tint="light.core" if has_won else "token.deep"
    )
    token = middle.at(0, height // 2 * squash + toppled * height * 0.2, scale_x=1 + squash, scale_y=1 - squash)
    token.art("token", round(height * 0.4) * 2, height, rotation=78 * toppled)
