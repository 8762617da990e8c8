"""What changes about a cell of the street as the game goes on, whether it is a building or a theme's own tile."""

from typing import NamedTuple

from ui.graphics.scenes.boardwalk.street import Tile
from ui.graphics.scenes.shared.lighting import DIMMING
from ui.graphics.theme.model import Theme

KIND_TINTS = {"top": "trim.metal", "safe": "safe.line", "fatal": "fatal.line"}

_ART_OF_TILES = frozenset(("tile", "tile-boardwalk", "band", "shutter", "barrier"))


class CellLook(NamedTuple):
    darkness: float = 0.0
    removal: float = 0.0  # As it goes from 0 to 1, the lights go out and a cross lands.
    face: int = 0  # the roll that would reach it
    face_shown: float = 0.0
    occupied: float = 0.0  # how far the token has come on to it
    direction: float | None = None  # for its chevrons
    dimming: str = DIMMING  # the colour of its darkness
    offered: float = 0.0  # how far an offer has come, in which its small die grows
    built: float = 1.0  # As it goes from 0 to 1, a building rises and lights up.


def has_tiles(theme: Theme) -> bool:
    """Says whether the theme has drawn the street as tiles, which then take the place of the buildings."""
    return any(map(theme.replaces, _ART_OF_TILES))


def band_of(theme: Theme, tile: Tile | None) -> str:
    """Gives the colour of a section's band. Boardwalk and the two ends have the trim's."""
    if tile is None or tile.colour_group is None:
        return "trim.metal"
    colours = theme.design.street.bands
    return colours[tile.colour_group % len(colours)]
