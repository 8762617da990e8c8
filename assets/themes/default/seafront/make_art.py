"""Draws the default theme's seafront, and writes it to ../art/. Every run gives the same files.

    .venv/bin/python assets/themes/default/seafront/make_art.py

Each colour is written with its role, so run this again after changing one of the default's roles.
"""

from collections.abc import Callable
from functools import partial

import ground
import low_buildings
import tall_buildings
from sketch import Sketch

from studio.settings.theme_files import DEFAULT
from ui.graphics.theme.reading import read_theme


def _name_of(draw: Callable[[Sketch], None]) -> str:
    return draw.__name__.replace("_", "-")


# Each picture's drawing, width and height.
PICTURES: dict[str, tuple[Callable[[Sketch], None], int, int]] = {
    **{f"building-{_name_of(draw)}": (draw, 180, 150) for draw in low_buildings.ALL},
    **{f"building-{_name_of(draw)}": (draw, 156, height) for draw, height in tall_buildings.ALL.items()},
    "building-pavilion": (tall_buildings.pavilion, 300, 540),
    "street-palms": (low_buildings.palms, 70, 110),
    "die-tower": (tall_buildings.die_tower, 600, 330),
    "floodlight": (tall_buildings.floodlight, 640, 620),
    "blaze": (tall_buildings.blaze, 1600, 800),
    "backdrop-boardwalk": (partial(ground.sky, horizon=416), 3840, 1080),
    "wall/backdrop-boardwalk": (partial(ground.sky, horizon=206), 3840, 1080),
    "tall/backdrop-boardwalk": (partial(ground.sky, horizon=1040), 1080, 1920),
    "sea": (ground.sea, 1920, 430),
    "wall/sea": (ground.sea, 3840, 206),
    "tall/sea": (ground.sea, 1080, 1070),
    "reflection": (ground.reflection, 160, 170),
    "shimmer": (ground.shimmer, 116, 24),
    "deck": (ground.deck, 192, 20),
    "pier": (ground.pier, 192, 166),
    "lamp-post": (ground.lamp, 60, 120),
    "steps": (ground.steps, 120, 330),
    "way": (ground.way, 36, 20),
    "fascia": (ground.fascia, 80, 40),
    "fascia-safe": (ground.fascia_safe, 80, 40),
    "fascia-fatal": (ground.fascia_fatal, 158, 54),
    "fascia-prize": (ground.fascia_prize, 80, 40),
    "fascia-glow": (ground.fascia_glow, 110, 70),
    "marker-pip": (ground.marker_pip, 10, 10),
    "marker": (ground.marker, 48, 48),
}


def main() -> None:
    colours = read_theme(DEFAULT).design.colours
    for name, (draw, width, height) in PICTURES.items():
        sketch = Sketch(width, height, colours, seed=name)
        draw(sketch)
        file = DEFAULT / "art" / f"{name}.svg"
        file.parent.mkdir(exist_ok=True)
        file.write_text(sketch.svg(), "utf-8")


if __name__ == "__main__":
    main()
