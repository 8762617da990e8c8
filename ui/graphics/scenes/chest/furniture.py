"""What the chests stand in and on: a lit niche for each, and a shelf for each row."""

import itertools
from typing import NamedTuple

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import ease_out, ramp, staggered
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.shared.backdrop import has_own_backdrop
from ui.graphics.scenes.shared.lighting import DIMMING, breath
from ui.graphics.scenes.shared.state import Moment

_UNLIT_NICHE = 0.16  # its opacity
_SHELF_BELOW_HINGE = 0.4  # as a share of a chest's size


class Light(NamedTuple):
    """The light on the rows of chests."""

    visibility: float
    spotlight: float
    darkness: float


def arrival_of(visibility: float, number: int, count: int) -> float:
    """Gives how far a chest has come in as the board builds. They wait for the shelves."""
    return staggered(ramp(visibility, 0.15, 0.85), (number - 1) / max(1, count - 1), 0.4)


def draw_furniture(
    canvas: Canvas, moment: Moment[ChestState], boxes: tuple[Box, ...], light: Light, has_shelves: bool
) -> None:
    state = moment.state
    if _belongs(canvas, state, "chest-niche"):
        _draw_niches(canvas, moment, boxes, light)
    elif state.phase == "input":
        _draw_wandering_glow(canvas.at(opacity=(1 - light.spotlight) * light.visibility), moment, boxes)
    if has_shelves and _belongs(canvas, state, "chest-shelf"):
        canvas.cached(_draw_shelves, boxes, light)


def _belongs(canvas: Canvas, state: ChestState, art: str) -> bool:
    """Says whether to draw a piece of furniture. The default's belongs only in its vault, with its caskets."""
    theme = canvas.theme
    return theme.replaces(art) or not (has_own_backdrop(theme, state.game) or theme.replaces("chest-body"))


def _wandering_light(moment: Moment[ChestState], box: Box) -> float:
    """Gives the level of a light that passes from left to right while the contestant chooses. It favours no chest."""
    return breath(moment.clock * 0.7, box.x / box.width * 0.12)


def _draw_wandering_glow(canvas: Canvas, moment: Moment[ChestState], boxes: tuple[Box, ...]) -> None:
    for number, box in enumerate(boxes, 1):
        if number not in moment.state.opened:
            brightness = 0.15 + 0.5 * _wandering_light(moment, box)
            canvas.at(box.x, box.y, opacity=brightness).art("glow", box.width // 8 * 10, tint="light.warm")


def _draw_niches(canvas: Canvas, moment: Moment[ChestState], boxes: tuple[Box, ...], light: Light) -> None:
    """Draws the niches. Each lights up as its chest lands, and is dark once that chest has been given up."""
    state = moment.state
    wandering = 0.25 * (1 - light.spotlight) if state.phase == "input" else 0.0
    room_lit = 1 - ramp(light.darkness, 0, 0.75)
    for number, box in enumerate(boxes, 1):
        if number == state.pending_chest:
            brightness = 1.0
        elif number in state.opened and (number != state.opened[-1] or state.phase == "input"):
            brightness = _UNLIT_NICHE * room_lit
        else:
            brightness = (1 - wandering * (1 - _wandering_light(moment, box))) * room_lit
        landed = ramp(arrival_of(light.visibility, number, len(boxes)), 0.6, 0.4)
        canvas.at(box.x, box.y, opacity=brightness * landed).art("chest-niche", box.width)


def _draw_shelves(canvas: Canvas, boxes: tuple[Box, ...], light: Light) -> None:
    """Draws a shelf under each row. As the board builds, they slide out from the middle."""
    out = ease_out(ramp(light.visibility, 0, 0.4))
    for y, in_row in itertools.groupby(boxes, key=lambda box: box.y):
        row = list(in_row)
        size = row[0].width
        art = Art("chest-shelf", (row[-1].x - row[0].x + size * 11 // 10) // 2 * 2, max(2, size // 10 * 2))
        shelf = canvas.at(0, y + round(size * _SHELF_BELOW_HINGE), scale_x=out)
        shelf.art(*art)
        shelf.at(opacity=light.darkness).silhouette(DIMMING, art)
