"""What has been proved or waived today. It is kept in the show folder, so going live or a restart loses none of it."""

import contextlib
import hashlib
import threading
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, ValidationError

from studio.common.errors import Refused
from studio.common.files.saving import save_text

FILE_NAME = "proved-today.json"


class Waiver(BaseModel):
    what: str
    by: str
    why: str
    is_recorded: bool = False  # in the live record

    def describe(self) -> str:
        return f'{self.by} waived "{self.what}"' + (f": {self.why}" if self.why else "")


class _Day(BaseModel):
    date: str
    proved_at: dict[str, str] = {}  # the time of day, by `proof_key`
    waivers: dict[str, Waiver] = {}  # by the key of the check


def proof_key(kind: str, settings: object) -> str:
    """A proof is of some settings, and lapses when they change."""
    return f"{kind} {hashlib.sha256(repr(settings).encode()).hexdigest()[:12]}"


class Proofs:
    """Every method reads the disk."""

    def __init__(self, folder: Path, now: Callable[[], datetime]) -> None:
        self._path = folder / FILE_NAME
        self._now = now
        self._changing = threading.Lock()

    def today(self) -> _Day:
        date = self._now().date().isoformat()
        with contextlib.suppress(OSError, ValidationError):
            stored = _Day.model_validate_json(self._path.read_bytes())
            if stored.date == date:
                return stored
        return _Day(date=date)

    def note_proved(self, key: str) -> None:
        with self._changing, contextlib.suppress(Refused):  # It then shows as not proved.
            day = self.today()
            day.proved_at[key] = f"{self._now():%H:%M}"
            save_text(self._path, day.model_dump_json())

    def note_waiver(self, key: str, waiver: Waiver) -> None:
        with self._changing:
            day = self.today()
            day.waivers[key] = waiver
            save_text(self._path, day.model_dump_json())

    def record_waivers(self, record: Callable[[str], object]) -> None:
        """Those made in rehearsal wait until there is a live record to put them in."""
        for key, waiver in self.today().waivers.items():
            if not waiver.is_recorded:
                record(waiver.describe())
                self.note_waiver(key, waiver.model_copy(update={"is_recorded": True}))
