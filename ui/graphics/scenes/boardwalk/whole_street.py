"""Draws the whole street in any of its shapes, with the light on it and the token."""

from typing import NamedTuple

from studio.games.interface import DIE_FACES
from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import ease, ramp
from ui.graphics.scenes.boardwalk import token
from ui.graphics.scenes.boardwalk.cells import Cells, cells_for
from ui.graphics.scenes.boardwalk.street import StreetState, hops_made, removal_progress
from ui.graphics.scenes.boardwalk.tiles import HALO_TINTS, TileLook, draw_cell, floor_of
from ui.graphics.scenes.shared.lighting import DIMMING, FADED, breath, draw_glint, lights_out, offer_shown
from ui.graphics.scenes.shared.parts import build_in
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment

_REACH_FADE_SECONDS = 0.25
_LOSS_SECONDS = 1.4  # after a loss, the last cell is dark by then
_ARROW_TURN_SECONDS = 0.6


class _Reach(NamedTuple):
    """A section that the next roll could reach."""

    section: int
    face: int
    shown: float


class _Progress(NamedTuple):
    """How far each of the street's animations has got.

    The street is given these, and not the time, so that its draws are reused whenever they stand still.
    """

    visibility: float
    darkness: float  # of the cells that are out of reach
    dimming: str  # the colour of that darkness
    since_loss: float
    removal: float
    departed: float  # how far the token has left its old cell
    arrived: float
    reach: tuple[_Reach, ...]


def draw_whole_street(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    state = moment.state
    timings = canvas.theme.design.timings
    cells = cells_for(slot.element, len(state.street), state.boardwalk)
    offered = ease(offer_shown(moment, timings))
    progress = _Progress(
        visibility=moment.visibility,
        darkness=max(0.62 * (1 if lights_out(moment) else slot.darkness), 0.8 * offered),
        dimming=FADED if offered else DIMMING,
        since_loss=min(max(0.0, moment.since_reveal), _LOSS_SECONDS) if state.beat == "lose" else 0.0,
        removal=removal_progress(moment, timings),
        departed=min(1.0, hops_made(moment)) if state.moved else 0.0,
        arrived=ramp(moment.since_reveal, 0, 0.1) if state.moved else 1.0,
        reach=_reach(moment),
    )
    canvas.cached(_draw_cells, state, cells, progress)

    above = canvas.at(opacity=ramp(moment.visibility, 0.8, 0.2))
    for section, face, shown in progress.reach:
        draw_reachable_light(above.at(opacity=shown), moment, section, face, cells.boxes[section], offered)
    if state.phase != "over" or moment.since_reveal < 0:
        boardwalk = cells.boxes[state.boardwalk]
        draw_glint(above.at(boardwalk.x, boardwalk.y), moment.clock, boardwalk.width - 12, boardwalk.height - 12)
    step = 1 if state.position >= state.origin else -1
    path = [cells.boxes[section] for section in range(state.origin, state.position + step, step)]
    token.draw_light_on_cell(above, moment, path[-1])
    token.draw_travelling_token(above, moment, path, cells.boxes)
    if state.phase != "over" or moment.since_reveal < 0:
        _draw_arrow(above, moment, cells)


def draw_reachable_light(
    canvas: Canvas, moment: Moment[StreetState], section: int, face: int, cell: Box, offered: float
) -> None:
    """Lights a section that the next roll could reach.

    The light runs along the six sections, away from the token. In an offer it is bright, and its colour shows whether
    each would win, be safe or lose.
    """
    brightness = (0.3 + 0.7 * offered) * (0.3 + 0.7 * breath(moment.clock, face * 0.07))
    tint = HALO_TINTS[moment.state.kind_of(section)]
    canvas.at(cell.x, cell.y, opacity=brightness).art("halo", cell.width, cell.height, tint)


def _reach(moment: Moment[StreetState]) -> tuple[_Reach, ...]:
    """Lists the six sections in reach. All of a roll's stay lit until the token lands, and then the next roll's come."""
    state = moment.state
    if state.moved and moment.since_reveal < _REACH_FADE_SECONDS:
        position = state.origin
        shown = [1 - ramp(moment.since_reveal, 0, _REACH_FADE_SECONDS)] * len(DIE_FACES)
    elif state.ended_by_ruling or (state.phase == "over" and state.moved):
        return ()
    else:
        position = state.position
        shown = [ramp(moment.since_reveal, 0.4 + face * 0.06, 0.25) if state.moved else 1.0 for face in DIE_FACES]
    return tuple(map(_Reach, state.ahead_of(position), DIE_FACES, shown))


def _draw_cells(canvas: Canvas, state: StreetState, cells: Cells, progress: _Progress) -> None:
    reach = {reached.section: reached for reached in progress.reach}
    shutters = state.shutters(progress.removal)
    occupancy = {state.origin: 1 - progress.departed, state.position: progress.arrived}
    count = len(cells.boxes)
    boardwalk_in_front = sorted(range(count), key=lambda number: number == state.boardwalk)
    for number in boardwalk_in_front:
        box = cells.boxes[number]
        _, face, face_shown = reach.get(number, (0, 0, 0.0))
        occupied = occupancy.get(number, 0.0)
        darkness = progress.darkness * (1 - max(face_shown, occupied))
        if number == state.boardwalk:
            darkness /= 2
        if progress.since_loss and number != state.position:  # The dark spreads outwards from the token.
            distance = abs(number - state.position) / count
            darkness = max(darkness, 0.88 * ease(ramp(progress.since_loss, 0.8 * distance, 0.3)))
        removal, direction = shutters.get(number, 0.0), cells.directions[number]
        look = TileLook(darkness, removal, face, face_shown, occupied, direction, progress.dimming)
        cell = build_in(canvas, progress.visibility, box, order=number / count, rise=40)
        draw_cell(cell, state, number, box.width, box.height, look)


def _draw_arrow(canvas: Canvas, moment: Moment[StreetState], cells: Cells) -> None:
    """Draws the arrow beside the token, which points the way of the next roll.

    It swings round after Boardwalk has been passed.
    """
    state = moment.state
    swing = 0.0
    if moment.since_reveal < 0:
        section = state.origin
        shown = 1 - ramp(hops_made(moment), 0, 0.3)
    else:
        section = state.position
        shown = ramp(moment.since_reveal, 0, 0.2) if state.moved else 1
        if state.passed_boardwalk:
            swing = 180 * (1 - ease(ramp(moment.since_reveal, 0.2, _ARROW_TURN_SECONDS)))
    box = cells.boxes[section]
    direction = cells.directions[section]
    size = max(8, round(min(box.width, box.height) * 0.14) * 2)
    side = -1 if abs(direction) > 135 else 1
    y = box.y + (floor_of(box.width, box.height) - box.height // 2) // 2
    canvas.at(box.x + side * round(box.width * 0.34), y, opacity=shown).art("arrow", size, rotation=direction + swing)
