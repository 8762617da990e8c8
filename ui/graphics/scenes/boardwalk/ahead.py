"""The street for a lower third: the token's section and the six ahead of it, and the sign that names a removal."""

from studio.games.boardwalk import heading
from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import ease, ease_out, ramp, staggered
from ui.graphics.scenes.boardwalk import token
from ui.graphics.scenes.boardwalk.blaze import draw_blaze
from ui.graphics.scenes.boardwalk.cell import draw_cell
from ui.graphics.scenes.boardwalk.cell_look import CellLook, has_tiles
from ui.graphics.scenes.boardwalk.panning import Cell, Needs, cells_shown, first_shown
from ui.graphics.scenes.boardwalk.place_names import LINE_HEIGHT, name_of
from ui.graphics.scenes.boardwalk.signs import SMALLEST_FIGURES
from ui.graphics.scenes.boardwalk.street import FLOORS_GO_DARK, StreetState, hops_made, removal_progress
from ui.graphics.scenes.boardwalk.whole_street import LIGHTS_BUILD, draw_reachable_light
from ui.graphics.scenes.shared.lighting import lights_out, offer_shown
from ui.graphics.scenes.shared.scene import Slot, Stay
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.theme.model import Timings

_DARKNESS_OF_A_LOSS = 0.8
_ONE_CELL_BUILDS = 0.6  # as a share of the street's build

# After a landing, the faces of that roll fade, and those of the next come up one after another.
_FACES_FADE_SECONDS = 0.25
_NEXT_FACES_DELAY_SECONDS = 0.9
_FACE_STEP_SECONDS = 0.045

_SIGN_FADE_SECONDS = 0.2

_SIGN_MARGINS = 10  # together


