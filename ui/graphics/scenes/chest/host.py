"""Community Chest on the host's monitor."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.shared.host_frame import _CENTRE, _FACTS, _draw_standing, _draw_verdict
from ui.graphics.scenes.shared.state import Moment


def draw_chests(canvas: Canvas, moment: Moment[ChestState]) -> None:
    state, theme = moment.state, canvas.theme
    if not _draw_standing(canvas, moment, "pick"):
        return
    kinds = [state.kind_of(amount, state.bank).replace("plain", "safe") for amount in state.board]
    shown = [kind for kind in ("top", "safe", "fatal") if kind in kinds]
    for index, kind in enumerate(shown):
        cell = canvas.at(_CENTRE + (2 * index + 1 - len(shown)) * 290, _FACTS.y)
        _draw_verdict(cell, kind, f"{kinds.count(kind)} {theme.caption(f'host_{kind}')}", 560, 220)
