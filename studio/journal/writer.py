"""Writes a journal. A console in charge only ever appends, and a write returns once it would survive a power cut."""

import contextlib
import os
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from studio.common.files.saving import draft_of
from studio.common.text import to_json
from studio.journal.entries import Entry
from studio.journal.high_water_mark import HighWaterMark
from studio.journal.reader import FORMAT, INDEXED_KINDS, JournalReader, Row, Unwritable, chain_hash, journal_exists

_NO_DELETE = "CREATE TRIGGER no_delete BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'append-only'); END"
_INSERT = "INSERT INTO entries VALUES (?,?,?,?,?)"
_SCHEMA = f"""
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE entries (
    n INTEGER PRIMARY KEY, game INTEGER NOT NULL, kind TEXT NOT NULL, body TEXT NOT NULL, hash TEXT NOT NULL
);
CREATE INDEX milestones ON entries (kind, game) WHERE {INDEXED_KINDS};
CREATE TRIGGER no_update BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'append-only'); END;
{_NO_DELETE};
PRAGMA user_version = {FORMAT};
"""


class JournalWriter(JournalReader):
    def __init__(self, path: Path, show: str | None = None) -> None:
        """Opens the journal, and makes it if there is none. `show` is the id for a new one that is to copy another."""
        try:
            if not journal_exists(path):
                create_journal(path, show or secrets.token_hex(8))
            # The check is read-only, so that a damaged file is left as it is.
            with contextlib.closing(JournalReader(path)) as reader:
                reader.check_latest_rows()
            super().__init__(path, "rw")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA fullfsync = ON")  # Without this, macOS does not wait for the disk.
            self._db.isolation_level = None
            self._opened_file = path.stat()
        except (sqlite3.Error, OSError) as error:
            raise Unwritable(path, error) from None
        self.head = self.last()

    def append(self, entries: Sequence[Entry]) -> None:
        """Appends `entries`, and returns once all are on disk, or raises with none of them there.

        With no entries it still writes, to prove that the journal can be written.
        """
        if not entries:
            self.save_meta("probe", secrets.token_hex(8))
            return
        rows = []
        previous = self.head
        for entry in entries:
            body = to_json(entry)
            previous = Row(previous.n + 1, entry["game"], entry["kind"], body, chain_hash(previous.hash, body))
            rows.append(previous)
        self.extend(rows)

    def extend(self, rows: Sequence[Row]) -> None:
        """Appends rows that are already chained to the head, such as those read from a mirror."""
        self._write(_INSERT, rows)
        self.head = rows[-1]

    def replace_tail(self, rows: Sequence[Row]) -> None:
        """Puts another console's rows in the place of ours from where they part. Keep a copy of ours first."""
        HighWaterMark(self.path, self.show).write(rows[0].n - 1)  # Otherwise a shorter record would look cut off.
        with self._writing(), self._db:
            self._db.execute("BEGIN")
            self._db.execute("DROP TRIGGER IF EXISTS no_delete")
            self._db.execute("DELETE FROM entries WHERE n >= ?", (rows[0].n,))
            self._db.execute(_NO_DELETE)
            self._db.executemany(_INSERT, rows)
        self.head = rows[-1]

    def save_meta(self, key: str, value: str) -> None:
        """Keeps a fact about this copy of the journal, which is no part of the record."""
        self._write("REPLACE INTO meta VALUES (?, ?)", [(key, value)])
        self.meta[key] = value

    def _write(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        with self._writing(), self._db:
            self._db.execute("BEGIN")
            self._db.executemany(statement, rows)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            # SQLite would go on writing to a deleted file, and all of it would be lost.
            if not os.path.samestat(self._opened_file, self.path.stat()):
                raise OSError("the file was replaced")
            yield
        except (sqlite3.Error, OSError) as error:
            raise Unwritable(self.path, error) from None


def create_journal(path: Path, show: str, rows: Iterable[Row] = ()) -> None:
    """Makes a journal that holds these rows. The file appears whole, or not at all."""
    try:
        with draft_of(path) as draft, contextlib.closing(sqlite3.connect(draft)) as db:
            db.executescript(f"BEGIN; {_SCHEMA}")
            db.execute("INSERT INTO meta VALUES ('show', ?)", (show,))
            db.executemany(_INSERT, rows)
            db.commit()
    except (sqlite3.Error, OSError) as error:
        raise Unwritable(path, error) from None
