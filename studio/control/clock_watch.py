"""Notices when the computer's clock jumps. Play is timed by a steady clock, so only the record's times are affected."""

from collections.abc import Callable
from datetime import datetime

JUMP_SECONDS = 2.0


class ClockWatch:
    def __init__(self, wall_clock: Callable[[], datetime], steady_clock: Callable[[], float]) -> None:
        self._wall_clock = wall_clock
        self._steady_clock = steady_clock
        self._offset = self._read_offset()

    def describe_jump(self) -> str:
        """Describes any jump since this was last called, or gives an empty string."""
        offset = self._read_offset()
        seconds = offset - self._offset
        self._offset = offset
        if abs(seconds) < JUMP_SECONDS:
            return ""
        return f"The computer's clock jumped {abs(seconds):,.0f} s {'forward' if seconds > 0 else 'back'}"

    def _read_offset(self) -> float:
        """Gives the seconds by which the wall clock leads the steady one.

        It is local time, so summer time is a jump.
        """
        local_time = self._wall_clock().replace(tzinfo=None)
        return (local_time - datetime.min).total_seconds() - self._steady_clock()
