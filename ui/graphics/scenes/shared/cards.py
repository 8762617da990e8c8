"""The elements of the cards around a game: its title, the holding slate, the name super and the recap."""

import math

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease_out, ramp
from ui.graphics.scenes.shared.elements import draw_label, draw_marks, draw_name, draw_photo, draw_portrait, draw_title
from ui.graphics.scenes.shared.grid import best_row_count
from ui.graphics.scenes.shared.scene import DrawElement, Slot
from ui.graphics.scenes.shared.state import BoardState, Moment, NameCard, Recap
from ui.graphics.scenes.shared.words import draw_line, draw_words
from ui.graphics.theme.captions import AFTER, BEFORE

_BULB_GROUPS = 3  # every third bulb brightens together, so that the light seems to run along the row
_TALLEST_RECAP_ROW = 132
_RECAP_ROW_ASPECT = 9
_TOTAL_GAP = 16


def draw_bulbs(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    for group in range(_BULB_GROUPS):
        brightness = 0.65 + 0.35 * math.cos((group / _BULB_GROUPS - moment.clock * 0.6) * math.tau)
        canvas.at(opacity=brightness).composite(_draw_bulb_group, group, slot.width, slot.height)


def _draw_bulb_group(canvas: Canvas, group: int, width: int, size: int) -> None:
    spacing = size * 1.3
    last_bulb = max(_BULB_GROUPS - 1, int((width - size) / spacing))
    for bulb in range(group, last_bulb + 1, _BULB_GROUPS):
        canvas.at(round((bulb - last_bulb / 2) * spacing)).art("bulb", size)


def _draw_arriving_title(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the title coming towards the camera."""
    length = canvas.theme.design.timings.title_card
    arrived = ease_out(ramp(moment.time, 0, length * 0.45))
    draw_title(canvas.at(scale=1 - 0.12 * (1 - arrived)), moment, slot)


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
    """Draws the name on the name super.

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


def _draw_recap_heading(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    draw_label(canvas, moment, slot, canvas.theme.caption("recap"), "title")


def _draw_winners(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the recap's rows of winners, which come in one after another and are read down each column."""
    recap = moment.state.recap or Recap()
    if not recap.winners:
        draw_words(canvas, canvas.theme.caption("recap_empty"), "caption", slot.width, min(slot.height, 100))
        return
    count = len(recap.winners)
    if _has_lone_winner(recap) and slot.height >= 3 * _TALLEST_RECAP_ROW:
        shown = ease_out(ramp(moment.card_time, 0.3, 0.2))
        _draw_lone_winner(canvas.at(0, round(20 * (1 - shown)), opacity=shown), recap, slot.width, slot.height)
        return
    rows = slot.element.rows or best_row_count(count, slot.width, slot.height, _RECAP_ROW_ASPECT)
    columns = math.ceil(count / rows)
    width = slot.width // columns // 2 * 2
    height = min(_TALLEST_RECAP_ROW, slot.height // rows) // 2 * 2
    for index, winner in enumerate(recap.winners):
        column, row = divmod(index, rows)
        shown = ease_out(ramp(moment.card_time, 0.3 + 0.5 * index / count, 0.2))
        x = (2 * column + 1 - columns) * width // 2
        y = (2 * row + 1 - rows) * height // 2 + round(20 * (1 - shown))
        canvas.at(x, y, opacity=shown).composite(_draw_winner, winner.name, winner.amount, width - 12, height - 8)


def _has_lone_winner(recap: Recap) -> bool:
    return len(recap.winners) == 1 and not recap.others


def _draw_lone_winner(canvas: Canvas, recap: Recap, width: int, height: int) -> None:
    """Draws a lone winner's name over a large amount, since one row would leave the card empty."""
    (winner,) = recap.winners
    size = min(height * 9 // 20, width // 4)
    draw_words(canvas.at(0, -size * 2 // 5), winner.name, "name", width - 56, size * 3 // 4)
    canvas.at(0, size * 11 // 20).counter(winner.amount, "money", size, width - 56)


def _draw_winner(canvas: Canvas, name: str, amount: int, width: int, height: int) -> None:
    size = min(round(height * 0.72), width // 9)
    room = width - 56
    amount_width = canvas.width_of(canvas.theme.money(amount), "money", size, room // 2)
    name_width = room - amount_width - 24
    canvas.art("rung-plain", width, height)
    draw_words(canvas.at((name_width - room) // 2), name, "name", name_width, height, "left")
    canvas.at((room - amount_width) // 2).amount(amount, "money", size, room // 2)


def _draw_total(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the recap's total, beside a caption that counts any winners who are not listed.

    A lone winner's amount is not repeated.
    """
    theme = canvas.theme
    recap = moment.state.recap or Recap()
    if recap.winners and not _has_lone_winner(recap):
        beside = theme.words_beside("recap_more" if recap.others else "recap_total", count=recap.others)
        total = theme.money(recap.total)
        caption_size = max(36, round(slot.height * 0.38))
        if len(beside) == 1:  # They meet in the middle of the box.
            (side,) = beside
            room = slot.width // 2 - _TOTAL_GAP
            _draw_outwards(canvas, -side, total, "money", slot.height, room)
            half_between = 0
        else:
            canvas.text(total, "money", slot.height, slot.width // 3)
            half_between = canvas.width_of(total, "money", slot.height, slot.width // 3) // 2
            room = slot.width // 2 - _TOTAL_GAP - half_between
        for side, words in beside.items():
            _draw_outwards(canvas.at(side * half_between), side, words, "caption", caption_size, room)


def _draw_outwards(canvas: Canvas, side: int, words: str, style: str, size: int, room: int) -> None:
    """Draws a line that ends just before the canvas's centre, or begins just after it."""
    align = {BEFORE: "right", AFTER: "left"}[side]
    draw_line(canvas.at(side * room // 2 + side * _TOTAL_GAP), words, style, size, room, align)


_ON_EVERY_CARD: dict[str, DrawElement] = {"marks": draw_marks, "bulbs": draw_bulbs}

CARD_ELEMENTS: dict[str, dict[str, DrawElement]] = {
    "title": _ON_EVERY_CARD | {"title": _draw_arriving_title, "name": draw_name, "photo": draw_photo},
    "slate": _ON_EVERY_CARD | {"title": _draw_show_title, "line": _draw_slate_line},
    "name": _ON_EVERY_CARD | {"name": _draw_super_name, "hometown": _draw_hometown, "photo": _draw_super_photo},
    "recap": _ON_EVERY_CARD | {"heading": _draw_recap_heading, "winners": _draw_winners, "total": _draw_total},
}
