"""Lists a scene's elements with their poses, and the entrances and exits that a moment has still to play."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from ui.graphics.scenes.cues import IN_PLACE, Pose, pose_of
from ui.graphics.scenes.registry import SCENES
from ui.graphics.scenes.running_order import Showing, scenes_cued
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.layouts import EVERY_GAME, Element, Layout
from ui.graphics.theme.model import Timings
from ui.graphics.theme.motions import Motion, Way

_SHOWN_WITH_NO_GAME = ("marks", "notice")
_CACHED_SCENES = 64


class Passage(NamedTuple):
    """One element's entering or leaving."""

    scene: str
    element: str
    way: Way
    at: float  # seconds from the moment until its delay begins to count
    motion: Motion  # its own, or else the usual one
    pace: float  # over 1 where the running order speeds it up to fit

    @property
    def start(self) -> float:
        return self.at + self.motion.delay / self.pace

    @property
    def end(self) -> float:
        return self.at + self.motion.end / self.pace


def posed_elements(showing: Showing, layout: Layout) -> Iterator[tuple[str, Element, Pose]]:
    """Yields each element that has come and has not gone, hidden or not, from back to front."""
    cues, parts = showing.cues, ("always", *showing.parts)
    for name, element, order in _in_order(layout, showing.scene):
        if element.during not in parts or name in showing.signs_away:
            continue
        if pose := pose_of(name, element, order, cues) if cues else IN_PLACE:
            yield name, element, pose


def passages(moment: Moment[BoardState], timings: Timings, layout: Layout) -> list[Passage]:
    """Lists the entrances and exits that are running or still to come at `moment`, scene by scene from the back."""
    found = []
    for showing in scenes_cued(moment, timings, layout):
        signs = SCENES[showing.scene].signs if showing.scene in SCENES else {}
        not_called = signs.keys() - {cue.sign for cue in showing.cues}
        for name, element, order in _in_order(layout, showing.scene):
            if element.hidden or element.during not in ("always", *showing.parts) or name in not_called:
                continue
            for cue in showing.cues:
                motion = cue.motion_of(element, order)
                passage = Passage(showing.scene, name, cue.way, -cue.since, motion, cue.pace_of(motion))
                if cue.is_for(name, element) and passage.end >= 0:
                    found.append(passage)
    return found


@functools.lru_cache(maxsize=_CACHED_SCENES)
def _in_order(layout: Layout, scene: str) -> list[tuple[str, Element, float]]:
    """Lists a scene's elements, each with its place in a build. What is seldom there leaves no pause."""
    elements = layout.elements_of(scene)
    takes_a_turn = [not element.hidden and name != "sponsor" for name, element in elements.items()]
    return [
        (name, element, sum(takes_a_turn[:index]) / max(1, sum(takes_a_turn)))
        for index, (name, element) in enumerate(elements.items())
        if scene != EVERY_GAME or name in _SHOWN_WITH_NO_GAME
    ]
