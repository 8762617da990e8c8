"""Draws the pieces of the two games' lockups, and writes them to ../art/.

    .venv/bin/python assets/themes/default/drawings/make_open_art.py

`seafront_lockup` and `vault_lockup` draw each game's own pieces. This file draws those that the games share.
"""

import seafront_lockup
import vault_lockup
from svg_shapes import METAL, THEME, Point, bound_to_roles, downward, line, shapes, svg


def tab() -> str:
    """Draws the plate for a title's first words, and for the contestant's name. It is a frame."""

    def outline(inset: float) -> list[Point]:
        left = [(inset * 1.3 + 34, 100 - inset), (inset * 1.3, 50), (inset * 1.3 + 34, inset)]
        return left + [(400 - x, y) for x, y in reversed(left)]

    return svg(
        400,
        100,
        downward("metal", METAL),
        downward("face", "0 panel.glow, .3 tile.top, 1 panel.face"),
        shapes([outline(2)], 'fill="url(#metal)" stroke="@trim.outline" stroke-width="3"'),
        shapes([outline(9)], 'fill="url(#face)" stroke="@trim.outline" stroke-width="2"'),
    )


def rails() -> str:
    """Draws a length of the three gold rails on which the sign hangs. It repeats from side to side."""
    bars = [(0, 14), (38, 44), (106, 14)]
    return svg(
        480,
        120,
        downward("metal", "0 trim.outline, .12 trim.highlight, .45 trim.metal, .85 trim.shade, 1 trim.outline"),
        '<rect y="8" width="480" height="104" fill="@panel.face"/>',
        *(f'<rect y="{top}" width="480" height="{height}" fill="url(#metal)"/>' for top, height in bars),
        f'<path d="M0,60H480" {line("trim.outline", 3, 0.6)}/>',
    )


def flourish() -> str:
    """Draws the ornament that stands on each side of a short title."""
    diamond = [(100, 6), (134, 60), (100, 114), (66, 60)]
    darts = [[(x, y - 4), (x + reach, y), (x, y + 4)] for x, reach, y in _darts()]
    return svg(
        200,
        120,
        downward("metal", METAL),
        shapes(darts, 'fill="@trim.metal"'),
        shapes([diamond], 'fill="url(#metal)" stroke="@trim.outline" stroke-width="2"'),
        shapes([[(100, 30), (119, 60), (100, 90), (81, 60)]], 'fill="@panel.glow" stroke="@trim.outline"'),
        shapes([[(100, 30), (100, 60), (81, 60)]], 'fill="@panel.rays"'),
    )


def _darts() -> list[tuple[int, int, int]]:
    rows = ((28, 48, 38), (42, 58, 60), (28, 48, 82))
    return [(100 + side * start, side * reach, y) for side in (-1, 1) for start, reach, y in rows]


def main() -> None:
    shared = {draw.__name__: draw() for draw in (tab, rails, flourish)}
    for name, drawing in (shared | seafront_lockup.pieces() | vault_lockup.pieces()).items():
        (THEME / "art" / f"open-{name}.svg").write_text(bound_to_roles(drawing), "utf-8")


if __name__ == "__main__":
    main()
