"""The elements of a game's open: the layers of its lockup, which the layout flies in and away.

Both games share the elements, and each has its own art for them, such as `open-sign-chest`. A layer for which a game
has no art is left out. A theme's logo takes the place of the lockup, and keeps only the scenery round it,
unless the theme has a backdrop of its own too.
"""

import functools
import math

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import arc, ease, fixed_random, ramp
from ui.graphics.scenes.shared.backdrop import has_own_backdrop
from ui.graphics.scenes.shared.cards import draw_bulbs
from ui.graphics.scenes.shared.elements import draw_marks, draw_name, draw_photo, draw_title, has_logo, title_of
from ui.graphics.scenes.shared.lighting import fills_the_picture
from ui.graphics.scenes.shared.lockup import LOCKUP_STYLE, draw_solid_letters, split_title
from ui.graphics.scenes.shared.parts import draw_sparks
from ui.graphics.scenes.shared.scene import DrawElement, Slot
from ui.graphics.scenes.shared.state import BoardState, Moment

_SCENERY = ("foot", "charm-left", "charm-right")
_BULB_GROUPS = 3
_BULB_STEPS_PER_SECOND = 10
_WIDTH_OF_A_REPEAT = 480  # of the art that repeats from side to side, in its own pixels
_SWAY_RATE = 2.2  # radians a second
_SWAY_STEPS_PER_SECOND = 30
_SWELL = 28  # pixels to each side
_TWINKLES = 9
_TWINKLE_EVERY_SECONDS = 1.3
_FLARE_SECONDS = 0.4
_SPARKS_SECONDS = 0.8
_GLINT = (0.35, 0.7)  # seconds after the title appears, and how long it takes to cross


def _art_of_layer(canvas: Canvas, state: BoardState, layer: str) -> str | None:
    is_scenery = layer in _SCENERY and not has_own_backdrop(canvas.theme, state.game)
    if has_logo(canvas, state) and not is_scenery:
        return None
    return next(filter(canvas.has_art, (f"open-{layer}-{state.game}", f"open-{layer}")), None)


def _sway(time: float, lag: float = 0.0) -> float:
    """Swings slowly between -1 and 1. It goes in steps too small to see, which saves repainting in every frame."""
    return math.sin((math.floor(time * _SWAY_STEPS_PER_SECOND) / _SWAY_STEPS_PER_SECOND - lag) * _SWAY_RATE)


