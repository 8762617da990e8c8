"""The elements of the two cards that name a prize. A win fills the picture with gold, and a stop is warm and small.

A demonstration always ends on the stop's card, with what the contestant really takes home.
"""

import math

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease_out, fixed_random, mix, ramp
from ui.graphics.scenes.shared.cards import draw_bulbs
from ui.graphics.scenes.shared.elements import draw_label, draw_marks, draw_name, draw_photo, title_of
from ui.graphics.scenes.shared.lighting import breath, draw_searchlights, fills_the_picture, has_idle_motion
from ui.graphics.scenes.shared.parts import draw_sparks
from ui.graphics.scenes.shared.scene import DrawElement, Slot
from ui.graphics.scenes.shared.state import BoardState, Moment

_SLAM_SECONDS = 0.32
_CONFETTI_SPEED = 300  # pixels a second, for a piece in the middle distance
_CONFETTI_FADE = 60  # pixels, at the top and the bottom of its box


def _draw_gold(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws a win's gold, which fills the picture. Over a camera it is a plate that fills the box."""
    if fills_the_picture(slot.stage):
        canvas.cover("gold", slot.stage.size)
        draw_searchlights(canvas.at(-slot.box.x, -slot.box.y), moment.clock, slot.stage, "win.flare", speed=3)
    else:
        canvas.art("tile-boardwalk", slot.width, slot.height)
    design = canvas.theme.design
    pulse = math.sin(moment.since_reveal * math.pi * design.finale.pulses_per_second) ** 2
    died_away = ramp(moment.since_reveal, design.timings.finale * 0.25, design.timings.finale * 0.1)
    canvas.at(opacity=pulse * (1 - died_away)).art("limelight", slot.width, slot.height)


def _draw_won_amount(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the prize slamming in. It is the whole amount from its first frame, and never counts up."""
    landed = ease_out(ramp(moment.since_reveal, 0, _SLAM_SECONDS))
    amount = canvas.at(scale=mix(0.55, 1, landed))
    amount.counter(moment.state.bank, slot.element.style or "prize", slot.height, slot.width)
    draw_sparks(canvas, ramp(moment.since_reveal, 0.1, 1.1), slot.width * 0.62, slot.height * 0.9, count=22)


def _draw_won_headline(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    draw_label(canvas, moment, slot, canvas.theme.caption("won"), "prompt_lit")


def _draw_winners_name(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    draw_label(canvas, moment, slot, moment.state.contestant or title_of(canvas, moment.state), "boardwalk")


def _draw_confetti(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws confetti falling through its box until the next command. With no idle motion, it ends with the finale."""
    design = canvas.theme.design
    colours = design.finale.confetti_colours
    clock = moment.clock
    if not has_idle_motion(canvas.theme, slot.stage):
        clock = moment.since_reveal
        canvas = canvas.at(opacity=1 - ramp(clock, design.timings.finale * 0.8, design.timings.finale * 0.2))
    if not canvas.visible:
        return
    for index in range(design.finale.confetti):
        nearness = 0.6 + 1.3 * fixed_random(index, 9) ** 3  # A few pieces are close to the camera, and so fall faster.
        fallen = (clock * _CONFETTI_SPEED * nearness / slot.height + fixed_random(index, 4)) % 1
        spin = (clock * (0.5 + 0.7 * fixed_random(index, 6)) + fixed_random(index, 7)) * math.tau
        x = (fixed_random(index, 8) - 0.5) * slot.width + 36 * math.sin(spin / 2)
        opacity = min(1.0, min(fallen, 1 - fallen) * slot.height / _CONFETTI_FADE)
        piece = canvas.at(x, (fallen - 0.5) * slot.height, nearness, opacity, scale_y=math.cos(spin))
        piece.art("confetti", 34, 22, colours[index % len(colours)], rotation=spin * 20 % 360)


def _draw_warmth(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    if fills_the_picture(slot.stage) and not canvas.theme.replaces("backdrop"):
        draw_searchlights(canvas.at(-slot.box.x, -slot.box.y), moment.clock, slot.stage, "stop.glow")
    canvas.at(opacity=0.8 + 0.2 * breath(moment.clock / 2)).art("warmth", slot.width, slot.height)


def _draw_kept_amount(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    state = moment.state
    amount = (state.winnings or 0) if state.demo else state.bank
    canvas.counter(amount, slot.element.style or "money", slot.height, slot.width)


def _draw_stopped_headline(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    draw_label(canvas, moment, slot, canvas.theme.caption("stopped"), "prompt")


_ON_BOTH: dict[str, DrawElement] = {"marks": draw_marks, "photo": draw_photo, "bulbs": draw_bulbs}

ENDING_ELEMENTS: dict[str, dict[str, DrawElement]] = {
    "win": {
        **_ON_BOTH,
        "gold": _draw_gold,
        "headline": _draw_won_headline,
        "amount": _draw_won_amount,
        "name": _draw_winners_name,
        "confetti": _draw_confetti,
    },
    "stop": {
        **_ON_BOTH,
        "warmth": _draw_warmth,
        "headline": _draw_stopped_headline,
        "amount": _draw_kept_amount,
        "name": draw_name,
    },
}
