"""Draws the die: a cube that tumbles, made from the theme's six flat faces."""

import math

from studio.games.hops import DIE_LANDS
from ui.graphics.engine.draw_list import Art, Canvas, Silhouette
from ui.graphics.engine.motion import ease, ease_out, mix, ramp, shake
from ui.graphics.scenes.boardwalk.captioned import draw_caption, figures_place
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.shared.lighting import lights_out
from ui.graphics.scenes.shared.parts import in_the_dark
from ui.graphics.scenes.shared.scene import Slot
from ui.graphics.scenes.shared.state import Moment

_Vector = tuple[float, float, float]
"""Right, down, and towards the camera."""

_PARK_SECONDS = 0.35  # from the reveal
_RESTING_PITCH, _RESTING_YAW = -0.26, 0.3  # radians. It shows a little of its top and side, and is plainly one face.
_LIGHT: _Vector = (0.0, -0.3, 0.95)
_CORE = 0.92  # A plain cube of this size fills the gaps between faces whose corners are round.

# Each face's direction, and the directions of its picture's right and down. Opposite faces are next to each other.
_SIDES: tuple[tuple[_Vector, _Vector, _Vector], ...] = (
    ((0, 0, 1), (1, 0, 0), (0, 1, 0)),
    ((0, 0, -1), (-1, 0, 0), (0, 1, 0)),
    ((0, -1, 0), (1, 0, 0), (0, 0, 1)),
    ((0, 1, 0), (1, 0, 0), (0, 0, -1)),
    ((-1, 0, 0), (0, 0, 1), (0, 1, 0)),
    ((1, 0, 0), (0, 0, -1), (0, 1, 0)),
)


def _turned(vector: _Vector, pitch: float, yaw: float, roll: float) -> _Vector:
    x, y, z = vector
    x, z = x * math.cos(yaw) + z * math.sin(yaw), z * math.cos(yaw) - x * math.sin(yaw)
    y, z = y * math.cos(pitch) - z * math.sin(pitch), z * math.cos(pitch) + y * math.sin(pitch)
    return x * math.cos(roll) - y * math.sin(roll), y * math.cos(roll) + x * math.sin(roll), z


def _draw_cube(canvas: Canvas, front: int, size: int, pitch: float, yaw: float, roll: float = 0.0) -> None:
    """Draws the die at these angles. With no turn, only the face `front` is seen. Opposite faces add up to seven."""
    top, left = (face for face in (1, 2, 3) if face not in (front, 7 - front))
    seen = []
    for face, side in zip((front, 7 - front, top, 7 - top, left, 7 - left), _SIDES, strict=True):
        outwards, right, down = (_turned(vector, pitch, yaw, roll) for vector in side)
        if outwards[2] > 0.02:
            seen.append((Art(f"die-{face}", size, size), outwards, right[:2], down[:2]))
    for _, outwards, across, downwards in seen:
        core = canvas.at(scale=_CORE).at(outwards[0] * size / 2, outwards[1] * size / 2)
        core.slanted(Art("die-core", size, size), across, downwards)
    for picture, outwards, across, downwards in seen:
        place = canvas.at(outwards[0] * size / 2, outwards[1] * size / 2)
        place.slanted(picture, across, downwards)
        light = sum(a * b for a, b in zip(outwards, _LIGHT, strict=True))
        place.at(opacity=min(0.55, 0.5 * (0.8 - light))).slanted(Silhouette("die.shade", picture), across, downwards)


def _parked(moment: Moment[StreetState]) -> float:
    return ease(ramp(moment.since_reveal, 0, _PARK_SECONDS)) if moment.state.moved else 1.0


def _parking_place(canvas: Canvas, width: int, height: int) -> tuple[int, int]:
    """Gives how far below the centre of its box the last roll stands, and its size."""
    y, room = figures_place(canvas.theme, "rolled", width, height)
    return y, max(8, round(room * 0.42) * 2)


def draw_throw(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws the die as it tumbles in, bounces to rest and stays until the reveal.

    It then goes to the `die` element, or fades.
    """
    state = moment.state
    parked = _parked(moment)
    if not state.roll or parked == 1:
        return
    size = round(min(slot.width, slot.height) * 0.35) * 2
    if home := slot.neighbour("die"):
        y, parked_size = _parking_place(canvas, home.width, home.height)
        canvas = canvas.at(home.x * parked, (home.y + y) * parked, mix(1, parked_size / size, parked))
    else:
        canvas = canvas.at(opacity=1 - parked)
    thrown = ramp(moment.time, 0, state.reveal * DIE_LANDS)
    to_go = (1 - thrown) ** 2
    canvas = canvas.at(-slot.width * 0.5 * to_go, opacity=ramp(thrown, 0, 0.12))
    has_headroom = slot.stage.layout.kind != "overlay"
    if has_headroom:
        canvas.at(opacity=0.55 * ease_out(thrown) * (1 - parked)).light("glow", size * 3, tint="backdrop.glow")
    bounce = abs(shake(min(1.0, 0.1 + thrown * 0.9), 1.25))
    cube = canvas.at(0, -slot.height * (0.3 if has_headroom else 0.1) * bounce)
    pitch = _RESTING_PITCH * (1 - parked) + 4.4 * to_go
    yaw = _RESTING_YAW * (1 - parked) - 7.0 * to_go
    _draw_cube(cube, state.roll, size, pitch, yaw, roll=-2.2 * to_go)


def draw_last_roll(canvas: Canvas, moment: Moment[StreetState], slot: Slot) -> None:
    """Draws the face that was rolled last. Until the first roll, a die turns slowly in its place."""
    roll = moment.state.roll
    y, size = _parking_place(canvas, slot.width, slot.height)
    canvas = in_the_dark(canvas, lights_out(moment) * 0.7)
    if not roll:
        _draw_cube(canvas, 5, round(size * 0.4) * 2, -0.5, 0.7 + moment.clock * 0.5 % math.tau)
        return
    parked = _parked(moment)
    if parked == 1:
        canvas.at(0, y).art(f"die-{roll}", size)
    canvas.at(opacity=parked).cached(draw_caption, "rolled", slot.width, slot.height)
