"""A small file beside the mirror, which the console that writes the mirror replaces twice a second.

The mirror's entries say what has happened, and the heartbeat says whether anybody is there now. A console counts as
alive only while the file is seen to change, so no two machines' clocks need agree.
"""

import contextlib
import secrets
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.user_files import read_bytes
from studio.show.doubts import Sighting

SILENT_SECONDS = 2.0
SUFFIX = ".heartbeat"
_MAX_BYTES = 16 * 1024


class Heartbeat(BaseModel):
    console: str  # the same for as long as its folder stays where it is
    machine: str = Field(default_factory=socket.gethostname)
    show: str
    name: str  # of its folder
    series: str  # as in its settings
    live: bool
    on_air: bool
    epoch: int
    seq: int
    now: AwareDatetime  # by its own clock
    has_a_spare: bool = False
    gallery_pages: tuple[str, ...] = ()  # where it serves the gallery's page, as HOST:PORT
    is_last: bool = False  # The console is closing.
    token: str = Field(default_factory=lambda: secrets.token_hex(4))  # so that each differs from the one before

    @property
    def sighting(self) -> Sighting:
        return Sighting("The mirror", self.epoch, self.seq)

    def outranks(self, other: "Heartbeat") -> bool:
        """Says whether this console may write a mirror although the other, which is alive, has been writing it."""
        if self.show != other.show:
            return self.live and not other.live
        return (self.epoch, self.on_air) > (other.epoch, other.on_air)


def write_heartbeat(mirror: Path, heartbeat: Heartbeat) -> None:
    with contextlib.suppress(Refused):  # A share that has gone is reported by the mirror itself.
        save_text(_path_beside(mirror), heartbeat.model_dump_json(), make_folder=False)


def read_heartbeat(mirror: Path) -> Heartbeat | None:
    with contextlib.suppress(Refused, ValidationError):
        return Heartbeat.model_validate_json(read_bytes(_path_beside(mirror), _MAX_BYTES))
    return None


def _path_beside(mirror: Path) -> Path:
    return mirror.with_name(mirror.name + SUFFIX)


class HeartbeatWatch:
    """Tells from the heartbeats that it is shown whether their console is alive."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.latest: Heartbeat | None = None
        self._clock = clock
        self._changed_at = clock()
        self._has_changed = False

    def note(self, heartbeat: Heartbeat | None) -> bool:
        """Notes what the file holds now, and says whether that has just been written."""
        before = self.latest
        if heartbeat is None or heartbeat == before:
            return False
        self._changed_at, self._has_changed = self._clock(), before is not None
        self.latest = heartbeat
        return self._has_changed

    @property
    def verdict(self) -> Literal["alive", "silent", "too soon to tell"]:
        if self.latest is None or self.latest.is_last or self._clock() - self._changed_at > SILENT_SECONDS:
            return "silent"
        return "alive" if self._has_changed else "too soon to tell"
