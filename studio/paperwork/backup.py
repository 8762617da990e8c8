"""Backs a show folder up to one zip archive, and restores it. The archive never holds the key that seals the chests."""

import contextlib
import glob
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.files.saving import DRAFT_PREFIX, draft_of
from studio.common.progress import NoteSteps, ignore_steps, noting_steps, stage_of
from studio.journal.high_water_mark import SUFFIX as MARK_SUFFIX
from studio.journal.reader import journal_exists
from studio.journal.show_folder import LIVE_MARKER, LOCK, journal_path
from studio.looks.store import DamagedLook, looks_of
from studio.paperwork.audit import audit, open_live_journal
from studio.paperwork.outside_files import outside_files
from studio.paperwork.replacing import only_writer_of
from studio.paperwork.written_backups import OWN_FILES, Manifest, read_manifest, refuse_to_replace, write_manifest
from studio.sealing.keys import KIT_SUFFIX, holds_keys
from studio.settings.theme_files import LOOKS_FOLDER
from studio.show.comparison import NO_MIRROR, Comparison

MAX_RESTORED_BYTES = 20 * 2**30
_SAMPLE_BYTES = 16 * 1024
_WORTH_COMPRESSING = 0.8  # of a sample's size
_SQLITE_START = b"SQLite format 3"
_NAMES_LEFT_OUT = (
    LOCK,
    LIVE_MARKER,
    "-wal",
    "-shm",
    MARK_SUFFIX,
    ".pid",
    ".moved",
)  # They belong to a running console.
_ARCHIVES = (".zip", KIT_SUFFIX)  # These could hold a key.


class Backup(NamedTuple):
    files: int
    head: str  # the hash of the live record's last entry, or empty if there is no record
    left_out: list[str]  # what the user may have expected to find in it
    lacking: Sequence[str] = ()  # a sentence for each thing that the show names, and that could not be found
    warnings: Sequence[str] = ()  # what the archive says against itself, in sentences for whoever restores it


def back_up(
    folder: Path, out: Path, comparison: Comparison = NO_MIRROR, note_steps: NoteSteps = ignore_steps
) -> Backup:
    """Writes a backup of the show folder to `out`, with whatever `comparison` has against its record.

    It can run beside the console. The archive is read back and audited before it is given its name.
    """
    paths = sorted(path for path in folder.rglob("*") if _belongs_to_the_show(path, folder))
    if not paths:
        raise Refused(f"{folder} has nothing to back up. Give --show the folder of a show.")
    try:
        out.parent.stat()  # Taking the lock would make the folder, in the place of a disk that has been pulled.
        left_out = [path for path in paths if path.suffix.lower() in _ARCHIVES or holds_keys(path) or _is(path, out)]
        inside = {path.relative_to(folder).as_posix(): path for path in paths if path not in left_out}
        inside |= {path.name: path for path in comparison.kept_elsewhere if _belongs_to_the_show(path, path.parent)}
        with (
            only_writer_of(out, out.parent / f"{DRAFT_PREFIX}{out.name}.lock"),
            tempfile.TemporaryDirectory() as scratch,
        ):
            outside = outside_files(folder, Path(scratch))
            files = inside | outside.files
            manifest = Manifest.of(folder, comparison, outside.lacking)
            if out.exists():
                refuse_to_replace(out, folder, files, manifest, comparison)
            restored = _write_archive(out, files, manifest, Path(scratch), note_steps)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refused(f"{out} cannot be written: {cause}. Check the disk's space and permissions.") from None
    return restored._replace(
        left_out=[path.relative_to(folder).as_posix() for path in left_out], lacking=outside.lacking
    )


