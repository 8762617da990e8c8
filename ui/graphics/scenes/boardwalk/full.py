"""Advance to Boardwalk, full frame: the street runs in a ring around a panel that holds the bank and the die."""

from studio.games.interface import DIE_FACES
from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease, ease_out, mix, ramp
from ui.graphics.scenes.boardwalk import street
from ui.graphics.scenes.boardwalk.ring import Ring, ring_for
from ui.graphics.scenes.boardwalk.street import StreetState, Tile
from ui.graphics.scenes.shared.parts import build_in, draw_bank, draw_marks, draw_prompt, draw_sunrise_panel
from ui.graphics.scenes.shared.state import Moment

_DIE_SIZE = 240
_PARKED_DIE_SCALE = 0.55
_DIMMING_SECONDS = 1.4  # after a loss, the street has finished dimming by then
_ARROW_TURN_SECONDS = 0.6

DieHint = tuple[int, float]
"""The face that would reach a section, and how far its small die has appeared."""

DieHints = tuple[tuple[int, DieHint], ...]
"""Pairs of a section's number and its hint. `Canvas.cached` could not hash a dict."""


def draw(canvas: Canvas, moment: Moment[StreetState]) -> None:
    state = moment.state
    ring = ring_for(len(state.street), state.boardwalk)
    _draw_middle(build_in(canvas, moment.visibility, ring.middle, order=0), moment, ring.middle)

    # The street is given these values, and not the time, so that its draws are reused whenever they stand still.
    since_loss = min(max(0.0, moment.since_reveal), _DIMMING_SECONDS) if state.event == "lose" else 0.0
    removal = street.removal_progress(canvas, moment)
    departed = min(1.0, street.hops_made(moment)) if state.moved else 0
    arrived = ramp(moment.since_reveal, -0.1, 0.1) if state.moved else 1
    canvas.cached(_draw_street, state, moment.visibility, since_loss, removal, departed, arrived, _die_hints(moment))

    above_street = canvas.at(opacity=ramp(moment.visibility, 0.8, 0.2))
    _draw_token(above_street, moment, ring)
    if state.phase != "over" or moment.since_reveal < 0:
        _draw_arrow(above_street, moment, ring)


def _die_hints(moment: Moment[StreetState]) -> DieHints:
    state = moment.state
    if state.moved and moment.since_reveal < 0:
        # When the die lands, the other five hints fade. The one that was rolled stays until the token reaches it.
        position = state.origin
        hops = street.hops_made(moment)
        others_shown = 1 - ramp(moment.time / state.reveal, street.DIE_LANDS, 0.12)
        shown = [1 - ramp(hops, face - 0.5, 0.4) if face == state.roll else others_shown for face in DIE_FACES]
    elif state.ended_by_ruling or (state.phase == "over" and state.moved):
        return ()
    else:
        # After a landing, the hints for the next roll appear one after another.
        position = state.position
        shown = [ramp(moment.since_reveal, 0.4 + face * 0.06, 0.25) if state.moved else 1.0 for face in DIE_FACES]
    return tuple(zip(state.ahead_of(position), enumerate(shown, 1), strict=True))


def _draw_street(
    canvas: Canvas,
    state: StreetState,
    visibility: float,
    since_loss: float,
    removal: float,
    departed: float,
    arrived: float,
    die_hints: DieHints,
) -> None:
    """`departed` and `arrived` say how far the token has left its old section and reached its new one."""
    ring = ring_for(len(state.street), state.boardwalk)
    hints = dict(die_hints)
    shutters = state.shutters(removal)
    occupancy = {state.origin: 1 - departed, state.position: arrived}
    # Spare cells after the dead end are left empty, so that nobody takes them for part of the street.
    dead_end = len(state.street) + 1
    for number, box in enumerate(ring.cells[: dead_end + 1]):
        cell = build_in(canvas, visibility, box, order=number / len(ring.cells), rise=40)
        if since_loss and number != state.position:  # the street dims, spreading outwards from the token
            distance = abs(number - state.position) / len(ring.cells)
            cell = cell.at(opacity=1 - 0.65 * ease(ramp(since_loss, 0.2 + 0.9 * distance, 0.3)))
        direction = ring.directions[number]
        occupied = occupancy.get(number, 0)
        if number == 0:
            cell.cached(_draw_start, box, direction, occupied)
        elif number == dead_end:
            cell.cached(_draw_dead_end, box)
        else:
            tile = state.tiles[number]
            cell.cached(_draw_section, box, direction, occupied, tile, shutters.get(number), hints.get(number))


def _draw_section(
    cell: Canvas, box: Box, direction: float, occupied: float, tile: Tile, removal: float | None, hint: DieHint | None
) -> None:
    """`removal` is None for a section that is still in play."""
    face, hint_shown = hint or (0, 0.0)
    street.draw_section(cell, tile, box, removal or 0)
    if tile.colour_group is not None and removal is None:
        # The chevrons make way for a die hint or the token, which go in the same place.
        chevrons = cell.at(0, round(box.height * 0.27), opacity=1 - max(hint_shown, occupied))
        chevrons.composite(_draw_chevrons, box.height, direction)
    street.draw_die_hint(cell, box, face, hint_shown)


def _draw_start(cell: Canvas, box: Box, direction: float, occupied: float) -> None:
    cell.art("tile-plain", box.width, box.height)
    cell.at(0, round(-box.height * 0.24)).text(cell.theme.caption("start"), "title", 50, box.width - 36)
    cell.at(0, round(box.height * 0.27), opacity=1 - occupied).composite(_draw_chevrons, box.height, direction)


