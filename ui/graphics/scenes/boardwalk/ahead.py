"""The street for a lower third: the token's section and the six ahead of it, and a small map of all the rest."""

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease, ease_in, mix, ramp
from ui.graphics.scenes.boardwalk import token
from ui.graphics.scenes.boardwalk.cells import spans
from ui.graphics.scenes.boardwalk.street import StreetState, hops_made, removal_progress
from ui.graphics.scenes.boardwalk.tiles import TileLook, draw_cell
from ui.graphics.scenes.boardwalk.whole_street import draw_reachable_light
from ui.graphics.scenes.shared.lighting import draw_dimmed, lights_out, offer_shown
from ui.graphics.scenes.shared.parts import build_in
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment

_FLIP_DELAY_SECONDS = 0.7  # after the landing
_FLIP_SECONDS = 0.5
_BOARDWALK_WIDTH = 1.36  # as many times as wide as another section


def draw_sections_ahead(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws the token's section and those ahead of it.

    Once the token has landed, it goes back to the first cell, and each cell flips over to show what is now ahead.
    """
    state = moment.state
    timings = canvas.theme.design.timings
    flips = state.moved and state.phase != "over"
    flip = ramp(moment.since_reveal, _FLIP_DELAY_SECONDS, _FLIP_SECONDS) if flips else 0.0
    facing = abs(1 - 2 * ease(flip))
    before = _cells_from(state, state.origin, slot)
    after = _cells_from(state, state.position, slot)
    cells = after if flip > 0.5 else before
    shutters = state.shutters(removal_progress(moment, timings))
    offered = ease(offer_shown(moment, timings))
    faces_shown = {}
    for face, (section, cell) in enumerate(cells.items()):
        shown = 0.0 if face == 0 or state.ended_by_ruling else 1 - lights_out(moment)
        darkness = 0.8 * lights_out(moment)
        if section == state.position:
            shown *= 1 - ramp(moment.since_reveal, -0.14, 0.14)
            darkness = 0.0
        faces_shown[section] = shown
        look = TileLook(darkness, shutters.get(section, 0.0), face, shown, occupied=float(section == state.position))
        place = build_in(canvas, moment.visibility, cell, order=face / 6, rise=40).at(scale_y=facing)
        place.cached(draw_cell, state, section, cell.width, cell.height, look)

    above = canvas.at(opacity=ramp(moment.visibility, 0.8, 0.2))
    for face, (section, cell) in enumerate(cells.items()):
        draw_reachable_light(above.at(opacity=faces_shown[section] * facing**4), moment, section, face, cell, offered)
    path = list(before.values())[: abs(state.position - state.origin) + 1]
    token.draw_light_on_cell(above.at(opacity=facing**4), moment, after[state.position] if flip > 0.5 else path[-1])
    if flip:
        token.draw_hop(above, moment, path[-1], after[state.position], flip, path, lift=0.6)
    else:
        token.draw_travelling_token(above, moment, path, path)


def _cells_from(state: StreetState, position: int, slot: Slot) -> dict[int, Box]:
    """Gives the box of each section, from the one at `position` onwards."""
    sections = dict.fromkeys((position, *state.ahead_of(position)))
    weights = [_BOARDWALK_WIDTH if section == state.boardwalk else 1 for section in sections]
    top, bottom = -slot.height / 2, slot.height / 2
    boxes = (Box.between(left, top, right, bottom) for left, right in spans(-slot.width / 2, slot.width / 2, weights))
    return dict(zip(sections, boxes, strict=True))


def draw_map(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws a mark for each section, to show every removal and how far the token is from Boardwalk."""
    state = moment.state
    spacing = (slot.width - slot.height * 0.6) / (len(state.street) + 1)
    size = max(4, round(min(spacing, slot.height * 0.5) / 2) * 2)

    def x_of(section: float) -> float:
        return (section - len(state.street) / 2) * spacing

    removal = removal_progress(moment, canvas.theme.design.timings)
    removed = state.removed if removal == 1 else state.removed[:-1]
    marks = tuple((round(x_of(section)), _mark_of(state, section, removed)) for section in range(len(state.street) + 1))
    draw_dimmed(canvas, 0.7 * lights_out(moment), _draw_marks, marks, size, slot.width, slot.height)
    if removal < 1 and state.removed:
        landed = ramp(removal, 0, 0.7)
        cross = canvas.at(round(x_of(state.removed[-1])), 0, mix(1, 0.25, ease_in(landed)), opacity=landed * 3)
        cross.art("cross", size * 6)
    travelled = hops_made(moment) if state.position >= state.origin else -hops_made(moment)
    height = round(slot.height * 0.4) * 2
    place = canvas.at(round(x_of(state.origin + travelled)), -round(8 * arc(travelled % 1)))
    place.art("token", round(height * 0.4) * 2, height)


def _mark_of(state: StreetState, section: int, removed: tuple[int, ...]) -> str:
    if section == state.boardwalk:
        return "top"
    return "fatal" if section in removed else "safe"


def _draw_marks(canvas: Canvas, marks: tuple[tuple[int, str], ...], size: int, width: int, height: int) -> None:
    canvas.art("tag", width, height, "panel.face")
    for x, kind in marks:
        if kind == "fatal":
            canvas.at(x).art("cross", size // 2 * 3 // 2 * 2)
        elif kind == "top":
            canvas.at(x).art("pip", size // 2 * 3 // 2 * 2, tint="trim.metal")
        else:
            canvas.at(x).art("pip", max(2, round(size * 0.3) * 2), tint="tile.marks")
