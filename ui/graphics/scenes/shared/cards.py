"""The cards that are shown in place of a game's scene: its title at the start, and its prize at the end."""

import math

from ui.graphics.engine.draw_list import HEIGHT, WIDTH, Box, Canvas
from ui.graphics.engine.motion import ease, ease_out, fixed_random, mix, overshoot, ramp
from ui.graphics.scenes.shared.parts import draw_marks, draw_sparks, draw_sunrise_panel
from ui.graphics.scenes.shared.state import BoardState, Moment

_FULL_CARD = Box.between(260, 270, 1660, 810)
_STRIP_CARD = Box.between(260, 816, 1660, 1026)
_BULB_SPACING = 58
_BULB_GROUPS = 3  # every third bulb brightens together, so that the light seems to run along the row


def draw_title_card(canvas: Canvas, moment: Moment[BoardState], progress: float, is_strip: bool) -> None:
    state = moment.state
    box = _STRIP_CARD if is_strip else _FULL_CARD
    faded_in = ease(ramp(progress, 0, 0.14))
    faded_out = ease(ramp(progress, 0.86, 0.14))
    card = canvas.at(box.x, box.y, opacity=faded_in - faded_out)
    if not card.visible:
        return
    if is_strip:
        card.composite(draw_sunrise_panel, box.width, box.height)
    else:
        _draw_marquee(card, progress * 2)

    title_shown = ramp(progress, 0.05, 0.3)
    title_y = -28 if state.contestant else 0
    title = card.at(0, title_y, scale=mix(0.8, 1, overshoot(title_shown)), opacity=ease_out(title_shown))
    title.text(state.title or "", "title", 88 if is_strip else 132, box.width - 180)

    name_shown = ease_out(ramp(progress, 0.25, 0.25))
    name_y = 52 if is_strip else 110
    name = card.at(0, name_y + 24 * (1 - name_shown), opacity=name_shown)
    name.text(state.contestant or "", "name", 44 if is_strip else 64, box.width - 200)

    draw_sparks(card, ramp(progress, 0.15, 0.6), 820, box.height * 0.6, count=20)
    _draw_marks_beside_card(card, moment, is_strip)


def draw_prize_card(canvas: Canvas, moment: Moment[BoardState], time: float, is_strip: bool) -> None:
    """The card for a win or a stop. `time` counts from the card's first frame."""
    state = moment.state
    theme = canvas.theme
    box = _STRIP_CARD if is_strip else _FULL_CARD
    length = theme.design.timings.finale
    card = canvas.at(box.x, box.y, opacity=ease(ramp(time, 0, 0.08 * length)) * ease(moment.visibility))
    if not card.visible:
        return
    time = min(time, length)  # the bulbs stop when the finale is over
    shown = ramp(time, 0, 0.12 * length)
    name = state.contestant or state.title or ""
    headline = theme.caption("won" if state.event == "win" else "stopped")
    headline_scale = mix(0.5, 1, overshoot(shown))
    if is_strip:
        card.composite(draw_sunrise_panel, box.width, box.height)
        card.at(-280, -36, opacity=shown).text(name, "name", 46, 760)
        card.at(-280, 34, headline_scale).text(headline, "title", 76, 640)
        card.at(390).counter(state.bank, "money", 140, 540)
    else:
        _draw_marquee(card, time)
        if state.event == "win":
            pulse = math.sin(time * math.pi * theme.design.finale.pulses_per_second) ** 2
            died_away = ramp(time, length * 0.2, length * 0.08)
            card.at(opacity=pulse * (1 - died_away)).art("limelight", box.width - 60, box.height - 40)
        card.at(0, -180, opacity=shown).text(name, "name", 60, 1200)
        card.at(0, -80, headline_scale).text(headline, "title", 104, 1100)
        card.at(0, 100).counter(state.bank, "money", 260, 1220)
    draw_sparks(card, ramp(time, 0.02 * length, 0.22 * length), 900, box.height * 0.85, count=16)
    _draw_marks_beside_card(card, moment, is_strip)


def _draw_marks_beside_card(card: Canvas, moment: Moment[BoardState], is_strip: bool) -> None:
    """They go above the strip's card, and below the full one."""
    y = -(_STRIP_CARD.height // 2 + 44) if is_strip else _FULL_CARD.height // 2 + 44
    draw_marks(card.at(0, y), moment)


def _draw_marquee(card: Canvas, time: float) -> None:
    """A panel with a row of chasing bulbs along its top edge and its bottom edge."""
    card.composite(_draw_marquee_panel)
    for side in (-1, 1):
        for group in range(_BULB_GROUPS):
            brightness = 0.7 + 0.3 * math.cos((group * side / _BULB_GROUPS + time * 1.5) * math.tau)
            card.at(0, side * (_FULL_CARD.height // 2 - 3), opacity=brightness).composite(_draw_bulbs, group)


def _draw_marquee_panel(canvas: Canvas) -> None:
    canvas.art("rays", 1800, 1040)
    draw_sunrise_panel(canvas, _FULL_CARD.width, _FULL_CARD.height)
    canvas.at(0, -_FULL_CARD.height // 2 - 34).art("crest", 694, 80)


def _draw_bulbs(canvas: Canvas, group: int) -> None:
    last_bulb = (_FULL_CARD.width - 100) // _BULB_SPACING
    for bulb in range(group, last_bulb + 1, _BULB_GROUPS):
        canvas.at(round((bulb - last_bulb / 2) * _BULB_SPACING)).art("bulb", 44)


def draw_confetti(canvas: Canvas, time: float, top: float) -> None:
    """Each piece falls once, from `top` to below the picture. All have gone by the end of the finale."""
    design = canvas.theme.design
    colours = design.finale.confetti_colours
    length = design.timings.finale
    if not 0 < time < length:
        return
    for index in range(design.finale.confetti):
        # These two are shares of the finale's length.
        starts_at = 0.15 + fixed_random(index, 4) * 0.45
        falls_for = 0.25 + 0.15 * fixed_random(index, 5)
        fallen = ramp(time / length, starts_at, falls_for)
        if 0 < fallen < 1:
            turns = 3 + 4 * fixed_random(index, 6)
            spin = (fallen * turns + fixed_random(index, 7)) * math.tau
            x = fixed_random(index, 8) * WIDTH + 40 * math.sin(spin / 2)
            y = mix(top, HEIGHT + 30, fallen)
            scale = 0.8 + 0.6 * fixed_random(index, 9)
            opacity = 12 * fallen  # it fades in over the first twelfth of its fall
            piece = canvas.at(x, y, scale, opacity, scale_y=math.cos(spin))
            piece.art("confetti", 28, 18, colours[index % len(colours)], rotation=spin * 20)
