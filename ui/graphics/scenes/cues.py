"""Works out an element's pose from the cues that tell it to enter or to leave.

The running order gives each scene its cues. An element answers one with its own `enter` or `leave`, or else with the
usual motion. Before its cue to enter, and once it has left, it is not drawn whatever its poses are. So a theme shapes
how things come and go, and cannot bring one forward or keep one back.
"""

import functools
import math
from collections.abc import Iterable
from typing import NamedTuple

from ui.graphics.engine.motion import EASES, mix, ramp
from ui.graphics.theme.layouts import During, Element
from ui.graphics.theme.model import Timings
from ui.graphics.theme.motions import Motion, Way

_BUILD_RISE = 24  # pixels
_BUILD_SHARE = 0.3  # of a scene's build, for which each of its elements moves


class Cue(NamedTuple):
    """The word for a scene, one part of it or one sign to enter or to leave."""

    way: Way
    since: float  # seconds. It is negative while the cue is still to come.
    usual: float  # how long the usual motion takes, for the whole scene
    limit: float = math.inf  # A motion that would end later than this is sped up to fit.
    during: During = "always"  # It is only for the elements of that part, or else for all.
    builds: bool = False  # whether the usual motion takes the elements, and their parts, one after another
    sign: str = ""  # It is only for the element of this name.

    @property
    def is_for_all(self) -> bool:
        return self.during == "always" and not self.sign

    @property
    def presence(self) -> float:
        """How far the scene as a whole is in, from 0 to 1."""
        progress = ramp(self.since, 0, min(self.usual, self.limit))
        return progress if self.way == "enter" else 1 - progress

    def length(self, scene: str, timings: Timings) -> float:
        """Gives the seconds until the last element has answered, in any layout."""
        return min(self.limit, max(self.usual, timings.longest_motion(self.way, scene, self.during, self.sign)))

    def is_for(self, name: str, element: Element) -> bool:
        return self.during in ("always", element.during) and self.sign in ("", name)

    def motion_of(self, element: Element, order: float) -> Motion:
        """Gives an element's answer. `order` is 0 for the scene's backmost element, and near 1 for its foremost."""
        own = element.enter if self.way == "enter" else element.leave
        return own or _usual_motion(self.way, self.usual, order if self.builds else None)

    def pace_of(self, motion: Motion) -> float:
        """Gives how many times as fast a motion must play to end within the limit."""
        return max(1.0, motion.end / self.limit)


class Pose(NamedTuple):
    """How an element is drawn, compared with how it stands in its box."""

    opacity: float = 1.0
    x: float = 0.0
    y: float = 0.0
    scale: float = 1.0
    turn: float = 0.0
    built: float = 1.0  # how far its parts have come in, such as a street's buildings

    @property
    def is_out_of_place(self) -> bool:
        return bool(self.opacity and (self.x or self.y or self.turn or self.scale != 1))


IN_PLACE = Pose()


def pose_of(name: str, element: Element, order: float, cues: Iterable[Cue]) -> Pose | None:
    """Gives an element's pose, or None if it has yet to come or has gone.

    One that is told to leave while it is still entering does both at once, so that it never jumps.
    """
    farthest: dict[Way, tuple[float, Motion]] = {}
    built = 1.0
    for cue in cues:
        if not cue.is_for(name, element) or (cue.way == "leave" and cue.since < 0):
            continue
        motion = cue.motion_of(element, order)
        played = cue.since * cue.pace_of(motion)
        is_over = played >= motion.end
        if cue.since < 0 or (is_over and cue.way == "leave"):
            return None
        progress = 1.0 if is_over else ramp(played, motion.delay, motion.seconds)
        away = 1 - progress if cue.way == "enter" else progress
        if away > farthest.get(cue.way, (0.0,))[0]:
            farthest[cue.way] = away, motion
        if cue.builds and not motion.opacity:
            is_own = motion is element.enter or motion is element.leave
            built = min(built, 1 - away if is_own else cue.presence)
    pose = IN_PLACE if built == 1 else Pose(built=built)
    for way, (away, motion) in farthest.items():
        curve = EASES[motion.ease]
        pose = towards(pose, motion, 1 - curve(1 - away) if way == "enter" else curve(away))
    return pose


def towards(pose: Pose, motion: Motion, share: float) -> Pose:
    """Adds a share of a motion's pose. An ease that overshoots gives shares a little outside 0 to 1."""
    return Pose(
        pose.opacity * min(1.0, max(0.0, mix(1, motion.opacity, share))),
        pose.x + motion.move[0] * share,
        pose.y + motion.move[1] * share,
        pose.scale * max(0.0, mix(1, motion.scale, share)),
        pose.turn + motion.turn * share,
        pose.built,
    )


@functools.lru_cache(maxsize=512)  # Making one takes as long as drawing a small element.
def _usual_motion(way: Way, seconds: float, order: float | None) -> Motion:
    """Gives a plain fade, or with an `order` that element's share of a build: in from the back, out from the front."""
    if order is None:
        return Motion(opacity=0, seconds=seconds, ease="in-out")
    delay = (order if way == "enter" else 1 - order) * (1 - _BUILD_SHARE) * seconds
    ease = "out" if way == "enter" else "in"
    return Motion(opacity=0, move=(0, _BUILD_RISE), seconds=seconds * _BUILD_SHARE, delay=delay, ease=ease)
