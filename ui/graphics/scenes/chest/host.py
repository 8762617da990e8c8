"""Community Chest on the host's monitor: how many of the shut chests would win, be safe, or lose."""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.chest.chests import ChestState, is_lid_open
from ui.graphics.scenes.shared.host import draw_outcome_label
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment, Odds

_SIDE_BY_SIDE_ASPECT = 4  # In a box that is this many times as wide as it is tall, the counts stand side by side.
_GAP = 14


def draw_outcomes(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws a count for each result that the next chest could have. They stay up until its lid opens.

    While there are none, it draws which chest was opened and what it held.
    """
    odds = _odds_shown(canvas, moment)
    counts = {kind: count for kind, count in (("top", odds.top), ("safe", odds.safe), ("fatal", odds.fatal)) if count}
    if not counts:
        _draw_last_opened(canvas, moment, slot)
        return
    if slot.width > slot.height * _SIDE_BY_SIDE_ASPECT:
        across, down = slot.width // 6 * 2, 0
        width, height = across - _GAP, slot.height
    else:
        across, down = 0, (slot.height + _GAP) // len(counts) // 2 * 2
        width, height = slot.width, down - _GAP
    for index, (kind, count) in enumerate(counts.items()):
        from_middle = 2 * index + 1 - len(counts)
        label = canvas.at(from_middle * across // 2, from_middle * down // 2)
        words = canvas.theme.caption_with_figure(f"host_{kind}", count)
        draw_outcome_label(label, kind, words, max(2, width), max(2, height))


def _draw_last_opened(canvas: Canvas, moment: Moment[ChestState], slot: Slot) -> None:
    """Draws nothing in a demonstration, where the top prize on its plate could be taken for a win."""
    state = moment.state
    if state.opened and not state.demo:
        *earlier, found = state.opened_values
        kind = state.kind_of(found, earlier[-1]) if earlier else "safe"
        words = canvas.theme.caption("chosen", label=state.chests[state.opened[-1] - 1].label)
        draw_outcome_label(canvas, kind, words, slot.width, slot.height, found if is_lid_open(moment) else 0)


def _odds_shown(canvas: Canvas, moment: Moment[ChestState]) -> Odds:
    """Gives the odds that agree with the ladder. From a reveal until the amounts have been raised, there are none."""
    state = moment.state
    if moment.since_reveal < 0:
        *earlier, found = state.opened_values
        kinds = [state.kind_of(amount, earlier[-1] if earlier else 0) for amount in (*state.board, found)]
        return Odds(kinds.count("top"), kinds.count("safe") + kinds.count("plain"), kinds.count("fatal"))
    is_raising = state.settled and moment.time < state.settling_seconds(canvas.theme.design.timings)
    return state.odds() if state.awaits_contestant and not is_raising else Odds()
