"""The elements of the cards that the operator brings in: the holding slate, the name card and the recap."""

import math

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.shared.elements import draw_label, draw_marks, draw_portrait
from ui.graphics.scenes.shared.marquee_lights import draw_lights
from ui.graphics.scenes.shared.recap import RECAP_ELEMENTS
from ui.graphics.scenes.shared.scene import DrawElement, Slot
from ui.graphics.scenes.shared.state import BoardState, Moment, NameCard

_BULB_GROUPS = 3  # every third bulb brightens together, so that the light seems to run along the row


def draw_bulbs(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    for group in range(_BULB_GROUPS):
        brightness = 0.65 + 0.35 * math.cos((group / _BULB_GROUPS - moment.clock * 0.6) * math.tau)
        canvas.at(opacity=brightness).composite(_draw_bulb_group, group, slot.width, slot.height)


def _draw_bulb_group(canvas: Canvas, group: int, width: int, size: int) -> None:
    spacing = size * 1.3
    last_bulb = max(_BULB_GROUPS - 1, int((width - size) / spacing))
    for bulb in range(group, last_bulb + 1, _BULB_GROUPS):
        canvas.at(round((bulb - last_bulb / 2) * spacing)).art("bulb", size)


def _draw_show_title(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    if canvas.has_art("logo"):
        canvas.art("logo", slot.width, slot.height)
    else:
        draw_label(canvas, moment, slot, canvas.theme.caption("show_title"), "title")


def _draw_slate_line(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    draw_label(canvas, moment, slot, canvas.theme.caption("slate"), "caption")


def _person(moment: Moment[BoardState]) -> NameCard:
    state = moment.state
    return state.name_card or NameCard(state.contestant or "", state.hometown or "", state.photo or "")


def _draw_super_name(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the name on the name card.

    With no hometown, it moves towards that empty place, so that it stays in the middle of its panel.
    """
    person = _person(moment)
    hometown = slot.neighbour("hometown")
    if hometown and not person.hometown:
        canvas = canvas.at(0, round(hometown.y * 0.36))
    draw_label(canvas, moment, slot, person.name, "name")


def _draw_hometown(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    draw_label(canvas, moment, slot, _person(moment).hometown, "hometown")


def _draw_super_photo(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    draw_portrait(canvas, _person(moment).photo, slot)


_ON_EVERY_CARD: dict[str, DrawElement] = {"marks": draw_marks, "bulbs": draw_bulbs, "lights": draw_lights}

CARD_ELEMENTS: dict[str, dict[str, DrawElement]] = {
    "slate": _ON_EVERY_CARD | {"title": _draw_show_title, "line": _draw_slate_line},
    "name": _ON_EVERY_CARD | {"name": _draw_super_name, "hometown": _draw_hometown, "photo": _draw_super_photo},
    "recap": _ON_EVERY_CARD | RECAP_ELEMENTS,
}
