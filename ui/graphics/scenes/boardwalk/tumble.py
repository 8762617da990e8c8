"""How the die moves: it is thrown in, bounces three times, rides up on an edge, teeters, and falls flat.

Every roll makes the same throw, so its picture and its sounds tell nothing until the die has landed. The die rolls
forwards about its own left-to-right axis, on a path that curves from the left towards the camera. In the air it turns
at a steady rate, which changes only when it strikes the floor.
"""

import itertools
import math
from typing import NamedTuple

from studio.games.hops import DIE_LANDS
from ui.graphics.engine.motion import arc, ease, ease_out, mix, ramp
from ui.graphics.scenes.shared.state import TimedSound


class Pose(NamedTuple):
    """Where the die is and how it is turned. Angles are in degrees, and the default is flat and square on."""

    roll: float = 0.0  # forwards, so that its top comes to the front
    twist: float = 0.0  # clockwise, about its front face
    heading: float = 0.0  # to the right, about the vertical
    camera: float = 0.0  # how steeply it is seen from above
    away: float = 0.0  # 1 where it is thrown from, and 0 where it lands
    lift: float = 0.0  # off the floor: 1 is the top of the throw
    grown: float = 1.0  # It flies in out of nothing, since a solid thing cannot fade in.


RESTING = Pose(heading=10, camera=11)
"""One face fills the view, and there is just enough of the top and the side to show a cube."""

_THROWN = Pose(roll=-500, twist=-150, heading=74, camera=24, away=1.0)
_ON_ITS_EDGE = Pose(roll=-45, heading=27, camera=12, away=0.02)
_LANDED = Pose(heading=19, camera=11)

# Each time that it strikes the floor: when, as a share of the bouncing; its pose; and how high it flew before that.
# Each flight is shorter than the last, and lower by the square of that, as it would be under gravity.
_STRIKES = (
    (0.24, Pose(roll=-385, twist=-104, heading=62, camera=24, away=0.7), 1.0),
    (0.62, Pose(roll=-212, twist=-32, heading=47, camera=23, away=0.33), 1.0),
    (0.87, Pose(roll=-108, twist=-9, heading=37, camera=19, away=0.13), 0.43),
    (1.0, Pose(roll=-72, heading=32, camera=16, away=0.06), 0.11),
)

_BOUNCING_SHARE = 0.64  # of the throw
_LONGEST_BOUNCING_SECONDS = 1.0  # Any slower, it would float. A longer throw teeters for longer.
_LONGEST_TIP_SECONDS = 0.25  # up on to its edge, and again down from it
_SWAY_SECONDS = 0.9
_SWAY_DEGREES = 9
_WOBBLE_DEGREES = 7  # from one corner of that edge to the other
_ROCK_SECONDS = 0.3  # after it has landed
_ROCK_DEGREES = 9
_SHORTEST_HEARD_BOUNCING_SECONDS = 0.3  # Any quicker, the bounces would be one noise.
_BOUNCE_SOUNDS = ("roll-bounce", "roll-skip", "roll-skip")  # The last strike is too light to hear.

_IDLE_TURN_EVERY_SECONDS = 3.0
_IDLE_TURN_SECONDS = 0.8
_IDLE = Pose(roll=-90, heading=38, camera=26)


def _between(start: Pose, end: Pose, progress: float) -> Pose:
    return Pose(*(mix(one, other, progress) for one, other in zip(start, end, strict=True)))


def _bouncing_seconds(reveal: float) -> float:
    return min(_LONGEST_BOUNCING_SECONDS, reveal * DIE_LANDS * _BOUNCING_SHARE)


def thrown_pose(time: float, reveal: float) -> Pose:
    """Gives the die's pose at `time`, in a roll whose result shows at `reveal`. Both are seconds from the TAKE."""
    bouncing, lands = _bouncing_seconds(reveal), reveal * DIE_LANDS
    if time < bouncing:
        return _bouncing(time / bouncing)
    if time < lands:
        teetered = ramp(time, bouncing, lands - bouncing)
        swing = math.sin(math.tau * teetered) * arc(teetered)
        return _teetering(time - bouncing, lands - bouncing)._replace(twist=_WOBBLE_DEGREES * swing)
    return _rocking(ramp(time, lands, min(_ROCK_SECONDS, reveal - lands)) if time < reveal else 1.0)


def _bouncing(progress: float) -> Pose:
    first_strike, first_pose, _ = _STRIKES[0]
    if progress < first_strike:
        fallen = progress / first_strike
        return _between(_THROWN, first_pose, fallen)._replace(lift=1 - fallen**2, grown=ease_out(ramp(fallen, 0, 0.6)))
    (start, before, _), (end, after, height) = next(
        flight for flight in itertools.pairwise(_STRIKES) if progress < flight[1][0]
    )
    flown = ramp(progress, start, end - start)
    return _between(before, after, flown)._replace(lift=height * arc(flown))


def _teetering(time: float, seconds: float) -> Pose:
    """Slows the die as it climbs on to its edge, sways it there if there is time, and lets it fall ever faster."""
    tip = min(_LONGEST_TIP_SECONDS, seconds / 2)
    balancing = seconds - 2 * tip
    if time < tip:
        return _between(_STRIKES[-1][1], _ON_ITS_EDGE, 1 - (1 - time / tip) ** 3)
    if time < tip + balancing:
        balanced = (time - tip) / balancing
        sways = max(1, round(balancing / _SWAY_SECONDS))
        reach = _SWAY_DEGREES * min(1.0, balancing / _SWAY_SECONDS)
        return _ON_ITS_EDGE._replace(roll=_ON_ITS_EDGE.roll - reach * math.sin(math.pi * sways * balanced) ** 2)
    return _between(_ON_ITS_EDGE, _LANDED, ramp(time, seconds - tip, tip) ** 2.5)


def _rocking(progress: float) -> Pose:
    """Rocks the die that has landed, while it slides round to face the camera."""
    if progress == 1:
        return RESTING
    rock = _ROCK_DEGREES * math.sin(math.tau * progress**1.3) * (1 - progress) ** 2
    return _between(_LANDED, RESTING, 1 - (1 - progress) ** 2)._replace(roll=rock)


def idle_pose(clock: float) -> Pose:
    """Gives the pose of a die that waits for the first roll. It shows three faces alike, so it is no result."""
    turns, since_turn = divmod(clock, _IDLE_TURN_EVERY_SECONDS)
    turned = ease(ramp(since_turn, _IDLE_TURN_EVERY_SECONDS - _IDLE_TURN_SECONDS, _IDLE_TURN_SECONDS))
    return _IDLE._replace(heading=_IDLE.heading + 90 * (turns % 4 + turned), lift=arc(turned))


def throw_sounds(reveal: float) -> list[TimedSound]:
    """Lists the sounds of the throw, each at the instant when the picture's die meets the floor."""
    bouncing = _bouncing_seconds(reveal)
    sounds = [(0.0, "roll")]
    if bouncing >= _SHORTEST_HEARD_BOUNCING_SECONDS:
        sounds += [(strike[0] * bouncing, name) for strike, name in zip(_STRIKES, _BOUNCE_SOUNDS, strict=False)]
    return [*sounds, (reveal * DIE_LANDS, "roll-land")] if reveal else sounds
