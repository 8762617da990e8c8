"""The elements that every game shows on the host's monitor. They are sized to be read from three metres away.

Like the board, the monitor holds a result back until the reveal.
"""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.shared.parts import ending_caption
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import BoardState, Moment

_ENDING_TINTS = {"win": "tile.sheen", "lose": "fatal.plate", "stop": "safe.plate"}


def draw_notice(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the operator's message to the host, which shows with or without a game."""
    if moment.state.host_text:
        canvas.art("tag", slot.width, slot.height, "tag.notice")
        canvas.text(moment.state.host_text, "rung", round(slot.height * 0.7), slot.width - slot.height // 2)


def draw_status(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws what the host should do or say now."""
    state = moment.state
    theme = canvas.theme
    size = round(slot.height * 0.66)
    room = slot.width - slot.height
    if state.phase == "offer":
        canvas.art("ribbon-lit", slot.width, slot.height)
        canvas.text(theme.caption("host_offer", bank=theme.money(state.bank)), "prompt_lit", size, room)
    elif state.phase == "over" and moment.since_reveal >= 0 and state.event in _ENDING_TINTS:
        canvas.art("tag", slot.width, slot.height, _ENDING_TINTS[state.event])
        canvas.text(ending_caption(theme, state), "prompt", size, room)
    else:
        canvas.art("tile-plain", slot.width, slot.height)
        canvas.text(theme.caption(state.move_caption if state.phase == "input" else "host_wait"), "caption", size, room)


def draw_outcome_label(canvas: Canvas, kind: str, words: str, width: int, height: int, amount: int = 0) -> None:
    """Draws words on a plate for one kind of outcome, and any `amount` under them.

    `kind` is "top" for the top prize, "safe" or "fatal".
    """
    is_top = kind == "top"
    canvas.art(f"rung-{kind}", width, height)
    if amount:
        canvas.at(0, round(height * 0.17)).amount(
            amount, "tile" if is_top else "rung", round(height * 0.42), width - 48
        )
        canvas = canvas.at(0, -round(height * 0.24))
    size = min(round(height * (0.33 if amount else 0.7)), width // 3)
    canvas.text(words, "boardwalk" if is_top else "label", size, width - max(70, width // 5))
