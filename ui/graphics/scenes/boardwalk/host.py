"""Advance to Boardwalk on the host's monitor: which way the token is going, and what each roll would do."""

from studio.games.boardwalk import BOARDWALK, heading
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.shared.host_frame import CENTRE_X, OUTCOMES_Y, draw_outcome_label, draw_status
from ui.graphics.scenes.shared.state import Moment

_FACE_SPACING = 290


def draw(canvas: Canvas, moment: Moment[StreetState]) -> None:
    state = moment.state
    theme = canvas.theme
    draw_status(canvas, moment, "roll")
    if not state.awaits_contestant:
        return
    going_back = heading(state.position, state.boardwalk) < 0
    direction = theme.caption("host_back" if going_back else "host_on")
    for x in (CENTRE_X - 720, CENTRE_X + 720):
        canvas.at(x, 240).art("arrow", 130, rotation=90 if going_back else -90)
        canvas.at(x, 350).text(direction, "caption", 64, 280)
    for face, section in enumerate(state.ahead_of(state.position), 1):
        cell = canvas.at(CENTRE_X + round((face - 3.5) * _FACE_SPACING), OUTCOMES_Y)
        kind = _outcome_of_landing(state, section)
        cell.at(0, -64).art(f"die-{face}", 140)
        draw_outcome_label(cell.at(0, 76), kind, theme.caption(f"host_{kind}"), 278, 112)


def _outcome_of_landing(state: StreetState, section: int) -> str:
    if state.street[section - 1] == BOARDWALK:
        return "top"
    return "fatal" if section in state.removed else "safe"
