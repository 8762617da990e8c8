"""How far a journal has reached, kept beside it.

SQLite takes a -wal file that was cut short for a crash, and forgets its last entries without a word. The mark shows
that. It is written after each commit and never synced, so it can be behind the journal but not ahead of it.
"""

import contextlib
from pathlib import Path

ENDING = "-mark"


def reached(journal: Path, show: str) -> int:
    with contextlib.suppress(OSError, ValueError):
        marked, n = journal.with_name(journal.name + ENDING).read_text("ascii").split()
        return int(n) if marked == show else 0
    return 0


class HighWaterMark:
    def __init__(self, journal: Path, show: str) -> None:
        self._path, self._show = journal.with_name(journal.name + ENDING), show

    def move_to(self, n: int) -> None:
        with contextlib.suppress(OSError), self._path.open("r+b" if self._path.exists() else "wb") as file:
            file.write(f"{self._show} {n:15}\n".encode())
