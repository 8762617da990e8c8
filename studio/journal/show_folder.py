"""A show folder: its lock, and its two journals. Rehearsals have their own, so they never touch the live one."""

import contextlib
from pathlib import Path

from filelock import FileLock, Timeout

from studio.common.errors import Refused
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.replay import replay
from studio.journal.writer import JournalWriter

LOCK = "console.lock"
LIVE_MARKER = "live.on-air"


def journal_path(folder: Path, live: bool) -> Path:
    return folder / ("live.sqlite" if live else "rehearsal.sqlite")


def is_live_journal(path: Path) -> bool:
    return path == journal_path(path.parent, live=True)


def is_in_use(folder: Path) -> bool:
    """Says whether a console is running the show."""
    try:
        if (folder / LOCK).exists():
            with FileLock(folder / LOCK, timeout=0):
                pass
    except Timeout:
        return True
    except OSError:
        return False
    return False


class ShowFolder:
    """Holds the folder for one console. The system frees the lock if that console dies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path / LOCK, thread_local=False)
        try:
            path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=0)
        except Timeout:
            raise Refused(
                f"Another console is running the show in {path}. Use that one, or give another --show folder."
            ) from None
        except FileExistsError:
            raise Refused(f"{path} is a file. Give --show the folder that the show is kept in.") from None
        except OSError as error:
            raise Refused(
                f"{path} cannot be used as a show folder: {error.strerror}. Give a folder that you can write to."
            ) from None

    def has_unfinished_live_game(self) -> bool:
        path = journal_path(self.path, live=True)
        if not journal_exists(path):
            return False
        with contextlib.closing(JournalReader(path)) as live:
            return replay(live).unfinished

    def open_journal(self, live: bool, show: str | None = None) -> JournalWriter:
        return JournalWriter(journal_path(self.path, live), show)

    def close(self) -> None:
        self._lock.release()
