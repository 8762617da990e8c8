"""The arithmetic of animation.

A "progress" runs from 0, before a movement starts, to 1, once it has finished. `ramp` makes one from a time, and the
easing curves reshape it. They give exact values at both ends, so that a finished picture is perfectly still.
"""

import functools
import math
from collections.abc import Callable


def ramp(time: float, start: float, length: float) -> float:
    """Gives a progress that is 0 until `start`, rises steadily to reach 1 after `length`, and then stays 1."""
    if time <= start:
        return 0.0
    if time >= start + length:
        return 1.0
    return (time - start) / length


def staggered(progress: float, order: float, share: float = 0.4) -> float:
    """Gives the progress of one of many things that start one after another.

    `order` is 0 for the first to move and 1 for the last. Each one moves for `share` of the whole time.
    """
    return 1.0 if progress >= 1 else ramp(progress, order * (1 - share), share)


def mix(start: float, end: float, progress: float) -> float:
    return end if progress == 1 else start + (end - start) * progress


def ease_out(progress: float) -> float:
    return 1 - (1 - progress) ** 3


def ease_in(progress: float) -> float:
    return progress**3


def ease(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def overshoot(progress: float) -> float:
    """Goes a little past 1, and comes back to it."""
    from_end = progress - 1
    return 1 + from_end * from_end * (2.5 * from_end + 1.5)


def anticipate(progress: float) -> float:
    """Draws back a little below 0 before it sets off."""
    return 1 - overshoot(1 - progress)


def snap(progress: float) -> float:
    """Covers most of the way at once, and then drifts to rest."""
    return 1 - (1 - progress) ** 6


def bounce(progress: float) -> float:
    """Falls to 1 in the first half, and then bounces twice."""
    if progress < 0.5:
        return (2 * progress) ** 2
    return 1 - 0.16 * arc(ramp(progress, 0.5, 0.32)) - 0.04 * arc(ramp(progress, 0.82, 0.18))


EASES: dict[str, Callable[[float], float]] = {
    "linear": float,
    "in": ease_in,
    "out": ease_out,
    "in-out": ease,
    "snap": snap,
    "overshoot": overshoot,
    "anticipate": anticipate,
    "bounce": bounce,
}
"""The curves that a theme can name."""


def arc(progress: float) -> float:
    """Rises to 1 and falls back to 0, like a thrown ball."""
    return 4 * progress * (1 - progress)


def shake(progress: float, times: float) -> float:
    """Swings between -1 and 1, dying away."""
    return 0.0 if progress >= 1 else math.sin(progress * times * math.tau) * (1 - progress)


def counting_amount(start: int, end: int, progress: float) -> int:
    """Gives the amount to show while money counts from `start` to `end`. On the way it is rounded to tens."""
    if progress == 0:
        return start
    if progress == 1:
        return end
    rounded = int(round(mix(start, end, ease_out(progress)), -1))
    return max(min(start, end), min(max(start, end), rounded))


# Confetti asks for hundreds in every frame. The cache saves about a tenth of the time to build a win's draw list.
@functools.cache
def fixed_random(index: int, salt: int) -> float:
    """Gives a number from 0 to 1 that looks random but depends only on the arguments, so any frame can be drawn alone.

    `index` says which particle it is for. Each property of a particle, such as its size, uses a different `salt`.
    """
    return math.sin(index * 127.1 + salt * 311.7) * 43758.5453 % 1