def draw_sections_ahead(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws the slice of the street that `panning.py` chooses, with the light on it and the token."""
    state = moment.state
    timings = canvas.theme.design.timings
    cells = _cells(canvas, moment, slot.box)
    faces = _faces(moment)
    shutters = state.shutters(removal_progress(moment, timings))
    has_landed = moment.since_reveal >= 0
    occupancy = {state.position: 1.0} if has_landed else {state.origin: 1 - min(1.0, hops_made(moment))}
    offered = ease(offer_shown(moment, timings)) if slot.element.during != "play" else 0.0
    # Any sign that stands higher goes in front of its neighbours' buildings.
    for section, (box, unfolded) in sorted(cells.items(), key=lambda item: -item[1].box.y - item[1].box.height // 2):
        look = CellLook(
            0.0 if section == state.position else _DARKNESS_OF_A_LOSS * lights_out(moment),
            shutters.get(section, 0.0),
            *faces.get(section, (0, 0.0)),
            occupied=occupancy.get(section, 0.0),
            offered=offered,
            built=staggered(moment.visibility, (section - min(cells)) / len(cells), _ONE_CELL_BUILDS),
        )
        place = canvas.at(box.x, box.y, scale_x=unfolded, opacity=ease_out(unfolded))
        place.cached(draw_cell, state, section, box.width, box.height, look)

    above = canvas.at(opacity=ramp(moment.visibility, *LIGHTS_BUILD))
    for section, (face, face_shown) in faces.items():
        if section in cells:
            lit = above.at(opacity=face_shown * _solidity(cells[section]))
            draw_reachable_light(lit, moment, section, face, cells[section].box, offered)
    if state.boardwalk in cells:
        draw_blaze(above, moment, cells[state.boardwalk].box)
    if state.position in cells:
        _draw_token(above.at(opacity=_solidity(cells[state.position])), moment, cells)


def _cells(canvas: Canvas, moment: Moment[StreetState], street: Box) -> dict[int, Cell]:
    state, theme = moment.state, canvas.theme

    def width_for(amount: int, style: str) -> int:
        return canvas.width_of(theme.money(amount), style, SMALLEST_FIGURES, street.width) // 2 * 2 + _SIGN_MARGINS

    highest = max(tile.amount for section, tile in state.tiles.items() if section != state.boardwalk)
    prize = state.tiles[state.boardwalk].amount
    headroom = LINE_HEIGHT if any(theme.design.street.names) else 0
    needs = Needs(width_for(highest, "rung"), width_for(prize, "tile"), headroom)
    first = first_shown(moment, theme.design.timings)
    return cells_shown(first, state.boardwalk, street.width, street.height, has_tiles(theme), needs)


def _faces(moment: Moment[StreetState]) -> dict[int, tuple[int, float]]:
    """Gives the face that would reach each section, and how far it shows. All six stay until the token has landed."""
    state = moment.state
    if state.ended_by_ruling:
        return {}
    if state.moved and (state.phase == "over" or moment.since_reveal < _NEXT_FACES_DELAY_SECONDS):
        shown = 1 - ramp(moment.since_reveal, 0, _FACES_FADE_SECONDS)
        return {section: (face, shown) for face, section in enumerate(state.ahead_of(state.origin), 1)}
    since_due = moment.since_reveal - _NEXT_FACES_DELAY_SECONDS
    return {
        section: (face, ramp(since_due, face * _FACE_STEP_SECONDS, _FACES_FADE_SECONDS) if state.moved else 1.0)
        for face, section in enumerate(state.ahead_of(state.position), 1)
    }


def _solidity(cell: Cell) -> float:
    """Gives the opacity of what stands on a cell. It cannot fold, so it fades as soon as the cell begins to."""
    return ramp(cell.unfolded, 0.7, 0.3)


def _draw_token(canvas: Canvas, moment: Moment[StreetState], cells: dict[int, Cell]) -> None:
    state = moment.state
    step = 1 if state.position >= state.origin else -1
    # Once the token has landed, the camera may leave the start of its path behind.
    path = [cells.get(one, cells[state.position]).box for one in range(state.origin, state.position + step, step)]
    token.draw_light_on_cell(canvas, moment, path[-1])
    if moment.since_reveal < 0:
        _draw_arrow(canvas.at(opacity=1 - ramp(hops_made(moment), 0, 0.3)), state, state.origin, path[0])
    elif state.phase != "over":
        _draw_arrow(
            canvas.at(opacity=ramp(moment.since_reveal, 0, 0.2) if state.moved else 1), state, state.position, path[-1]
        )
    token.draw_travelling_token(canvas, moment, path, path)


def _draw_arrow(canvas: Canvas, state: StreetState, section: int, cell: Box) -> None:
    """Draws the arrow beside the token on a section, which points the way of a roll from there."""
    side = heading(section, state.boardwalk)
    footing = token.footing_on(cell, False, ())
    place = canvas.at(cell.x + side * round(footing.height * 0.38), footing.y - footing.height // 2)
    place.art("arrow", max(8, round(footing.height * 0.15) * 2), rotation=0 if side > 0 else 180)


def removal_stay(state: StreetState, timings: Timings) -> Stay | None:
    """Gives the times of the removal's sign, which comes once the lights have begun to go out."""
    if not (state.settled and state.removed):
        return None
    return Stay(timings.remove * FLOORS_GO_DARK[1], timings.remove, _SIGN_FADE_SECONDS, _SIGN_FADE_SECONDS / 2)


def draw_removal(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws a sign that names what is being removed. Within its box, it stands over that section."""
    state, theme = moment.state, canvas.theme
    if not (state.settled and state.removed):
        return
    removed = state.removed[-1]
    words = theme.caption(
        "gone", amount=f"{name_of(theme, removed)} {theme.money(state.tiles[removed].amount)}".strip()
    )
    if not words:
        return
    size = round(slot.height * 0.72)
    width = canvas.width_of(words, "label", size, max(2, slot.width - 2 * size)) // 2 * 2 + 2 * size
    x = 0
    if (street := slot.neighbour("street")) and slot.elements["street"].shape == "ahead":
        cells = _cells(canvas, moment, street)
        x = street.x + cells[min(cells, key=lambda section: abs(section - removed))].box.x
        canvas.at(x, slot.height // 2 - 4).art("pip", slot.height // 3 * 2, tint="fatal.line")
    reach = (slot.width - width) // 2
    canvas.at(max(-reach, min(reach, x))).composite(_draw_sign, words, width, slot.height, size)


def _draw_sign(canvas: Canvas, words: str, width: int, height: int, size: int) -> None:
    canvas.art("rung-fatal", width, height)
    canvas.text(words, "label", size, width - size)
