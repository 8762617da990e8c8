"""What every game shows in the strip, or lower third: the name, the bank, the prompt and the marks."""

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import ease_out, ramp
from ui.graphics.scenes.shared.parts import Prompt, build_in, draw_bank, draw_marks, draw_prompt
from ui.graphics.scenes.shared.state import BoardState, Moment

TOP, BOTTOM = 850, 1026
LEFT, RIGHT = 96, 1824
BANK = Box.between(LEFT, TOP, 560, BOTTOM)
GAME_LEFT = 572  # the game draws its own pieces between here and RIGHT

_NAME_Y = TOP - 38
_PROMPT = Box.between(RIGHT - 500, _NAME_Y - 32, RIGHT, _NAME_Y + 32)
_MARKS = Box(RIGHT, _NAME_Y - 68, 0, 0)
_MAX_NAME_WIDTH = RIGHT - LEFT - _PROMPT.width - 16
_ENDING_GLOWS = {"win": "gold", "lose": "fatal", "stop": "safe"}


def draw_frame(canvas: Canvas, moment: Moment[BoardState], prompt: Prompt | None) -> None:
    state = moment.state
    bank = build_in(canvas, moment.visibility, BANK, order=0, rise=60)
    bank.art("panel", BANK.width, BANK.height)
    if state.event in _ENDING_GLOWS:
        glow = bank.at(opacity=0.7 * ease_out(ramp(moment.since_reveal, 0, 0.5)))
        glow.art("glow", BANK.width, BANK.height, _ENDING_GLOWS[state.event])
    draw_bank(bank, moment, 104, BANK.width - 56)

    # The name's tag is as wide as the bank, and grows for a long name.
    name = state.contestant or state.title or ""
    width = min(_MAX_NAME_WIDTH, max(BANK.width, 60 + 26 * len(name)))
    tag = build_in(canvas, moment.visibility, Box(LEFT + width // 2, _NAME_Y, width, 60), order=0.2, rise=30)
    tag.art("tag", width, 60, "navy")
    tag.text(name, "name", 42, width - 44)

    ribbon = build_in(canvas, moment.visibility, _PROMPT, order=1)
    draw_prompt(ribbon, moment.time, prompt, _PROMPT.width, _PROMPT.height)
    draw_marks(build_in(canvas, moment.visibility, _MARKS, order=1), moment, align_right=True)
