"""Draws the default theme's scripted art, and writes it to ../art/, or to a folder that it is given.

    .venv/bin/python assets/themes/default/drawings/make_art.py [FOLDER]

Run it after changing a drawing, or one of the default's [roles]. Every run gives the same files, and a test compares
them with those in art/. The other files there have no script, and are edited as they are.

`cards`, `lockups`, `seafront` and `vault` each name their pictures. All are drawn with `outlines` and `svg`.
"""

import sys
from pathlib import Path

import cards
import lockups
import seafront
import vault
from svg import THEME


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else THEME / "art"
    for name, drawing in (cards.pictures() | lockups.pictures() | seafront.pictures() | vault.pictures()).items():
        file = folder / f"{name}.svg"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(drawing, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
