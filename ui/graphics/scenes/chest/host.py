"""Community Chest on the host's monitor: how many of the shut chests would win, be safe, or lose."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.shared.host_frame import CENTRE_X, OUTCOMES_Y, draw_outcome_label, draw_status
from ui.graphics.scenes.shared.state import Moment

_LABEL_SPACING = 580


def draw(canvas: Canvas, moment: Moment[ChestState]) -> None:
    state = moment.state
    draw_status(canvas, moment, "pick")
    if not state.awaits_contestant:
        return
    counts = {"top": 0, "safe": 0, "fatal": 0}
    for amount in state.board:
        kind = state.kind_of(amount, state.bank)
        counts["safe" if kind == "plain" else kind] += 1  # the first pick cannot lose
    kinds = [kind for kind, count in counts.items() if count]
    first_x = CENTRE_X - (len(kinds) - 1) * _LABEL_SPACING // 2
    for index, kind in enumerate(kinds):
        caption = canvas.theme.caption(f"host_{kind}")
        label = canvas.at(first_x + index * _LABEL_SPACING, OUTCOMES_Y)
        draw_outcome_label(label, kind, f"{counts[kind]} {caption}", 560, 220)
