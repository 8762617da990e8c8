"""Draws a cell of the street as a building, which stands on a stretch of deck above its sign."""

import math

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import arc, ease_in, ease_out, mix, ramp
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.scenes.boardwalk import place_names, signs
from ui.graphics.scenes.boardwalk.cell_look import CellLook, band_of
from ui.graphics.scenes.boardwalk.street import CROSS_LANDS, FLOORS_GO_DARK, SIGN_DIES, SIGN_STUTTERS, StreetState
from ui.graphics.scenes.shared.lighting import draw_dimmed

DECK_DEPTH = 20

# The low buildings, from the humblest to the grandest, which all have one shape.
_LOW = ("huts", "kiosk", "cafe", "carousel", "diner", "arcade", "lido", "cinema", "ballroom")
_LOW_SHAPE = (180, 150)
_GRANDEST_WITHIN = 5  # sections of Boardwalk
_HUTS_AWAY = 12  # sections from Boardwalk. Beyond that, the low buildings repeat.
# The tall ones and their heights, by how many sections they are past Boardwalk.
_TALL = {
    -4: ("liner", 196),
    -3: ("clock-tower", 216),
    -2: ("fin-hotel", 240),
    -1: ("ziggurat", 310),
    1: ("grand-hotel", 310),
    2: ("twin-towers", 248),
    3: ("casino", 230),
    4: ("theatre", 200),
    5: ("guest-house", 180),
}
_TALL_WIDTH = 156
_PAVILION_SHAPE = (300, 540)
_LEAST_ZOOM = 0.6  # A tall building that would be narrower than this share of its cell gives way to a low one.
_LEAST_PAVILION_ZOOM = 0.55

_ROOM_FOR_PALMS = 40
_HIGHEST_CROSS = 112  # above the deck, to its middle

_UNLIT = "street.unlit"
_UNLIT_OPACITY = 0.86
_SIGN_MARGINS = 20  # together. Figures give them up sooner than be made smaller.
_CLOSEST_SETTING = 0.955  # as a share of an amount's usual width


def _building_of(canvas: Canvas, state: StreetState, number: int, width: int, room: int) -> Art:
    """Chooses a cell's picture, at the largest size that fits. The nearer it is to Boardwalk, the grander it is."""
    tint = band_of(canvas.theme, state.tiles.get(number))
    if canvas.has_art(f"section-{number}") and number in state.tiles:
        return Art(f"section-{number}", width, min(room, width * 2), tint)
    past = number - state.boardwalk
    if number not in state.tiles:
        name, shape = "lighthouse" if number else "gate", _LOW_SHAPE
        width = max(width, _LOW_SHAPE[0]) if number else width  # A lighthouse is slim.
    elif not past:
        is_lofty = room > width * _LEAST_PAVILION_ZOOM * _PAVILION_SHAPE[1] / _PAVILION_SHAPE[0]
        name, shape = ("pavilion", _PAVILION_SHAPE) if is_lofty else ("winter-garden", _LOW_SHAPE)
    elif past in _TALL and room > width * _LEAST_ZOOM * _TALL[past][1] / _TALL_WIDTH:
        name, shape = _TALL[past][0], (_TALL_WIDTH, _TALL[past][1])
    else:
        rank = len(_LOW) - abs(past) if abs(past) < _GRANDEST_WITHIN else (_HUTS_AWAY - abs(past)) % (len(_LOW) - 1)
        name, shape = _LOW[rank], _LOW_SHAPE
    zoom = min(width / shape[0], room / shape[1])
    width, height = (max(2, round(side * zoom / 2) * 2) for side in shape)
    return Art(f"building-{name}", width, height, tint)


