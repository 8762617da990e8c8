"""The ring of bulbs round a sign, along which the light chases."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import BoardState, Moment

_GROUPS = 3  # Every third bulb is bright, and that is what lets the light run one way.
_STEPS_PER_SECOND = {"win": 9}
_CALM_STEPS_PER_SECOND = 3
_LARGEST_BULB = 56  # with its glow


def draw_lights(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws bulbs along the edges of the box. Each side is a sprite of its own, to save painting the empty middle."""
    speed = _STEPS_PER_SECOND.get(moment.state.beat or "", _CALM_STEPS_PER_SECOND)
    canvas.cached(_draw_ring, int(moment.clock * speed) % _GROUPS, slot.width, slot.height)


def _draw_ring(canvas: Canvas, bright: int, width: int, height: int) -> None:
    size = min(_LARGEST_BULB, max(8, height // 12 * 2))
    for way in (1, -1):
        canvas.at(0, -way * height // 2).composite(_draw_side, bright, way * (width - 2 * size), 0, size)
        canvas.at(way * width // 2).composite(_draw_side, bright, 0, way * (height - 2 * size), size)
        for side in (1, -1):  # The corners' bulbs stand in a little, since a sign's corners are stepped.
            canvas.at(side * (width // 2 - size // 7), way * (height // 2 - size // 7)).art("lamp", size)


def _draw_side(canvas: Canvas, bright: int, across: int, down: int, size: int) -> None:
    """Draws a line of bulbs that is centred on the canvas, and runs `across` and `down`."""
    count = max(1, round(abs(across + down) / (size * 0.85 * _GROUPS))) * _GROUPS
    lit = "bulb" if canvas.theme.replaces("bulb") else "lamp-lit"
    for bulb in range(count):
        along = bulb / (count - 1) - 0.5
        lamp = lit if bulb % _GROUPS == bright else "lamp"
        canvas.at(round(across * along), round(down * along)).art(lamp, size)
