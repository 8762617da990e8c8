"""Puts what goes wrong with the equipment in the record, but not so fast that a loose cable could bury it."""

from collections.abc import Callable

from studio.common.rate_limiter import RateLimiter
from studio.show.asides import Incident
from studio.show.commands import Command
from studio.show.sources import AUTOMATIC, Source

_INCIDENTS_AT_ONCE = 20
_INCIDENTS_PER_SECOND = 0.1  # once that first burst is used up


class IncidentReporter:
    def __init__(
        self,
        submit: Callable[[Command, Source], object],
        per_second: float = _INCIDENTS_PER_SECOND,
        at_once: int = _INCIDENTS_AT_ONCE,
    ) -> None:
        self._submit = submit
        self._limiter = RateLimiter(per_second, at_once)
        self._not_recorded = 0

    def report(self, text: str) -> None:
        """Records an incident, or only counts it if they are coming too fast. Any thread may call this."""
        if not self._limiter.try_acquire():
            self._not_recorded += 1
            return
        if self._not_recorded:
            text += f" ({self._not_recorded} before this came too fast to be recorded)"
            self._not_recorded = 0
        self._submit(Incident(text), AUTOMATIC)
