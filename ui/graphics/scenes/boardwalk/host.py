"""Advance to Boardwalk on the host's monitor."""

from studio.games.boardwalk import BOARDWALK, heading
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.shared.host_frame import (
    CENTRE_X,
    OUTCOMES,
    draw_outcome_label,
    draw_status,
)
from ui.graphics.scenes.shared.state import Moment


def draw(canvas: Canvas, moment: Moment[StreetState]) -> None:
    state, theme = moment.state, canvas.theme
    if not draw_status(canvas, moment, "roll"):
        return
    back = heading(state.position, state.boardwalk) < 0
    for side in (-1, 1):
        canvas.at(CENTRE_X + side * 720, 240).art("arrow", 130, rotation=90 if back else -90)
        canvas.at(CENTRE_X + side * 720, 350).text(
            theme.caption("host_back" if back else "host_on"), "caption", 64, 280
        )
    for face, number in enumerate(state.ahead_of(state.position), 1):
        cell, amount = canvas.at(CENTRE_X + (2 * face - 7) * 145, OUTCOMES.y), state.street[number - 1]
        kind = "top" if amount == BOARDWALK else "fatal" if number in state.removed else "safe"
        cell.at(0, -64).art(f"die-{face}", 140)
        draw_outcome_label(cell.at(0, 76), kind, theme.caption(f"host_{kind}"), 278, 112)
