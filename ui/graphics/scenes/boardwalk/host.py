"""Advance to Boardwalk on the host's monitor: which way the token is going, and what each roll would do."""

from studio.games.boardwalk import heading
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.shared.host import draw_outcome_label
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment


def draw_direction(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws which way the token is going, as an arrow and a word at each end of the box."""
    state = moment.state
    if not state.awaits_contestant:
        return
    going_back = heading(state.position, state.boardwalk) < 0
    width = round(slot.height * 1.25)
    for side in (-1, 1):
        place = canvas.at(side * (slot.width - width) // 2)
        place.at(0, -slot.height // 5).art("arrow", round(slot.height * 0.29) * 2, rotation=90 if going_back else -90)
        words = canvas.theme.caption("host_back" if going_back else "host_on")
        place.at(0, slot.height // 3).text(words, "caption", round(slot.height * 0.29), width)


def draw_outcomes(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    state = moment.state
    if not state.awaits_contestant:
        return
    spacing = slot.width // 12 * 2
    for face, section in enumerate(state.ahead_of(state.position), 1):
        cell = canvas.at(round((face - 3.5) * spacing))
        kind = state.kind_of(section)
        cell.at(0, -slot.height // 4).art(f"die-{face}", slot.height // 4 * 2)
        words = " ".join(canvas.theme.words_beside(f"host_{kind}").values())  # There is nothing to count.
        draw_outcome_label(cell.at(0, round(slot.height * 0.29)), kind, words, spacing - 10, slot.height // 10 * 4)
