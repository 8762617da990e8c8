"""Draws one cell of the street: its building or tile, its place name, the way on, and the roll that would reach it."""

from studio.games.interface import DIE_FACES
from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.engine.motion import mix, overshoot, ramp
from ui.graphics.engine.sprite_kinds import Art
from ui.graphics.scenes.boardwalk import place_names, signs
from ui.graphics.scenes.boardwalk.buildings import DECK_DEPTH, draw_building
from ui.graphics.scenes.boardwalk.cell_look import KIND_TINTS, CellLook, has_tiles
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.boardwalk.tiles import draw_tile
from ui.graphics.scenes.shared.lighting import draw_dimmed

_MARKER_SIZE = 60
_OFFERED_MARKER_SIZE = 70  # In an offer, the small dice are what the decision turns on.
_NAME_GOES = 0.8  # as a share of a removal, so that it is read as its building goes dark

# Each face's pips on one side of its centre, in steps from it. An odd face has one in the centre too.
_PIPS = {1: (), 2: ((1, -1),), 3: ((1, -1),), 4: ((1, -1), (1, 1)), 5: ((1, -1), (1, 1)), 6: ((1, -1), (1, 0), (1, 1))}


def draw_cell(canvas: Canvas, state: StreetState, number: int, width: int, height: int, look: CellLook) -> None:
    """Draws one cell. `number` is 0 for the start, and one more than the last section's for the dead end."""
    is_tile = has_tiles(canvas.theme)
    if is_tile:
        draw_tile(canvas.at(opacity=look.built), state, number, width, height, look)
    else:
        draw_building(canvas, state, number, width, height, look)
    canvas = canvas.at(0, signs.floor_of(Box(0, 0, width, height), number == state.boardwalk), opacity=look.built**4)
    room = height - signs.sign_height(width, height, number == state.boardwalk)
    lines = place_names.lines_of(canvas, number, width, room) if number in state.tiles else ()
    name_height = len(lines) * place_names.LINE_HEIGHT
    wanted = round(mix(_MARKER_SIZE, _OFFERED_MARKER_SIZE, look.offered * look.face_shown))
    size = max(8, min(wanted, room - name_height - 4, width // 2)) // 2 * 2
    named = 1 - ramp(look.removal, _NAME_GOES, 1 - _NAME_GOES)
    if lines:
        plate = canvas.at(0, -name_height // 2, opacity=named * (1 - look.occupied))
        draw_dimmed(plate, look.darkness, place_names.draw_name_plate, lines, width, colour=look.dimming)
    marker = canvas.at(0, -size // 2 - 3 - round(name_height * named))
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
