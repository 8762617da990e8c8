"""Keeps a board's time, and says which frame is due: by the computer's clock, or by a monitor's refresh.

Frames lie on an even grid, so that they can be planned ahead. With a monitor, the grid has the monitor's rate, or a
whole fraction of it, and the board's time is nudged so that each refresh falls on the grid. A monitor that drifts
against the computer thus moves the board's time by a few parts in a million, and never doubles or skips a frame.

After each picture, the monitor is asked to tell of the refresh that shows it. That word can come late, but never
early. So if it seems early our time is behind, and jumps to it; if it seems late, our time moves only part of the way.
The next frame waits for the word, but not for long, so frames go on by the clock when the refreshes stop.

If the nudges add up, the monitor is not at the rate that it claims. The grid then takes the rate that was measured,
so that an animation still takes its true time. There is no Qt here, and the clock is passed in.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from ui.graphics.frame_grid import FrameGrid
from ui.outputs.pacing.rates import frame_rate_on, refreshes_per_frame

_PATIENCE = 0.75  # of a refresh: how long a frame waits for word of it
_SHARE_OF_LATENESS = 0.25  # by which our time moves
_LOST_SECONDS = 0.25  # Without word for this long, we no longer know when the refreshes come.
_MAX_STRAY = 1.5  # refreshes, by which the nudges may add up within `_MEASURE_SECONDS`
_MEASURE_SECONDS = 60.0
_MAX_RATE_ERROR = 0.3  # Word that is further than this share from the claimed rate is not of refreshes at all.
_DISTRUST_SECONDS = 30.0


class _Mark(NamedTuple):
    """Where a measurement of the monitor's rate began."""

    at: float
    offset: float


class Pace:
    def __init__(self, show_fps: float, clock: Callable[[], float]) -> None:
        self.show_fps = show_fps
        self.grid = FrameGrid(show_fps)
        self.keeps_show_rate = False  # Set this to follow only a monitor that is at the show's exact rate.
        self.missed = 0  # How many frames were painted, but not in time for their refresh.
        self._clock = clock
        self._offset = 0.0  # of the board's time from the clock's
        self._claimed_hertz: float | None = None
        self._refreshes_per_frame = 0  # 0 while no monitor is followed
        self._awaited: int | None = None  # the earliest frame whose refresh we have not yet heard of
        self._last_sent = self._last_missed = -1
        self._announced = 0  # the latest frame that a refresh has begun
        self._heard_at = -math.inf
        self._mark = _Mark(0.0, 0.0)
        self._distrusted_until = -math.inf

    def now(self) -> float:
        """Gives the board's time. Any thread may call it."""
        return self._clock() + self._offset

    @property
    def follows_display(self) -> bool:
        """Whether a monitor is telling of its refreshes, or was when the picture came to rest. Any thread may ask."""
        awaited = self._awaited
        is_answering = awaited is None or self.now() - self.grid.time_of(awaited) < _LOST_SECONDS
        return is_answering and self._heard_at > -math.inf

    def follow(self, hertz: float | None) -> None:
        """Follows a monitor that claims this rate, or with None the clock alone. Call it regularly."""
        if self._clock() < self._distrusted_until:
            hertz = None
        if hertz != self._claimed_hertz:
            self._claimed_hertz = hertz
            self._awaited, self._heard_at = None, -math.inf
            self._use_rate(hertz)

    def due_frame(self) -> int:
        """Gives the frame that should be painted now."""
        frame = max(self.grid.frame_at(self.now()), self._announced)
        return frame - 1 if self._waits_for_refresh(frame) and self.seconds_until(frame) > 0 else frame

    def seconds_until(self, frame: int) -> float:
        """Says how soon `frame` is due, if no word of a refresh makes it due sooner."""
        seconds = self.grid.time_of(frame) - self.now()
        return seconds + _PATIENCE / self._hertz if self._waits_for_refresh(frame) else seconds

    def await_refresh(self, frame: int) -> bool:
        """Notes that `frame` has gone to the monitor. Returns whether the monitor should tell of its next refresh."""
        if not self._refreshes_per_frame:
            return False
        if self._awaited is None:
            self._awaited = frame
        if self._is_locked and self._last_sent < frame < self.grid.frame_at(self.now()):
            self._count_missed(frame)
        self._last_sent = frame
        return True

    def note_refresh(self, is_prompt: bool) -> None:
        """Takes in word of a refresh.

        Word is not prompt if it may have waited while this thread was busy. Then only its being early proves anything.
        """
        frame, self._awaited = self._awaited, None
        if frame is None:
            return
        per_frame = self._refreshes_per_frame
        position = self.grid.position_at(self.now()) * per_frame
        soonest = frame * per_frame + 1
        refresh = max(soonest, math.floor(position + 1 - _PATIENCE))
        if self._is_locked and refresh > (frame + 1) * per_frame:
            if is_prompt:
                self._count_missed(frame)
        elif is_prompt or position < soonest:
            self._announced = refresh // per_frame
            self._nudge((position - refresh) / self._hertz)

    @property
    def _is_locked(self) -> bool:
        return self._clock() - self._heard_at < _LOST_SECONDS

    @property
    def _hertz(self) -> float:
        return self.grid.fps * self._refreshes_per_frame

    def _waits_for_refresh(self, frame: int) -> bool:
        return self._awaited == frame - 1

    def _count_missed(self, frame: int) -> None:
        if frame > self._last_missed:
            self._last_missed = frame
            self.missed += 1

    def _nudge(self, seconds_late: float) -> None:
        is_locked = self._is_locked
        self._offset -= seconds_late * (_SHARE_OF_LATENESS if is_locked and seconds_late > 0 else 1)
        self._heard_at = now = self._clock()
        if is_locked and now - self._mark.at < _MEASURE_SECONDS:
            strayed = self._offset - self._mark.offset
            if abs(strayed) * self._hertz <= _MAX_STRAY:
                return
            self._use_measured_rate(self._hertz * (1 + strayed / (now - self._mark.at)))
        self._mark = _Mark(now, self._offset)

    def _use_measured_rate(self, hertz: float) -> None:
        assert self._claimed_hertz
        if self.keeps_show_rate or abs(hertz / self._claimed_hertz - 1) > _MAX_RATE_ERROR:
            self._distrusted_until = self._clock() + _DISTRUST_SECONDS
            self.follow(None)
        else:
            self._use_rate(hertz)

    def _use_rate(self, hertz: float | None) -> None:
        if hertz and self.keeps_show_rate and frame_rate_on(hertz, self.show_fps) != self.show_fps:
            hertz = None
        frame = self.due_frame()
        self._refreshes_per_frame = refreshes_per_frame(hertz, self.show_fps) if hertz else 0
        self.grid = self.grid.at_rate(frame_rate_on(hertz, self.show_fps) if hertz else self.show_fps, frame)
