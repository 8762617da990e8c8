"""The recap of the night's winners, which is composed differently for none, one, a few and many."""

import math

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import ease_out, staggered
from ui.graphics.scenes.shared.elements import draw_label, picture_for
from ui.graphics.scenes.shared.grid import best_row_count
from ui.graphics.scenes.shared.scene import DrawElement, Slot
from ui.graphics.scenes.shared.state import BoardState, Moment, Recap, Winner
from ui.graphics.scenes.shared.words import SIDES, draw_line, draw_words
from ui.graphics.theme.captions import AFTER, BEFORE

_TALLEST_ROW = 132
_ROW_ASPECT = 9
_MOST_TABLETS = 3
_SMALLEST_TABLET = (420, 200)
_TABLET_ASPECT = 1.4
_LARGEST_AMOUNT = 280
_SMALLEST_CREST = 44
_TOTAL_GAP = 16
_FLANKED_ASPECT = 4  # In a box that is this many times as wide as it is tall, a lone winner has an ornament each side.
_MEDALLION_INSET = 60


def _recap_of(moment: Moment[BoardState]) -> Recap:
    return moment.state.recap or Recap()


def _has_lone_winner(recap: Recap) -> bool:
    return len(recap.winners) == 1 and not recap.others


def _has_total(recap: Recap) -> bool:
    return bool(recap.winners) and not _has_lone_winner(recap)


def _draw_heading(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the heading. If its row is shared with a total that is not shown, it takes the middle of the card."""
    recap = _recap_of(moment)
    winners, total = slot.neighbour("winners"), slot.neighbour("total")
    if not _has_total(recap) and winners and total and abs(total.y) < slot.height // 2:
        canvas = canvas.at(winners.x)
        slot = slot._replace(element=slot.element.model_copy(update={"align": "centre"}))
    draw_label(canvas, moment, slot, canvas.theme.caption("recap_one" if _has_lone_winner(recap) else "recap"), "title")


def _draw_winners(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    recap = _recap_of(moment)
    width, height = slot.width, slot.height
    total = slot.neighbour("total")
    if not _has_total(recap) and total and total.y > height // 2:  # The empty place below is theirs too.
        extra = (total.y + total.height // 2 - height // 2) // 4 * 4
        canvas, height = canvas.at(0, extra // 2), height + extra
    if not recap.winners:
        used = min(height * 3 // 5, width // 4)
        draw_words(canvas, canvas.theme.caption("recap_empty"), "prompt", width * 4 // 5, used)
        _draw_crests(canvas, width, height, used)
    elif _has_lone_winner(recap) and height >= _SMALLEST_TABLET[1]:
        used = min(height, width * 2 // 5)
        flank = width // 10 * 2 if width > _FLANKED_ASPECT * height and picture_for(canvas.theme, "fan") else 0
        _draw_name_over_amount(canvas, recap.winners[0], width - 2 * flank, used)
        _draw_crests(canvas, width, height, used)
        for side in (-1, 1) if flank else ():
            _draw_medallion(canvas.at(side * (width - flank - _MEDALLION_INSET) // 2), flank, height)
    else:
        _draw_list(canvas, moment, slot.element.rows, width, height)


def _draw_crests(canvas: Canvas, width: int, height: int, used: int) -> None:
    """Draws a crest above what has `used` the middle of the box, and one hanging below it, if there is room."""
    crest_height = min((height - used) // 2, width // 10) // 2 * 2
    if crest_height >= _SMALLEST_CREST:
        for side in (-1, 1):
            y = side * ((height + used) // 4)
            canvas.at(0, y, scale_y=-side).art("crest", width * 4 // 5, crest_height)


def _draw_medallion(canvas: Canvas, width: int, height: int) -> None:
    """Draws two fans, foot to foot."""
    radius = min(height * 9 // 10, width) // 4 * 2
    for side in (-1, 1):
        canvas.at(0, side * radius // 2, scale_y=-side).art("fan", 2 * radius, radius)


def _draw_list(canvas: Canvas, moment: Moment[BoardState], rows: int, width: int, height: int) -> None:
    """Draws a few winners on tablets, or many in rows. They come in one after another, and read down each column."""
    winners = _recap_of(moment).winners
    count = len(winners)
    tablet_rows = 1 if width > _TABLET_ASPECT * height else count
    tablet = (width * tablet_rows // count, height // tablet_rows)
    if count <= _MOST_TABLETS and tablet[0] >= _SMALLEST_TABLET[0] and tablet[1] >= _SMALLEST_TABLET[1]:
        draw, rows, tallest = _draw_tablet, tablet_rows, tablet[0] * 2 // 3
    else:
        draw, tallest = _draw_row, _TALLEST_ROW
        rows = rows or best_row_count(count, width, height, _ROW_ASPECT)
    columns = math.ceil(count / rows)
    rows = math.ceil(count / columns)
    width = width // columns // 2 * 2
    height = min(tallest, height // rows) // 2 * 2
    for index, winner in enumerate(winners):
        column, row = divmod(index, rows)
        shown = ease_out(staggered(moment.visibility, index / count))
        x = (2 * column + 1 - columns) * width // 2
        y = (2 * row + 1 - rows) * height // 2 + round(20 * (1 - shown))
        canvas.at(x, y, opacity=shown).composite(draw, winner, width - 12, height - 8)


def _draw_name_over_amount(canvas: Canvas, winner: Winner, width: int, height: int) -> None:
    room = width - 72
    size = min(height * 14 // 25, width // 4, _LARGEST_AMOUNT)
    draw_words(canvas.at(0, -size // 2), winner.name, "name", room, max(84, size * 2 // 3))
    canvas.at(0, size * 3 // 10).amount(winner.amount, "money", size, room)


def _draw_tablet(canvas: Canvas, winner: Winner, width: int, height: int) -> None:
    canvas.art("tile-plain", width - 12, height)
    _draw_name_over_amount(canvas, winner, width - 12, height)


def _draw_row(canvas: Canvas, winner: Winner, width: int, height: int) -> None:
    size = min(round(height * 0.72), width // 9)
    room = width - 56
    amount_width = canvas.width_of(canvas.theme.money(winner.amount), "money", size, room // 2)
    name_width = room - amount_width - 24
    canvas.art("rung-plain", width, height)
    draw_words(canvas.at((name_width - room) // 2), winner.name, "name", name_width, height, "left")
    canvas.at((room - amount_width) // 2).amount(winner.amount, "money", size, room // 2)


def _draw_total(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the recap's total, beside a caption that counts any winners who are not listed.

    A lone winner's amount is not repeated.
    """
    theme = canvas.theme
    recap = _recap_of(moment)
    if _has_total(recap):
        beside = theme.words_beside("recap_more" if recap.others else "recap_total", count=recap.others)
        total = theme.money(recap.total)
        caption_size = max(36, round(slot.height * 0.38))
        if len(beside) == 1:  # The pair is aligned as one line.
            ((side, words),) = beside.items()
            room = slot.width // 2 - _TOTAL_GAP
            words_width = canvas.width_of(words, "caption", caption_size, room)
            total_width = canvas.width_of(total, "money", slot.height, room)
            left_over = slot.width - words_width - total_width - 2 * _TOTAL_GAP
            canvas = canvas.at((side * (total_width - words_width) + SIDES[slot.element.align] * left_over) // 2)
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


RECAP_ELEMENTS: dict[str, DrawElement] = {"heading": _draw_heading, "winners": _draw_winners, "total": _draw_total}
