"""Keeps the throws for which there was no room to wait, so that one entry can list them all.

It follows the next entry, or is made by itself at most once in ten seconds, so a noisy device cannot fill the journal.
"""

import math

from studio.common.errors import Refused
from studio.common.text import counted
from studio.show.asides import Incident
from studio.show.throws import MAX_WAITING

_THROWS_NAMED = 30
_SECONDS_BETWEEN_LISTS = 10.0


class TooManyThrows(Refused):
    def __init__(self, name: str) -> None:
        super().__init__(f"{MAX_WAITING} throws are waiting already, so this one is only listed. Deal with those.")
        self.name = name


class ThrowOverflow:
    def __init__(self) -> None:
        self.count = 0
        self._names: list[str] = []
        self._listed_at = -math.inf

    def add(self, refusal: TooManyThrows) -> None:
        self.count += 1
        self._names = [*self._names, refusal.name][-_THROWS_NAMED:]

    def is_due(self, now: float) -> bool:
        return now - self._listed_at >= _SECONDS_BETWEEN_LISTS

    def take_as_incident(self, now: float) -> Incident:
        lead = ", of which the last were" if self.count > _THROWS_NAMED else ":"
        more = f"{counted(self.count, 'more throw')}{lead} {', '.join(self._names)}"
        self.count, self._names, self._listed_at = 0, [], now
        return Incident(f"While {MAX_WAITING} were waiting, the floor gave {more}")
