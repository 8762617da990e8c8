"""Draws the chosen chest being opened.

It rattles harder and harder as light leaks from its lid. The same light leaks from every chest, whatever it holds. At
the reveal the lid flies up, and only then does the figure lift out. On the top prize, the lid is blown clean off.
"""

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease_in, ease_out, mix, overshoot, ramp, shake
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.scenes.chest.chests import LID_SECONDS, PUT_BACK_DELAY_SECONDS, ChestState, put_back_progress
from ui.graphics.scenes.chest.one_chest import (
    FIGURE_AT_REST,
    ChestLook,
    Tone,
    draw_base,
    draw_figure,
    draw_open,
    draw_shut,
    draw_treasure,
    look_of,
)
from ui.graphics.scenes.shared.lighting import breath
from ui.graphics.scenes.shared.parts import draw_sparks
from ui.graphics.scenes.shared.state import Moment

# Seconds from the reveal.
_LID_IS_EDGE_ON = 0.05
_LID_SETTLES = 0.24
_COVER_HAS_GONE = 0.3
_LIFT_SECONDS = 0.2

# How far below the hinge, as shares of the chest's size.
_FIGURE_LIFTED = -0.36
_FOOT = 0.34


def draw_opening(canvas: Canvas, moment: Moment[ChestState], size: int, keeps_low: bool = False) -> None:
    """Draws the opening. With `keeps_low`, nothing rises far above the chest."""
    state = moment.state
    look = look_of(canvas, state, state.opened[-1], size)
    across = size // 8 * 14
    light_size = (across, size if keeps_low else across)
    leak = Art("leak", size // 4 * 6, size // 4 * 2)
    if moment.since_reveal < 0:
        tension = ramp(moment.time / state.reveal, 0.25, 0.75) if state.reveal else 0.0
        canvas.at(opacity=0.3 * tension**2).light("rays", *light_size)
        chest = canvas.at(round(shake(1 - tension, 7) * size * 0.02))  # Played backwards, a shake grows.
        if look.picture:  # It has no seam, so the light leaks from under it.
            chest.at(0, round(size * _FOOT), opacity=tension).art(*leak)
        draw_shut(chest, look)
        if not look.picture:
            chest.at(opacity=tension).art(*leak)
        return
    tone: Tone = "fatal" if state.event == "lose" else "gold"
    _draw_light(canvas, moment, tone, light_size)
    _draw_opened(canvas, moment, look, tone, keeps_low)
    if not look.picture:  # The light that was leaking dies away as the lid goes up.
        canvas.at(opacity=1 - ramp(moment.since_reveal, 0, 2 * _LID_IS_EDGE_ON)).art(*leak)
    if tone == "gold" and not state.demo:
        sparks = ramp(moment.since_reveal, 0.05, 0.5 if state.beat == "win" else 0.9)
        count = 6 + (1 if keeps_low else 4) * look.treasure
        draw_sparks(canvas, sparks, size * 0.95, light_size[1] * 0.38, count)
    _draw_lifting_figure(canvas, moment, tone, size)


def _draw_light(canvas: Canvas, moment: Moment[ChestState], tone: Tone, size: tuple[int, int]) -> None:
    """Draws the light behind the open chest. A demonstration has a plain glow, so as not to look like a win."""
    opened = ease_out(ramp(moment.since_reveal, 0, 0.25))
    left = 1 - ramp(moment.since_reveal, PUT_BACK_DELAY_SECONDS - 0.3, 0.3)
    if tone == "fatal":
        canvas.at(opacity=opened * (0.45 + 0.15 * breath(moment.clock))).light("glow", *size, "fatal.line")
    elif moment.state.beat == "win":
        canvas.at(opacity=0.3 + 0.7 * ramp(moment.since_reveal, 0, 0.1)).light("rays", *size)
        canvas.at(opacity=ramp(moment.since_reveal, 0, 0.1)).light("glow", size[0] // 4 * 6, size[1], "light.beam")
    elif moment.state.demo:
        canvas.at(opacity=0.4 * left).light("glow", *size, "light.beam")
    else:
        canvas.at(opacity=(0.3 + 0.7 * opened) * left).light("rays", *size)


def _draw_opened(canvas: Canvas, moment: Moment[ChestState], look: ChestLook, tone: Tone, keeps_low: bool) -> None:
    since_reveal = moment.since_reveal
    is_blown_off = moment.state.beat == "win"
    if since_reveal >= _COVER_HAS_GONE and not is_blown_off:
        draw_open(canvas, look, tone, 0.25 * ramp(since_reveal, 0.4, 0.6) if tone == "fatal" else 0.0)
        return
    swings = not (is_blown_off or look.picture)
    if swings:  # The shut lid flattens towards the hinge, and the open one then grows up from it.
        swung = ramp(since_reveal, _LID_IS_EDGE_ON, _LID_SETTLES - _LID_IS_EDGE_ON)
        canvas.at(scale_y=overshoot(swung)).art("chest-lid-open", look.size)
    if tone == "gold":
        risen = ease_out(ramp(since_reveal, _LID_IS_EDGE_ON if swings else 0, LID_SECONDS))
        canvas.at(scale_y=risen).composite(draw_treasure, look)
    draw_base(canvas, look)
    if swings:
        canvas.at(scale_y=1 - ease_in(ramp(since_reveal, 0, _LID_IS_EDGE_ON))).art("chest-lid", look.size)
        return
    gone = ramp(since_reveal, 0, _COVER_HAS_GONE)
    rise = look.size * (0.06 if keeps_low else 0.62) * ease_out(gone)
    fades_from = 0.0 if keeps_low or look.picture else 0.6
    cover = canvas.at(look.size * 0.2 * gone * is_blown_off, -rise, opacity=1 - ramp(gone, fades_from, 0.4))
    cover.art(look.picture or "chest-lid", look.size, rotation=28 * gone * is_blown_off)


def _draw_lifting_figure(canvas: Canvas, moment: Moment[ChestState], tone: Tone, size: int) -> None:
    """Draws the amount rising out of the chest. Unless it wins, it then comes down to lie across the chest's front.

    A losing amount is not held aloft like a prize. It falls straight there, and leaves the empty chest in view.
    """
    state = moment.state
    lifted = ramp(moment.since_reveal, LID_SECONDS, _LIFT_SECONDS)
    if lifted:
        lowered = 0.0 if state.beat == "win" else put_back_progress(moment)
        goes_to = FIGURE_AT_REST if tone == "fatal" else _FIGURE_LIFTED
        y = mix(mix(-0.06, goes_to, ease_out(lifted)), FIGURE_AT_REST, lowered)
        figure = canvas.at(0, round(y * size), mix(0.3, 1, overshoot(lifted)))
        figure.composite(draw_figure, state.opened_values[-1], tone, size, size)
