"""Notices when the computer's clock jumps. Play is timed by a steady clock, so only the record's times are affected."""

from collections.abc import Callable
from datetime import datetime

JUMP_SECONDS = 2.0


class ClockWatch:
    def __init__(self, wall: Callable[[], datetime], steady: Callable[[], float]) -> None:
        self._wall, self._steady = wall, steady
        self._offset = self._read()

    def jump(self) -> str:
        """What has happened since this was last asked, in words, or nothing."""
        before, self._offset = self._offset, self._read()
        if abs(seconds := self._offset - before) < JUMP_SECONDS:
            return ""
        return f"The computer's clock jumped {abs(seconds):,.0f} s {'forward' if seconds > 0 else 'back'}"

    def _read(self) -> float:
        """By local time, so that a change to or from summer time counts."""
        return (self._wall().replace(tzinfo=None) - datetime.min).total_seconds() - self._steady()
