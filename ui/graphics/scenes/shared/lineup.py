"""The line-up pattern, by which an engineer checks an output before there is a game.

Its mark crosses the clear part of the picture once a second. If the key slips from the fill, the key cuts its hole
where the fill is black, so the mark gets a black edge that is half its own width for each frame of slip at 59.94 fps.
The same mark shows a display that drops or repeats frames.
"""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.shared.stage import Framing, Stage
from ui.graphics.scenes.shared.state import BoardState

# These are shares of the layout's width.
_MARK_TRAVEL = 7 / 8
_MARK_WIDTH = _MARK_TRAVEL / 30


def shows_lineup(state: BoardState | None, framing: Framing) -> bool:
    if state is None:
        return framing.lineup
    return state.lineup or (framing.lineup and not state.game)


def draw_lineup(canvas: Canvas, clock: float, stage: Stage) -> None:
    layout = stage.layout
    shorter_side = min(layout.width, layout.height)
    canvas.cover("lineup", stage.size)
    top_middle = canvas.at(stage.left + layout.width // 2, stage.top)
    label = f"{stage.framing.name} · {layout.name}"
    top_middle.at(y=layout.height * 5 // 18).text(label, "rung", shorter_side // 10, layout.width * 11 // 16)

    crossed = 0.0 if stage.framing.rests else clock % 1
    mark = top_middle.at(round((crossed - 0.5) * _MARK_TRAVEL * layout.width), layout.height * 9 // 10)
    mark.art("lineup-mark", round(layout.width * _MARK_WIDTH / 2) * 2, shorter_side // 30 * 2)
