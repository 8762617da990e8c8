"""Who may give commands from the network, and how fast."""

import shutil
import time
from collections.abc import Callable, Sequence
from ipaddress import IPv4Network
from pathlib import Path

from studio.common.errors import Denied
from studio.common.rate_limiter import RateLimiter
from studio.osc.transport.network import Peer, is_allowed, is_loopback

FROM_LOOPBACK = (5000, 10_000)  # a second and at first, for each program
FROM_NETWORK = (100, 200)  # for each address
TO_STRANGERS = (20, 20)  # replies, to all of them together, so that we cannot be used to flood somebody else
WHEN_THE_DISK_IS_LOW = (0.1, 10)  # holds and clears, which must always work
LEAST_FREE_MB = 200
MANY = 20_000  # commands, or some 20 MB of journal. No show needs so many.
_LOOK_AT_DISK_EVERY = 1000  # commands


class RemoteLimits:
    def __init__(self, senders: Sequence[IPv4Network], disk: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._senders, self._disk = senders, disk
        self._loopback, self._network = RateLimiter(*FROM_LOOPBACK, clock), RateLimiter(*FROM_NETWORK, clock)
        self._strangers = RateLimiter(*TO_STRANGERS, clock)
        self._urgent = RateLimiter(*WHEN_THE_DISK_IS_LOW, clock)
        self._admitted, self._disk_is_low = 0, False

    def admit(self, peer: Peer) -> None:
        if not is_allowed(peer.host, self._senders):
            raise Denied(f"{peer.host} is not an allowed sender. Add it to `allow` in show.toml.")
        allowance, sender = (self._loopback, peer) if is_loopback(peer.host) else (self._network, peer.host)
        if not allowance.spend(sender):
            raise Denied(f"That is over {allowance.per_second:,} commands a second. Slow down.")

    def admit_to_journal(self, urgent: bool = False) -> None:
        """However long a flood of good commands lasts, the last of the disk is kept for the operator."""
        self._admitted += 1
        if self._admitted >= MANY and (self._disk_is_low or self._admitted % _LOOK_AT_DISK_EVERY == 0):
            self._disk_is_low = shutil.disk_usage(self._disk).free < LEAST_FREE_MB * 2**20
        if self._disk_is_low and not (urgent and self._urgent.spend()):
            raise Denied(f"Remotes have filled the disk to its last {LEAST_FREE_MB} MB. Free some space.")

    def may_answer(self, peer: Peer) -> bool:
        return is_allowed(peer.host, self._senders) or self._strangers.spend()
