"""Draws the whole street in any of its shapes, with the light on it and the token."""

from typing import NamedTuple

from studio.games.interface import DIE_FACES
from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import ease, ramp, staggered
from ui.graphics.scenes.boardwalk import die, ground, token
from ui.graphics.scenes.boardwalk.blaze import draw_blaze, draw_floodlight, draw_twinkles
from ui.graphics.scenes.boardwalk.cell import draw_cell, draw_outline
from ui.graphics.scenes.boardwalk.cell_look import KIND_TINTS, CellLook, band_of, has_tiles
from ui.graphics.scenes.boardwalk.cells import Cells, cells_for
from ui.graphics.scenes.boardwalk.seafront import Seafront
from ui.graphics.scenes.boardwalk.signs import sign_of
from ui.graphics.scenes.boardwalk.street import SIGN_DIES, StreetState, hops_made, removal_progress
from ui.graphics.scenes.shared.lighting import DIMMING, FADED, breath, draw_glint, offer_shown
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.theme.layouts import Element
from ui.graphics.theme.model import Theme

_REACH_FADE_SECONDS = 0.25
_FADE_STEPS = 6  # In so quick a fade, more would not be seen.
_LOSS_SECONDS = 1.4  # after a loss, the last cell is dark by then
_ARROW_TURN_SECONDS = 0.6

# How dark a cell that is out of reach becomes.
_DARK_FOR_A_MOVE = 0.55
_DARK_FOR_A_REMOVAL = 0.5
_DARK_FOR_AN_OFFER = 0.7
_DARK_FOR_A_LOSS = 0.93

# As shares of the time that the street takes to build.
_GROUND_BUILDS = 0.25
_FIRST_CELL_BUILDS_AT = 0.2
_ONE_CELL_BUILDS = 0.4
LIGHTS_BUILD = (0.8, 0.2)  # when the token and the lights start to come, and how long they take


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
    offered: float
    since_loss: float
    removal: float
    departed: float  # how far the token has left its old cell
    arrived: float
    reach: tuple[_Reach, ...]

    @property
    def dimming(self) -> str:
        return FADED if self.offered else DIMMING

    @property
    def lost(self) -> float:
        """Gives the darkness of the sea and the ground after a loss."""
        return _DARK_FOR_A_LOSS * in_steps(ramp(self.since_loss, 0, 0.3))


def cells_of(theme: Theme, state: StreetState, street: Element) -> Cells:
    """Lays this game's street out as the theme draws it, as buildings or as tiles."""
    return cells_for(street, len(state.street), state.boardwalk, state.most_digits, has_tiles(theme))


