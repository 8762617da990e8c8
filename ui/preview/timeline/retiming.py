"""Works out the delay and the length that a drag or a nudge gives to some bars."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from ui.graphics.scenes.entrances import Passage
from ui.graphics.theme.motions import MAX_MOTION_SECONDS, Motion

_DECIMALS = 3  # enough to tell frames apart at any rate
_SAME_TIME = 0.002


class Part(Enum):
    """The part of a bar that is held."""

    START = "start"
    WHOLE = "whole"
    END = "end"

    def edges_of(self, bar: Passage) -> tuple[float, ...]:
        """Gives the times that move with it."""
        return {Part.START: (bar.start,), Part.WHOLE: (bar.start, bar.end), Part.END: (bar.end,)}[self]


class Snapping(NamedTuple):
    lines: Sequence[float]  # the times of other bars' ends, and of the game's own moves
    reach: float  # in seconds
    frame: float  # the length of one

    def shift(self, bar: Passage, part: Part, seconds: float) -> float:
        """Gives the shift near `seconds` that puts an edge on a line, or else a whole number of frames from its cue."""
        edges = part.edges_of(bar)
        near = [line - edge for line in self.lines for edge in edges if abs(line - edge - seconds) <= self.reach]
        from_cue = edges[0] - bar.at
        on_a_frame = round((from_cue + seconds) / self.frame) * self.frame - from_cue
        return min(near, key=lambda shift: abs(shift - seconds), default=on_a_frame)

    def touched_by(self, bar: Passage, part: Part) -> list[float]:
        return [line for line in self.lines if any(abs(line - edge) < _SAME_TIME for edge in part.edges_of(bar))]


def retimed(bars: Sequence[Passage], part: Part, seconds: float) -> list[Motion]:
    """Gives each bar's motion once that part of it has moved so far. All stop when one of them can go no further."""
    rooms = [[room / bar.pace for room in _room_to_move(bar.motion, part)] for bar in bars]
    seconds = max(*(earlier for earlier, _ in rooms), min(seconds, *(later for _, later in rooms)))
    return [_shifted(bar.motion, part, seconds * bar.pace) for bar in bars]


def _room_to_move(motion: Motion, part: Part) -> tuple[float, float]:
    """Gives the furthest that a part can go, back and on."""
    if part is Part.END:
        return -motion.seconds, MAX_MOTION_SECONDS - motion.seconds
    if part is Part.WHOLE:
        return -motion.delay, MAX_MOTION_SECONDS - motion.delay
    return (
        max(-motion.delay, motion.seconds - MAX_MOTION_SECONDS),
        min(motion.seconds, MAX_MOTION_SECONDS - motion.delay),
    )


def _shifted(motion: Motion, part: Part, seconds: float) -> Motion:
    if not round(seconds, _DECIMALS):
        return motion
    delay = motion.delay + (0 if part is Part.END else seconds)
    length = motion.seconds + {Part.START: -seconds, Part.WHOLE: 0, Part.END: seconds}[part]
    return motion.model_copy(update={"delay": round(delay, _DECIMALS), "seconds": round(length, _DECIMALS)})
