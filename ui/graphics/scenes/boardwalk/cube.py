"""Draws the die as a solid, lit cube with rounded edges, in any pose, from a few sprites that never change.

A rounded cube is a smaller cube with a ball at each corner and a rod along each edge. From any side a ball is a disc
and a rod is a bar of the same width, so these give its exact outline, and are never squeezed so far as to be jagged.
Each face that is in view is then laid over them as a patch with soft edges, shaded by the way that it faces. The
patches blend into one another, which rounds the edges between them. An edge that catches the light gets a gleam.

A theme's own faces are pictures to their very edges, so their cube is nearly sharp, and they take the patches' place.
"""

import itertools
import math

from studio.games.interface import DIE_FACES
from ui.graphics.engine.draw_list import Canvas
from ui.graphics.engine.motion import mix, ramp
from ui.graphics.engine.sprite_kinds import Art, Composite, Silhouette, Sprite
from ui.graphics.scenes.boardwalk.cube_geometry import Face, Vector, axes_of, dot, edges_of, faces_of, plus, times
from ui.graphics.scenes.boardwalk.tumble import Pose
from ui.graphics.theme.model import Theme

# Lengths are shares of the die's side.
_RADIUS = 0.15
_RADIUS_WITH_OWN_FACES = 0.015
_PATCH_DEPTHS = (0.01, 0.06)  # below the face, edge on and square on
_PATCH_SCALES = (0.93, 1.0)
_GREATEST_FALL = 0.2  # from a patch's furthest point to its nearest
_GLEAM_LENGTH = 1.3  # as a share of the straight part of an edge
_OVERLAP = 0.05  # of the rods at the nearest corner, which would otherwise leave a pinhole
_PIP = 0.22
_PIP_SPACING = 0.225

_LIGHT: Vector = (0.27, -0.48, 0.835)
_DARK_SIDE = -complex(*_LIGHT[:2]) / math.hypot(*_LIGHT[:2])
_HALFWAY: Vector = (0.2, -0.52, 0.83)  # A surface that faces this way reflects the light into the camera.
_DULL_BELOW = 0.6
_FULLY_LIT = 0.77
_DEEPEST_SHADE = 0.55

# How far a face is turned towards the camera, from 0 to 1
_EDGE_ON = 0.01  # Below this it is not drawn.
_FADES_OVER = 0.16  # Pips that are seen edge on would be jagged.
_SQUARE_ON_FROM = 0.65

_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (1, -1), (-1, 1), (1, 1)),
    5: ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)),
    6: ((-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)),
}


def _has_own_faces(theme: Theme) -> bool:
    return any(theme.replaces(f"die-{name}") for name in (*DIE_FACES, "core"))


def height_of_centre(pose: Pose) -> float:
    """Gives how high the die's centre is when it touches the floor in this pose, as a share of its side."""
    return _RADIUS + (0.5 - _RADIUS) * sum(abs(axis[1]) for axis in axes_of(pose._replace(camera=0)))


def draw_cube(canvas: Canvas, front: int, size: int, pose: Pose, others_faded: float = 0.0) -> None:
    """Draws the die, turned by `pose` from showing only the face `front`. Opposite faces add up to seven.

    `others_faded` takes the other faces into the shade, so that only `front` is read.
    """
    faces = faces_of(front, pose)
    seen = [(face, 0.0 if face.number == front else others_faded) for face in faces if face.outwards[2] > _EDGE_ON]
    if _has_own_faces(canvas.theme):
        _draw_sharp_body(canvas, faces, size)
        for face, faded in seen:
            picture = Composite(_draw_own_face, (face.number, size))
            _lay_shaded(canvas, face, size * (0.5 - _RADIUS_WITH_OWN_FACES / 2), picture, _shade_of(face) + 0.2 * faded)
        return
    _draw_rounded_body(canvas, faces, size)
    for face, faded in seen:
        _draw_patch(canvas, face, size, 0.05 * faded)
    _draw_gleams(canvas, faces, size)
    for face, faded in seen:
        shown = ramp(face.outwards[2], _EDGE_ON, _FADES_OVER) * (1 - 0.6 * faded)
        _lay_on(canvas.at(opacity=shown), face, size / 2, Composite(_draw_pips, (face.number, size)))


def _draw_patch(canvas: Canvas, face: Face, size: int, more_shade: float) -> None:
    """Draws a face as a slice through the body, which must stay inside the outline.

    Seen edge on, a level slice would be too thin to have soft edges. So there it slopes down towards the camera.
    """
    facing = ramp(face.outwards[2], 0, _SQUARE_ON_FROM)
    fall = _GREATEST_FALL * (1 - facing)
    slope = fall / (abs(face.across[2]) + abs(face.down[2])) if fall else 0.0
    across, down = (plus(along, times(face.outwards, -slope * along[2])) for along in (face.across, face.down))
    height = size * (0.5 - mix(*_PATCH_DEPTHS, facing) - fall * 0.42)
    place = canvas.at(opacity=ramp(face.outwards[2], 0, _FADES_OVER / 2))
    patch, shade = Art("die-side", size, size), _shade_of(face) + more_shade
    _lay_shaded(place, face._replace(across=across, down=down), height, patch, shade, mix(*_PATCH_SCALES, facing))