def draw_whole_street(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws the street from back to front: its ground, its cells, the light on them and the token."""
    state = moment.state
    timings = canvas.theme.design.timings
    cells = cells_of(canvas.theme, state, slot.element)
    offered = in_steps(ease(offer_shown(moment, timings)))
    stays_dark = moment.since_reveal > 0 and state.beat in ("lose", "demo-win")
    progress = _Progress(
        visibility=moment.visibility,
        darkness=max(_DARK_FOR_A_MOVE * (1 if stays_dark else slot.darkness), _DARK_FOR_AN_OFFER * offered),
        offered=offered,
        since_loss=min(max(0.0, moment.since_reveal), _LOSS_SECONDS) if state.beat == "lose" else 0.0,
        removal=removal_progress(moment, timings),
        departed=min(1.0, hops_made(moment)) if state.moved else 0.0,
        arrived=ramp(moment.since_reveal, 0, 0.1) if state.moved else 1.0,
        reach=_reach(moment),
    )
    above = canvas.at(opacity=ramp(moment.visibility, *LIGHTS_BUILD))
    boardwalk = cells.boxes[state.boardwalk]
    if cells.seafront:
        _draw_behind_the_buildings(canvas, moment, slot, cells.seafront, progress)
    canvas.cached(_draw_cells, state, cells, progress)

    for section, face, shown in progress.reach:
        draw_reachable_light(above.at(opacity=shown), moment, section, face, cells.boxes[section], offered)
    is_in_play = state.phase != "over" or moment.since_reveal < 0
    if is_in_play:
        sign = sign_of(boardwalk, is_boardwalk=True)
        draw_glint(above.at(sign.x, sign.y), moment.clock, sign.width - 12, sign.height - 12)
        draw_twinkles(above, moment, boardwalk)
    draw_blaze(above, moment, boardwalk)
    step = 1 if state.position >= state.origin else -1
    path = [cells.boxes[section] for section in range(state.origin, state.position + step, step)]
    token.draw_light_on_cell(above, moment, path[-1])
    token.draw_travelling_token(above, moment, path, cells.boxes, cells.seafront.flights if cells.seafront else ())
    if is_in_play:
        _draw_arrow(above, moment, cells)


def draw_reachable_light(
    canvas: Canvas, moment: Moment[StreetState], section: int, face: int, cell: Box, offered: float
) -> None:
    """Lights a section that the next roll could reach.

    The light runs along the six sections, away from the token. In an offer it is bright, and its colour shows whether
    each would win, be safe or lose.
    """
    brightness = (0.6 + 0.4 * offered) * (0.5 + 0.5 * breath(moment.clock, face * 0.07))
    kind = moment.state.kind_of(section)
    draw_outline(canvas.at(opacity=brightness), cell, kind == "top", KIND_TINTS[kind])


def _reach(moment: Moment[StreetState]) -> tuple[_Reach, ...]:
    """Lists the six sections in reach. They all stay lit until the token lands, and then the next roll's come."""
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


def in_steps(progress: float) -> float:
    """Makes a quick fade go in a few steps, because each one repaints the whole street."""
    return round(progress * _FADE_STEPS) / _FADE_STEPS


def _looks(state: StreetState, cells: Cells, progress: _Progress) -> list[CellLook]:
    """Works out how each cell is lit and marked, from the start to the dead end."""
    reach = {reached.section: reached for reached in progress.reach}
    shutters = state.shutters(progress.removal)
    occupancy = {state.origin: 1 - progress.departed, state.position: progress.arrived}
    farthest = max(state.boardwalk, len(cells.boxes) - 1 - state.boardwalk)
    building = ramp(progress.visibility, _FIRST_CELL_BUILDS_AT, 1 - _FIRST_CELL_BUILDS_AT)
    aside = _DARK_FOR_A_REMOVAL * in_steps(ramp(progress.removal, 0, 0.12) - ramp(progress.removal, 0.85, 0.12))
    looks = []
    for number, direction in enumerate(cells.directions):
        _, face, face_shown = reach.get(number, (0, 0, 0.0))
        occupied = occupancy.get(number, 0.0)
        darkness = progress.darkness * (1 - max(face_shown, occupied))
        if aside and state.removed:  # The rest of the street stands back from the one that is being removed.
            darkness = 0.0 if number == state.removed[-1] else aside * (1 - occupied)
        if number == state.boardwalk:
            darkness /= 2
        if progress.since_loss and number != state.position:  # The dark spreads outwards from the token.
            distance = abs(number - state.position) / len(cells.boxes)
            darkness = max(darkness, _DARK_FOR_A_LOSS * in_steps(ramp(progress.since_loss, 0.8 * distance, 0.3)))
        built = staggered(building, 1 - abs(number - state.boardwalk) / farthest, _ONE_CELL_BUILDS)
        removal = shutters.get(number, 0.0)
        looks.append(
            CellLook(
                darkness, removal, face, face_shown, occupied, direction, progress.dimming, progress.offered, built
            )
        )
    return looks


def _draw_cells(canvas: Canvas, state: StreetState, cells: Cells, progress: _Progress) -> None:
    looks = _looks(state, cells, progress)
    if cells.seafront:
        _draw_seafront(canvas, state, cells.seafront, progress, looks)
        return
    for number in sorted(range(len(looks)), key=lambda number: number == state.boardwalk):
        _draw_in_its_box(canvas, state, number, cells.boxes[number], looks[number])


def _draw_in_its_box(canvas: Canvas, state: StreetState, number: int, box: Box, look: CellLook) -> None:
    canvas.at(box.x, box.y).cached(draw_cell, state, number, box.width, box.height, look)


def _draw_behind_the_buildings(
    canvas: Canvas, moment: Moment[StreetState], slot: Slot, seafront: Seafront, progress: _Progress
) -> None:
    above = canvas.at(opacity=ramp(moment.visibility, *LIGHTS_BUILD))
    boardwalk, throw = seafront.boxes[moment.state.boardwalk], slot.neighbour("throw")
    draw_floodlight(above, moment, boardwalk)
    if throw and abs(throw.x - boardwalk.x) > boardwalk.width / 2:  # Right over Boardwalk, the dais is on its spire.
        die.draw_tower(above, moment, throw, seafront.promenades[0].y)
    ground.draw_sea(canvas.at(opacity=ramp(moment.visibility, 0, _GROUND_BUILDS)), seafront, progress.lost)
    ground.draw_shimmer(above.at(opacity=1 - progress.lost / _DARK_FOR_A_LOSS), seafront, moment.clock)


def _draw_seafront(
    canvas: Canvas, state: StreetState, seafront: Seafront, progress: _Progress, looks: list[CellLook]
) -> None:
    """Draws each promenade with what stands on it, from far to near."""
    below = canvas.at(opacity=ramp(progress.visibility, 0, _GROUND_BUILDS))
    darkness = max(progress.darkness, progress.lost)
    for promenade in seafront.promenades:
        ground.draw_promenade(below, promenade, darkness, progress.dimming)
        for flight in seafront.flights:
            if abs(flight.box.y + flight.box.height // 2 - promenade.y) <= 2:
                ground.draw_flight(below, flight, darkness, progress.dimming)
        for number in promenade.sections:
            look, box = looks[number], seafront.boxes[number]
            if promenade is seafront.promenades[0] or number == state.boardwalk:
                shine = (1 - look.darkness) * (1 - ramp(look.removal, 0, SIGN_DIES)) * ramp(look.built, 0.6, 0.4)
                tint = band_of(canvas.theme, state.tiles.get(number))
                ground.draw_reflection(canvas.at(opacity=shine), seafront, box, number == state.boardwalk, tint)
            _draw_in_its_box(canvas, state, number, box, look)
        lit = ramp(progress.visibility, 1 - _GROUND_BUILDS, _GROUND_BUILDS) * (1 - darkness)
        ground.draw_lamps(canvas.at(opacity=lit), seafront, promenade)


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
    footing = token.footing_on(box, section == state.boardwalk, cells.boxes)
    size = max(8, round(footing.height * 0.17) * 2)
    side = -1 if abs(direction) > 135 else 1
    place = canvas.at(box.x + side * round(footing.height * 0.4), footing.y - footing.height // 2, opacity=shown)
    place.art("arrow", size, rotation=direction + swing)
