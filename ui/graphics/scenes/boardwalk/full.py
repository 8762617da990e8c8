"""Advance to Boardwalk, full frame: the street runs round the bank."""

from studio.games.interface import DIE_FACES
from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease, ease_out, mix, ramp
from ui.graphics.scenes.boardwalk import street
from ui.graphics.scenes.boardwalk.ring import Ring, ring_for
from ui.graphics.scenes.boardwalk.street import StreetState, Tile
from ui.graphics.scenes.shared.parts import build_in, draw_bank, draw_marks, draw_prompt, sunrise_panel
from ui.graphics.scenes.shared.state import Moment

_DIE = 240
_PARKED = 0.55
_LIGHTS_OUT = 1.4  # seconds

Faces = tuple[tuple[int, tuple[int, float]], ...]
"""Sections, each with the die that would reach it and how far that has appeared."""


def draw(canvas: Canvas, moment: Moment[StreetState]) -> None:
    state = moment.state
    ring = ring_for(len(state.street), state.boardwalk)
    _draw_middle(build_in(canvas, moment.visibility, ring.middle, 0), moment, ring.middle)
    lost_for = min(max(0.0, moment.since_reveal), _LIGHTS_OUT) if state.event == "lose" else 0.0
    canvas.cached(
        _street, state, moment.visibility, lost_for, street.shutting(canvas, moment), *_feet(moment), _faces(moment)
    )
    _draw_token(canvas, moment, ring)


def _street(
    canvas: Canvas,
    state: StreetState,
    visibility: float,
    lost_for: float,
    shutting: float,
    left: float,
    landed: float,
    faces: Faces,
) -> None:
    ring = ring_for(len(state.street), state.boardwalk)
    dice, shut, stood_on = dict(faces), state.shutters(shutting), {state.origin: 1 - left, state.position: landed}
    for number, (box, way) in enumerate(zip(ring.cells[: len(state.street) + 2], ring.ways, strict=False)):
        cell = build_in(canvas, visibility, box, number / len(ring.cells), 40)
        if lost_for and number != state.position:  # the lights go out along the street
            away = abs(number - state.position) / len(ring.cells)
            cell = cell.at(opacity=1 - 0.65 * ease(ramp(lost_for, 0.2 + 0.9 * away, 0.3)))
        if tile := state.tiles.get(number):
            cell.cached(_section, box, way, stood_on.get(number, 0), tile, shut.get(number), dice.get(number))
        elif number == 0:
            cell.cached(_start, box, way, stood_on.get(0, 0))
        else:  # any spare cell after it stays open, so that it does not pass for part of the street
            cell.cached(_dead_end, box)


def _section(
    cell: Canvas, box: Box, way: float, stood_on: float, tile: Tile, shut: float | None, die: tuple[int, float] | None
) -> None:
    face, shown = die or (0, 0.0)
    street.draw_section(cell, tile, box, shut or 0)
    if tile.group is not None and shut is None:
        cell.at(0, round(box.height * 0.27), opacity=1 - max(shown, stood_on)).composite(_chevrons, box.height, way)
    street.draw_face(cell, box, face, shown)


def _start(cell: Canvas, box: Box, way: float, stood_on: float) -> None:
    cell.art("tile-plain", box.width, box.height)
    cell.at(0, round(-box.height * 0.24)).text(cell.theme.caption("start"), "title", 50, box.width - 36)
    cell.at(0, round(box.height * 0.27), opacity=1 - stood_on).composite(_chevrons, box.height, way)


def _dead_end(cell: Canvas, box: Box) -> None:
    cell.art("tile-plain", box.width, box.height)
    cell.at(0, round(-box.height * 0.24)).text(cell.theme.caption("dead_end"), "caption", 38, box.width - 30)
    cell.at(0, round(box.height * 0.15)).art("barrier", round(box.height * 0.42) * 2, round(box.height * 0.21) * 2)


def _chevrons(canvas: Canvas, tile_height: int, way: float) -> None:
    canvas.art("chevrons", round(tile_height * 0.2) * 2, rotation=way)


def _feet(moment: Moment[StreetState]) -> tuple[float, float]:
    """How far the token has left its old section, and landed on its new one."""
    return (min(1.0, street.hops_made(moment)), ramp(moment.since_reveal, -0.1, 0.1)) if moment.state.moved else (0, 1)


