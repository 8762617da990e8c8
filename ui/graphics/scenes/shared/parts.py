"""The pieces that every scene has: the build-in, the bank, the prompt and the marks."""

from typing import NamedTuple

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import count, ease_out, fixed_random, overshoot, ramp, shake, staggered
from ui.graphics.scenes.shared.state import BoardState, Moment

_ENDINGS = {"win": ("won", "lit"), "lose": ("lost", "fatal"), "stop": ("stopped", "safe")}


class Prompt(NamedTuple):
    words: str
    tone: str = "royal"  # a colour, or "lit" for gold
    since: float = 0.0  # when it appears, in the beat's time


def build_in(canvas: Canvas, visibility: float, box: Box, place: float, rise: int = 0) -> Canvas:
    """A canvas at `box`'s centre that builds in and out with the board. `place` is its turn, 0 to 1."""
    if visibility == 1:
        return canvas.at(box.x, box.y)
    progress = ease_out(staggered(visibility, place, 0.3))
    return canvas.at(box.x, box.y + round(rise * (1 - progress)), opacity=progress)


def sunrise_panel(canvas: Canvas, width: int, height: int) -> None:
    canvas.art("panel", width, height)
    canvas.art("sunrise", width - 80, height - 36)


def draw_bank(canvas: Canvas, moment: Moment[BoardState], size: int, room: int) -> None:
    """The old amount stands until the result has shown, and then counts to the new one."""
    state, seconds = moment.state, canvas.theme.design.timings.count
    progress = ramp(moment.since_reveal, 0, seconds)
    before = state.bank_before or 0 if state.moved else state.bank
    lost = state.event == "lose" and moment.since_reveal > 0
    if lost:
        canvas = canvas.at(round(18 * shake(progress, 4)))
    canvas.counter(count(before, state.bank, progress), "money_lost" if lost else "money", size, room)


def ending_prompt(canvas: Canvas, state: BoardState) -> Prompt | None:
    if state.outcome in ("void", "disqualified"):
        return Prompt(canvas.theme.caption("lost"))
    if state.phase != "over" or state.event not in _ENDINGS:
        return None
    caption, tone = _ENDINGS[state.event]
    return Prompt(canvas.theme.caption(f"demo_{caption}" if state.demo else caption), tone, state.reveal)


def draw_prompt(canvas: Canvas, time: float, prompt: Prompt | None, width: int, height: int) -> None:
    if prompt is None or not prompt.words:
        return
    canvas.cached(_ribbon, prompt, ramp(time, prompt.since, canvas.theme.design.timings.prompt), width, height)


def _ribbon(canvas: Canvas, prompt: Prompt, progress: float, width: int, height: int) -> None:
    canvas = canvas.at(opacity=ease_out(progress), scale_x=0.6 + 0.4 * overshoot(progress))
    lit = prompt.tone == "lit"
    canvas.art("ribbon-lit" if lit else "ribbon", width, height, "" if lit else prompt.tone)
    canvas.text(prompt.words, "prompt_lit" if lit else "prompt", round(height * 0.64), width - height)


def draw_marks(canvas: Canvas, moment: Moment[BoardState], align: float = 0) -> None:
    """Says so when this is a demonstration or a rehearsal. `align` is -1 to end here, or 0 to centre."""
    theme, state = canvas.theme, moment.state
    marks = []
    if state.demo:
        marks.append((theme.caption("demo", winnings=theme.money(state.winnings or 0)), "safe_dark", 640))
    if moment.marked:
        marks.append((theme.caption("rehearsal"), "mark", 260))
    x = round(sum(width + 12 for *_, width in marks) * (align - 1) / 2) + 6
    for words, tint, width in marks:
        mark = canvas.at(x + width // 2)
        mark.art("tag", width, 50, tint)
        mark.text(words, "name", 36, width - 36)
        x += width + 12


def draw_sparks(canvas: Canvas, progress: float, across: float, down: float, number: int = 14) -> None:
    """A burst that flies out to an ellipse and dies."""
    if not 0 < progress < 1:
        return
    flown = 0.45 + 0.55 * ease_out(progress)
    for index in range(number):
        way = 1j ** (4 * (index + fixed_random(index, 1)) / number) * (0.6 + 0.4 * fixed_random(index, 2)) * flown
        size = (0.5 + 0.7 * fixed_random(index, 3)) * min(6 * progress, 1 - progress * progress)
        if size := round(size * 18) * 4:  # in steps, so that a few small sprites serve every burst
            canvas.at(round(way.real * across), round(way.imag * down)).composite(
                _spark, size, round(9 * progress) * 10
            )


def _spark(canvas: Canvas, size: int, turn: int) -> None:
    canvas.art("spark", size, rotation=turn)
