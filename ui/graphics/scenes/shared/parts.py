"""The parts that every scene has: the build-in, the bank, the prompt, the marks and the sparks."""

import math
from typing import NamedTuple

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import counting_amount, ease_out, fixed_random, overshoot, ramp, shake, staggered
from ui.graphics.scenes.shared.state import BoardState, Moment

_ENDING_CAPTIONS = {"win": "won", "lose": "lost", "stop": "stopped"}
_ENDING_TONES = {"win": "lit", "lose": "fatal", "stop": "safe"}
_MARK_GAP = 12


class Prompt(NamedTuple):
    """A few words on a ribbon, which say what is happening or what the contestant must do."""

    words: str
    tone: str = "royal"  # one of the theme's colours, or "lit" for the gold ribbon
    appears_at: float = 0.0  # seconds after the beat


def build_in(canvas: Canvas, visibility: float, box: Box, order: float, rise: int = 0) -> Canvas:
    """A canvas at the centre of `box` that fades in as the graphics are shown, and out as they are cleared.

    `order` is 0 for the first thing to appear and 1 for the last. It moves up by `rise` pixels as it appears.
    """
    if visibility == 1:
        return canvas.at(box.x, box.y)
    progress = ease_out(staggered(visibility, order, 0.3))
    return canvas.at(box.x, box.y + round(rise * (1 - progress)), opacity=progress)


def draw_sunrise_panel(canvas: Canvas, width: int, height: int) -> None:
    canvas.art("panel", width, height)
    canvas.art("sunrise", width - 80, height - 36)


def draw_bank(canvas: Canvas, moment: Moment[BoardState], size: int, max_width: int) -> None:
    """Shows the old amount until the reveal, and then counts to the new one."""
    state = moment.state
    progress = ramp(moment.since_reveal, 0, canvas.theme.design.timings.count)
    old_amount = (state.bank_before or 0) if state.moved else state.bank
    style = "money"
    if state.event == "lose" and moment.since_reveal > 0:
        style = "money_lost"
        canvas = canvas.at(round(18 * shake(progress, 4)))
    canvas.counter(counting_amount(old_amount, state.bank, progress), style, size, max_width)


def ending_caption(canvas: Canvas, state: BoardState) -> str:
    """The words for a beat that is a win, a loss or a stop."""
    key = _ENDING_CAPTIONS[state.event]
    return canvas.theme.caption(f"demo_{key}" if state.demo else key)


def ending_prompt(canvas: Canvas, state: BoardState) -> Prompt | None:
    if state.outcome in ("void", "disqualified"):
        return Prompt(canvas.theme.caption("lost"))
    if state.phase != "over" or state.event not in _ENDING_TONES:
        return None
    return Prompt(ending_caption(canvas, state), _ENDING_TONES[state.event], state.reveal)


def draw_prompt(canvas: Canvas, time: float, prompt: Prompt | None, width: int, height: int) -> None:
    if prompt is None or not prompt.words:
        return
    progress = ramp(time, prompt.appears_at, canvas.theme.design.timings.prompt)
    canvas.cached(_draw_ribbon, prompt, progress, width, height)


def _draw_ribbon(canvas: Canvas, prompt: Prompt, progress: float, width: int, height: int) -> None:
    canvas = canvas.at(opacity=ease_out(progress), scale_x=0.6 + 0.4 * overshoot(progress))
    if prompt.tone == "lit":
        canvas.art("ribbon-lit", width, height)
        style = "prompt_lit"
    else:
        canvas.art("ribbon", width, height, prompt.tone)
        style = "prompt"
    canvas.text(prompt.words, style, round(height * 0.64), width - height)


def draw_marks(canvas: Canvas, moment: Moment[BoardState], align_right: bool = False) -> None:
    """Draws the tags that say "Demonstration" and "Rehearsal", if they apply, side by side."""
    theme = canvas.theme
    state = moment.state
    marks = []
    if state.demo:
        marks.append((theme.caption("demo", winnings=theme.money(state.winnings or 0)), "safe_dark", 640))
    if moment.rehearsal_mark:
        marks.append((theme.caption("rehearsal"), "mark", 260))
    total_width = sum(width + _MARK_GAP for _, _, width in marks)
    left = -total_width if align_right else -total_width // 2
    for words, tint, width in marks:
        mark = canvas.at(left + (width + _MARK_GAP) // 2)
        mark.art("tag", width, 50, tint)
        mark.text(words, "name", 36, width - 36)
        left += width + _MARK_GAP


def draw_sparks(canvas: Canvas, progress: float, radius_x: float, radius_y: float, count: int = 14) -> None:
    """A burst of sparks that fly out towards an ellipse and shrink away."""
    if not 0 < progress < 1:
        return
    spread = 0.45 + 0.55 * ease_out(progress)
    growth = min(6 * progress, 1 - progress * progress)
    # Sizes and rotations go in steps, so that a few baked sprites serve every burst and none has to be transformed.
    # That is for the target on CPU per frame.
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
