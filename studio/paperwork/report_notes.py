"""Remembers where a show's papers have been written, so that they can be marked when the record moves on.

The notes are lines of JSON beside the journal. They are only ever added to, so two commands need no lock. A like file
beside the mirror tells the other console.
"""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from studio.common.files.user_files import FORMAT, FileModel, Format
from studio.journal.show_folder import journal_path

USUAL_FOLDER = "paperwork"


class ReportNote(FileModel):
    format: Format = FORMAT
    folder: Path  # relative to the show folder, if it is inside it, so that a copy of the show has its own
    entries: int
    head: str


def note_report(show: Path, out: Path, entries: int, head: str) -> None:
    """Notes that papers are going into `out`. In a read-only show folder that is lost, but its record cannot change."""
    _append(
        journal_path(show, live=True),
        [_as_seen_from(show, ReportNote(folder=out.resolve(), entries=entries, head=head))],
    )


def folders_of_papers(show: Path) -> dict[Path, ReportNote | None]:
    """Gives each folder that may have the show's papers, with its latest note. An earlier release made no notes."""
    home = show.resolve()
    return {home / USUAL_FOLDER: None} | {home / note.folder: note for note in _read(journal_path(show, live=True))}


def exchange_notes(show: Path, mirror: Path) -> None:
    """Gives the show folder and the mirror each other's notes. It hangs if the mirror's share does."""
    journal = journal_path(show, live=True)
    ours = [note.model_copy(update={"folder": show.resolve() / note.folder}) for note in _read(journal)]
    theirs = _read(mirror)
    _append(journal, [_as_seen_from(show, note) for note in theirs if note not in ours])
    _append(mirror, [note for note in ours if note not in theirs])


def _as_seen_from(show: Path, note: ReportNote) -> ReportNote:
    with contextlib.suppress(ValueError):
        return note.model_copy(update={"folder": note.folder.relative_to(show.resolve())})
    return note


def _read(beside: Path) -> list[ReportNote]:
    notes = []
    with contextlib.suppress(OSError):
        for line in _path_beside(beside).read_bytes().splitlines():
            with contextlib.suppress(ValidationError):
                notes.append(ReportNote.model_validate_json(line))
    return notes


def _append(beside: Path, notes: Iterable[ReportNote]) -> None:
    lines = "".join(f"\n{note.model_dump_json()}" for note in notes)  # A crash may have left the last line cut short.
    if lines:
        with contextlib.suppress(OSError), _path_beside(beside).open("ab") as file:
            file.write(lines.encode())
            file.flush()
            os.fsync(file.fileno())


def _path_beside(record: Path) -> Path:
    return record.with_name(f"{record.name}-reports")
