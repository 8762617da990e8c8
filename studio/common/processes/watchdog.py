"""Tells a child that has hung from one that is only slow.

Silence alone proves nothing, so the watchdog asks the system what a silent child is doing. One that is doing nothing
is soon given up as frozen. One that is working is given much longer, and time that it spends waiting for a free core is
not counted at all. Nor is time for which the parent itself was frozen, or the machine asleep.

Work by any thread or descendant of the child counts, until the child sends a `Pulse`. From then on only its pulses and
its main thread count, because a board's other threads carry on when its picture is stuck.
"""

import contextlib
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from studio.common.processes.wire import Logged, Pulse

if TYPE_CHECKING:
    import psutil  # It is loaded only once a child is silent, so that a board starts no slower.

_LOOK_SECONDS = 0.2
_LONGEST_GAP_SECONDS = 0.5  # A longer gap between two looks was our own absence.
_NO_FREE_CORE_PERCENT = 95

Hang = Literal["frozen", "overdue"]


class Patience(NamedTuple):
    """How long a child may be silent before it counts as hung."""

    idle_seconds: float  # while it does nothing. Then it is frozen.
    busy_seconds: float  # whatever it does. Then it is overdue.


class _Activity(NamedTuple):
    cpu_seconds: float = 0.0  # since it started
    wants_core: bool = False  # It is running, or would be if a core were free.
    waits_for_disk: bool = False


class Watchdog:
    def __init__(self, pid: int, patience: Patience, clock: Callable[[], float] = time.perf_counter) -> None:
        self.patience = patience
        self._pid = pid
        self._clock = clock
        self._looked_at = clock()
        self._has_pulse = False
        self._start_counting()

    def hear(self, message: object) -> None:
        if isinstance(message, Pulse):
            self._pid, self._has_pulse = message.pid, True
            self._start_counting()
        elif not (self._has_pulse or isinstance(message, Logged)):
            self._start_counting()

    def look(self) -> Hang | None:
        """Says whether the child has hung. Call it a few times a second."""
        now = self._clock()
        if now - self._looked_at < _LOOK_SECONDS:
            return None
        elapsed = min(now - self._looked_at, _LONGEST_GAP_SECONDS)
        self._looked_at = now
        if self._silent_seconds < self.patience.idle_seconds / 3:  # The system is asked only after some silence.
            self._silent_seconds += elapsed
            self._idle_seconds += elapsed
            return None
        try:
            self._count(elapsed, _activity_of(self._pid, main_thread_only=self._has_pulse))
        except OSError:  # The system will not say what it is doing, so it may be working.
            self._silent_seconds += elapsed
        if self._idle_seconds > self.patience.idle_seconds:
            return "frozen"
        return "overdue" if self._silent_seconds > self.patience.busy_seconds else None

    def _start_counting(self) -> None:
        self._silent_seconds = self._idle_seconds = 0.0
        self._cpu_seconds: float | None = None

    def _count(self, elapsed: float, activity: _Activity) -> None:
        worked = 0.0 if self._cpu_seconds is None else min(elapsed, abs(activity.cpu_seconds - self._cpu_seconds))
        self._cpu_seconds = activity.cpu_seconds
        self._silent_seconds += worked if activity.wants_core else elapsed
        is_active = activity.wants_core or activity.waits_for_disk
        if (is_active or worked) and not self._has_pulse:  # A job on a slow share works only now and then.
            self._idle_seconds = 0.0
        elif not is_active:
            self._idle_seconds += elapsed - worked


def family_of(pid: int) -> list["psutil.Process"]:
    """Lists the process and all its descendants. The list is empty if it has gone."""
    import psutil

    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    return []


def kill_family(pid: int) -> None:
    import psutil

    for process in family_of(pid):
        with contextlib.suppress(psutil.Error):
            process.kill()


def _activity_of(pid: int, main_thread_only: bool) -> _Activity:
    import psutil

    cpu_seconds = 0.0
    states = set()
    for process in family_of(pid)[: 1 if main_thread_only else None]:
        with contextlib.suppress(psutil.Error):  # It has just ended, or this is macOS, which keeps threads private.
            states.add(process.status())
            cpu_seconds += _cpu_seconds_of_main_thread(process) if main_thread_only else sum(process.cpu_times()[:2])
    wants_core = psutil.STATUS_RUNNING in states
    if sys.platform != "linux":  # Elsewhere a process that is waiting is said to be running too.
        wants_core = wants_core and psutil.cpu_percent() > _NO_FREE_CORE_PERCENT
    return _Activity(cpu_seconds, wants_core, psutil.STATUS_DISK_SLEEP in states)


def _cpu_seconds_of_main_thread(process: "psutil.Process") -> float:
    """Gives the CPU time that the process's main thread has used.

    Linux gives that thread the process's own id, and Windows lists it first.
    """
    threads = sorted(process.threads(), key=lambda thread: thread.id != process.pid)
    return sum(thread.user_time + thread.system_time for thread in threads[:1])
