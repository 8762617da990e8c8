"""Easing. Each curve takes and gives 0 to 1, and ends exactly on both, so a picture comes truly to rest."""

import functools
import math


def ramp(time: float, start: float, length: float) -> float:
    """How far `time` is through the `length` seconds from `start`."""
    return 0.0 if time <= start else 1.0 if time >= start + length else (time - start) / length


def staggered(progress: float, place: float, share: float = 0.4) -> float:
    """The progress of one of many things. `place` is 0 for the first to move and 1 for the last."""
    return 1.0 if progress >= 1 else ramp(progress, place * (1 - share), share)


def mix(start: float, end: float, progress: float) -> float:
    return end if progress == 1 else start + (end - start) * progress


def ease_out(progress: float) -> float:
    return 1 - (1 - progress) ** 3


def ease_in(progress: float) -> float:
    return progress**3


def ease(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def overshoot(progress: float) -> float:
    left = progress - 1
    return 1 + left * left * (2.5 * left + 1.5)


def arc(progress: float) -> float:
    """Up to 1 and back to 0, as a thrown thing goes."""
    return 4 * progress * (1 - progress)


def shake(progress: float, times: float) -> float:
    """Swings between -1 and 1, dying away."""
    return 0.0 if progress >= 1 else math.sin(progress * times * math.tau) * (1 - progress)


def count(start: int, end: int, progress: float) -> int:
    """Money on its way from one amount to another, in tens of dollars."""
    if progress in (0, 1):
        return end if progress else start
    return max(min(start, end), min(max(start, end), int(round(mix(start, end, ease_out(progress)), -1))))


@functools.cache
def fixed_random(index: int, salt: int) -> float:
    """A fixed, random-looking number from 0 to 1, so that any frame of a shower can be drawn alone."""
    return math.sin(index * 127.1 + salt * 311.7) * 43758.5453 % 1