def _draw_dead_end(cell: Canvas, box: Box) -> None:
    cell.art("tile-plain", box.width, box.height)
    cell.at(0, round(-box.height * 0.24)).text(cell.theme.caption("dead_end"), "caption", 38, box.width - 30)
    cell.at(0, round(box.height * 0.15)).art("barrier", round(box.height * 0.42) * 2, round(box.height * 0.21) * 2)


def _draw_chevrons(canvas: Canvas, tile_height: int, direction: float) -> None:
    canvas.art("chevrons", round(tile_height * 0.2) * 2, rotation=direction)


def _draw_token(canvas: Canvas, moment: Moment[StreetState], ring: Ring) -> None:
    state = moment.state
    box = ring.cells[state.position]
    street.draw_landing(canvas.at(box.x, box.y), moment, box)
    whole_hops, hop_progress = divmod(street.hops_made(moment), 1)
    step = 1 if state.position >= state.origin else -1
    section = state.origin + int(whole_hops) * step
    hop_from = ring.cells[section]
    hop_to = ring.cells[section + step] if hop_progress else hop_from
    x = mix(hop_from.x, hop_to.x, ease(hop_progress))
    y = mix(hop_from.y, hop_to.y, ease(hop_progress)) + round(box.height * 0.55)
    street.draw_token(canvas.at(x, y), moment, round(box.height * 0.24) * 2, hop_progress)


def _draw_arrow(canvas: Canvas, moment: Moment[StreetState], ring: Ring) -> None:
    """The arrow beside the token points the way of the next roll. It swings round after Boardwalk has been passed."""
    state = moment.state
    swing = 0.0
    if moment.since_reveal < 0:
        section = state.origin
        shown = 1 - ramp(street.hops_made(moment), 0, 0.3)
    else:
        section = state.position
        shown = ramp(moment.since_reveal, 0, 0.2) if state.moved else 1
        if state.passed_boardwalk:
            swing = 180 * (1 - ease(ramp(moment.since_reveal, 0.2, _ARROW_TURN_SECONDS)))
    box = ring.cells[section]
    arrow = canvas.at(box.x + round(box.width * 0.3), box.y + round(box.height * 0.27), opacity=shown)
    arrow.art("arrow", round(box.height * 0.13) * 2, rotation=ring.directions[section] + swing)


def _draw_middle(middle: Canvas, moment: Moment[StreetState], box: Box) -> None:
    state = moment.state
    top = -box.height // 2
    bottom = -top
    middle.composite(draw_sunrise_panel, box.width, box.height)
    if state.event in ("lose", "stop"):
        glow = middle.at(0, 10, opacity=0.7 * ease_out(ramp(moment.since_reveal, 0, 0.5)))
        glow.art("glow", box.width - 240, box.height - 120, "fatal" if state.event == "lose" else "safe")
    middle.at(0, top + 78).text(state.title or "", "title", 64, box.width - 160)

    # The die is thrown over the name and the bank, which fade. It moves aside to park as the token sets off.
    die_parked = ease(ramp(moment.time / state.reveal, street.TOKEN_LEAVES, 0.18)) if state.reveal else 1.0
    covered = ramp(moment.time, 0, 0.15) * (1 - die_parked)
    middle.at(0, top + 152, opacity=1 - covered).text(state.contestant or "", "name", 46, box.width - 110)
    draw_bank(middle.at(0, 18, opacity=1 - 0.85 * covered), moment, 190, box.width - 450)

    # The die is to the left of the bank, and the distance to Boardwalk is to its right. Both go when the game ends.
    faded = ease(ramp(moment.since_reveal, 0, 0.5)) if state.phase == "over" else 0
    sides = middle.at(opacity=1 - faded)
    side_x = box.width // 2 - 122
    _draw_die(sides, moment, -side_x, die_parked)
    shown_position = state.origin if moment.since_reveal < 0 else state.position
    swell = arc(ramp(moment.since_reveal, 0, 0.3)) if state.moved else 0.0
    sides.at(side_x).cached(_draw_sections_to_go, abs(state.boardwalk - shown_position), swell)

    draw_prompt(middle.at(0, bottom - 98), moment.time, street.street_prompt(middle, state), 620, 84)
    draw_marks(middle.at(0, bottom - 4), moment)


def _draw_die(canvas: Canvas, moment: Moment[StreetState], parked_x: int, parked: float) -> None:
    roll = moment.state.roll
    if not roll:  # an emblem holds the die's place until the first roll
        emblem = canvas.at(parked_x, 4)
        emblem.art("medal", 140)
        emblem.art("die-6", 62, rotation=-12)
        return
    canvas.at(parked_x, 104, opacity=parked).text(canvas.theme.caption("rolled"), "caption", 36, 170)
    if parked < 1:
        street.draw_thrown_die(canvas.at(parked_x * parked, 4, mix(1, _PARKED_DIE_SCALE, parked)), moment, _DIE_SIZE)
    else:
        canvas.at(parked_x, 4).art(f"die-{roll}", round(_DIE_SIZE * _PARKED_DIE_SCALE))


def _draw_sections_to_go(canvas: Canvas, sections: int, swell: float) -> None:
    medal = canvas.at(0, 4, scale=1 + 0.15 * swell)
    medal.art("medal", 140)
    medal.text(str(sections), "label", 68, 80)
    canvas.at(0, 104).text(canvas.theme.caption("to_go"), "caption", 36, 170)
