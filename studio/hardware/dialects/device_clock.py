"""Tells from a device's own clock how long each of its lines took to reach us.

The two clocks have different zeros, so the age of one line cannot be known. But the quickest line so far took almost no
time, and the difference between the clocks that it showed is the measure for the rest. A line that shows a greater
difference was held up on the way for that much longer.
"""

STALE_SECONDS = 1.0
_DRIFT = 0.01
"""A device's clock may run this much slower than ours. An Arduino's ceramic resonator is within half of that."""
_SLIP_SECONDS = 3.0
"""Lines that were held up arrive in a burst. If late ones keep coming steadily for this long, the clock has slipped."""


class DeviceClock:
    """Follows one device's clock. Make a new one whenever the device restarts."""

    def __init__(self) -> None:
        self._last_ms: int | None = None
        self._last_heard = 0.0
        self._has_ticked = False  # A device with no clock sends the same time in every line.
        self._least_difference = 0.0
        self._steadily_late_since = 0.0

    def age_of_line(self, ms: int, now: float) -> float:
        """Gives the seconds for which a line was held up.

        Call it for every line that has a time, in order of arrival.
        """
        difference = now - ms / 1000
        if self._last_ms is None or ms < self._last_ms:  # A clock that goes back has wrapped round.
            self._least_difference = difference
        else:
            self._has_ticked |= ms > self._last_ms
            drift = _DRIFT * (ms - self._last_ms) / 1000
            self._least_difference = min(difference, self._least_difference + drift)

        is_late = difference - self._least_difference > STALE_SECONDS
        follows_a_silence = now - self._last_heard > STALE_SECONDS
        if follows_a_silence or not is_late:
            self._steadily_late_since = now
        if not self._has_ticked or now - self._steadily_late_since > _SLIP_SECONDS:
            self._least_difference = difference
        self._last_ms = ms
        self._last_heard = now
        return difference - self._least_difference
