"""Follows how many pages are watching one board's browser source, to notice when one has gone."""

from dataclasses import dataclass, replace
from typing import Self

RELOAD_SECONDS = 3.0
"""How long a page may be away before it counts as gone. A reload, or finding a restarted board, takes less."""

OVERLAP_SECONDS = 1.0
"""How long a further page must stay before it is expected. One that reconnects may briefly be there twice."""

CLOSED_ON_PURPOSE_SECONDS = 60.0
"""How long a page is missed while others still watch. After that it is taken for somebody who only had a look."""


@dataclass(frozen=True, slots=True)
class PageCount:
    watching: int = 0
    expected: int = 0
    changed_at: float = 0.0  # when `watching` last changed
    short_since: float = 0.0  # when `watching` fell below `expected`, if it is below

    def after_hearing(self, watching: int, now: float) -> Self:
        """Gives the count as it stands after an ack that says how many pages are `watching`."""
        changed_at = self.changed_at if watching == self.watching else now
        steady_seconds = now - changed_at
        has_risen = watching > self.expected and (not self.expected or steady_seconds >= OVERLAP_SECONDS)
        has_fallen_for_good = 0 < watching < self.expected and steady_seconds >= CLOSED_ON_PURPOSE_SECONDS
        expected = watching if has_risen or has_fallen_for_good else self.expected
        short_since = self.short_since if self.watching < self.expected else now
        return replace(self, watching=watching, expected=expected, changed_at=changed_at, short_since=short_since)

    def gone(self, now: float) -> int:
        """Gives how many pages were watching, and have been away for longer than a reload takes."""
        return max(0, self.expected - self.watching) if now - self.short_since > RELOAD_SECONDS else 0
