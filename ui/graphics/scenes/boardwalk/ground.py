"""Draws what a seafront's buildings stand on: the sea, and each promenade with its lamps and steps."""

import itertools

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, fixed_random, mix
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.scenes.boardwalk.buildings import DECK_DEPTH
from ui.graphics.scenes.boardwalk.seafront import Flight, Promenade, Seafront
from ui.graphics.scenes.boardwalk.signs import sign_of
from ui.graphics.scenes.shared.lighting import DIMMING, draw_dimmed

_SPAN = 192
_PIER_HEIGHT, _PIER_BELOW_FLOOR = 166, 114
_LAMP_WIDTH, _LAMP_HEIGHT = 60, 120
_LONGEST_REFLECTION = 190

_SHIMMER_WIDTH, _SHIMMER_HEIGHT = 116, 24
_SHIMMER_BELOW_SIGN = (30, 96)
_SHIMMER_DRIFT = 20
_SHIMMER_SECONDS = 1.9
_SHIMMER_STEPS = 20  # Only the ripples that take a step are repainted.


def draw_sea(canvas: Canvas, seafront: Seafront, darkness: float) -> None:
    top = seafront.promenades[0].y
    depth = (seafront.height // 2 - top + 1) // 2 * 2
    water = Art("sea", seafront.width, max(2, depth))
    canvas = canvas.at(0, top + depth // 2)
    canvas.art(*water)
    canvas.at(opacity=darkness).silhouette(DIMMING, water)


def draw_shimmer(canvas: Canvas, seafront: Seafront, clock: float) -> None:
    """Draws the ripples that catch the light in turn below the far buildings, while the game waits."""
    for section in seafront.promenades[0].sections if clock else ():
        cell = seafront.boxes[section]
        turn, progress = divmod(clock / _SHIMMER_SECONDS + fixed_random(section, 1), 1)
        seed = int(turn) % 16 * len(seafront.boxes) + section
        progress = round(progress * _SHIMMER_STEPS) / _SHIMMER_STEPS
        x = cell.x + round((fixed_random(seed, 2) - 0.5) * cell.width * 0.4 + (progress - 0.5) * _SHIMMER_DRIFT)
        y = cell.y + cell.height // 2 + round(mix(*_SHIMMER_BELOW_SIGN, fixed_random(seed, 3)))
        if y + _SHIMMER_HEIGHT // 2 <= seafront.height // 2:
            canvas.at(x, y, opacity=arc(progress)).art("shimmer", _SHIMMER_WIDTH, _SHIMMER_HEIGHT)


def draw_reflection(canvas: Canvas, seafront: Seafront, cell: Box, is_boardwalk: bool, tint: str) -> None:
    """Draws a building's light on the water below its sign."""
    sign = sign_of(cell, is_boardwalk)
    top = sign.y + sign.height // 2
    length = max(2, min(_LONGEST_REFLECTION, seafront.height // 2 - top) // 2 * 2)
    canvas.at(cell.x, top + length // 2).art("reflection", cell.width, length, tint)


def draw_promenade(canvas: Canvas, promenade: Promenade, darkness: float, colour: str) -> None:
    length = promenade.right - promenade.left
    place = canvas.at(promenade.left, promenade.y)
    draw_dimmed(place, darkness, _draw_spans, length, colour=colour)


def _draw_spans(canvas: Canvas, length: int) -> None:
    count = max(1, round(length / _SPAN))
    width = (length // count + 3) // 2 * 2
    for index in range(count):
        span = canvas.at(round((index + 0.5) * length / count))
        span.at(0, _PIER_BELOW_FLOOR - _PIER_HEIGHT // 2).art("pier", width, _PIER_HEIGHT)
        span.at(0, -DECK_DEPTH // 2).art("deck", width, DECK_DEPTH)


def draw_lamps(canvas: Canvas, seafront: Seafront, promenade: Promenade) -> None:
    """Draws a lamp between each building and the next."""
    for left, _ in itertools.pairwise(seafront.boxes[section] for section in promenade.sections):
        height = min(_LAMP_HEIGHT, left.height // 4 * 2)
        place = canvas.at(left.x + left.width // 2 + 1, promenade.y - (DECK_DEPTH + height) // 2)
        place.art("lamp-post", _LAMP_WIDTH, height)


def draw_flight(canvas: Canvas, flight: Flight, darkness: float, colour: str) -> None:
    box = flight.box
    place = canvas.at(box.x, box.y - DECK_DEPTH // 2)
    draw_dimmed(place, darkness, _draw_steps, box.width, box.height, flight.side, colour=colour)


def _draw_steps(canvas: Canvas, width: int, height: int, side: int) -> None:
    canvas.at(scale_x=side).art("steps", width, height)
