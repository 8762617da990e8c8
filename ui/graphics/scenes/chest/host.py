"""Community Chest on the host's monitor."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.shared.host_frame import CENTRE_X, OUTCOMES, draw_outcome_label, draw_status
from ui.graphics.scenes.shared.state import Moment


def draw(canvas: Canvas, moment: Moment[ChestState]) -> None:
    state, theme = moment.state, canvas.theme
    if not draw_status(canvas, moment, "pick"):
        return
    kinds = [state.kind_of(amount, state.bank).replace("plain", "safe") for amount in state.board]
    shown = [kind for kind in ("top", "safe", "fatal") if kind in kinds]
    for index, kind in enumerate(shown):
        cell = canvas.at(CENTRE_X + (2 * index + 1 - len(shown)) * 290, OUTCOMES.y)
        draw_outcome_label(cell, kind, f"{kinds.count(kind)} {theme.caption(f'host_{kind}')}", 560, 220)
