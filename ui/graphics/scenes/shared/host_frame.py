"""The host's monitor, read from three metres. Like the board, it holds a result back until the reveal."""

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.scenes.shared.state import BoardState, Moment

CENTRE_X, _WIDE = 960, 1728
OUTCOMES = Box(CENTRE_X, 560, _WIDE, 270)
_ENDINGS = {"win": ("won", "royal"), "lose": ("lost", "fatal_dark"), "stop": ("stopped", "safe_dark")}


def draw_notice(canvas: Canvas, state: BoardState) -> None:
    """The operator's line, which shows with or without a game."""
    if state.host_text:
        line = canvas.at(CENTRE_X, 964)
        line.art("tag", _WIDE, 120, "mark")
        line.text(state.host_text, "rung", 84, _WIDE - 70)


def draw_status(canvas: Canvas, moment: Moment[BoardState], asked: str) -> bool:
    """The name, the bank and the prompt. Returns whether the next move's odds are known yet."""
    state, theme, revealed = moment.state, canvas.theme, moment.since_reveal >= 0
    canvas.at(CENTRE_X, 104).text(state.contestant or state.title or "", "name", 96, _WIDE)
    canvas.at(CENTRE_X, 274).counter(state.bank if revealed else state.bank_before or 0, "money", 230, _WIDE)
    prompt = canvas.at(CENTRE_X, 800)
    if state.phase == "offer":
        prompt.art("ribbon-lit", _WIDE, 170)
        prompt.text(theme.caption("host_offer", bank=theme.money(state.bank)), "prompt_lit", 116, _WIDE - 140)
    elif state.phase == "over" and revealed and state.event in _ENDINGS:
        caption, tint = _ENDINGS[state.event]
        prompt.art("ribbon", _WIDE, 170, tint)
        prompt.text(theme.caption(f"demo_{caption}" if state.demo else caption), "prompt", 116, _WIDE - 140)
    else:
        prompt.text(theme.caption(asked if state.phase == "input" else "host_wait"), "caption", 104, _WIDE)
    return state.phase in ("input", "offer")


def draw_outcome_label(canvas: Canvas, kind: str, words: str, width: int, height: int) -> None:
    canvas.art(f"rung-{kind}", width, height)
    canvas.text(words, "prompt_lit" if kind == "top" else "prompt", round(height * 0.62), width - 70)
