"""Numbers a board's frames, and gives each its time."""

import math
from typing import NamedTuple


class FrameGrid(NamedTuple):
    fps: float
    origin: float = 0.0  # the time of frame 0

    def time_of(self, frame: int) -> float:
        return self.origin + frame / self.fps

    def position_at(self, time: float) -> float:
        """Gives the number of the frame at `time`, with the fraction of it that has passed."""
        return (time - self.origin) * self.fps

    def frame_at(self, time: float) -> int:
        return math.floor(self.position_at(time))

    def at_rate(self, fps: float, frame: int) -> "FrameGrid":
        """Gives a grid with another rate, in which `frame` keeps its number and its time."""
        return self if fps == self.fps else FrameGrid(fps, self.time_of(frame) - frame / fps)
