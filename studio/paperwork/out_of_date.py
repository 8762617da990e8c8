"""Marks papers that the record has left behind, so that nobody who has only one of the files can pay from it.

Each sheet or log that is wrong gets OUT-OF-DATE before its name, and prizes.csv loses its stale amounts. Only a file
that is still as the report wrote it is touched. The manifest learns of a file's new content before the file has it, so
whenever a crash comes, the next report knows the set and replaces it.
"""

import contextlib
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.files.busy_files import retry_while_busy
from studio.common.files.saving import save_bytes
from studio.common.text import listed
from studio.paperwork.changes import Changes, RecordChanges
from studio.paperwork.papers_folder import PREVIOUS, only_writer_of_papers
from studio.paperwork.report_notes import ReportNote
from studio.paperwork.tables import PRIZES, prizes_out_of_date, says_not_compared
from studio.paperwork.written_papers import (
    MANIFEST,
    NOTICE,
    OUT_OF_DATE,
    Manifest,
    game_of_sheet,
    manifest_for,
    sha256_of,
)

_NOTICE_TEXT = b"""\
These papers are OUT OF DATE: the record has changed since they were written.
Do not pay from them. Write them again, on the console's Wrap page or with `studio report`.
"""
WRITE_AGAIN = "Write them again, on the Wrap page."


class PaperSet(NamedTuple):
    """How the papers in one folder stand."""

    folder: Path
    entries: int  # that the record had when they were written
    is_out_of_date: bool
    is_within_reach: bool = True
    unmarked_because: str = ""  # why some that are out of date do not say so, as the end of a sentence
    is_whole: bool = False  # Every file is there, and prizes.csv is as it was written.
    is_uncompared: bool = False


def check_and_mark(folder: Path, note: ReportNote | None, record: RecordChanges) -> PaperSet | None:
    """Finds how a folder's papers stand, and marks any that are out of date. It hangs if the folder's disk does.

    Gives None if the folder has never had papers that this record can judge.
    """
    try:
        manifest = manifest_for(folder) or manifest_for(folder / PREVIOUS)
    except OSError:
        manifest = None
    changes = record.since(manifest.entries, manifest.head) if manifest else None
    if manifest is None or changes is None:
        return out_of_reach(folder, note, record)
    found = PaperSet(folder, manifest.entries, is_out_of_date=changes.any or bool(manifest.marked))
    if found.is_out_of_date:
        return found._replace(unmarked_because=_mark(folder, manifest, changes))
    with contextlib.suppress(OSError):
        prizes = (folder / PRIZES).read_bytes()
        if manifest.knows(PRIZES, prizes) and all((folder / name).exists() for name in manifest.files):
            return found._replace(is_whole=True, is_uncompared=says_not_compared(prizes.decode(errors="replace")))
    return found


def out_of_reach(folder: Path, note: ReportNote | None, record: RecordChanges) -> PaperSet | None:
    """Tells, from its note alone, how the papers stand in a folder that has gone or does not answer."""
    changes = record.since(note.entries, note.head) if note else None
    if note is None or changes is None:
        return None
    return PaperSet(folder, note.entries, changes.any, is_within_reach=False)


def warning_of_stale_papers(sets: list[PaperSet]) -> str:
    """Says what is out of date, or gives "".

    Once there are newer papers, old ones matter only if they are within reach and cannot be marked.
    """
    stale = sorted((papers for papers in sets if papers.is_out_of_date), key=lambda papers: -papers.entries)
    for papers in stale:
        if papers.unmarked_because:
            return f"The papers in {papers.folder} are out of date, and not all say so: {papers.unmarked_because}."
    if not stale or len(stale) < len(sets):
        return ""
    if stale[0].is_within_reach:
        return "The papers are out of date, and are marked so."
    return f"The papers in {stale[0].folder} are out of date, and out of reach. Let nobody pay from them."


class _Marking(NamedTuple):
    """What is still to be done to a set."""

    rewrites: dict[str, bytes]  # by name
    renames: list[str]
    altered: list[str]  # They are out of date too, but somebody has changed them, so they are theirs.


def _mark(folder: Path, manifest: Manifest, changes: Changes) -> str:
    """Marks what it can, and gives the reason if that is not everything."""
    try:
        marking = _plan(folder, manifest, changes)
        if marking.rewrites or marking.renames:
            with only_writer_of_papers(folder):
                locked = manifest_for(folder)
                if locked is None or locked.head != manifest.head:  # A report has just replaced them.
                    return ""
                marking = _plan(folder, locked, changes)
                _carry_out(folder, locked, marking)
    except (OSError, Refused):
        return "they cannot be changed. Close any that are open, and check their disk"
    return f"somebody has changed {listed(marking.altered)}. Move that away" if marking.altered else ""


def _plan(folder: Path, manifest: Manifest, changes: Changes) -> _Marking:
    marking = _Marking({}, [], [])
    for name in manifest.files:
        if (name == PRIZES or _is_wrong(name, changes)) and (folder / name).exists():
            content = (folder / name).read_bytes()
            in_the_way = folder / (OUT_OF_DATE + name)
            if not manifest.knows(name, content) or (in_the_way.exists() and in_the_way.read_bytes() != content):
                marking.altered.append(name)
            elif name != PRIZES or not manifest.show:  # A set that came with no manifest may have been edited.
                marking.renames.append(name)
            elif (marked := prizes_out_of_date(content.decode(), changes).encode()) != content:
                marking.rewrites[name] = marked
    if not (folder / NOTICE).exists():
        marking.rewrites[NOTICE] = _NOTICE_TEXT
    return marking


def _is_wrong(name: str, changes: Changes) -> bool:
    if game := game_of_sheet(name):
        return changes.include(game)
    if name in ("as-run.csv", "dice.csv"):  # What they say stays true when other games follow.
        return changes.everything or bool(changes.games)
    return name == "day.pdf"


def _carry_out(folder: Path, manifest: Manifest, marking: _Marking) -> None:
    """Does all that it can, since one file may be open in a viewer, and then raises any error."""
    marked = tuple(dict.fromkeys([*manifest.marked, *map(sha256_of, marking.rewrites.values())]))
    if marked != manifest.marked:
        save_bytes(folder / MANIFEST, manifest.model_copy(update={"marked": marked}).as_bytes(), make_folder=False)
    errors = []
    for name in (*marking.rewrites, *marking.renames):
        try:
            _mark_one(folder, name, marking.rewrites.get(name))
        except (OSError, Refused) as error:
            errors.append(error)
    if errors:
        raise errors[0]


def _mark_one(folder: Path, name: str, new_content: bytes | None) -> None:
    if new_content is None:
        retry_while_busy(lambda: (folder / name).replace(folder / (OUT_OF_DATE + name)))
    else:
        save_bytes(folder / name, new_content, make_folder=False)
