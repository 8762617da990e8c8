"""Draws the pieces that the two games' lockups share, and gathers them with each game's own."""

import seafront_lockup
import vault_lockup
from metalwork import METAL
from outlines import Point, polygon, polygons, rectangle
from svg import document, line, linear, shape


def tab() -> str:
    """Draws the plate for a title's first words, and for the contestant's name. It is a frame."""

    def outline(inset: float) -> list[Point]:
        left = [(inset * 1.3 + 34, 100 - inset), (inset * 1.3, 50), (inset * 1.3 + 34, inset)]
        return left + [(400 - x, y) for x, y in reversed(left)]

    return document(
        400,
        100,
        METAL,
        linear("face", "0 panel.glow, .3 tile.top, 1 panel.face"),
        shape(polygon(*outline(2)), "#metal", stroke="trim.outline", width=3),
        shape(polygon(*outline(9)), "#face", stroke="trim.outline", width=2),
    )


def rails() -> str:
    """Draws a length of the three gold rails on which the sign hangs. It repeats from side to side."""
    bars = [(0, 14), (38, 44), (106, 14)]
    return document(
        480,
        120,
        linear("metal", "0 trim.outline, .12 trim.highlight, .45 trim.metal, .85 trim.shade, 1 trim.outline"),
        shape(rectangle(0, 8, 480, 104), "panel.face"),
        *(shape(rectangle(0, top, 480, height), "#metal") for top, height in bars),
        line("M0,60H480", "trim.outline", 3, 0.6),
    )


def flourish() -> str:
    """Draws the ornament that stands on each side of a short title."""
    diamond = [(100, 6), (134, 60), (100, 114), (66, 60)]
    darts = [[(x, y - 4), (x + reach, y), (x, y + 4)] for x, reach, y in _darts()]
    return document(
        200,
        120,
        METAL,
        shape(polygons(darts), "trim.metal"),
        shape(polygon(*diamond), "#metal", stroke="trim.outline", width=2),
        shape(polygon((100, 30), (119, 60), (100, 90), (81, 60)), "panel.glow", stroke="trim.outline"),
        shape(polygon((100, 30), (100, 60), (81, 60)), "panel.rays"),
    )


def _darts() -> list[tuple[int, int, int]]:
    rows = ((28, 48, 38), (42, 58, 60), (28, 48, 82))
    return [(100 + side * start, side * reach, y) for side in (-1, 1) for start, reach, y in rows]


def pictures() -> dict[str, str]:
    shared = {draw.__name__: draw() for draw in (tab, rails, flourish)}
    pieces = shared | seafront_lockup.pieces() | vault_lockup.pieces()
    return {f"open-{name}": drawing for name, drawing in pieces.items()}
