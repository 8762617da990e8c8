"""Carries contestants' photos to a spare, through a folder beside the mirror."""

from collections.abc import Sequence
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.stored_photos import copy_photos, photos_folder
from studio.common.health import Health
from studio.common.processes.runtime import Runtime
from studio.common.text import counted
from studio.journal.reader import JournalReader
from studio.show.booking import Booking
from studio.show.people.commands import ChangePhoto

_RETRY_SECONDS = 2.0
_HURRIED_SECONDS = 0.5  # A photo reaches the share a moment after the entry that names it.
_CLOSE_SECONDS = 0.2


def photos_in_rundown(rundown: Sequence[Booking]) -> set[str]:
    return {booking.photo_id for booking in rundown if booking.photo_id}


def photos_added_in(journal: JournalReader) -> set[str]:
    """Gives the ids of the photos that were added at the console. A walk-on's is in no rundown."""
    return {change.photo_id for _, change in journal.actions_of(ChangePhoto) if change.photo_id}


def share_photos(mirror: Path, show: Path, wanted: set[str]) -> bool:
    """Copies the photos with these ids beside the mirror, takes any others away, and says whether all are there now."""
    shared = _shared_folder(mirror)
    if wanted:
        shared.mkdir(exist_ok=True)  # This fails, as it should, if the share has gone.
    for path in shared.glob(f"{12 * '[0-9a-f]'}.jpg"):
        if path.stem not in wanted:
            path.unlink(missing_ok=True)
    return not copy_photos(wanted, photos_folder(show), shared)


class PhotoFetcher:
    """Copies the shared photos into the spare's folder.

    It has a thread of its own, so that a slow share cannot delay a take-over.
    """

    def __init__(self, mirror: Path, show: Path, runtime: Runtime) -> None:
        self.health: list[Health] = []
        self._shared = _shared_folder(mirror)
        self._own = photos_folder(show)
        self._in_rundown: set[str] = set()
        self._added: set[str] = set()
        self._worker = runtime.worker("spare's photos", self._make_pass)
        self._worker.start()

    def want(self, rundown: Sequence[Booking]) -> None:
        self._in_rundown = photos_in_rundown(rundown)
        self._worker.wake()

    def want_those_added_in(self, journal: JournalReader) -> None:
        added = photos_added_in(journal)
        if added != self._added:
            self._added = added
            self._worker.wake()

    def close(self) -> None:
        self._worker.close(_CLOSE_SECONDS)

    def _make_pass(self) -> float:
        try:
            missing = copy_photos(self._in_rundown | self._added, self._shared, self._own)
        except (Refused, OSError) as fault:
            self.health = [Health("Photos", "warning", "not copied", str(fault))]
        else:
            advice = f"The spare lacks {counted(len(missing), 'photo')}. Add or import each again on the main console."
            self.health = [Health("Photos", "warning", "not copied", advice)] if missing else []
        return _HURRIED_SECONDS if self.health else _RETRY_SECONDS


def _shared_folder(mirror: Path) -> Path:
    return mirror.with_name(f"{mirror.name}.photos")
