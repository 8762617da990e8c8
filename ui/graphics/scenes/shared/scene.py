"""What a game gives the graphics: a way to read its state, a way to draw each of its elements, and a camera.

A layout says where each element goes. The function that draws one gets a canvas at the centre of the element's box,
the moment, and a `Slot` that describes the box. So no scene knows a position on the screen.
"""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ui.graphics.engine.draw_list import Box, Canvas
from ui.graphics.scenes.shared.stage import Stage
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.layouts import Element, Rectangle
from ui.graphics.theme.model import Theme, Timings

Elements = Mapping[str, Element]


@functools.lru_cache(maxsize=1024)  # Every frame asks for a dozen. The cache saves about 0.01 ms a frame.
def box_of(rectangle: Rectangle) -> Box:
    left, top, width, height = rectangle
    return Box.between(left, top, left + width, top + height)


class Slot(NamedTuple):
    element: Element
    box: Box
    elements: Elements  # all of this scene's
    stage: Stage
    darkness: float = 0.0  # how far the lights have gone down for a move. They never do on an overlay.
    pushed: float = 0.0  # how far the camera has pushed in on the move, from 0 to 1

    @property
    def width(self) -> int:
        return self.box.width

    @property
    def height(self) -> int:
        return self.box.height

    def neighbour(self, name: str) -> Box | None:
        """Gives another element's box, measured from the centre of this one, or None if the layout does not show it."""
        other = self.elements.get(name)
        if other is None or other.hidden:
            return None
        box = box_of(other.box)
        return box._replace(x=box.x - self.box.x, y=box.y - self.box.y)


DrawElement = Callable[[Canvas, Moment[Any], Slot], None]


class Shot(NamedTuple):
    """The lights and the camera. Before the reveal, they must not depend on anything that is still hidden.

    Enlarging the whole picture would take longer than a frame. So a push-in enlarges only the piece that is in play,
    which also leaves all the text inside title-safe.
    """

    darkness: float = 0.0
    pushed: float = 0.0


def steady_shot(moment: Moment[Any], timings: Timings, elements: Elements) -> Shot:
    return Shot()


class Stay(NamedTuple):
    """When a sign is cued to enter and to leave, in seconds from the beat, and how long its usual fades take."""

    comes_at: float
    goes_at: float
    fade_in: float
    fade_out: float


class Scene(NamedTuple):
    state: type[BoardState]  # reads the game's fields of the public view, and chooses its sounds
    elements: Mapping[str, DrawElement]  # beside those that every game has, or in their place
    shot: Callable[[Moment[Any], Timings, Elements], Shot] = steady_shot
    # For an element that can list `boxes`, where its parts are. Each is measured from the centre of its box.
    parts: Mapping[str, Callable[[Theme, Any, Element], tuple[Box, ...]]] = {}
    goes_with_the_lights: frozenset[str] = frozenset()  # the elements that fade right away as the room goes dark
    shade: float = 1.0  # how much of the usual shade falls on the default's backdrop, for a move and an offer
    # The elements that come and go within a beat, such as the jump's plate. Each gives None in a beat without it.
    signs: Mapping[str, Callable[[Any, Timings], Stay | None]] = {}
