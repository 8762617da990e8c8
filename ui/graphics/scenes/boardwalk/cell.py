"""Draws one cell of the street: its building or tile, its place name, the way on, and the roll that would reach it."""

from studio.games.interface import DIE_FACES
from ui.graphics.engine.draw_list import Art, Box, Canvas
from ui.graphics.engine.motion import overshoot
from ui.graphics.scenes.boardwalk import signs
from ui.graphics.scenes.boardwalk.buildings import DECK_DEPTH, draw_building
from ui.graphics.scenes.boardwalk.look import KIND_TINTS, TileLook, has_tiles, name_of
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.boardwalk.tiles import draw_tile
from ui.graphics.scenes.shared.lighting import draw_dimmed

_MARKER_SIZE = 50
_NAME_LINE = 40
_NAME_MARGIN = 10
_UNLIMITED_WIDTH = 100_000

# Each face's pips on one side of its centre, in steps from it. An odd face has one in the centre too.
_PIPS = {1: (), 2: ((1, -1),), 3: ((1, -1),), 4: ((1, -1), (1, 1)), 5: ((1, -1), (1, 1)), 6: ((1, -1), (1, 0), (1, 1))}


def draw_cell(canvas: Canvas, state: StreetState, number: int, width: int, height: int, look: TileLook) -> None:
    """Draws one cell. `number` is 0 for the start, and one more than the last section's for the dead end."""
    is_tile = has_tiles(canvas.theme)
    if is_tile:
        draw_tile(canvas.at(opacity=look.built), state, number, width, height, look)
    else:
        draw_building(canvas, state, number, width, height, look)
    canvas = canvas.at(0, signs.floor_of(Box(0, 0, width, height), number == state.boardwalk), opacity=look.built**4)
    room = height - signs.sign_height(width, height, number == state.boardwalk)
    size = max(8, min(_MARKER_SIZE, room - 8, width // 2)) // 2 * 2
    lines = _lines_of(canvas, name_of(canvas.theme, number) if number in state.tiles else "", width)
    name_height = len(lines) * _NAME_LINE
    if not 0 < name_height <= room - size - 4:
        name_height = 0
    elif look.removal < 1:
        plate = canvas.at(0, -name_height // 2, opacity=1 - max(look.occupied, look.removal))
        draw_dimmed(plate, look.darkness, _draw_name, lines, width, colour=look.dimming)
    marker = canvas.at(0, -size // 2 - 3 - round(name_height * (1 - look.removal)))
    if look.direction is not None and not look.removal and number != state.boardwalk and number <= len(state.street):
        shown = (1 - max(look.face_shown, look.occupied)) * (1 - look.darkness)
        if is_tile or canvas.theme.replaces("chevrons"):
            marker.at(opacity=shown).composite(_draw_turned, "chevrons", size, size, look.direction)
        elif not name_height:
            canvas.at(0, -DECK_DEPTH // 2, opacity=shown).composite(_draw_turned, "way", 36, DECK_DEPTH, look.direction)
    if look.face_shown:
        popped = marker.at(scale=overshoot(look.face_shown), opacity=look.face_shown)
        popped.composite(_draw_marker, look.face, size, KIND_TINTS[state.kind_of(number)])


def draw_outline(canvas: Canvas, cell: Box, is_boardwalk: bool, tint: str) -> None:
    """Draws a line of light round a building's sign, or round the whole of a tile."""
    name, box = ("halo", cell) if has_tiles(canvas.theme) else ("fascia-glow", signs.sign_of(cell, is_boardwalk))
    canvas.at(box.x, box.y).art(name, box.width, box.height, tint)


def _draw_turned(canvas: Canvas, name: str, width: int, height: int, direction: float) -> None:
    canvas.art(name, width, height, rotation=direction)


def _draw_marker(canvas: Canvas, face: int, size: int, tint: str) -> None:
    """Draws a small, dark face of the die. A theme's own die is used as it is, with a rim that keeps it plain."""
    if any(canvas.theme.replaces(f"die-{one}") for one in DIE_FACES):
        canvas.silhouette("die.rim", Art(f"die-{face}", size + 6, size + 6))
        canvas.art(f"die-{face}", size)
        return
    canvas.art("marker", size, tint=tint)
    step = round(size * 0.225)
    pips = [(side * x, side * y) for x, y in _PIPS[face] for side in (-1, 1)] + [(0, 0)] * (face % 2)
    for x, y in pips:
        canvas.at(x * step, y * step).art("marker-pip", max(2, size // 10 * 2))


def _lines_of(canvas: Canvas, name: str, width: int) -> tuple[str, ...]:
    """Sets a place name on one line or two. It gives none if the name would have to be smaller than can be read."""
    words = name.split()
    settings = [(name,), *((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words)))]
    for lines in settings if name else ():
        if all(_width_of(canvas, line) <= width - 4 for line in lines):
            return lines
    return ()


def _width_of(canvas: Canvas, line: str) -> int:
    return canvas.width_of(line, "spent", signs.CAPTION_SIZE, _UNLIMITED_WIDTH)


def _draw_name(canvas: Canvas, lines: tuple[str, ...], room: int) -> None:
    width = min(room, max(_width_of(canvas, line) for line in lines) // 2 * 2 + 2 * _NAME_MARGIN)
    canvas.art("fascia", width, len(lines) * _NAME_LINE, "trim.shade")
    for index, line in enumerate(lines):
        canvas.at(0, (2 * index + 1 - len(lines)) * (_NAME_LINE - 4) // 2 - 2).text(
            line, "spent", signs.CAPTION_SIZE, room
        )