def restore(backup: Path, folder: Path, note_steps: NoteSteps = ignore_steps) -> Backup:
    """Unpacks a backup into a new or empty folder.

    Raises Damaged, and restores nothing, if the live record in it does not pass the audit.
    """
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refused(f"{folder} is not empty, and was left as it is. Name a new folder.")
    manifest = read_manifest(backup)
    if manifest is None:
        raise Refused(f"{backup} is not a backup of a show, or is damaged. Choose one that the console wrote.")
    try:
        with zipfile.ZipFile(backup) as archive, draft_of(folder) as draft:
            members = [member for member in archive.infolist() if member.filename not in OWN_FILES]
            if sum(member.file_size for member in members) > MAX_RESTORED_BYTES:
                raise Refused(f"{backup} holds over {MAX_RESTORED_BYTES // 2**30} GB. Check that it is the right file.")
            _extract(archive, members, draft, stage_of(note_steps, 0, 0.3))
            looks = looks_of(draft)
            for look in filter(looks.has, looks.latest().values()):
                with contextlib.suppress(DamagedLook):  # The backup says that it lacks that.
                    looks.open(look)  # A designer can then open it in the preview.
            head = ""
            if journal_exists(journal_path(draft, live=True)):
                with open_live_journal(draft) as journal:
                    head = audit(journal, note_steps=stage_of(note_steps, 0.3, 1)).head.hash
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError):
        raise Refused(f"{backup} is damaged, so nothing was restored. Use another copy of it.") from None
    except OSError as error:
        raise Refused(f"{folder} cannot be made: {error.strerror}. Check the disk's space and permissions.") from None
    return Backup(len(members), head, [], warnings=manifest.warnings())


def _belongs_to_the_show(path: Path, folder: Path) -> bool:
    parts = path.relative_to(folder).parts
    is_a_draft = any(part.startswith(DRAFT_PREFIX) for part in parts)
    if not path.is_file() or (parts[0] == LOOKS_FOLDER and looks_of(folder).owns(path)):  # Looks are gathered apart.
        return False
    return not is_a_draft and not path.name.endswith(_NAMES_LEFT_OUT)


def _is(path: Path, other: Path) -> bool:
    return other.exists() and path.samefile(other)


def _write_archive(
    out: Path, files: Mapping[str, Path], manifest: Manifest, scratch: Path, note_steps: NoteSteps
) -> Backup:
    """Writes the archive and reads it back. Call it only while no other command can be writing `out`."""
    for abandoned in out.parent.glob(f"{DRAFT_PREFIX}????????-{glob.escape(out.name)}"):
        abandoned.unlink()
    with draft_of(out, make_folder=False, with_name=True) as draft:
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
                write_manifest(archive, manifest)
                # A show that was unzipped by hand has the own files of its backup.
                wanted = {name: path for name, path in files.items() if name not in OWN_FILES}
                _add(archive, wanted, scratch, stage_of(note_steps, 0, 0.4))
            file.flush()
            os.fsync(file.fileno())
        return restore(draft, scratch / "restored", stage_of(note_steps, 0.4, 1))


def _add(archive: zipfile.ZipFile, files: Mapping[str, Path], scratch: Path, note_steps: NoteSteps) -> None:
    for name in noting_steps(files, note_steps, lambda name: files[name].stat().st_size):
        steady = _steady_copy_of(files[name], scratch)
        archive.write(steady, name, zipfile.ZIP_DEFLATED if _shrinks(steady) else zipfile.ZIP_STORED)


def _extract(archive: zipfile.ZipFile, members: list[zipfile.ZipInfo], folder: Path, note_steps: NoteSteps) -> None:
    for member in noting_steps(members, note_steps, lambda member: member.file_size):
        archive.extract(member, folder)


def _shrinks(path: Path) -> bool:
    """Says whether a file is worth compressing. A video is not, and a gigabyte of it would take half a minute."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _SAMPLE_BYTES) // 2)
        sample = file.read(_SAMPLE_BYTES)
    return len(zlib.compress(sample, 1)) < len(sample) * _WORTH_COMPRESSING


def _steady_copy_of(path: Path, scratch: Path) -> Path:
    """Gives the file to put in the archive: the file itself, or a copy of it if it is a journal.

    A journal's latest entries may be in another file, and more may be coming, so SQLite makes the copy.
    """
    with path.open("rb") as file:
        if file.read(len(_SQLITE_START)) != _SQLITE_START:
            return path
    copy = scratch / "journal"
    try:
        _copy_database(path, copy)
    except sqlite3.OperationalError:
        if os.access(path.parent, os.W_OK):
            raise
        # In a read-only folder SQLite cannot make its working file. No console can be writing there, so copy by hand.
        with tempfile.TemporaryDirectory() as writable:
            for part in (path, path.with_name(f"{path.name}-wal")):
                if part.exists():
                    shutil.copyfile(part, Path(writable, part.name))
            _copy_database(Path(writable, path.name), copy)
    return copy


def _copy_database(path: Path, copy: Path) -> None:
    copy.unlink(missing_ok=True)
    with contextlib.closing(sqlite3.connect(path)) as source, contextlib.closing(sqlite3.connect(copy)) as target:
        source.backup(target)
