"""Draws the token as it stands, hops and lands, and the light on the cell where it is."""

import math
from collections.abc import Sequence

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease, ease_in, ease_out, mix, ramp, shake
from ui.graphics.scenes.boardwalk.street import StreetState, hops_made
from ui.graphics.scenes.boardwalk.tiles import floor_of
from ui.graphics.scenes.shared.lighting import breath
from ui.graphics.scenes.shared.parts import draw_sparks
from ui.graphics.scenes.shared.state import Moment


def _height_on(cell: Box, cells: Sequence[Box]) -> int:
    """Gives the token's height on a cell. It is taller than the cell, unless that would hide the figures above."""
    has_cell_above = any(
        abs(other.x - cell.x) < cell.width and 0 < cell.y - other.y < cell.height * 1.5 for other in cells
    )
    room = floor_of(cell.width, cell.height) + cell.height / 2 + (14 if has_cell_above else 38)
    return max(8, round(min(room, cell.width * 1.1) / 2) * 2)


def draw_light_on_cell(canvas: Canvas, moment: Moment[StreetState], cell: Box) -> None:
    """Lights the cell where the token stands, or has just landed."""
    state = moment.state
    lit = ease_out(ramp(moment.since_reveal, 0, 0.15)) if state.moved else 1.0
    place = canvas.at(cell.x, cell.y)
    tint = "fatal.line" if state.event == "lose" else "token.halo"
    place.at(opacity=lit).art("halo", cell.width, cell.height, tint)
    if state.moved_safely and not state.demo:
        draw_sparks(place, ramp(moment.since_reveal, 0, 0.7), cell.width * 0.9, cell.height * 0.9)


def draw_travelling_token(
    canvas: Canvas, moment: Moment[StreetState], path: Sequence[Box], cells: Sequence[Box]
) -> None:
    """Draws the token on its way along `path`: the cell where it stood as the beat began, and each that it hops to."""
    whole_hops, progress = divmod(hops_made(moment), 1)
    hop_from = path[min(int(whole_hops), len(path) - 1)]
    hop_to = path[min(int(whole_hops) + 1, len(path) - 1)]
    is_last_hop = int(whole_hops) == len(path) - 2
    draw_hop(canvas, moment, hop_from, hop_to, progress, cells, lift=1.0 if is_last_hop else 0.55)


def draw_hop(
    canvas: Canvas,
    moment: Moment[StreetState],
    hop_from: Box,
    hop_to: Box,
    progress: float,
    cells: Sequence[Box],
    lift: float,
) -> None:
    """Draws the token `progress` of the way through one hop.

    A hop up or down the picture swings inwards, so that it goes round the figures and not through them.
    """
    height = _height_on(hop_from, cells)
    growth = mix(1, _height_on(hop_to, cells) / height, progress) if progress else 1
    x = mix(hop_from.x, hop_to.x, ease(progress))
    from_y, to_y = (cell.y + floor_of(cell.width, cell.height) for cell in (hop_from, hop_to))
    y = mix(from_y, to_y, ease(progress))
    jump = arc(progress) * lift
    if abs(hop_to.y - hop_from.y) > abs(hop_to.x - hop_from.x):
        x -= math.copysign(arc(progress) * hop_from.width * 0.6, x)
    elif hop_from.y < -hop_from.height:  # There is no room above a top row, so there it comes towards the camera.
        jump /= 2
        y += jump * height * 0.5
    else:
        y -= jump * height * 0.22
    _draw_token(canvas.at(x, y, scale=growth + 0.22 * jump), moment, height)


def _draw_token(canvas: Canvas, moment: Moment[StreetState], height: int) -> None:
    """Draws the token with its base on the canvas's centre. It wobbles when it lands, and topples over on a loss."""
    state = moment.state
    squash = 0.16 * shake(ramp(moment.since_reveal, 0, 0.45), 1.5) if state.moved else 0.0
    toppled = ease_in(ramp(moment.since_reveal, 0.2, 0.4)) if state.event == "lose" else 0.0
    middle = canvas.at(0, -height // 2)
    middle.at(opacity=(0.7 + 0.3 * breath(moment.clock)) * (1 - toppled)).light(
        "glow", height // 4 * 8, tint="backdrop.glow"
    )
    token = middle.at(0, height // 2 * squash + toppled * height * 0.2, scale_x=1 + squash, scale_y=1 - squash)
    token.art("token", round(height * 0.4) * 2, height, rotation=78 * toppled)
