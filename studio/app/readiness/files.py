"""Looks at a show's files and its disk. Each function gives a few words on what it found, or refuses."""

import contextlib
import functools
import os
import shutil
from pathlib import Path
from typing import Any

from studio.common.errors import Refused
from studio.common.files.network_shares import is_on_a_share
from studio.common.files.saving import LEAST_FREE_MB
from studio.common.files.user_files import read_toml
from studio.common.processes.in_time import read_in_time
from studio.failover.homes import is_a_copy
from studio.failover.mirror_format import read_header
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.replay import replay
from studio.journal.show_folder import journal_path
from studio.looks.source import folder_to_draw
from studio.settings.show_settings import Settings
from studio.settings.theme_files import THEME_FILE
from studio.settings.theme_folders import theme_names
from studio.show.console_commands import AppointOfficer, ReplaceOfficer


class MirrorOfAnotherShow(Refused):
    pass


def check_mirror(mirror: Path, folder: Path) -> str:
    """Checks that this show could write its mirror. A rehearsal's may be replaced, and another live show's may not."""
    return read_in_time(folder / mirror, lambda: _check_mirror(folder / mirror, folder))


def _check_mirror(path: Path, folder: Path) -> str:
    if path.is_dir():
        raise Refused(f"{path} is a folder. Name a file in it as the mirror.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Refused(f"{path} cannot be written. Connect the share or the stick, or name another mirror.")
    own = journal_path(folder, live=True)
    with contextlib.ExitStack() as opened, contextlib.suppress(OSError):
        journal = opened.enter_context(contextlib.closing(JournalReader(own))) if journal_exists(own) else None
        header = read_header(opened.enter_context(path.open("rb")), path, journal)
        if header and header.live and (journal is None or header.show != journal.show):
            raise MirrorOfAnotherShow(f"{path} is another show's mirror, so this one would have none. Name a new file.")
    return f"{path} can be written"


def check_themes(settings: Settings, folder: Path) -> str:
    """Checks that each theme is there, and is TOML. `studio check --theme` looks inside one."""
    names = theme_names(settings)
    for name in names:
        read_theme_file(name, folder)
    return ", ".join(names)


def read_theme_file(name: str, folder: Path) -> dict[str, Any]:
    """Reads the theme.toml that the show's boards draw with."""
    return read_in_time(folder / name, lambda: read_toml(folder_to_draw(name, folder) / THEME_FILE))


def check_disk(folder: Path) -> str:
    existing = next(path for path in (folder, *folder.resolve().parents) if path.exists())
    free = shutil.disk_usage(existing).free // 2**20
    if free < LEAST_FREE_MB:
        raise Refused(f"Only {free:,} MB is free. Free some space: a show wants {LEAST_FREE_MB} MB.")
    if is_on_a_share(existing):
        raise Refused(
            "This show's folder is on a network share, where its journal can be damaged. "
            "Move it to this machine's own disk, and put only the mirror on the share."
        )
    return f"{free:,} MB free"


def check_live_journal(folder: Path) -> str:
    """Checks a live journal that no console is writing."""
    path = journal_path(folder, live=True)
    if not journal_exists(path):
        return "None yet"
    status = path.stat()
    return _check_journal(path, status.st_size, status.st_mtime_ns)


@functools.lru_cache(maxsize=1)
def _check_journal(path: Path, size: int, changed_at: int) -> str:
    """Checks the journal's latest rows, and says what it holds.

    `size` and `changed_at` only key the cache, so that the journal is read again when it has changed.
    """
    with contextlib.closing(JournalReader(path)) as live:
        live.check_latest_rows()
        return f"{live.last().n:,} entries" + (", with a game to resume" if replay(live).unfinished else "")


def officer_on_record(folder: Path) -> str:
    """Gives the name of the live record's compliance officer, or "". A rehearsal's officer is no part of it."""
    path = journal_path(folder, live=True)
    if not journal_exists(path):
        return ""
    with contextlib.closing(JournalReader(path)) as live:
        entries = live.latest_of_kinds([AppointOfficer.traits.kind, ReplaceOfficer.traits.kind], 1)
        naming = live.action_in(entries[-1]) if entries else None
    return naming.name if isinstance(naming, AppointOfficer | ReplaceOfficer) else ""


def has_been_copied(folder: Path) -> bool:
    """Says whether the live journal has been restored, copied or moved since it was last on air."""
    path = journal_path(folder, live=True)
    if journal_exists(path):
        with contextlib.suppress(Refused), contextlib.closing(JournalReader(path)) as journal:
            return "home" in journal.meta and is_a_copy(journal)
    return False
