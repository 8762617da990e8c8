"""The elements of an offer: the question, what stopping would keep, and the odds of playing on."""

from typing import NamedTuple

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.shared.bar import is_in_a_bar
from ui.graphics.scenes.shared.lighting import breath, draw_glint
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.scenes.shared.words import draw_line, draw_words, room_between
from ui.graphics.theme.captions import BEFORE
from ui.graphics.theme.model import Theme

_HEADING_SHARE = 0.22  # of the box's height
_LOWEST_HEADING = 58  # Its words are then a little over 36 px.
_ROW_GAP = 8
_BAR_TEXT_SIZE = 48  # of the odds in a lower third, whose rows may hold an amount
_SMALLEST_CHANCE = 36
_SIDE_BY_SIDE_ASPECT = 6  # In a box that is this many times as wide as it is tall, the odds stand side by side.
_ROW_STYLES = {"top": "boardwalk", "safe": "label", "fatal": "label"}


class _Row(NamedTuple):
    kind: str  # "top", "safe" or "fatal"
    chance: str
    result: str


def draw_question(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the question on a light that breathes. On a bar's lit canopy, the light sweeps too."""
    element = slot.element
    if slot.neighbour("canopy"):
        x = round((breath(moment.clock, lag=0.25) - 0.5) * slot.width / 2)
        light = canvas.at(x, opacity=0.7 + 0.3 * breath(moment.clock))
        light.art("glow", slot.width // 4 * 2, slot.height, "light.sparkle")
        draw_glint(canvas, moment.clock, slot.width, slot.height - 16)
    else:
        canvas.at(opacity=0.16 + 0.2 * breath(moment.clock)).art("glow", slot.width, slot.height, "light.beam")
    words = canvas.theme.caption(moment.state.offer_caption)
    draw_words(canvas, words, element.style or "title", slot.width, slot.height, element.align)


def draw_keep(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws what stopping would keep. It has a plate of its own, unless it is in a lower third's bar."""
    y, height = _draw_headings(canvas, canvas.theme.words_beside("keep"), slot)
    plate = canvas.at(0, y)
    style = slot.element.style or "money"
    if is_in_a_bar(slot):
        plate.amount(moment.state.bank, style, round(height * 0.72), slot.width)
    else:
        plate.composite(_draw_kept_amount, moment.state.bank, style, slot.width, height)
        draw_glint(plate, moment.clock, slot.width - 16, height - 16)


def _draw_kept_amount(canvas: Canvas, amount: int, style: str, width: int, height: int) -> None:
    canvas.art("tile-plain", width, height)
    canvas.amount(amount, style, round(height * 0.7), width - 56)


def _draw_headings(canvas: Canvas, headings: dict[int, str], slot: Slot) -> tuple[int, int]:
    """Draws words at the top of the box, its foot or both. Returns the middle and the height of the room left."""
    height = max(min(_LOWEST_HEADING, slot.height // 5 * 2), round(slot.height * _HEADING_SHARE / 4) * 4)
    for side, words in headings.items():
        heading = canvas.at(0, side * ((slot.height - height) // 2 + 4))
        heading.text(words, "prompt", round(height * 0.68), slot.width)
    return room_between(headings, slot.height, height)


def draw_odds(canvas: Canvas, moment: Moment[BoardState], slot: Slot) -> None:
    """Draws the odds of playing on: side by side in a long box, or else stacked. In a bar they have no heading."""
    if slot.width > slot.height * _SIDE_BY_SIDE_ASPECT:
        canvas.cached(_draw_side_by_side, moment.state, slot.width, slot.height)
    elif is_in_a_bar(slot):
        canvas.cached(_draw_stacked, moment.state, slot.width, slot.height, _BAR_TEXT_SIZE)
    else:
        y, height = _draw_headings(canvas, {BEFORE: canvas.theme.caption(moment.state.play_on_caption)}, slot)
        size = round(((height + _ROW_GAP) / 3 - _ROW_GAP) * 0.7)
        canvas.at(0, y).cached(_draw_stacked, moment.state, slot.width, height, size)


def _rows(theme: Theme, state: BoardState) -> list[_Row]:
    """Makes a row for each result of playing on, the best first. One that cannot happen is left out."""
    odds = state.odds()
    top_prize = theme.money(state.top_prize or 0)
    if odds.best_safe_amount is not None:
        if_safe = theme.caption("odds_up_to", amount=theme.money(odds.best_safe_amount))
    else:
        if_safe = theme.caption("odds_safe") if odds.top else theme.caption("odds_play_on", amount=top_prize)
    results = (
        ("top", odds.top, theme.caption("odds_top", amount=top_prize)),
        ("safe", odds.safe, if_safe),
        ("fatal", odds.fatal, theme.caption("odds_fatal")),
    )
    total = odds.top + odds.safe + odds.fatal
    return [_Row(kind, theme.caption("odds", count=n, total=total), words) for kind, n, words in results if n]


def _draw_stacked(canvas: Canvas, state: BoardState, width: int, height: int, size: int) -> None:
    rows = _rows(canvas.theme, state)
    spacing = (height + _ROW_GAP) // max(2, len(rows)) // 2 * 2
    chance_size = min((_chance_size(canvas, row, width, size) for row in rows), default=size)
    for index, row in enumerate(rows):
        y = (2 * index + 1 - len(rows)) * spacing // 2
        canvas.at(0, y).composite(_draw_row, row, width, spacing - _ROW_GAP, size, chance_size)


def _chance_size(canvas: Canvas, row: _Row, width: int, size: int) -> int:
    """Gives the size of a row's chance. It gives way to a long result, since an amount must be the larger."""
    style = _ROW_STYLES[row.kind]
    left_over = _room_in(width, size) - size // 3 - canvas.width_of(row.result, style, size, width)
    fitting = size * left_over // max(1, canvas.width_of(row.chance, style, size, width))
    return min(size, max(_SMALLEST_CHANCE, fitting))


def _room_in(width: int, size: int) -> int:
    return width - round(size * 1.3)


def _draw_side_by_side(canvas: Canvas, state: BoardState, width: int, height: int) -> None:
    rows = _rows(canvas.theme, state)
    size = round(height * 0.73)
    wanted = [canvas.width_of(row.chance + row.result, "label", size, width) + 2.2 * size for row in rows]
    left = -width // 2
    for row, wanted_width in zip(rows, wanted, strict=True):
        spacing = int((width + _ROW_GAP) * wanted_width / sum(wanted)) // 2 * 2
        canvas.at(left + (spacing - _ROW_GAP) // 2).composite(_draw_row, row, spacing - _ROW_GAP, height, size, size)
        left += spacing


def _draw_row(canvas: Canvas, row: _Row, width: int, height: int, size: int, chance_size: int) -> None:
    style = _ROW_STYLES[row.kind]
    room = _room_in(width, size)
    chance_width = canvas.width_of(row.chance, style, chance_size, room // 2)
    result_room = room - chance_width - size // 3
    canvas.art(f"rung-{row.kind}", width, height)
    canvas.at((chance_width - room) // 2).text(row.chance, style, chance_size, room // 2)
    draw_line(canvas.at((room - result_room) // 2), row.result, style, size, result_room, "right")
