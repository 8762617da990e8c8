"""The elements of the two cards that name a prize. A win fills the picture with gold, and a stop is warm and calm.

A demonstration always ends on the stop's card, with what the contestant really takes home.
"""

import math

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import arc, fixed_random, ramp
from ui.graphics.scenes.shared.cards import draw_bulbs
from ui.graphics.scenes.shared.celebration import (
    SLAM_AT,
    draw_confetti,
    draw_fireworks,
    draw_glints,
    draw_rays,
    draw_shock,
)
from ui.graphics.scenes.shared.elements import draw_label, draw_marks, draw_name, draw_photo, title_of
from ui.graphics.scenes.shared.lighting import fills_the_picture
from ui.graphics.scenes.shared.marquee_lights import draw_lights
from ui.graphics.scenes.shared.parts import draw_sparks
from ui.graphics.scenes.shared.scene import DrawElement, Slot
from ui.graphics.scenes.shared.state import BoardState, Moment

_EMBERS = 18
_EMBER_SECONDS = 11.0  # to rise through the box


def _draw_gold(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws a win's gold, which fills the picture. Over a camera it is a plate that fills the box.

    Without a marquee, dark words stand on the gold itself. So only with one does the gold give way to night at its
    edges, or to the camera when a full screen is keyed.
    """
    theme = canvas.theme
    has_marquee = slot.neighbour("marquee") is not None
    if fills_the_picture(slot.stage):
        is_deep = theme.replaces("jubilee") or (has_marquee and not theme.replaces("gold"))
        canvas.cover("jubilee" if is_deep else "gold", slot.stage.size)
    elif has_marquee and slot.stage.layout.kind == "screen":
        return
    else:
        canvas.art("tile-boardwalk", slot.width, slot.height)
    design = theme.design
    pulse = math.sin((moment.since_reveal - SLAM_AT) * math.pi * design.finale.pulses_per_second) ** 2
    alive = ramp(moment.since_reveal, SLAM_AT, 0.1) - ramp(moment.since_reveal, SLAM_AT, design.timings.finale * 0.25)
    canvas.at(opacity=pulse * alive).art("limelight", slot.width, slot.height)


def _draw_won_amount(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the prize. It is the whole amount from its first frame, and never counts up."""
    style = slot.element.style or ("prize_lit" if slot.neighbour("marquee") else "prize")
    canvas.counter(moment.state.bank, style, slot.height, slot.width)
    draw_sparks(canvas, ramp(moment.since_reveal, SLAM_AT, 1.1), slot.width * 0.62, slot.height * 0.9, count=22)
    draw_glints(canvas, moment, slot)


def _draw_won_headline(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    draw_label(canvas, moment, slot, canvas.theme.caption("won"), "prompt_lit")


def _draw_winners_name(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    draw_label(canvas, moment, slot, moment.state.contestant or title_of(canvas, moment.state), "boardwalk")


def _draw_warmth(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws a warm light, and sparks that rise through it."""
    canvas.light("warmth", slot.width, slot.height)
    for index in range(_EMBERS):
        risen = (moment.clock / _EMBER_SECONDS * (0.6 + 0.6 * fixed_random(index, 2)) + fixed_random(index, 3)) % 1
        x = ((index + 0.5) / _EMBERS - 0.5) * slot.width * 0.92 + 20 * math.sin(risen * math.tau + index)
        ember = canvas.at(x, (0.4 - 0.8 * risen) * slot.height, opacity=arc(risen))
        ember.art("spark", 28 + 12 * (index % 3))


def _draw_kept_amount(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    canvas.counter(moment.state.bank, slot.element.style or "money", slot.height, slot.width)


def _draw_stopped_headline(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    draw_label(canvas, moment, slot, canvas.theme.caption("stopped"), "prompt")


_ON_BOTH: dict[str, DrawElement] = {
    "marks": draw_marks,
    "photo": draw_photo,
    "bulbs": draw_bulbs,
    "lights": draw_lights,
}

ENDING_ELEMENTS: dict[str, dict[str, DrawElement]] = {
    "win": {
        **_ON_BOTH,
        "gold": _draw_gold,
        "headline": _draw_won_headline,
        "amount": _draw_won_amount,
        "name": _draw_winners_name,
        "confetti": draw_confetti,
        "rays": draw_rays,
        "shock": draw_shock,
        "fireworks": draw_fireworks,
    },
    "stop": {
        **_ON_BOTH,
        "warmth": _draw_warmth,
        "headline": _draw_stopped_headline,
        "amount": _draw_kept_amount,
        "name": draw_name,
    },
}
