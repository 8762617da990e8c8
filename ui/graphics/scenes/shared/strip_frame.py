"""The frame of the lower third: the name, the bank and the prompt."""

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import ease_out, ramp
from ui.graphics.scenes.shared.parts import Prompt, build_in, draw_bank, draw_marks, draw_prompt
from ui.graphics.scenes.shared.state import BoardState, Moment

TOP, BOTTOM = 850, 1026
LEFT, RIGHT = 96, 1824
BANK = Box.between(LEFT, TOP, 560, BOTTOM)
PLAY_LEFT = 572

_TAB_Y = TOP - 38
_PROMPT = Box.between(RIGHT - 500, _TAB_Y - 32, RIGHT, _TAB_Y + 32)
_LIGHTS = {"win": "gold", "lose": "fatal", "stop": "safe"}


def draw_frame(canvas: Canvas, moment: Moment[BoardState], prompt: Prompt | None) -> None:
    state = moment.state
    bank = build_in(canvas, moment.visibility, BANK, 0, 60)
    bank.art("panel", BANK.width, BANK.height)
    if light := _LIGHTS.get(state.event):
        bank.at(opacity=0.7 * ease_out(ramp(moment.since_reveal, 0, 0.5))).art("glow", BANK.width, BANK.height, light)
    draw_bank(bank, moment, 104, BANK.width - 56)
    # The tab is as wide as the bank, and grows for a long name.
    words = state.contestant or state.title or ""
    width = min(RIGHT - LEFT - _PROMPT.width - 16, max(BANK.width, 60 + 26 * len(words)))
    tab = build_in(canvas, moment.visibility, Box(LEFT + width // 2, _TAB_Y, width, 60), 0.2, 30)
    tab.art("tag", width, 60, "navy")
    tab.text(words, "name", 42, width - 44)
    draw_prompt(build_in(canvas, moment.visibility, _PROMPT, 1), moment.time, prompt, _PROMPT.width, _PROMPT.height)
    draw_marks(build_in(canvas, moment.visibility, Box(RIGHT, _TAB_Y - 68, 0, 0), 1), moment, align=-1)
