"""A show folder: its lock, and its two journals."""

from pathlib import Path

from filelock import FileLock, Timeout

from studio.errors import Refused
from studio.show.entries import replay
from studio.show.journal import Journal, read_tail

LOCK = "console.lock"
LIVE_JOURNAL = "live.sqlite"
REHEARSAL_JOURNAL = "rehearsal.sqlite"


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
        tail = read_tail(self.path / LIVE_JOURNAL)
        return tail is not None and replay(tail).unfinished

    def open_journal(self, live: bool) -> Journal:
        return Journal(self.path / (LIVE_JOURNAL if live else REHEARSAL_JOURNAL))

    def close(self) -> None:
        self._lock.release()
