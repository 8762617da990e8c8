"""Shapes and gradients for the scripts beside this one, as pieces of SVG.

They name their colours by role, as in fill="@trim.metal". `bound_to_roles` binds each of those to the theme's palette.
"""

import math
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

THEME = Path(__file__).parent.parent
Point = tuple[float, float]

METAL = "0 trim.highlight, .3 trim.metal, .62 trim.shade, .8 trim.metal, 1 trim.highlight"


def svg(width: int, height: int, *parts: str) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return "\n".join((f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"))


def stops(listed: str) -> str:
    """Turns "offset role [opacity], ..." into a gradient's stops."""
    rows = ([*stop.split(), "1"][:3] for stop in listed.split(","))
    return "".join(f'<stop offset="{at}" stop-color="@{role}" stop-opacity="{alpha}"/>' for at, role, alpha in rows)


def downward(name: str, listed: str) -> str:
    return f'<linearGradient id="{name}" x2="0" y2="1">{stops(listed)}</linearGradient>'


def outward(name: str, centre: Point, radius: float, listed: str) -> str:
    where = f'gradientUnits="userSpaceOnUse" cx="{centre[0]:.0f}" cy="{centre[1]:.0f}" r="{radius:.0f}"'
    return f'<radialGradient id="{name}" {where}>{stops(listed)}</radialGradient>'


def shapes(outlines: Iterable[Iterable[Point]], paint: str) -> str:
    path = "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in outline) + "Z" for outline in outlines)
    return f'<path d="{path.replace(".0", "")}" {paint}/>'


def circle(centre: Point, radius: float, paint: str) -> str:
    return f'<circle cx="{centre[0]:.0f}" cy="{centre[1]:.0f}" r="{radius:.1f}" {paint}/>'


def line(role: str, width: float, opacity: float = 1) -> str:
    return f'fill="none" stroke="@{role}" stroke-width="{width}" stroke-opacity="{opacity}"'


def polar(centre: Point, radius: float, degrees: float) -> Point:
    """Gives a point at an angle that is measured clockwise from straight up."""
    return centre[0] + radius * math.sin(math.radians(degrees)), centre[1] - radius * math.cos(math.radians(degrees))


def wedge(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    return [centre, polar(centre, radius, start), polar(centre, radius, end)]


def stepped(width: int, height: int, inset: float, step: int) -> list[Point]:
    """Gives the outline of a rectangle whose corners are cut in two steps."""
    corner = [(inset + x * step, inset + y * step) for x, y in ((0, 2), (1, 2), (1, 1), (2, 1), (2, 0))]
    top = corner + [(width - x, y) for x, y in reversed(corner)]
    return top + [(x, height - y) for x, y in reversed(top)]


def shadow(outline: list[Point], blur: int, opacity: float) -> str:
    soft = (
        f'<filter id="soft" x="-.3" y="-.3" width="1.6" height="1.6"><feGaussianBlur stdDeviation="{blur}"/></filter>'
    )
    dropped = [(x, y + blur * 0.6) for x, y in outline]
    return soft + shapes([dropped], f'fill="@dark.shadow" fill-opacity="{opacity}" filter="url(#soft)"')


def bound_to_roles(drawing: str) -> str:
    roles = tomllib.loads((THEME / "theme.toml").read_text("utf-8"))["roles"]
    return re.sub(
        r'([\w-]+)="@(\w+)\.(\w+)"',
        lambda found: f'{found[1]}="{roles[found[2]][found[3]]}" data-{found[1]}="{found[2]}.{found[3]}"',
        drawing,
    )
