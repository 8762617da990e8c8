"""Backs a show folder up to one zip archive, and restores it. The archive never holds the key that seals the chests."""

import contextlib
import json
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.files.saving import draft_of
from studio.common.files.user_files import FORMAT
from studio.journal.high_water_mark import SUFFIX as MARK_SUFFIX
from studio.journal.reader import journal_exists
from studio.journal.show_folder import LIVE_MARKER, LOCK, journal_path
from studio.paperwork.audit import audit, open_live_journal
from studio.paperwork.outside_files import outside_files
from studio.sealing.keys import KIT_SUFFIX, holds_keys

MAX_RESTORED_BYTES = 20 * 2**30
_MANIFEST = "mmc-studio-backup.json"
_SQLITE_START = b"SQLite format 3"
_NAMES_LEFT_OUT = (LOCK, LIVE_MARKER, "-wal", "-shm", MARK_SUFFIX, ".pid")  # They belong to a running console.
_ARCHIVES = (".zip", KIT_SUFFIX)  # These could hold a key.


class Backup(NamedTuple):
    files: int
    head: str  # the hash of the live record's last entry, or empty if there is no record
    left_out: list[str]  # what the user may have expected to find in it
    lacking: Sequence[str] = ()  # a sentence for each thing that the show names, and that could not be found


def back_up(folder: Path, out: Path) -> Backup:
    """Writes a backup of the show folder to `out`.

    It can run beside the console. The archive is read back and audited before it is given its name.
    """
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and not path.name.endswith(_NAMES_LEFT_OUT))
    if not paths:
        raise Refused(f"{folder} has nothing to back up. Give --show the folder of a show.")
    if out.exists() and not _is_backup(out):
        raise Refused(f"{out} is another file. Give a new name.")
    try:
        left_out = [path for path in paths if path.suffix.lower() in _ARCHIVES or holds_keys(path)]
        with tempfile.TemporaryDirectory() as scratch, draft_of(out, make_folder=False) as draft:
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.writestr(_MANIFEST, json.dumps({"backup": "mmc-studio", "format": FORMAT}))
                inside = {path.relative_to(folder).as_posix(): path for path in paths if path not in left_out}
                outside = outside_files(folder, Path(scratch))
                for name, path in (inside | outside.files).items():
                    archive.write(_steady_copy_of(path, Path(scratch)), name)
            restored = restore(draft, Path(scratch) / "restored")
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refused(f"{out} cannot be written: {cause}. Check the disk's space and permissions.") from None
    return restored._replace(
        left_out=[path.relative_to(folder).as_posix() for path in left_out], lacking=outside.lacking
    )


def restore(backup: Path, folder: Path) -> Backup:
    """Unpacks a backup into a new or empty folder.

    Raises Damaged, and restores nothing, if the live record in it does not pass the audit.
    """
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refused(f"{folder} is not empty, and was left as it is. Name a new folder.")
    if not _is_backup(backup):
        raise Refused(f"{backup} is not a backup of a show, or is damaged. Choose one that the console wrote.")
    try:
        with zipfile.ZipFile(backup) as archive, draft_of(folder) as draft:
            if json.loads(archive.read(_MANIFEST))["format"] > FORMAT:
                raise Refused(f"{backup} is from a later release. Upgrade mmc-studio.")
            members = [member for member in archive.infolist() if member.filename != _MANIFEST]
            if sum(member.file_size for member in members) > MAX_RESTORED_BYTES:
                raise Refused(f"{backup} holds over {MAX_RESTORED_BYTES // 2**30} GB. Check that it is the right file.")
            archive.extractall(draft, members)
            head = ""
            if journal_exists(journal_path(draft, live=True)):
                with open_live_journal(draft) as journal:
                    head = audit(journal).head.hash
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError):
        raise Refused(f"{backup} is damaged, so nothing was restored. Use another copy of it.") from None
    except OSError as error:
        raise Refused(f"{folder} cannot be made: {error.strerror}. Check the disk's space and permissions.") from None
    return Backup(len(members), head, [])


def _is_backup(path: Path) -> bool:
    with contextlib.suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return _MANIFEST in archive.namelist()
    return False


def _steady_copy_of(path: Path, scratch: Path) -> Path:
    """Gives the file to put in the archive: the file itself, or a copy of it if it is a journal.

    A journal's latest entries may be in another file, and more may be coming, so SQLite makes the copy.
    """
    with path.open("rb") as file:
        if file.read(len(_SQLITE_START)) != _SQLITE_START:
            return path
    copy = scratch / "journal"
    copy.unlink(missing_ok=True)
    with contextlib.closing(sqlite3.connect(path)) as source, contextlib.closing(sqlite3.connect(copy)) as target:
        source.backup(target)
    return copy
