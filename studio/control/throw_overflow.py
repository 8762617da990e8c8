"""Keeps the throws for which there was no room to wait, so that one entry can list them all.

That entry follows the next one that is made, so a noisy device cannot fill the journal by itself.
"""

from studio.common.errors import Refused
from studio.common.text import counted
from studio.show.asides import Incident
from studio.show.throws import MAX_WAITING

_THROWS_NAMED = 30


class TooManyThrows(Refused):
    def __init__(self, name: str) -> None:
        super().__init__(f"{MAX_WAITING} throws are waiting already, so this one is only listed. Deal with those.")
        self.name = name


class ThrowOverflow:
    def __init__(self) -> None:
        self.count = 0
        self._names: list[str] = []

    def add(self, refusal: TooManyThrows) -> None:
        self.count += 1
        self._names = [*self._names, refusal.name][-_THROWS_NAMED:]

    def incident(self) -> Incident:
        lead = ", of which the last were" if self.count > _THROWS_NAMED else ":"
        more = counted(self.count, "more throw")
        return Incident(f"While {MAX_WAITING} were waiting, the floor gave {more}{lead} {', '.join(self._names)}")
