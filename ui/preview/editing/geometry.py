"""Moves, resizes and aligns boxes, and snaps them to the lines around them. All is in the canvas's pixels."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from studio.settings.board_settings import MAX_CANVAS_SIDE
from ui.graphics.theme.layouts import Rectangle

SMALLEST_SIDE = 8

ACROSS, DOWN = 0, 1
"""The two axes. A box's start on an axis is `box[axis]`, and its length is `box[axis + 2]`."""

Grip = tuple[int, int]
"""Which edge is held on each axis: -1 for the left or top, 1 for the right or bottom, and 0 for neither."""

MOVING: Grip = (0, 0)

Lines = tuple[Sequence[float], Sequence[float]]
"""The x of each upright line, and the y of each level one."""

NO_LINES: Lines = ((), ())


class Snapped(NamedTuple):
    box: Rectangle
    guides: Lines  # the lines that the box now touches


def safe_area(width: int, height: int, share: float) -> Rectangle:
    left, top = round(width * (1 - share) / 2), round(height * (1 - share) / 2)
    return left, top, width - 2 * left, height - 2 * top


def bounds_of(boxes: Iterable[Rectangle]) -> Rectangle:
    lefts, tops, rights, bottoms = zip(*((x, y, x + width, y + height) for x, y, width, height in boxes), strict=True)
    return min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops)


def contains(box: Rectangle, x: float, y: float) -> bool:
    return box[0] <= x <= box[0] + box[2] and box[1] <= y <= box[1] + box[3]


def shared_area(one: Rectangle, other: Rectangle) -> int:
    across, down = (
        min(one[axis] + one[axis + 2], other[axis] + other[axis + 2]) - max(one[axis], other[axis])
        for axis in (ACROSS, DOWN)
    )
    return max(0, across) * max(0, down)


def mirrored(box: Rectangle, canvas_width: int) -> Rectangle:
    return canvas_width - box[0] - box[2], box[1], box[2], box[3]


def lines_of(boxes: Sequence[Rectangle]) -> Lines:
    """Gives the lines along the boxes' edges and through their centres."""
    across, down = ([line for box in boxes for line in _marks(box, axis)] for axis in (ACROSS, DOWN))
    return across, down


def allowed(left: float, top: float, width: float, height: float) -> Rectangle:
    """Gives the nearest box that a theme may have."""
    x, y = (max(-MAX_CANVAS_SIDE, min(2 * MAX_CANVAS_SIDE, round(start))) for start in (left, top))
    across, down = (max(SMALLEST_SIDE, min(MAX_CANVAS_SIDE, round(length))) for length in (width, height))
    return x, y, across, down


def shifted(box: Rectangle, across: float, down: float) -> Rectangle:
    return allowed(box[0] + across, box[1] + down, box[2], box[3])


def carried(box: Rectangle, old_frame: Rectangle, new_frame: Rectangle) -> Rectangle:
    """Gives where a box goes when a frame around it is moved or resized. Boxes that touch go on touching."""
    edges = []
    for axis in (ACROSS, DOWN):
        scale = new_frame[axis + 2] / old_frame[axis + 2]
        start, _, end = (round(new_frame[axis] + (mark - old_frame[axis]) * scale) for mark in _marks(box, axis))
        edges.append((start, end))
    (left, right), (top, bottom) = edges
    return allowed(left, top, right - left, bottom - top)


def fitted(width: float, height: float, frame: Rectangle) -> Rectangle:
    """Gives the largest box of that shape in the middle of the frame."""
    scale = min(frame[2] / width, frame[3] / height)
    width, height = width * scale, height * scale
    return allowed(frame[0] + (frame[2] - width) / 2, frame[1] + (frame[3] - height) / 2, width, height)


def aligned(box: Rectangle, frame: Rectangle, axis: int, share: float) -> Rectangle:
    """Aligns a box in a frame on one axis. `share` is 0 for left or top, 0.5 for middle, and 1 for right or bottom."""
    distance = frame[axis] + (frame[axis + 2] - box[axis + 2]) * share - box[axis]
    return shifted(box, distance, 0) if axis == ACROSS else shifted(box, 0, distance)


def moved(box: Rectangle, drag: tuple[float, float], lines: Lines, reach: float, straight: bool = False) -> Snapped:
    """Moves a box, snapping an edge or its centre to a line within `reach`. A `straight` move keeps to one axis."""
    main_axis = ACROSS if abs(drag[ACROSS]) >= abs(drag[DOWN]) else DOWN
    distances = [0.0, 0.0]
    for axis in (main_axis,) if straight else (ACROSS, DOWN):
        marks = [mark + drag[axis] for mark in _marks(box, axis)]
        distances[axis] = drag[axis] + _pull(marks, lines[axis], reach)
    new = shifted(box, *distances)
    return Snapped(new, (_touched(_marks(new, ACROSS), lines[ACROSS]), _touched(_marks(new, DOWN), lines[DOWN])))


def resized(
    box: Rectangle, grip: Grip, drag: tuple[float, float], lines: Lines, reach: float, keep_shape: bool = False
) -> Snapped:
    """Resizes a box by a grip, snapping to a line within `reach`. The edges opposite the grip stay where they are."""
    lengths = [float(box[2]), float(box[3])]
    held_axes = [axis for axis in (ACROSS, DOWN) if grip[axis]]
    for axis in held_axes:
        edge = _marks(box, axis)[grip[axis] + 1] + drag[axis]
        lengths[axis] += grip[axis] * (drag[axis] + _pull([edge], lines[axis], reach))
    if keep_shape:
        scale = max(*(lengths[axis] / box[axis + 2] for axis in held_axes), SMALLEST_SIDE / min(box[2:]))
        lengths = [box[2] * scale, box[3] * scale]
    _, _, width, height = allowed(0, 0, *lengths)
    left = box[0] + (box[2] - width) * (1 - grip[ACROSS]) / 2
    top = box[1] + (box[3] - height) * (1 - grip[DOWN]) / 2
    new = allowed(left, top, width, height)
    across, down = (
        _touched([_marks(new, axis)[grip[axis] + 1]], lines[axis]) if grip[axis] else [] for axis in (ACROSS, DOWN)
    )
    return Snapped(new, (across, down))


def _marks(box: Rectangle, axis: int) -> tuple[float, float, float]:
    """Gives a box's start, centre and end on one axis."""
    return box[axis], box[axis] + box[axis + 2] / 2, box[axis] + box[axis + 2]


def _pull(marks: Sequence[float], lines: Sequence[float], reach: float) -> float:
    """Gives the shortest move that puts one of the marks on a line, or 0 if none is within reach."""
    distances = [line - mark for line in lines for mark in marks if abs(line - mark) <= reach]
    return min(distances, key=abs, default=0)


def _touched(marks: Sequence[float], lines: Sequence[float]) -> list[float]:
    return sorted({line for line in lines for mark in marks if abs(line - mark) <= 0.5})
