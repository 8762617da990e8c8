"""The cards that take the whole picture: a game's title, and its winner."""

import math

from ui.graphics.drawlist import HEIGHT, WIDTH, Box, Canvas
from ui.graphics.motion import arc, count, ease, ease_out, mix, overshoot, scatter, span
from ui.graphics.scenes.parts import draw_marks, draw_sparks
from ui.graphics.state import BoardState, Moment

_CARD = Box.between(260, 270, 1660, 810)
_STRIP_CARD = Box.between(260, 816, 1660, 1026)
_BULB_PITCH = 58


def draw_title_card(canvas: Canvas, moment: Moment[BoardState], progress: float, strip: bool) -> None:
    state, box = moment.state, _STRIP_CARD if strip else _CARD
    card = canvas.at(box.x, box.y, opacity=ease(span(progress, 0, 0.14)) - ease(span(progress, 0.86, 0.14)))
    if not card.seen:
        return
    if not strip:
        card.at(opacity=0.6).art("rays", 1800, 1080)
    _draw_marquee(card, box, progress * 2, strip)
    landed = span(progress, 0.05, 0.3)
    title = card.at(0, -28 if state.contestant else 0, mix(0.8, 1, overshoot(landed)), ease_out(landed))
    title.text(state.title or "", "title", 88 if strip else 132, box.width - 180)
    named = ease_out(span(progress, 0.25, 0.25))
    name = card.at(0, (52 if strip else 110) + 24 * (1 - named), opacity=named)
    name.text(state.contestant or "", "name", 44 if strip else 64, box.width - 200)
    draw_sparks(card, span(progress, 0.15, 0.6), 820, box.height * 0.6, 20)
    draw_marks(card.at(0, -box.height // 2 - 34), moment)


def draw_winner_card(canvas: Canvas, moment: Moment[BoardState], time: float) -> None:
    """`time` counts from the card's first frame."""
    state, theme = moment.state, canvas.theme
    length = theme.design.timings.finale
    card = canvas.at(_CARD.x, _CARD.y, opacity=ease(span(time, 0, 0.08 * length)) * ease(moment.presence))
    if not card.seen:
        return
    time = min(time, length)
    pulse = math.sin(time * math.pi * theme.design.finale.pulses_per_second) ** 2 * (
        1 - span(time, length * 0.8, length * 0.2)
    )
    card.at(opacity=1 - 0.75 * pulse).art("rays", 1800, 1080)
    _draw_marquee(card, _CARD, time, False)
    landed = span(time, 0, 0.12 * length)
    card.at(0, -160, mix(0.5, 1, overshoot(landed))).text(theme.caption("won"), "title", 110, 1100)
    counted = span(time, 0, 0.25 * length)
    amount = card.at(0, 14, 1 + 0.06 * arc(span(time, 0.22 * length, 0.1 * length)))
    amount.counter(count(state.bank_before or 0, state.bank, counted), "money", 270, 1220)
    card.at(0, 190, opacity=landed).text(state.contestant or "", "name", 60, 1200)
    draw_sparks(card, span(time, 0.22 * length, 0.3 * length), 900, 460, 24)
    draw_marks(card.at(0, _CARD.height // 2 + 44), moment)


def _draw_marquee(card: Canvas, box: Box, time: float, strip: bool) -> None:
    """A panel ringed with bulbs that chase."""
    card.art("panel", box.width, box.height)
    if strip:
        return
    card.art("sunrise", box.width - 80, box.height - 36)
    card.at(0, -box.height // 2 - 34).art("crest", 694, 80)
    across = (box.width - 100) // _BULB_PITCH
    for index in range(across + 1):
        x = round((index - across / 2) * _BULB_PITCH)
        for side in (-1, 1):
            lit = 0.7 + 0.3 * math.cos((index * side / 4 + time * 1.5) * math.tau)
            card.at(x, side * (box.height // 2 - 3), opacity=lit).art("bulb", 44)


def draw_confetti(canvas: Canvas, time: float, top: float = -30) -> None:
    """Each piece falls once, from `top` to below the picture, and all have gone by the finale's end."""
    design = canvas.theme.design
    colours, length = design.finale.confetti_colours, design.timings.finale
    if not 0 < time < length:
        return
    for index in range(design.finale.confetti):
        fall = span(time / length, scatter(index, 4) * 0.45, 0.35 + 0.2 * scatter(index, 5))
        if 0 < fall < 1:
            spin = (fall * (3 + 4 * scatter(index, 6)) + scatter(index, 7)) * math.tau
            x = scatter(index, 8) * WIDTH + 40 * math.sin(spin / 2)
            piece = canvas.at(
                x, mix(top, HEIGHT + 30, fall), 0.8 + 0.6 * scatter(index, 9), 12 * fall, tall=math.cos(spin)
            )
            piece.art("confetti", 28, 18, colours[index % len(colours)], turn=spin * 20)
