"""The cards that take the whole picture: a game's title, and its prize."""

import math

from ui.graphics.engine.draw_list import HEIGHT, WIDTH, Box, Canvas
from ui.graphics.engine.motion import ease, ease_out, fixed_random, mix, overshoot, ramp
from ui.graphics.scenes.shared.parts import draw_marks, draw_sparks, sunrise_panel
from ui.graphics.scenes.shared.state import BoardState, Moment

_CARD = Box.between(260, 270, 1660, 810)
_STRIP_CARD = Box.between(260, 816, 1660, 1026)
_BULB_PITCH = 58
_CIRCUITS = 3


def draw_title_card(canvas: Canvas, moment: Moment[BoardState], progress: float, strip: bool) -> None:
    state, box = moment.state, _STRIP_CARD if strip else _CARD
    card = canvas.at(box.x, box.y, opacity=ease(ramp(progress, 0, 0.14)) - ease(ramp(progress, 0.86, 0.14)))
    if not card.visible:
        return
    if strip:
        card.composite(sunrise_panel, box.width, box.height)
    else:
        _draw_marquee(card, progress * 2)
    landed = ramp(progress, 0.05, 0.3)
    title = card.at(0, -28 if state.contestant else 0, mix(0.8, 1, overshoot(landed)), ease_out(landed))
    title.text(state.title or "", "title", 88 if strip else 132, box.width - 180)
    named = ease_out(ramp(progress, 0.25, 0.25))
    name = card.at(0, (52 if strip else 110) + 24 * (1 - named), opacity=named)
    name.text(state.contestant or "", "name", 44 if strip else 64, box.width - 200)
    draw_sparks(card, ramp(progress, 0.15, 0.6), 820, box.height * 0.6, 20)
    _draw_marks_beside(card, moment, box)


def draw_prize_card(canvas: Canvas, moment: Moment[BoardState], time: float, strip: bool) -> None:
    """For a win or a stop. `time` counts from the card's first frame."""
    state, theme, box = moment.state, canvas.theme, _STRIP_CARD if strip else _CARD
    length = theme.design.timings.finale
    card = canvas.at(box.x, box.y, opacity=ease(ramp(time, 0, 0.08 * length)) * ease(moment.visibility))
    if not card.visible:
        return
    time, landed = min(time, length), ramp(time, 0, 0.12 * length)
    words, pop = theme.caption("won" if state.event == "win" else "stopped"), mix(0.5, 1, overshoot(landed))
    if strip:
        card.composite(sunrise_panel, box.width, box.height)
        card.at(-280, -36, opacity=landed).text(state.contestant or state.title or "", "name", 46, 760)
        card.at(-280, 34, pop).text(words, "title", 76, 640)
        card.at(390).counter(state.bank, "money", 140, 540)
    else:
        _draw_marquee(card, time)
        pulse = math.sin(time * math.pi * theme.design.finale.pulses_per_second) ** 2
        pulse *= (1 - ramp(time, length * 0.2, length * 0.08)) * (state.event == "win")
        card.at(opacity=pulse).art("limelight", box.width - 60, box.height - 40)
        card.at(0, -180, opacity=landed).text(state.contestant or state.title or "", "name", 60, 1200)
        card.at(0, -80, pop).text(words, "title", 104, 1100)
        card.at(0, 100).counter(state.bank, "money", 260, 1220)
    draw_sparks(card, ramp(time, 0.02 * length, 0.22 * length), 900, box.height * 0.85, 16)
    _draw_marks_beside(card, moment, box)


def _draw_marks_beside(card: Canvas, moment: Moment[BoardState], box: Box) -> None:
    draw_marks(card.at(0, (box.height // 2 + 44) * (1 if box is _CARD else -1)), moment)


def _marquee(canvas: Canvas) -> None:
    canvas.art("rays", 1800, 1040)
    sunrise_panel(canvas, _CARD.width, _CARD.height)
    canvas.at(0, -_CARD.height // 2 - 34).art("crest", 694, 80)


def _bulbs(canvas: Canvas, circuit: int) -> None:
    across = (_CARD.width - 100) // _BULB_PITCH
    for index in range(circuit, across + 1, _CIRCUITS):
        canvas.at(round((index - across / 2) * _BULB_PITCH)).art("bulb", 44)


def _draw_marquee(card: Canvas, time: float) -> None:
    """A panel edged with bulbs that chase."""
    card.composite(_marquee)
    for side in (-1, 1):
        for circuit in range(_CIRCUITS):
            lit = 0.7 + 0.3 * math.cos((circuit * side / _CIRCUITS + time * 1.5) * math.tau)
            card.at(0, side * (_CARD.height // 2 - 3), opacity=lit).composite(_bulbs, circuit)


def draw_confetti(canvas: Canvas, time: float, top: float = -30) -> None:
    """Each piece falls once, from `top` to below the picture, and all have gone by the finale's end."""
    design = canvas.theme.design
    colours, length = design.finale.confetti_colours, design.timings.finale
    if not 0 < time < length:
        return
    for index in range(design.finale.confetti):
        fall = ramp(time / length, 0.15 + fixed_random(index, 4) * 0.45, 0.25 + 0.15 * fixed_random(index, 5))
        if 0 < fall < 1:
            spin = (fall * (3 + 4 * fixed_random(index, 6)) + fixed_random(index, 7)) * math.tau
            x = fixed_random(index, 8) * WIDTH + 40 * math.sin(spin / 2)
            piece = canvas.at(
                x, mix(top, HEIGHT + 30, fall), 0.8 + 0.6 * fixed_random(index, 9), 12 * fall, scale_y=math.cos(spin)
            )
            piece.art("confetti", 28, 18, colours[index % len(colours)], rotation=spin * 20)
