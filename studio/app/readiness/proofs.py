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
from studio.hardware.devices import DeviceSettings
from studio.settings.show_settings import Settings
from studio.show.commands import Submit
from studio.show.console_commands import Remark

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
    proved_at: dict[str, str] = {}  # the time of day, by the key of the test
    waivers: dict[str, Waiver] = {}  # by the key of the check


NoteProved = Callable[[str], None]
"""The type of a callback that notes that the test with this key has been passed. It does not wait for the disk."""


def sound_proof(settings: Settings) -> str:
    return _proof_key("sound", [(board.sound, board.level) for board in settings.board if board.sound])


def device_proof(device: DeviceSettings) -> str:
    return _proof_key("device", device)


def destination_proof(settings: Settings, name: str) -> str:
    return _proof_key("destination", settings.destination[name].address)


def lights_proof(settings: Settings, name: str) -> str:
    fixtures = [row for row in settings.fixture if row.to == name]
    return _proof_key("lights", (settings.destination[name].address, fixtures))


def _proof_key(kind: str, settings: object) -> str:
    """Makes a key from the settings that were tested, so that the proof lapses when they change."""
    return f"{kind} {hashlib.sha256(repr(settings).encode()).hexdigest()[:12]}"


class Proofs:
    """Reads and saves today's proofs and waivers. Every method reads the disk."""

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
        with self._changing, contextlib.suppress(Refused):  # If it is not saved, it shows as not proved.
            day = self.today()
            day.proved_at[key] = f"{self._now():%H:%M}"
            save_text(self._path, day.model_dump_json())

    def note_waiver(self, key: str, waiver: Waiver) -> None:
        with self._changing:
            day = self.today()
            day.waivers[key] = waiver
            save_text(self._path, day.model_dump_json())

    def record_waivers(self, submit: Submit) -> None:
        """Puts today's waivers in the live record. Those made in rehearsal have been waiting for one."""
        for key, waiver in self.today().waivers.items():
            if not waiver.is_recorded:
                submit(Remark(waiver.describe())).result()
                self.note_waiver(key, waiver.model_copy(update={"is_recorded": True}))
