"""Imports an office's spreadsheet in two steps: a preview that changes nothing, and then exactly what was previewed."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from pathlib import Path

from studio.app.rundown_watch import RundownWatch
from studio.app.services.jobs import Jobs, Topic
from studio.common.errors import Refused
from studio.common.progress import Progress, ignore_steps
from studio.rundown.columns import BOOKING_COLUMNS, COLUMNS
from studio.rundown.differences import changes_by_id, shown_text
from studio.rundown.importing import import_reading, plan_import
from studio.rundown.letters import ENCODINGS
from studio.rundown.photos import EncodedPhotos, PhotoReader
from studio.rundown.reading import NO_CHOICES, Choices, Reading, try_reading
from studio.show.booking import Booking
from studio.show.for_operator.same_person import NO_ANSWERS, Answers
from studio.show.snapshot import Snapshot

# The preview's widgets may not import studio.rundown, so they get these names from here.
__all__ = [
    "BOOKING_COLUMNS",
    "COLUMNS",
    "ENCODINGS",
    "Choices",
    "ImportPreview",
    "Reading",
    "RundownImporter",
    "shown_text",
]


@dataclass(frozen=True)
class ImportPreview:
    reading: Reading
    present: tuple[Booking, ...]  # the rundown that it was compared with
    played_ids: frozenset[str]
    bookings: list[Booking] = field(default_factory=list)  # with the ids they would get; none after a fault
    changes: dict[str, str] = field(default_factory=dict)  # by id
    notes: list[str] = field(default_factory=list)
    rows: dict[str, int] = field(default_factory=dict)  # by id. A line that is kept from the present rundown has none.
    second_rows: frozenset[int] = frozenset()  # those that the import will ask about

    @property
    def removed(self) -> list[Booking]:
        kept_ids = {booking.id for booking in self.bookings}
        return [booking for booking in self.present if booking.id not in kept_ids]

    def is_out_of_date(self, snapshot: Snapshot) -> bool:
        return (self.present, self.played_ids) != (snapshot.rundown, frozenset(snapshot.played_index.played))


class RundownImporter:
    def __init__(self, folder: Path, snapshot: Callable[[], Snapshot], jobs: Jobs, watch: RundownWatch) -> None:
        self._folder = folder
        self._snapshot = snapshot
        self._jobs = jobs
        self._watch = watch
        self._encoded_photos: EncodedPhotos = {}  # A preview is made again whenever one of its menus is changed.

    def forget_photos(self) -> None:
        self._encoded_photos = {}

    def preview(
        self, path: Path, choices: Choices = NO_CHOICES, progress: Progress | None = None
    ) -> Future[ImportPreview]:
        """Reads a spreadsheet, and compares it with the present rundown.

        What is wrong with the file is not raised, but is the reading's `fault`. `progress` counts its photos.
        """
        photos = PhotoReader(progress.note_steps if progress else ignore_steps, self._encoded_photos)

        def work() -> ImportPreview:
            reading = try_reading(path, self._folder, replace(choices, are_made_in_menus=True), photos)
            snapshot = self._snapshot()
            played_ids = frozenset(snapshot.played_index.played)
            if reading.fault:
                return ImportPreview(reading, snapshot.rundown, played_ids, notes=reading.notes)
            # Who is who is asked only once the operator has said to import.
            plan = plan_import(reading, self._folder, Answers(others_differ=True), snapshot.rundown)
            return ImportPreview(
                reading,
                snapshot.rundown,
                played_ids,
                plan.bookings,
                changes_by_id(snapshot.rundown, plan.bookings),
                [*plan.notes, *reading.notes],
                {line.id: reading.rows[place] for place, line in plan.matched.lines.items()},
                frozenset(reading.rows[place] for place in plan.matched.second_lines.to_ask_about),
            )

        return self._jobs.alone(f"Reading {path.name}", work, progress=progress)

    def confirm(self, preview: ImportPreview, answers: Answers = NO_ANSWERS) -> Future[list[str]]:
        """Imports what was previewed, without reading the file again, and gives the notes that the preview lacked.

        The future may hold a `SamePersonQuestion` instead.
        """

        def work() -> list[str]:
            self._watch.catch_up()
            if preview.is_out_of_date(self._snapshot()):
                raise Refused("Nothing was imported, because the show moved on. Look at the preview again.")
            imported = import_reading(preview.reading, self._folder, answers, preview.present)
            self._watch.use_saved(imported.bookings)
            return [note for note in imported.notes if note not in preview.notes]

        return self._jobs.in_turn(Topic.RUNDOWN, work)
