"""Rate limits: so many a second for each of many senders, after a first burst."""

import threading
import time
from collections.abc import Callable, Hashable

_REMEMBERED = 1024  # senders


class RateLimiter:
    def __init__(self, per_second: float, burst: float, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_second, self._burst, self._clock = per_second, burst, clock
        self._left: dict[Hashable, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def spend(self, sender: Hashable = None) -> bool:
        """False if that sender has none left."""
        with self._lock:
            now = self._clock()
            left, then = self._left.pop(sender, (self._burst, now))
            left = min(self._burst, left + (now - then) * self.per_second)
            self._left[sender] = (left - (left >= 1), now)
            if len(self._left) > _REMEMBERED:
                del self._left[next(iter(self._left))]
            return left >= 1
