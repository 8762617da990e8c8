"""Who may give commands from the network, and how fast."""

import shutil
import time
from collections.abc import Callable, Sequence
from ipaddress import IPv4Network
from pathlib import Path

from studio.common.errors import Denied
from studio.common.files.saving import LEAST_FREE_MB
from studio.common.rate_limiter import RateLimiter
from studio.osc.transport.network import Peer, is_allowed, is_loopback

COMMANDS_BEFORE_DISK_CHECKS = 20_000
"""How many commands come before the disk is watched. That is some 20 MB of journal, and no show needs so many."""
_COMMANDS_BETWEEN_DISK_CHECKS = 1000


class RemoteLimits:
    def __init__(
        self, senders: Sequence[IPv4Network], disk: Path, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self._senders = senders
        self._disk = disk
        self._local_program_limiter = RateLimiter(per_second=5000, burst=10_000, clock=clock)
        self._remote_host_limiter = RateLimiter(per_second=100, burst=200, clock=clock)
        # All denied senders share one limit on replies, so that we cannot be used to flood somebody else.
        self._denied_reply_limiter = RateLimiter(per_second=20, burst=20, clock=clock)
        # A hold or a clear must work even when the disk is low, so a few of those are still let through.
        self._urgent_limiter = RateLimiter(per_second=0.1, burst=10, clock=clock)
        self._command_count = 0
        self._disk_is_low = False

    def admit(self, peer: Peer) -> None:
        """Denies a sender that is not allowed, or that is sending too fast."""
        if not is_allowed(peer.host, self._senders):
            raise Denied(
                f"{peer.host} is not an allowed sender. Add it under Remotes on the Studio page, or to `allow`."
            )
        if is_loopback(peer.host):
            limiter = self._local_program_limiter
            within_limit = limiter.try_acquire(peer)
        else:
            limiter = self._remote_host_limiter
            within_limit = limiter.try_acquire(peer.host)
        if not within_limit:
            raise Denied(f"That is over {limiter.per_second:,} commands a second. Slow down.")

    def admit_to_journal(self, urgent: bool = False) -> None:
        """Denies a command once a flood of valid ones has nearly filled the disk. The rest is kept for the operator."""
        self._command_count += 1
        check_is_due = self._disk_is_low or self._command_count % _COMMANDS_BETWEEN_DISK_CHECKS == 0
        if self._command_count >= COMMANDS_BEFORE_DISK_CHECKS and check_is_due:
            self._disk_is_low = shutil.disk_usage(self._disk).free < LEAST_FREE_MB * 2**20
        if self._disk_is_low and not (urgent and self._urgent_limiter.try_acquire()):
            raise Denied(f"Remotes have filled the disk to its last {LEAST_FREE_MB} MB. Free some space.")

    def may_answer(self, peer: Peer) -> bool:
        return is_allowed(peer.host, self._senders) or self._denied_reply_limiter.try_acquire()
