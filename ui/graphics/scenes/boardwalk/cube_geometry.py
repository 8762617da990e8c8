"""Where a cube's faces and edges are in the picture, for any pose. There is no perspective."""

import itertools
import math
from typing import NamedTuple

from ui.graphics.scenes.boardwalk.tumble import Pose

Vector = tuple[float, float, float]
"""Right, down, and towards the camera."""

Edge = tuple[complex, complex]
"""Its ends in the picture. A point there is a complex number, right + down * 1j, so that multiplying turns it."""


class Face(NamedTuple):
    number: int
    outwards: Vector
    across: Vector  # its picture's right
    down: Vector


def times(vector: Vector, factor: float) -> Vector:
    return vector[0] * factor, vector[1] * factor, vector[2] * factor


def plus(one: Vector, other: Vector) -> Vector:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2]


def dot(one: Vector, other: Vector) -> float:
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2]


def axes_of(pose: Pose) -> list[Vector]:
    """Gives the directions of the die's own right, down and front, as the camera sees them."""
    angles = [math.radians(angle) for angle in (pose.twist, pose.roll, pose.heading, pose.camera)]
    twist, roll, heading, camera = (complex(math.cos(angle), math.sin(angle)) for angle in angles)
    axes = []
    for x, y, z in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)):
        twisted = complex(x, y) * twist
        rolled = complex(z, twisted.imag) * roll
        headed = complex(rolled.real, twisted.real) * heading
        seen = complex(headed.real, rolled.imag) * camera
        axes.append((headed.imag, seen.imag, seen.real))
    return axes


def faces_of(front: int, pose: Pose) -> list[Face]:
    """Gives the one of each pair of opposite faces that is nearer the camera, with the most directly seen last."""
    right, down, forwards = axes_of(pose)
    top, side = (number for number in (1, 2, 3) if number not in (front, 7 - front))
    faces = (
        Face(front, forwards, right, down),
        Face(7 - top, down, right, times(forwards, -1)),
        Face(7 - side, right, times(forwards, -1), down),
    )
    nearer = (
        face
        if face.outwards[2] >= 0
        else Face(7 - face.number, times(face.outwards, -1), times(face.across, -1), face.down)
        for face in faces
    )
    return sorted(nearer, key=lambda face: face.outwards[2])


def edges_of(faces: list[Face], reach: float) -> tuple[list[Edge], list[Edge]]:
    """Gives the three edges that meet at the nearest corner of a sharp cube, and the six of its outline, clockwise."""
    one, two, three = (complex(*face.outwards[:2]) * reach for face in faces)
    nearest = one + two + three
    corners = [one - two - three, one + two - three, two - one - three]
    corners += [-corner for corner in corners]
    if (two.conjugate() * three).imag + (one.conjugate() * two).imag + (three.conjugate() * one).imag < 0:
        corners.reverse()
    inner = [(nearest, nearest - 2 * axis) for axis in (one, two, three)]
    return inner, list(itertools.pairwise((*corners, corners[0])))
