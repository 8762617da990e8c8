"""Community Chest's bank. Once a chest is given up, it is the amount to beat, and is lit until the next lid opens."""

from dataclasses import replace

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease_out, ramp
from ui.graphics.scenes.chest.chests import LID_SECONDS, ChestState, is_lid_open
from ui.graphics.scenes.chest.one_chest import SMALLEST_FIGURE, SMALLEST_WORDS
from ui.graphics.scenes.shared.elements import EVERY_GAMES_ELEMENTS
from ui.graphics.scenes.shared.lighting import left_in_the_dark
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment
from ui.graphics.theme.captions import AFTER, BEFORE

_ONE_LINE_ASPECT = 4.5  # In a box that is this many times as wide as it is tall, the words stand beside the figure.
_MARGIN = 18
_SHORTEST_COUNT_SECONDS = 0.1


def _amount_to_beat(moment: Moment[ChestState], slot: Slot) -> int:
    """Gives the amount that has been given up, or 0 if none has. The host is told it before the offer too."""
    state = moment.state
    if not is_lid_open(moment):
        return state.bank_before or 0
    is_told = state.phase == "input" or (slot.stage.layout.kind == "host" and state.phase != "over")
    return state.bank if is_told else 0


def draw_bank(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    state = moment.state
    if amount := _amount_to_beat(moment, slot):
        if is_lid_open(moment) or not slot.neighbour("opening"):  # Otherwise see `draw_to_beat_in_front`.
            turned = ramp(moment.time, 0, canvas.theme.design.timings.prompt) if state.event == "continue" else 1.0
            _draw_to_beat(canvas.at(scale_y=ease_out(turned)), moment, amount, slot)
        return
    if state.moved:
        moment = _held_for_the_lid(moment, canvas.theme.design.timings.count)
    EVERY_GAMES_ELEMENTS["bank"](canvas.at(opacity=left_in_the_dark(slot.darkness)), moment, slot)


def _held_for_the_lid(moment: Moment[ChestState], count_seconds: float) -> Moment[ChestState]:
    """Gives a moment whose reveal comes when the lid is open. Its count is hurried, to end when it otherwise would."""
    if not is_lid_open(moment):
        return replace(moment, time=moment.time - LID_SECONDS)
    counted = ramp(moment.since_reveal, LID_SECONDS, max(_SHORTEST_COUNT_SECONDS, count_seconds - LID_SECONDS))
    return moment if counted == 1 else replace(moment, time=moment.state.reveal + counted * count_seconds)


def draw_to_beat_in_front(canvas: Canvas, moment: Moment[ChestState], opening: Slot) -> None:
    """Draws the amount to beat in the bank's box, after the chest that comes forward, so that it is never covered."""
    box = opening.neighbour("bank")
    if box and not is_lid_open(moment) and (amount := _amount_to_beat(moment, opening)):
        bank = opening._replace(element=opening.elements["bank"], box=box)
        _draw_to_beat(canvas.at(box.x, box.y), moment, amount, bank)


def _draw_to_beat(canvas: Canvas, moment: Moment[ChestState], amount: int, slot: Slot) -> None:
    """Draws the amount and its words, on a plate of their own wherever the lights can go down."""
    style = "spent" if moment.state.demo else slot.element.style or "money"
    canvas.composite(_draw_plate, amount, style, slot.width, slot.height, slot.stage.layout.kind != "host")


def _draw_plate(canvas: Canvas, amount: int, style: str, width: int, height: int, is_backed: bool) -> None:
    if is_backed:
        canvas.art("tile-plain", width, height)
    words = canvas.theme.words_beside("to_beat")
    room = max(2, width - 2 * _MARGIN)
    words_size = max(SMALLEST_WORDS, round(height * 0.3))
    left_for_figure = height - len(words) * words_size - _MARGIN // 2
    if width >= height * _ONE_LINE_ASPECT or left_for_figure < SMALLEST_FIGURE:
        size = _figure_size(height, style)
        widths = {
            side: canvas.width_of(line, "prompt", words_size, room // 3) + _MARGIN for side, line in words.items()
        }
        figure_width = canvas.width_of(canvas.theme.money(amount), style, size, max(2, room - sum(widths.values())))
        figure = canvas.at((widths.get(BEFORE, 0) - widths.get(AFTER, 0)) // 2)
        figure.amount(amount, style, size, figure_width + 2)
        for side, line in words.items():
            figure.at(side * ((figure_width + widths[side] + _MARGIN) // 2)).text(line, "prompt", words_size, room // 3)
        return
    for side, line in words.items():
        canvas.at(0, side * (height // 2 - round(words_size * 0.7))).text(line, "prompt", words_size, room)
    figure = canvas.at(0, -sum(words) * round(words_size * 0.48))
    figure.amount(amount, style, _figure_size(left_for_figure, style), room)


def _figure_size(height: int, style: str) -> int:
    """Gives the size of a figure with this much room. Play money is smaller, so that it does not look like a prize."""
    return max(SMALLEST_FIGURE, round(height * (0.7 if style == "spent" else 0.9)))
