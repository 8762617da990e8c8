"""The scene of each game. Adding a game to `SCENES` is all that the graphics need in order to draw it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ui.graphics.engine.draw_list import Canvas
from ui.graphics.scenes.boardwalk import full as boardwalk_full
from ui.graphics.scenes.boardwalk import host as boardwalk_host
from ui.graphics.scenes.boardwalk import strip as boardwalk_strip
from ui.graphics.scenes.boardwalk.street import StreetState
from ui.graphics.scenes.chest import full as chest_full
from ui.graphics.scenes.chest import host as chest_host
from ui.graphics.scenes.chest import strip as chest_strip
from ui.graphics.scenes.chest.chests import ChestState
from ui.graphics.scenes.shared.state import BoardState, Moment


class Scene(NamedTuple):
    state: type[BoardState]  # reads the game's fields of the public view, and chooses its sounds
    layouts: dict[str, Callable[[Canvas, Moment[Any]], None]]  # draws it in each of "full", "strip" and "host"


SCENES = {
    "boardwalk": Scene(
        StreetState, {"full": boardwalk_full.draw, "strip": boardwalk_strip.draw, "host": boardwalk_host.draw}
    ),
    "chest": Scene(ChestState, {"full": chest_full.draw, "strip": chest_strip.draw, "host": chest_host.draw}),
}
