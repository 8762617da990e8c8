"""The shut chests in one small row, for a layout that has no room for the vault."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import overshoot, staggered
from ui.graphics.scenes.chest.chests import ChestState, jump_darkness
from ui.graphics.scenes.chest.one_chest import draw_shut, look_of
from ui.graphics.scenes.shared.lighting import left_in_the_dark, lights_out
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment

_SPACING = 0.88  # as a share of a chest's size, which includes a margin
_ONE_CHEST_BUILDS = 0.5  # as a share of the row's build
_LABEL_SIZE = 36
_LABEL_SHARE = 0.76  # of a chest's size


def draw_shelf(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws the chests that can still be picked. One that has been picked leaves a gap.

    They stand much closer together than the ladder's rungs, and make way for a jump and for a loss.
    """
    darkness = jump_darkness(moment, canvas.theme.design.timings) + lights_out(moment)
    shelf = canvas.at(opacity=left_in_the_dark(darkness))
    shelf.cached(_draw_row, moment.state, slot.width, slot.height, moment.visibility)


def _draw_row(canvas: Canvas, state: ChestState, width: int, height: int, built: float) -> None:
    """Draws the row, unless a chest's name is too long to be read on it."""
    count = len(state.chests)
    spacing = int(min(width / count, height * _SPACING)) // 2 * 2
    size = max(8, round(spacing / _SPACING / 2) * 2)
    if any(canvas.width_of(chest.label, "label", _LABEL_SIZE, width) > size * _LABEL_SHARE for chest in state.chests):
        return
    foot = canvas.at(0, height // 2)
    for number in range(1, count + 1):
        if number not in state.opened and number != state.pending_chest:
            risen = overshoot(staggered(built, (number - 1) / count, _ONE_CHEST_BUILDS))
            place = foot.at((2 * number - 1 - count) * spacing // 2, scale=risen)
            draw_shut(place.at(0, -size // 2), look_of(canvas, state, number, size))
