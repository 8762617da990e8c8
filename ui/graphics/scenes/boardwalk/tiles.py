"""Draws a cell of the street as a tile, for a theme that has drawn its own."""

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease_in, mix, ramp
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.scenes.boardwalk import signs
from ui.graphics.scenes.boardwalk.cell_look import CellLook, band_of
from ui.graphics.scenes.boardwalk.street import CROSS_LANDS, SIGN_DIES, StreetState, Tile
from ui.graphics.scenes.shared.lighting import draw_dimmed


def draw_tile(canvas: Canvas, state: StreetState, number: int, width: int, height: int, look: CellLook) -> None:
    tile = state.tiles.get(number)
    removal = look.removal
    if tile is None:
        draw_dimmed(
            canvas, look.darkness, _draw_end, "dead_end" if number else "start", width, height, colour=look.dimming
        )
    elif removal == 1:
        draw_dimmed(canvas, look.darkness, _draw_removed, width, height, colour=look.dimming)
    elif removal < SIGN_DIES:  # After that, the shutter hides it.
        draw = _draw_boardwalk if number == state.boardwalk else _draw_paying_tile
        draw_dimmed(canvas, look.darkness, draw, tile, width, height, colour=look.dimming)
        _draw_own_picture(canvas, number, number == state.boardwalk, width, height, look)
    if 0 < removal < 1:
        lowered = ease_in(ramp(removal, 0, SIGN_DIES))
        canvas.at(0, (lowered - 1) * height / 2, scale_y=lowered).art("shutter", width, height)
        crossed = ramp(removal, SIGN_DIES, CROSS_LANDS - SIGN_DIES)
        _draw_cross(canvas, width, height, mix(2.6, 1, ease_in(crossed)), crossed)
        canvas.at(opacity=arc(removal)).art("halo", width, height, "fatal.line")


def _draw_own_picture(canvas: Canvas, number: int, is_boardwalk: bool, width: int, height: int, look: CellLook) -> None:
    if canvas.has_art(f"section-{number}"):
        sign = signs.sign_height(width, height, is_boardwalk)
        picture = Art(f"section-{number}", signs.room_in(width), max(2, height - sign - 8))
        canvas.at(0, -sign // 2).art(picture.name, picture.width, picture.height)
        canvas.at(0, -sign // 2, opacity=look.darkness).silhouette(look.dimming, picture)


def _on_the_sign(canvas: Canvas, width: int, height: int, is_boardwalk: bool = False) -> Canvas:
    return canvas.at(0, signs.sign_of(Box(0, 0, width, height), is_boardwalk).y - 4)


def _draw_removed(canvas: Canvas, width: int, height: int) -> None:
    canvas.art("shutter", width, height)
    _draw_cross(canvas, width, height)


def _draw_cross(canvas: Canvas, width: int, height: int, scale: float = 1, opacity: float = 1) -> None:
    size = round(signs.figure_size(width, height) * 0.6) * 2
    _on_the_sign(canvas, width, height).at(0, -3, scale, opacity).art("cross", size)


def _draw_paying_tile(canvas: Canvas, tile: Tile, width: int, height: int) -> None:
    """Draws a section's tile, with its band and its amount.

    A theme's own tile is taken to be light, as Boardwalk's is, and gets the same dark figures.
    """
    band_height = max(2, round(min(height, 200) * 0.08) * 2)
    canvas.art("tile", width, height)
    band = canvas.at(0, (band_height - height) // 2 + 4)
    band.art("band", max(2, width - 8), band_height, band_of(canvas.theme, tile))
    style = "tile" if canvas.theme.replaces("tile") else "rung"
    _on_the_sign(canvas, width, height).amount(
        tile.amount, style, signs.figure_size(width, height), signs.room_in(width)
    )


def _draw_boardwalk(canvas: Canvas, tile: Tile, width: int, height: int) -> None:
    canvas.art("tile-boardwalk", width, height)
    sign = signs.sign_height(width, height, is_boardwalk=True)
    crest = Art("crest", width * 4 // 10 * 2, max(2, (height - sign) * 3 // 8 * 2))
    canvas.at(0, -sign // 2, opacity=0.8).silhouette("prize.ornament", crest)
    signs.draw_boardwalks_words(_on_the_sign(canvas, width, height, is_boardwalk=True), tile.amount, width, height)


def _draw_end(canvas: Canvas, caption: str, width: int, height: int) -> None:
    canvas.art("tile-plain", width, height)
    if width >= signs.NARROWEST_END:
        signs.draw_ends_words(_on_the_sign(canvas, width, height), caption, width, height)
    if caption == "dead_end":
        room = height - signs.sign_height(width, height)
        barrier_height = max(2, round(min(room * 0.32, width * 0.16)) * 2)
        canvas.at(0, (room - height) // 2 + 6).art("barrier", barrier_height * 2, barrier_height)
