"""Draws the light on Boardwalk: its floodlights, its twinkle, and its blaze as the token lands there to win."""

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease_out, fixed_random, ramp
from ui.graphics.scenes.boardwalk.buildings import place_of_building
from ui.graphics.scenes.boardwalk.cell import draw_outline
from ui.graphics.scenes.boardwalk.cell_look import has_tiles
from ui.graphics.scenes.boardwalk.signs import floor_of
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.shared.lighting import lights_out
from ui.graphics.scenes.shared.parts import draw_sparks
from ui.graphics.scenes.shared.state import IMPACT_SECONDS, Moment

_FLARE_SECONDS = 0.08
_FLASH = 0.5  # It is soon over, so that Boardwalk stands out from its rays.
_RESTING_LIGHT = 0.55
_TWINKLES = 3
_TWINKLE_SECONDS = 1.7


def _blaze(moment: Moment[StreetState]) -> float:
    return ease_out(ramp(moment.since_reveal, 0, _FLARE_SECONDS)) if moment.state.beat == "win" else 0.0


def draw_floodlight(canvas: Canvas, moment: Moment[StreetState], boardwalk: Box) -> None:
    """Draws the fan of light behind Boardwalk, which goes out on a loss."""
    floor = floor_of(boardwalk, is_boardwalk=True)
    height = min(floor - boardwalk.y + boardwalk.height // 2, boardwalk.width * 2) * 9 // 16 * 2
    if height > 0:
        fan = canvas.at(boardwalk.x, floor - height // 2)
        fan.at(opacity=_RESTING_LIGHT * (1 - lights_out(moment))).art("floodlight", height, height, "light.beam")
        burst = canvas.at(boardwalk.x, floor - height * 7 // 10, opacity=_blaze(moment))
        burst.art("blaze", height * 14 // 10 * 2, height * 7 // 10 * 2)


def draw_twinkles(canvas: Canvas, moment: Moment[StreetState], boardwalk: Box) -> None:
    """Draws the points of light that come and go on Boardwalk's upper floors while the game waits."""
    if not moment.clock or has_tiles(canvas.theme):
        return
    picture, foot = place_of_building(canvas, moment.state, moment.state.boardwalk, boardwalk)
    for index in range(_TWINKLES):
        turn, progress = divmod(moment.clock / _TWINKLE_SECONDS + index / _TWINKLES, 1)
        seed = int(turn) % 16 * _TWINKLES + index
        x = boardwalk.x + (fixed_random(seed, 1) - 0.5) * picture.width * 0.6
        y = foot - picture.height * (0.35 + 0.5 * fixed_random(seed, 2))
        canvas.at(round(x), round(y), opacity=arc(progress) ** 2).art("spark", picture.width // 10 * 2 + 2)


def draw_blaze(canvas: Canvas, moment: Moment[StreetState], boardwalk: Box) -> None:
    """Whitens Boardwalk and throws sparks from it. A demonstration wins nothing, and has none of this."""
    blaze = _blaze(moment)
    if not blaze:
        return
    spread = ramp(moment.since_reveal, 0, 2 * IMPACT_SECONDS)
    middle = canvas.at(boardwalk.x, boardwalk.y)
    if not has_tiles(canvas.theme):
        picture, foot = place_of_building(canvas, moment.state, moment.state.boardwalk, boardwalk)
        middle = canvas.at(boardwalk.x, foot - picture.height // 2)
        flash = blaze * _FLASH * (1 - ramp(moment.since_reveal, 0, IMPACT_SECONDS / 2))
        middle.at(opacity=flash).silhouette("light.core", picture)
    draw_outline(canvas.at(opacity=blaze), boardwalk, True, "light.beam")
    draw_sparks(middle, spread, boardwalk.width * 1.9, boardwalk.height * 0.36, count=26)