def _draw_layer(layer: str, canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    if art := _art_of_layer(canvas, moment.state, layer):
        canvas.art(art, slot.width, slot.height)


def _draw_repeating_layer(layer: str, art_height: int, canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    if art := _art_of_layer(canvas, moment.state, layer):
        width = round(_WIDTH_OF_A_REPEAT * slot.height / art_height / 2) * 2
        swell = round(_SWELL * _sway(moment.time)) if art == "open-foot-boardwalk" else 0
        canvas.at(swell).composite(_draw_repeats, art, math.ceil(slot.width / width), width, slot.height)


def _draw_repeats(canvas: Canvas, art: str, count: int, width: int, height: int) -> None:
    for index in range(count):
        canvas.at((2 * index + 1 - count) * width // 2).art(art, width, height)


def _draw_charm(layer: str, lag: float, canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    if art := _art_of_layer(canvas, moment.state, layer):
        sway = _sway(moment.time, lag)
        canvas.at(0, sway * slot.height / 40).art(art, slot.width, slot.height, rotation=4 * sway)


def _draw_twinkles(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws stars that catch the light in turn, on an arch across the box."""
    if has_logo(canvas, moment.state):
        return
    for index in range(_TWINKLES):
        angle = math.pi * (index + 0.5) / _TWINKLES
        reach = 0.55 + 0.35 * fixed_random(index, 1)
        x, y = math.cos(angle) * reach * slot.width / 2, (0.5 - math.sin(angle) * reach) * slot.height
        lit = ramp((moment.time / _TWINKLE_EVERY_SECONDS + fixed_random(index, 2)) % 1, 0, 0.4)
        canvas.at(x, y, arc(lit)).art("spark", slot.height // 8 * 2, rotation=60 * lit)


def _draw_sign(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the sign, with the light chasing round it if it has bulbs. A theme's own sign has none of the default's."""
    if sign := _art_of_layer(canvas, moment.state, "sign"):
        canvas.art(sign, slot.width, slot.height)
        group = int(moment.time * _BULB_STEPS_PER_SECOND) % _BULB_GROUPS + 1
        bulbs = _art_of_layer(canvas, moment.state, f"bulbs-{group}")
        if bulbs and (canvas.theme.replaces(bulbs) or not canvas.theme.replaces(sign)):
            canvas.art(bulbs, slot.width, slot.height)


def _draw_logo(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    if has_logo(canvas, moment.state):
        if fills_the_picture(slot.stage):
            canvas.at(opacity=0.7).art("rays", max(slot.width, slot.height))
        draw_title(canvas, moment, slot)


def _draw_lead(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    lead, _ = split_title(title_of(canvas, moment.state))
    if lead and slot.neighbour("title") and not has_logo(canvas, moment.state):
        canvas.composite(_draw_tab, lead, slot.element.style or "prompt", slot.width, slot.height)


def _draw_tab(canvas: Canvas, words: str, style: str, width: int, height: int) -> None:
    size, room = round(height * 0.66), width - height * 6 // 5
    canvas.art("open-tab", min(width, canvas.width_of(words, style, size, room) // 2 * 2 + 2 * height), height)
    canvas.text(words, style, size, room)


def _draw_title(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the title's large words on the sign. In a layout with no sign, it is the plain title or the logo."""
    if "sign" not in slot.elements:
        draw_title(canvas, moment, slot)
        return
    if has_logo(canvas, moment.state):
        if not slot.neighbour("logo"):
            draw_title(canvas, moment, slot)
        return
    title = title_of(canvas, moment.state)
    words = split_title(title)[1] if slot.neighbour("lead") else title
    if not words.strip():
        return
    letters = (words, slot.element.style or LOCKUP_STYLE, slot.height, slot.width)
    width = canvas.width_of(*letters)
    _draw_flourishes(canvas, width, slot)
    canvas.at(0, -slot.height // 36).composite(draw_solid_letters, *letters)
    since_appearing = moment.time - (slot.element.enter.delay if slot.element.enter else 0)
    if 0 < since_appearing < _FLARE_SECONDS:
        flare = canvas.at(0, -slot.height // 36, opacity=0.8 * (1 - since_appearing / _FLARE_SECONDS))
        flare.composite_silhouette("light.sparkle", draw_solid_letters, *letters)
    draw_sparks(canvas, ramp(since_appearing, 0, _SPARKS_SECONDS), slot.width * 0.7, slot.height * 1.3, count=18)
    _draw_glint(canvas, ramp(since_appearing, *_GLINT), width, slot.height)


def _draw_flourishes(canvas: Canvas, width_of_words: int, slot: Slot) -> None:
    """Fills the ends of the sign, if the words leave room."""
    width, height = slot.height // 2 * 2, slot.height * 3 // 10 * 2
    if slot.width - width_of_words > 2.2 * width:
        for side in (-1, 1):
            canvas.at(side * ((slot.width + width_of_words) // 4)).art("open-flourish", width, height)


def _draw_glint(canvas: Canvas, crossed: float, width: int, height: int) -> None:
    """Draws a band of light that crosses the letters, with a star running along their tops."""
    if 0 < crossed < 1:
        x = round((ease(crossed) - 0.5) * width)
        canvas.at(x, opacity=arc(crossed)).art("glint", height, height)
        canvas.at(x, -height * 0.36, arc(crossed)).art("spark", height, rotation=90 * crossed)


def _draw_nameplate(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    if moment.state.contestant:
        canvas.art("open-tab", slot.width, slot.height)


_LAYERS = ("burst", "towers", "palms", "spire", "door-left", "door-right", "wheel")

OPEN_ELEMENTS: dict[str, DrawElement] = {
    **{layer: functools.partial(_draw_layer, layer) for layer in _LAYERS},
    "charm-left": functools.partial(_draw_charm, "charm-left", 0.0),
    "charm-right": functools.partial(_draw_charm, "charm-right", 0.3),
    "twinkles": _draw_twinkles,
    "rails": functools.partial(_draw_repeating_layer, "rails", 120),
    "foot": functools.partial(_draw_repeating_layer, "foot", 260),
    "sign": _draw_sign,
    "logo": _draw_logo,
    "lead": _draw_lead,
    "title": _draw_title,
    "nameplate": _draw_nameplate,
    "name": draw_name,
    "photo": draw_photo,
    "bulbs": draw_bulbs,
    "marks": draw_marks,
}
