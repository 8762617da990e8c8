"""Draws one chest, shut or open, and the parts of which an opening is made. Its hinge is on the canvas's centre.

A chest is the theme's casket, unless it has a picture of its own. That picture is a cover: it lifts off, and leaves the
treasure in a bowl.
"""

import math
from typing import Literal, NamedTuple

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.shared.lighting import draw_dimmed

Tone = Literal["gold", "fatal", "spent"]
"""An open chest is the latest safe pick, the losing one, or an earlier one. Only the first has treasure in it."""

FIGURE_AT_REST = 0.17  # how far below the hinge an open chest's amount is, as a share of its size
SMALLEST_FIGURE = 48
SMALLEST_WORDS = 40  # which leaves room for a theme to scale the style down

_TREASURES = ("chest-coins", "chest-pile", "chest-gold", "chest-hoard", "chest-jewels")  # The last is the top prize's.
_FIGURE_STYLES = {"gold": "money", "fatal": "money_lost", "spent": "spent"}
_SMALLEST_LABEL = 36
_ENDS = 24  # the least room that the two ends of a figure's plate take together


class ChestLook(NamedTuple):
    """How a chest looks. Its `treasure` is an index of `_TREASURES`."""

    label: str
    size: int
    picture: str = ""
    treasure: int = 0

    @property
    def shut(self) -> "ChestLook":
        """The same chest, with nothing that could give its amount away."""
        return self._replace(treasure=0)


def look_of(canvas: Canvas, state: ChestState, number: int, size: int) -> ChestLook:
    chest = state.chests[number - 1]
    picture = f"chest-{number}" if canvas.has_art(f"chest-{number}") else ""
    return ChestLook(chest.label, size, picture, _treasure_for(chest.value, state) if chest.value else 0)


def _treasure_for(amount: int, state: ChestState) -> int:
    """Chooses a treasure by how many times the amount is the game's least, on the way to the top prize."""
    top, least, richest = state.top_prize or amount, state.least_value, len(_TREASURES) - 1
    if amount >= top:
        return richest
    if amount <= least:
        return 0
    return min(richest - 1, int(richest * math.log(amount / least) / math.log(top / least)))


def draw_shut(canvas: Canvas, look: ChestLook, darkness: float = 0.0) -> None:
    draw_dimmed(canvas, darkness, _draw_shut, look.shut)


def draw_open(canvas: Canvas, look: ChestLook, tone: Tone, darkness: float = 0.0) -> None:
    """Draws an open chest without its amount."""
    draw_dimmed(canvas, darkness, _draw_open, look, tone)


def draw_open_with_figure(canvas: Canvas, look: ChestLook, tone: Tone, amount: int, room: int, darkness: float) -> None:
    """Draws an open chest with its amount across its front. A long amount may be as wide as `room`."""
    draw_dimmed(canvas, darkness, _draw_open_with_figure, look, tone, amount, room)


def _draw_shut(canvas: Canvas, look: ChestLook) -> None:
    if look.picture:
        canvas.art(look.picture, look.size)
    else:
        canvas.art("chest-body", look.size)
        canvas.art("chest-lid", look.size)
    if look.label:
        _draw_label(canvas, look)


def _draw_open(canvas: Canvas, look: ChestLook, tone: Tone) -> None:
    if not look.picture:
        canvas.art("chest-lid-open", look.size)
    if tone == "gold":
        draw_treasure(canvas, look)
    draw_base(canvas, look)


def _draw_open_with_figure(canvas: Canvas, look: ChestLook, tone: Tone, amount: int, room: int) -> None:
    _draw_open(canvas, look, tone)
    draw_figure(canvas.at(0, round(look.size * FIGURE_AT_REST)), amount, tone, look.size, room)


def draw_base(canvas: Canvas, look: ChestLook) -> None:
    """Draws what stays when the lid or the cover has gone."""
    canvas.art("chest-salver" if look.picture else "chest-body", look.size)


def draw_treasure(canvas: Canvas, look: ChestLook) -> None:
    """Draws the treasure. A theme that has only its own `chest-gold` gets that, sunk lower for a smaller amount."""
    art = _TREASURES[look.treasure]
    if canvas.theme.replaces("chest-gold") and not canvas.theme.replaces(art):
        canvas.at(scale=0.6 + 0.1 * look.treasure).art("chest-gold", look.size)
    else:
        canvas.art(art, look.size)


def _draw_label(canvas: Canvas, look: ChestLook) -> None:
    """Draws the chest's letter or name. On a chest's own picture it is smaller and lower, to leave that in view."""
    size = look.size * (0.7 if look.picture else 1)
    badge = canvas.at(0, round(look.size * (0.3 if look.picture else 0.15)))
    if len(look.label) < 3:
        across = max(56, round(size * 0.19) * 2)
        badge.art("medal", across)
        badge.text(look.label, "label", max(_SMALLEST_LABEL, round(size * 0.25)), round(across * 0.7))
    else:
        badge.art("tag", round(look.size * 0.42) * 2, max(44, round(size * 0.13) * 2), "tile.ribbon")
        badge.text(look.label, "label", max(_SMALLEST_LABEL, round(size * 0.2)), round(look.size * 0.76))


def draw_figure(canvas: Canvas, amount: int, tone: Tone, size: int, room: int) -> None:
    """Draws an open chest's amount on its plate."""
    style = _FIGURE_STYLES[tone]
    needed = canvas.width_of(canvas.theme.money(amount), style, SMALLEST_FIGURE, room) + _ENDS
    width = min(room, max(needed, round(size * 0.96))) // 2 * 2
    plate = "tag" if canvas.theme.replaces("tag") else "chest-plaque"
    canvas.art(plate, width, max(60, round(size * 0.14) * 2), "fatal.plate" if tone == "fatal" else "panel.face")
    canvas.amount(amount, style, max(SMALLEST_FIGURE, round(size * 0.24)), max(2, width - max(_ENDS, size // 9)))