def _faces(moment: Moment[StreetState]) -> Faces:
    state = moment.state
    if state.moved and moment.since_reveal < 0:
        stand, gone = state.origin, street.hops_made(moment)
        fading = 1 - ramp(moment.time / state.reveal, street.DIE_LANDS, 0.12)
        shown = [1 - ramp(gone, face - 0.5, 0.4) if face == state.roll else fading for face in DIE_FACES]
    elif state.ruled_over or (state.phase == "over" and state.moved):
        return ()
    else:
        stand = state.position
        shown = [ramp(moment.since_reveal, 0.4 + face * 0.06, 0.25) if state.moved else 1.0 for face in DIE_FACES]
    return tuple(zip(state.ahead_of(stand), enumerate(shown, 1), strict=True))


def _draw_token(canvas: Canvas, moment: Moment[StreetState], ring: Ring) -> None:
    state = moment.state
    box = ring.cells[state.position]
    canvas = canvas.at(opacity=ramp(moment.visibility, 0.8, 0.2))
    street.draw_landing(canvas.at(box.x, box.y), moment, box)
    whole, hop = divmod(street.hops_made(moment), 1)
    way = 1 if state.position >= state.origin else -1
    number = state.origin + int(whole) * way
    here, there = ring.cells[number], ring.cells[number + way if hop else number]
    feet = canvas.at(mix(here.x, there.x, ease(hop)), mix(here.y, there.y, ease(hop)) + round(box.height * 0.55))
    street.draw_token(feet, moment, round(box.height * 0.24) * 2, hop)
    if state.phase != "over" or moment.since_reveal < 0:
        # The arrow beside the token swings round when it has passed Boardwalk.
        leaving = moment.since_reveal < 0
        stand = state.origin if leaving else state.position
        shown = 1 - ramp(whole + hop, 0, 0.3) if leaving else ramp(moment.since_reveal, 0, 0.2) if state.moved else 1
        swing = (
            180 * (1 - ease(ramp(moment.since_reveal, 0.2, street.TURN_SECONDS))) if state.turned and not leaving else 0
        )
        at = ring.cells[stand]
        arrow = canvas.at(at.x + round(at.width * 0.3), at.y + round(at.height * 0.27), opacity=shown)
        arrow.art("arrow", round(at.height * 0.13) * 2, rotation=ring.ways[stand] + swing)


def _draw_middle(middle: Canvas, moment: Moment[StreetState], box: Box) -> None:
    state, theme = moment.state, middle.theme
    top, side = -box.height // 2, box.width // 2 - 122
    middle.composite(sunrise_panel, box.width, box.height)
    if state.event in ("lose", "stop"):
        tint = "fatal" if state.event == "lose" else "safe"
        middle.at(0, 10, opacity=0.7 * ease_out(ramp(moment.since_reveal, 0, 0.5))).art(
            "glow", box.width - 240, box.height - 120, tint
        )
    middle.at(0, top + 78).text(state.title or "", "title", 64, box.width - 160)
    # The die is thrown over the bank, then parks at its left as the token sets off.
    parked = ease(ramp(moment.time / state.reveal, street.TOKEN_LEAVES, 0.18)) if state.reveal else 1.0
    covered = ramp(moment.time, 0, 0.15) * (1 - parked)
    middle.at(0, top + 152, opacity=1 - covered).text(state.contestant or "", "name", 46, box.width - 110)
    sides = middle.at(opacity=1 - ease(ramp(moment.since_reveal, 0, 0.5)) if state.phase == "over" else 1)
    draw_bank(middle.at(0, 18, opacity=1 - 0.85 * covered), moment, 190, box.width - 450)
    if state.roll:
        sides.at(-side, 104, opacity=parked).text(theme.caption("rolled"), "caption", 36, 170)
        if parked < 1:
            street.draw_thrown_die(sides.at(-side * parked, 4, mix(1, _PARKED, parked)), moment, _DIE)
        else:
            sides.at(-side, 4).art(f"die-{state.roll}", round(_DIE * _PARKED))
    else:
        sides.at(-side, 4).art("medal", 140)
        sides.at(-side, 4).art("die-6", 62, rotation=-12)
    to_go = abs(state.boardwalk - (state.origin if moment.since_reveal < 0 else state.position))
    sides.at(side).cached(_to_go, to_go, arc(ramp(moment.since_reveal, 0, 0.3)) * state.moved)
    draw_prompt(middle.at(0, -top - 98), moment.time, street.street_prompt(middle, state), 620, 84)
    draw_marks(middle.at(0, -top - 4), moment)


def _to_go(canvas: Canvas, sections: int, swell: float) -> None:
    medal = canvas.at(0, 4, 1 + 0.15 * swell)
    medal.art("medal", 140)
    medal.text(str(sections), "label", 68, 80)
    canvas.at(0, 104).text(canvas.theme.caption("to_go"), "caption", 36, 170)
