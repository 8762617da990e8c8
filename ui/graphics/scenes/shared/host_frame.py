"""What every game shows on the host's monitor. It is sized to be read from three metres away.

Like the board, the monitor holds a result back until the reveal.
"""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.shared.parts import ending_caption
from ui.graphics.scenes.shared.state import BoardState, Moment

CENTRE_X = 960
OUTCOMES_Y = 560  # the middle of the row in which a game shows how the next move could turn out

_WIDTH = 1728
_ENDING_TINTS = {"win": "royal", "lose": "fatal_dark", "stop": "safe_dark"}


def draw_notice(canvas: Canvas, state: BoardState) -> None:
    """The operator's message to the host, which shows with or without a game."""
    if state.host_text:
        line = canvas.at(CENTRE_X, 964)
        line.art("tag", _WIDTH, 120, "mark")
        line.text(state.host_text, "rung", 84, _WIDTH - 70)


def draw_status(canvas: Canvas, moment: Moment[BoardState], move_caption: str) -> None:
    """The name, the bank and the prompt. `move_caption` is the key of the caption that asks for a move."""
    state = moment.state
    theme = canvas.theme
    revealed = moment.since_reveal >= 0
    bank = state.bank if revealed else (state.bank_before or 0)
    canvas.at(CENTRE_X, 104).text(state.contestant or state.title or "", "name", 96, _WIDTH)
    canvas.at(CENTRE_X, 274).counter(bank, "money", 230, _WIDTH)
    prompt = canvas.at(CENTRE_X, 800)
    if state.phase == "offer":
        prompt.art("ribbon-lit", _WIDTH, 170)
        prompt.text(theme.caption("host_offer", bank=theme.money(state.bank)), "prompt_lit", 116, _WIDTH - 140)
    elif state.phase == "over" and revealed and state.event in _ENDING_TINTS:
        prompt.art("ribbon", _WIDTH, 170, _ENDING_TINTS[state.event])
        prompt.text(ending_caption(canvas, state), "prompt", 116, _WIDTH - 140)
    else:
        prompt.text(theme.caption(move_caption if state.phase == "input" else "host_wait"), "caption", 104, _WIDTH)


def draw_outcome_label(canvas: Canvas, kind: str, words: str, width: int, height: int) -> None:
    """`kind` is "top" for the top prize, "safe" or "fatal"."""
    canvas.art(f"rung-{kind}", width, height)
    canvas.text(words, "prompt_lit" if kind == "top" else "prompt", round(height * 0.62), width - 70)
