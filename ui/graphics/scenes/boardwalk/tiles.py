"""Draws one cell of the street. Its figures are at its foot, and the token or a small die stands above them."""

from typing import NamedTuple

from ui.graphics.engine.draw_list import Art, Canvas
from ui.graphics.engine.motion import arc, ease_in, mix, overshoot, ramp
from ui.graphics.scenes.boardwalk.street import StreetState, Tile
from ui.graphics.scenes.shared.lighting import DIMMING, draw_dimmed

HALO_TINTS = {"top": "trim.metal", "safe": "safe.line", "fatal": "fatal.line"}

_CAPTION_SIZE = 36


class TileLook(NamedTuple):
    """What changes about a cell as the game goes on."""

    darkness: float = 0.0
    removal: float = 0.0  # As it goes from 0 to 1, a shutter comes down and a cross lands on it.
    face: int = 0  # the roll that would reach it
    face_shown: float = 0.0
    occupied: float = 0.0  # how far the token has come on to it
    direction: float | None = None  # for its chevrons
    dimming: str = DIMMING  # the colour of its darkness


def _figure_size(width: int, height: int) -> int:
    return max(min(48, height // 2), round(min(height * 0.33, width * 0.28)))


def _room_in(width: int) -> int:
    """Gives the width that a cell's figures may take. A narrow cell has almost no margin."""
    return max(2, width - (20 if width > 240 else 8))


def floor_of(width: int, height: int) -> int:
    """Gives how far below a cell's centre the token stands. The figures are below that."""
    return height // 2 - round(_figure_size(width, height) * 1.12)


def _figures_y(width: int, height: int) -> int:
    return height // 2 - round(_figure_size(width, height) * 0.64)


def draw_cell(canvas: Canvas, state: StreetState, number: int, width: int, height: int, look: TileLook) -> None:
    """Draws one cell. `number` is 0 for the start, and one more than the last section's for the dead end."""
    tile = state.tiles.get(number)
    ceiling = -height // 2 + height // 9
    floor = floor_of(width, height)
    if tile is None:
        draw_dimmed(
            canvas, look.darkness, _draw_end, "dead_end" if number else "start", width, height, colour=look.dimming
        )
    elif tile.colour_group is None:
        draw_dimmed(canvas, look.darkness, _draw_boardwalk, tile.amount, width, height, colour=look.dimming)
        ceiling = -height // 2 + round(_boardwalk_caption_size(width, height) * 1.3)
        floor = height // 2 - round(_prize_size(width, height) * 1.1)
    else:
        _draw_section(canvas, tile, width, height, look)

    above_figures = canvas.at(0, (ceiling + floor) // 2)
    size = max(8, min(88, floor - ceiling - 6, width // 2)) // 2 * 2
    has_chevrons = look.direction is not None and not look.removal and number <= len(state.street)
    if has_chevrons and number != state.boardwalk:
        shown = (1 - max(look.face_shown, look.occupied)) * (1 - look.darkness)
        above_figures.at(opacity=shown).composite(_draw_chevrons, min(size, 64), look.direction)
    if number == state.boardwalk:
        emblem = above_figures.at(opacity=(1 - max(look.face_shown, look.occupied)) * 0.8)
        emblem.silhouette("prize.ornament", Art("crest", width * 4 // 10 * 2, size))
    if look.face_shown:
        above_figures.at(scale=overshoot(look.face_shown), opacity=look.face_shown).composite(
            _draw_face, look.face, size
        )


def _draw_face(canvas: Canvas, face: int, size: int) -> None:
    """Draws a small face of the die, with a rim that keeps it plain on a tile of its own colour."""
    canvas.silhouette("die.rim", Art(f"die-{face}", size + 6, size + 6))
    canvas.art(f"die-{face}", size)


def _draw_section(canvas: Canvas, tile: Tile, width: int, height: int, look: TileLook) -> None:
    removal = look.removal
    if removal == 1:
        draw_dimmed(canvas, look.darkness, _draw_removed, width, height, colour=look.dimming)
        return
    if removal < 0.5:  # after that, the shutter hides it
        draw_dimmed(canvas, look.darkness, _draw_paying_tile, tile, width, height, colour=look.dimming)
    if removal:
        lowered = ease_in(ramp(removal, 0, 0.4))
        canvas.at(0, (lowered - 1) * height / 2, scale_y=lowered).art("shutter", width, height)
        crossed = ramp(removal, 0.45, 0.25)
        _draw_cross(canvas, width, height, mix(2.6, 1, ease_in(crossed)), crossed)
        canvas.at(opacity=arc(removal)).art("halo", width, height, "fatal.line")


def _draw_removed(canvas: Canvas, width: int, height: int) -> None:
    canvas.art("shutter", width, height)
    _draw_cross(canvas, width, height)


def _draw_cross(canvas: Canvas, width: int, height: int, scale: float = 1, opacity: float = 1) -> None:
    size = round(_figure_size(width, height) * 0.7) * 2
    canvas.at(0, _figures_y(width, height) - 3, scale, opacity).art("cross", size)


def _draw_paying_tile(canvas: Canvas, tile: Tile, width: int, height: int) -> None:
    """Draws a section's tile, with its band and its amount.

    A theme's own tile is taken to be light, as Boardwalk's is, and gets the same dark figures.
    """
    colours = canvas.theme.design.street.bands
    band_height = max(2, round(min(height, 200) * 0.08) * 2)
    canvas.art("tile", width, height)
    band = canvas.at(0, (band_height - height) // 2 + 4)
    band.art("band", max(2, width - 8), band_height, colours[(tile.colour_group or 0) % len(colours)])
    style = "tile" if canvas.theme.replaces("tile") else "rung"
    canvas.at(0, _figures_y(width, height)).amount(tile.amount, style, _figure_size(width, height), _room_in(width))


def _prize_size(width: int, height: int) -> int:
    return max(_figure_size(width, height), round(min(height * 0.38, width * 0.26)))


def _boardwalk_caption_size(width: int, height: int) -> int:
    return max(min(_CAPTION_SIZE, height // 3), round(min(height * 0.19, width * 0.14)))


def _draw_boardwalk(canvas: Canvas, prize: int, width: int, height: int) -> None:
    caption_size = _boardwalk_caption_size(width, height)
    prize_size = _prize_size(width, height)
    room = _room_in(width)
    canvas.art("tile-boardwalk", width, height)
    caption = canvas.at(0, -height // 2 + round(caption_size * 0.8))
    caption.text(canvas.theme.caption("boardwalk"), "boardwalk", caption_size, room)
    canvas.at(0, height // 2 - round(prize_size * 0.62)).amount(prize, "tile", prize_size, room)


def _draw_end(canvas: Canvas, caption: str, width: int, height: int) -> None:
    canvas.art("tile-plain", width, height)
    size = max(min(_CAPTION_SIZE, height // 2), round(_figure_size(width, height) * 0.7))
    canvas.at(0, _figures_y(width, height)).text(canvas.theme.caption(caption), "label", size, _room_in(width))
    if caption == "dead_end":
        room = floor_of(width, height) + height // 2
        barrier_height = max(2, round(min(room * 0.32, width * 0.16)) * 2)
        canvas.at(0, (room - height) // 2 + 6).art("barrier", barrier_height * 2, barrier_height)


def _draw_chevrons(canvas: Canvas, size: int, direction: float) -> None:
    canvas.art("chevrons", size, rotation=direction)
