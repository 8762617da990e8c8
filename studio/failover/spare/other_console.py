"""What a spare learns from heartbeats: whether the other console runs, what its clock says, and where it went."""

import contextlib
from collections import deque
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from studio.common.health import Health
from studio.common.processes.runtime import Runtime
from studio.failover.heartbeat import SUFFIX, Heartbeat, HeartbeatWatch, read_heartbeat

CLOCKS_AGREE_SECONDS = 1.0
_READINGS_KEPT = 10
_READINGS_NEEDED = 3


class NextShow(NamedTuple):
    name: str
    mirror: Path


class OtherConsole:
    """One thread calls `listen` and `next_show`, which read the share. Any may call the rest."""

    def __init__(self, mirror: Path, runtime: Runtime) -> None:
        self._mirror = mirror
        self._clock = runtime.clock
        self._time_of_day: Callable[[], datetime] = runtime.time_of_day
        self._watch = HeartbeatWatch(runtime.clock)
        self._others: dict[Path, HeartbeatWatch] = {}  # by their mirrors
        self._leads: deque[float] = deque(maxlen=_READINGS_KEPT)
        self._lead = 0.0  # the seconds by which this machine's clock is ahead of the other's

    @property
    def is_on_air(self) -> bool:
        latest = self._watch.latest
        return self._watch.verdict == "alive" and latest is not None and latest.on_air

    @property
    def has_ended_the_show(self) -> bool:
        latest = self._watch.latest
        return latest is not None and latest.live and not latest.on_air

    @property
    def gallery_pages(self) -> tuple[str, ...]:
        latest = self._watch.latest
        return latest.gallery_pages if latest else ()

    def listen(self) -> None:
        heartbeat = read_heartbeat(self._mirror)
        if self._watch.note(heartbeat) and heartbeat:
            self._leads.append((self._time_of_day() - heartbeat.now).total_seconds())
            # A heartbeat is never read early, so the least reading is the one that was delayed least.
            self._lead = min(self._leads) if len(self._leads) >= _READINGS_NEEDED else 0.0

    def health(self) -> list[Health]:
        if abs(self._lead) < CLOCKS_AGREE_SECONDS:
            return []
        by = f"{abs(self._lead):,.0f} s {'ahead' if self._lead > 0 else 'behind'}"
        advice = f"This machine's clock is {by}, so a take-over would move the timecode. Set both from one time server."
        return [Health("Clock", "warning", by, advice)]

    def next_show(self, series: str, has_game_in_play: bool) -> NextShow | None:
        """Finds a show of the same series that the other console has left this one for, and that has no spare."""
        last = self._watch.latest
        if self._watch.verdict != "silent" and last and last.on_air:
            self._others.clear()
            return None
        with contextlib.suppress(OSError):
            for path in sorted(self._mirror.parent.glob(f"*{SUFFIX}")):
                mirror = path.with_name(path.name.removesuffix(SUFFIX))
                watch = self._others.setdefault(mirror, HeartbeatWatch(self._clock))
                watch.note(read_heartbeat(mirror))
                found = watch.latest if watch.verdict == "alive" and mirror != self._mirror else None
                if found and found.series == series and self._may_leave_for(found, has_game_in_play):
                    return NextShow(found.name, mirror)
        return None

    def _may_leave_for(self, other: Heartbeat, has_game_in_play: bool) -> bool:
        """A show that is on air needs a spare more than one that is not.

        One whose console has died needs its spare, unless that very machine is on air again with the other.
        """
        last = self._watch.latest
        if other.has_a_spare:
            return False
        if has_game_in_play or (last and last.on_air):
            return other.on_air and last is not None and other.machine == last.machine
        return other.on_air or self._watch.verdict == "silent"
