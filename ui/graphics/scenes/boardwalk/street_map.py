"""The map of a lower third: the street as a row of lamps, with a tower for Boardwalk and a cross for a removal."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import arc, ease_in, mix, ramp
from ui.graphics.scenes.boardwalk.panning import SECTIONS_SHOWN, first_shown
from ui.graphics.scenes.boardwalk.street import CROSS_LANDS, SIGN_DIES, StreetState, hops_made, removal_progress
from ui.graphics.scenes.shared.bar import is_in_a_bar
from ui.graphics.scenes.shared.lighting import draw_dimmed, lights_out
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment

_DARKNESS_OF_A_LOSS = 0.7
_HOP_HEIGHT = 6


def draw_map(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws every section and the token. A band of light lies behind the slice that the strip is showing."""
    state = moment.state
    timings = canvas.theme.design.timings
    spacing = (slot.width - slot.height * 0.4) / (len(state.street) + 1)
    height = max(2, round(slot.height * 0.4) * 2)

    def x_of(section: float) -> int:
        return round((section - len(state.street) / 2) * spacing)

    if not is_in_a_bar(slot):
        canvas.art("tag", slot.width, slot.height, "panel.face")
    band = canvas.at(x_of(first_shown(moment, timings) + SECTIONS_SHOWN // 2), opacity=1 - lights_out(moment))
    band.art("map-slice", max(2, round(SECTIONS_SHOWN * spacing / 2) * 2 + 4), height + 4)

    removal = removal_progress(moment, timings)
    removed = state.removed if removal >= CROSS_LANDS else state.removed[:-1]
    marks = tuple((x_of(section), _mark_of(state, section, removed)) for section in range(1, len(state.street) + 1))
    width = max(2, round(min(spacing, height * 0.7) / 2) * 2)
    draw_dimmed(canvas, _DARKNESS_OF_A_LOSS * lights_out(moment), _draw_marks, marks, width, height)
    if state.removed and removal < CROSS_LANDS:
        landed = ramp(removal, SIGN_DIES, CROSS_LANDS - SIGN_DIES)
        canvas.at(x_of(state.removed[-1]), 0, mix(1, 0.5, ease_in(landed)), opacity=landed).art("cross", width * 2)

    travelled = hops_made(moment) if state.position >= state.origin else -hops_made(moment)
    place = canvas.at(x_of(state.origin + travelled), -round(_HOP_HEIGHT * arc(travelled % 1)))
    place.art("token", round(height * 0.4) * 2, height)


def _mark_of(state: StreetState, section: int, removed: tuple[int, ...]) -> str:
    """Names the art that stands for a section."""
    if section == state.boardwalk:
        return "map-tower"
    return "cross" if section in removed else "map-lamp"


def _draw_marks(canvas: Canvas, marks: tuple[tuple[int, str], ...], width: int, height: int) -> None:
    for x, art in marks:
        canvas.at(x).art(art, width, height)