def _shade_of(face: Face) -> float:
    return _DEEPEST_SHADE * (_FULLY_LIT - dot(face.outwards, _LIGHT))


def _lay_on(canvas: Canvas, face: Face, height: float, sprite: Sprite, scale: float = 1.0) -> None:
    """Draws a sprite in the plane of a face, `height` pixels out from the die's centre."""
    place = canvas.at(face.outwards[0] * height, face.outwards[1] * height, scale)
    place.slanted(sprite, face.across[:2], face.down[:2])


def _lay_shaded(canvas: Canvas, face: Face, height: float, sprite: Sprite, shade: float, scale: float = 1.0) -> None:
    _lay_on(canvas, face, height, sprite, scale)
    _lay_on(canvas.at(opacity=shade), face, height, Silhouette("die.shade", sprite), scale)


def _lay_along(canvas: Canvas, start: complex, end: complex, sprite: Sprite, length: int) -> None:
    """Stretches a sprite that is `length` long from one point to another. Its width is kept."""
    middle, along = (start + end) / 2, end - start
    if along:
        step, sideways = along / length, along / abs(along) * 1j
        canvas.at(middle.real, middle.imag).slanted(sprite, (step.real, step.imag), (sideways.real, sideways.imag))


def _draw_rounded_body(canvas: Canvas, faces: list[Face], size: int) -> None:
    """Draws the balls and the rods. The top of each one's picture is its rim, which darkens away from the light."""
    width = 2 * max(1, round(size * _RADIUS))
    ball, rod, shade = (Composite(_draw_piece, (name, width)) for name in ("die-ball", "die-rod", "die-rod-shade"))
    inner, outline = edges_of(faces, (size - width) / 2)
    for start, end in inner:
        _lay_along(canvas, start + (start - end) * _OVERLAP, end, Silhouette("die.face", rod), width)
    half_across = _DARK_SIDE * 1j * width / 2
    for corner, _ in outline:
        _lay_along(canvas, corner - half_across, corner + half_across, ball, width)
    for start, end in outline:
        if start != end:
            in_shade = ((end - start) / abs(end - start) / (_DARK_SIDE * 1j)).real
            _lay_along(canvas, start, end, rod, width)
            _lay_along(canvas.at(opacity=in_shade), start, end, shade, width)


def _draw_sharp_body(canvas: Canvas, faces: list[Face], size: int) -> None:
    """Draws a thin rod along each edge, which smooths the outline and closes the seams between the faces."""
    width = 2 * max(1, round(size * _RADIUS_WITH_OWN_FACES))
    for start, end in itertools.chain(*edges_of(faces, (size - width) / 2)):
        _lay_along(canvas, start, end, Composite(_draw_thin_rod, (size - width, width)), size - width)


def _draw_thin_rod(canvas: Canvas, length: int, width: int) -> None:
    canvas.at(scale_y=width / length).art("die-core", length)


def _draw_piece(canvas: Canvas, name: str, width: int) -> None:
    """Draws a piece of the body. As a composite it gains a clear margin, without which its edges would be jagged."""
    canvas.art(name, width)


def _draw_gleams(canvas: Canvas, faces: list[Face], size: int) -> None:
    """Draws the light's reflection along each edge between two faces, where some part of it faces `_HALFWAY`."""
    reach = size * (0.5 - _RADIUS)
    for one, other, third in (faces, faces[1:] + faces[:1], faces[2:] + faces[:2]):
        towards_one, towards_other = (max(0.0, dot(face.outwards, _HALFWAY)) for face in (one, other))
        strength = math.hypot(towards_one, towards_other)
        if strength > _DULL_BELOW:
            middle = sum(
                complex(*face.outwards[:2]) * (reach + size * _RADIUS * towards / strength)
                for face, towards in ((one, towards_one), (other, towards_other))
            )
            half = complex(*third.outwards[:2]) * reach * _GLEAM_LENGTH
            on_the_edge = ramp(min(towards_one, towards_other), 0, 0.25)
            place = canvas.at(opacity=ramp(strength, _DULL_BELOW, 1 - _DULL_BELOW) * on_the_edge)
            _lay_along(place, middle - half, middle + half, Art("die-gleam", size, size), size)


def _draw_pips(canvas: Canvas, number: int, size: int) -> None:
    for column, row in _PIPS[number]:
        canvas.at(column * size * _PIP_SPACING, row * size * _PIP_SPACING).art("die-pip", max(2, round(size * _PIP)))


def _draw_own_face(canvas: Canvas, number: int, size: int) -> None:
    side = round(size * (1 - _RADIUS_WITH_OWN_FACES))
    canvas.art("die-core", side)
    canvas.art(f"die-{number}", side)
