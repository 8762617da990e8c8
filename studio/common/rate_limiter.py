"""Limits how often each of many senders may do something.

Each sender has a bucket that starts with `burst` tokens, and refills at `per_second` up to that many. Each action takes
one token, and is refused if there is none. No timer is needed, because a bucket is topped up whenever it is used.

Only the most recent senders are remembered, so that a flood from many addresses cannot use up the memory. A sender that
has been forgotten starts again with a full bucket.
"""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

_MAX_SENDERS = 1024


@dataclass(slots=True)
class _Bucket:
    tokens: float
    filled_at: float


class RateLimiter:
    def __init__(self, per_second: float, burst: float, clock: Callable[[], float] = time.perf_counter) -> None:
        self.per_second = per_second
        self._burst = burst
        self._clock = clock
        self._buckets: dict[Hashable, _Bucket] = {}  # with the least recently used first
        self._lock = threading.Lock()

    def try_acquire(self, sender: Hashable = None) -> bool:
        """Takes one of the sender's tokens. Returns False if it has none."""
        with self._lock:
            now = self._clock()
            bucket = self._buckets.pop(sender, None) or _Bucket(self._burst, now)
            self._buckets[sender] = bucket
            if len(self._buckets) > _MAX_SENDERS:
                least_recent = next(iter(self._buckets))
                del self._buckets[least_recent]
            bucket.tokens = min(self._burst, bucket.tokens + (now - bucket.filled_at) * self.per_second)
            bucket.filled_at = now
            if bucket.tokens < 1:
                return False
            bucket.tokens -= 1
            return True
