"""How many entries a journal has had, kept in a small file beside it.

If SQLite's -wal file is cut short, as by a careless copy, SQLite takes that for a crash and forgets the last entries
without a word. A mark that is beyond the journal's end shows that this has happened. The mark is written after each
commit and is never synced, so after a real crash it can be behind the journal, but never ahead of it.
"""

import contextlib
from pathlib import Path

SUFFIX = "-mark"


class HighWaterMark:
    def __init__(self, journal: Path, show: str) -> None:
        self._path = journal.with_name(journal.name + SUFFIX)
        self._show = show

    def read(self) -> int:
        """Reads the number of entries. Gives 0 if there is no mark, or if it belongs to another show."""
        try:
            show, entries = self._path.read_text("ascii").split()
            return int(entries) if show == self._show else 0
        except (OSError, ValueError):
            return 0

    def write(self, entries: int) -> None:
        # The line has a fixed width and is written in place, so a crash cannot leave the file empty.
        with contextlib.suppress(OSError), self._path.open("r+b" if self._path.exists() else "wb") as file:
            file.write(f"{self._show} {entries:15}\n".encode())
