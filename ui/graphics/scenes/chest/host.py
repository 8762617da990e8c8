"""Community Chest on the host's monitor: how many of the shut chests would win, be safe, or lose."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.shared.host import draw_outcome_label
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment


def draw_outcomes(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    if not moment.state.awaits_contestant:
        return
    odds = moment.state.odds()
    counts = {kind: count for kind, count in (("top", odds.top), ("safe", odds.safe), ("fatal", odds.fatal)) if count}
    spacing = slot.width // 6 * 2
    for index, (kind, count) in enumerate(counts.items()):
        words = canvas.theme.caption_with_figure(f"host_{kind}", count)
        label = canvas.at((2 * index + 1 - len(counts)) * spacing // 2)
        draw_outcome_label(label, kind, words, max(2, spacing - 20), slot.height)
