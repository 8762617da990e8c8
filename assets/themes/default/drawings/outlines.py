"""Gives the outlines of shapes, as SVG path data. Outlines that are added together make one shape."""

import math
from collections.abc import Iterable

Point = tuple[float, float]


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """Gives a point at an angle that is measured clockwise from straight up."""
    return centre[0] + radius * math.sin(math.radians(degrees)), centre[1] - radius * math.cos(math.radians(degrees))


def polygon(*points: Point) -> str:
    return "M" + " ".join(f"{_number(x)},{_number(y)}" for x, y in points) + "Z"


def polygons(corners: Iterable[Iterable[Point]]) -> str:
    return "".join(polygon(*points) for points in corners)


def rectangle(left: float, top: float, width: float, height: float, radius: float = 0) -> str:
    """Outlines a rectangle, whose corners are rounded to `radius`."""
    if not radius:
        return f"M{_number(left)},{_number(top)}h{_number(width)}v{_number(height)}h{_number(-width)}Z"
    across, down, corner = width - 2 * radius, height - 2 * radius, f"a{radius:g},{radius:g} 0 0 1"
    return (
        f"M{left + radius:g},{top:g}h{across:g}{corner} {radius:g},{radius:g}v{down:g}{corner} {-radius:g},{radius:g}"
        f"h{-across:g}{corner} {-radius:g},{-radius:g}v{-down:g}{corner} {radius:g},{-radius:g}Z"
    )


def box(middle: float, y: float, width: float, height: float, radius: float = 0) -> str:
    """Outlines a rectangle by the middle of one edge, from which it runs on by `height`."""
    return rectangle(middle - width / 2, y, width, height, radius)


def oval(x: float, y: float, radius: float, radius_y: float = 0) -> str:
    """Outlines a circle, or an ellipse if it is given a second radius."""
    radius = round(radius, 2)
    half = f"a{radius:g},{radius_y or radius:g} 0 1 0"
    return f"M{_number(x - radius)},{_number(y)}{half} {2 * radius:g},0{half} {-2 * radius:g},0Z"


def wedge(inner: float, outer: float, degrees: float, spread: float, centre: Point = (0, 0)) -> str:
    """Outlines one ray of a sunburst, `spread` degrees wide."""
    first, last = degrees - spread / 2, degrees + spread / 2
    corners = ((inner, first), (outer, first), (outer, last), (inner, last))
    return polygon(*dict.fromkeys(polar(centre, radius, angle) for radius, angle in corners))


def sunburst(inner: float, outer: float, angles: Iterable[float], spread: float, centre: Point = (0, 0)) -> str:
    return "".join(wedge(inner, outer, degrees, spread, centre) for degrees in angles)


def _number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"  # Adding 0 turns -0.0 into 0.0.
