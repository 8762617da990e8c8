"""Small parts that several elements use: the prompt's ribbon, the sparks, and the dimming of words."""

import math
from typing import NamedTuple

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease_out, fixed_random, ramp
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.model import Theme

_ENDING_CAPTIONS = {"win": "won", "lose": "lost", "stop": "stopped"}


class Prompt(NamedTuple):
    """A few words on a ribbon, which say what is happening or what the contestant must do."""

    words: str
    tone: str = "tile.ribbon"  # a colour's role, or "lit" for the top prize's ribbon
    appears_at: float = 0.0  # seconds after the beat


def in_the_dark(canvas: Canvas, darkness: float) -> Canvas:
    """Gives a canvas for words and figures, which all but vanish as the lights go down."""
    return canvas.at(opacity=1 - 0.92 * darkness) if darkness else canvas


def ending_caption(theme: Theme, state: BoardState) -> str:
    """Gives the words for a beat that is a win, a loss or a stop."""
    key = _ENDING_CAPTIONS[state.event]
    return theme.caption(f"demo_{key}" if state.demo else key)


def usual_prompt(theme: Theme, state: BoardState) -> Prompt | None:
    """Gives the prompt that suits any game. A win and a stop have none, because their cards say it."""
    after_settling = state.settling_seconds(theme.design.timings) if state.settled else 0.0
    if state.phase == "offer":
        return Prompt(theme.caption(state.offer_caption), "lit", after_settling)
    if state.phase == "input":
        return Prompt(theme.caption(state.move_caption), appears_at=after_settling)
    if state.phase == "over" and state.demo and state.event in _ENDING_CAPTIONS:
        return Prompt(ending_caption(theme, state), appears_at=state.reveal)
    if state.beat == "lose":
        return Prompt(ending_caption(theme, state), "fatal.plate", state.reveal)
    return None


def draw_prompt(canvas: Canvas, moment: Moment[BoardState], slot: Slot, prompt: Prompt | None) -> None:
    """Draws the prompt. One that leaves when an offer comes does not begin to put the offer's question."""
    if prompt and prompt.words and not (prompt.tone == "lit" and slot.element.during == "play"):
        progress = ramp(moment.time, prompt.appears_at, canvas.theme.design.timings.prompt)
        in_the_dark(canvas, slot.darkness).cached(_draw_ribbon, prompt, progress, slot.width, slot.height)


def _draw_ribbon(canvas: Canvas, prompt: Prompt, progress: float, width: int, height: int) -> None:
    """Draws the prompt's ribbon, which unrolls from its middle before the words rise into it."""
    ribbon = canvas.at(opacity=ease_out(progress), scale_x=0.4 + 0.6 * ease_out(progress))
    is_lit = prompt.tone == "lit"
    ribbon.art("ribbon-lit" if is_lit else "ribbon", width, height, "" if is_lit else prompt.tone)
    risen = ease_out(ramp(progress, 0.3, 0.7))
    words = canvas.at(0, round(12 * (1 - risen)), opacity=risen)
    words.text(prompt.words, "prompt_lit" if is_lit else "prompt", round(height * 0.62), width - height * 2 // 3)


def draw_sparks(canvas: Canvas, progress: float, radius_x: float, radius_y: float, count: int = 14) -> None:
    """Draws a burst of sparks that fly out towards an ellipse and shrink away."""
    if not 0 < progress < 1:
        return
    spread = 0.45 + 0.55 * ease_out(progress)
    growth = min(6 * progress, 1 - progress * progress)
    # Sizes and rotations go in steps, so that a few baked sprites serve every burst. None then has to be transformed,
    # which takes several times as long to paint.
    rotation = round(9 * progress) * 10
    for index in range(count):
        size = round((0.5 + 0.7 * fixed_random(index, 3)) * growth * 18) * 4
        if size:
            angle = math.tau * (index + fixed_random(index, 1)) / count
            distance = (0.6 + 0.4 * fixed_random(index, 2)) * spread
            x = round(math.cos(angle) * distance * radius_x)
            y = round(math.sin(angle) * distance * radius_y)
            canvas.at(x, y).composite(_draw_spark, size, rotation)


def _draw_spark(canvas: Canvas, size: int, rotation: int) -> None:
    canvas.art("spark", size, rotation=rotation)
