"""Names the pictures of Advance to Boardwalk's seafront, and draws each on a sheet of its own."""

from collections.abc import Callable
from functools import partial

import ground
import low_buildings
import tall_buildings
from sketch import Sketch


def _name_of(draw: Callable[[Sketch], None]) -> str:
    return draw.__name__.replace("_", "-")


# Each picture's drawing, width and height.
_SHEETS: dict[str, tuple[Callable[[Sketch], None], int, int]] = {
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


def pictures() -> dict[str, str]:
    drawn = {}
    for name, (draw, width, height) in _SHEETS.items():
        sketch = Sketch(width, height, seed=name)
        draw(sketch)
        drawn[name] = sketch.document()
    return drawn