def place_of_building(canvas: Canvas, state: StreetState, number: int, cell: Box) -> tuple[Art, int]:
    """Gives a cell's picture, and the y of its foot."""
    floor, top = signs.floor_of(cell, number == state.boardwalk), cell.y - cell.height // 2
    plinth = DECK_DEPTH
    if canvas.has_art(f"section-{number}"):  # A theme's own picture stands on its name, which would hide too much.
        plinth = max(
            plinth, len(place_names.lines_of(canvas, number, cell.width, floor - top)) * place_names.LINE_HEIGHT
        )
    foot = floor - plinth + 2
    room = max(2, (foot - top) // 2 * 2)
    return _building_of(canvas, state, number, cell.width, room), foot


def draw_building(canvas: Canvas, state: StreetState, number: int, width: int, height: int, look: CellLook) -> None:
    """Draws a cell's building and sign, as lit, dimmed or removed as `look` says."""
    cell = Box(0, 0, width, height)
    picture, foot = place_of_building(canvas, state, number, cell)
    risen = ease_out(ramp(look.built, 0, 0.6))
    plinth = signs.floor_of(cell, number == state.boardwalk) - foot + 2
    if plinth > DECK_DEPTH:  # It holds the picture up when the name has gone.
        below = canvas.at(0, foot - 2 + plinth // 2, opacity=risen)
        darkness = max(look.darkness, _UNLIT_OPACITY * ramp(look.removal, 0, SIGN_DIES))
        draw_dimmed(below, darkness, _draw_plinth, picture.width, plinth, colour=look.dimming)
    front = canvas.at(0, foot, scale_y=risen).at(0, -picture.height // 2)
    front.art(picture.name, picture.width, picture.height, picture.tint)
    if width - picture.width >= 2 * _ROOM_FOR_PALMS and number in state.tiles:
        beside = canvas.at(0, foot, opacity=risen)
        draw_dimmed(beside, look.darkness, _draw_palms, width, picture.width, picture.height, colour=look.dimming)
    if floors_dark := sum(look.removal >= share for share in FLOORS_GO_DARK):
        front.at(opacity=_UNLIT_OPACITY).silhouette(_UNLIT, picture, floors_dark / len(FLOORS_GO_DARK))
    not_yet_lit = _UNLIT_OPACITY * (1 - ramp(look.built, 0.6, 0.3))
    front.at(opacity=max(look.darkness * (1 - look.removal / 2), not_yet_lit)).silhouette(look.dimming, picture)

    sign = signs.sign_of(cell, number == state.boardwalk)
    _draw_sign(canvas.at(0, sign.y, opacity=ramp(look.built, 0.3, 0.4)), state, number, cell, look)
    if look.removal:
        fallen = ramp(look.removal, SIGN_DIES, CROSS_LANDS - SIGN_DIES)
        size = max(8, round(min(width * 0.8, picture.height * 0.9) / 2) * 2)
        opacity = fallen * look.built * (1 - 0.6 * look.darkness)
        canvas.at(0, foot - min(picture.height * 11 // 20, _HIGHEST_CROSS), mix(2.2, 1, ease_in(fallen)), opacity).art(
            "cross", size
        )
        canvas.at(0, sign.y, opacity=arc(look.removal)).art("fascia-glow", sign.width, sign.height, "fatal.line")


def _draw_plinth(canvas: Canvas, width: int, height: int) -> None:
    canvas.art("deck", width, height)


def _draw_palms(canvas: Canvas, width: int, building_width: int, building_height: int) -> None:
    """Draws palms on each side of a building that leaves much of its cell empty."""
    room = (width - building_width) // 4 * 2
    palms_width = min(room + 8, building_height // 3 * 2 + 2)
    height = round(palms_width * 11 / 14) * 2
    for side in (-1, 1):
        canvas.at(side * (building_width + room - 8) // 2, -height // 2, scale_x=side).art(
            "street-palms", palms_width, height
        )


def _draw_sign(canvas: Canvas, state: StreetState, number: int, cell: Box, look: CellLook) -> None:
    """Draws a cell's sign. A section's is green while it is safe and in reach, and shuttered once it is removed."""
    tile = state.tiles.get(number)
    size = (cell.width, cell.height)
    is_dead = look.removal >= SIGN_DIES or 0 < look.removal - SIGN_STUTTERS < (SIGN_DIES - SIGN_STUTTERS) / 2
    if tile is None:
        if cell.width >= signs.NARROWEST_END:
            draw_dimmed(canvas, look.darkness, _draw_end, "dead_end" if number else "start", *size, colour=look.dimming)
    elif number == state.boardwalk:
        draw_dimmed(canvas, look.darkness, _draw_prize, tile.amount, *size, colour=look.dimming)
    elif is_dead:
        draw_dimmed(canvas, look.darkness, _draw_dead_sign, *size, colour=look.dimming)
    else:
        in_reach = look.face_shown * (1 - ramp(look.removal, 0, FLOORS_GO_DARK[0]))
        if in_reach < 1:
            band = band_of(canvas.theme, tile)
            draw_dimmed(canvas, look.darkness, _draw_amount, "fascia", band, tile.amount, *size, colour=look.dimming)
        if in_reach:
            safe = canvas.at(opacity=in_reach)
            draw_dimmed(safe, look.darkness, _draw_amount, "fascia-safe", "", tile.amount, *size, colour=look.dimming)


def _draw_deck(canvas: Canvas, width: int, sign_height: int) -> None:
    canvas.at(0, -(sign_height + DECK_DEPTH) // 2).art("deck", width, DECK_DEPTH)


def _draw_plate(canvas: Canvas, plate: str, tint: str, width: int, height: int) -> None:
    _draw_deck(canvas, width, height)
    canvas.art(plate, width, height, tint)


def _draw_amount(canvas: Canvas, plate: str, tint: str, amount: int, width: int, height: int) -> None:
    _draw_plate(canvas, plate, tint, width, signs.sign_height(width, height))
    size = signs.figure_size(width, height)
    set_close = math.ceil(canvas.width_of(canvas.theme.money(amount), "rung", size, 4 * width) * _CLOSEST_SETTING)
    canvas.amount(amount, "rung", size, min(signs.room_in(width), max(width - _SIGN_MARGINS, set_close)))


def _draw_dead_sign(canvas: Canvas, width: int, height: int) -> None:
    _draw_plate(canvas, "fascia-fatal", "", width, signs.sign_height(width, height))


def _draw_prize(canvas: Canvas, prize: int, width: int, height: int) -> None:
    _draw_plate(canvas, "fascia-prize", "", width, signs.sign_height(width, height, is_boardwalk=True))
    signs.draw_boardwalks_words(canvas, prize, width, height)


def _draw_end(canvas: Canvas, caption: str, width: int, height: int) -> None:
    _draw_plate(canvas, "fascia", "trim.shade", width, signs.sign_height(width, height))
    signs.draw_ends_words(canvas, caption, width, height)
