"""Writes a journal. It only ever appends, and a write returns only once it would survive a power cut."""

import contextlib
import os
import secrets
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from studio.common.saving import draft_of
from studio.common.text import to_json
from studio.journal.entries import Entry
from studio.journal.reader import FORMAT, INDEXED_KINDS, JournalReader, Row, Unwritable, chain_hash, journal_exists

_SCHEMA = f"""
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE entries (
    n INTEGER PRIMARY KEY, game INTEGER NOT NULL, kind TEXT NOT NULL, body TEXT NOT NULL, hash TEXT NOT NULL
);
CREATE INDEX milestones ON entries (kind, game) WHERE {INDEXED_KINDS};
CREATE TRIGGER no_update BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER no_delete BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'append-only'); END;
PRAGMA user_version = {FORMAT};
"""


class JournalWriter(JournalReader):
    def __init__(self, path: Path, show: str | None = None) -> None:
        """`show` is the id for a new journal that is to be a copy of another."""
        try:
            if not journal_exists(path):
                _create(path, show or secrets.token_hex(8))
            with contextlib.closing(
                JournalReader(path)
            ) as reader:  # This is read-only, so a damaged file is left as it is.
                reader.check_latest_rows()
            super().__init__(path, "rw")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA fullfsync = ON")  # Without this, macOS does not wait for the disk.
            self._db.execute("PRAGMA wal_autocheckpoint = 250")  # A -wal file syncs faster once it stops growing.
            self._db.isolation_level = None
            self._opened_file = path.stat()
        except (sqlite3.Error, OSError) as error:
            raise Unwritable(path, error) from None
        self.head = self.last()

    def append(self, entries: Sequence[Entry]) -> None:
        """Returns once all of `entries` are on disk, or raises with none of them there.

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
        self._write("INSERT INTO entries VALUES (?,?,?,?,?)", rows)
        self.head = rows[-1]

    def save_meta(self, key: str, value: str) -> None:
        """Keeps a fact about this copy of the journal, which is no part of the record."""
        self._write("REPLACE INTO meta VALUES (?, ?)", [(key, value)])
        self.meta[key] = value

    def _write(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        try:
            # SQLite would go on writing to a deleted file, and all of it would be lost.
            if not os.path.samestat(self._opened_file, self.path.stat()):
                raise OSError("the file was replaced")
            if len(rows) == 1:  # One statement is a transaction by itself, and quicker without BEGIN.
                self._db.execute(statement, rows[0])
                return
            with self._db:
                self._db.execute("BEGIN")
                self._db.executemany(statement, rows)
        except (sqlite3.Error, OSError) as error:
            raise Unwritable(self.path, error) from None


def _create(path: Path, show: str) -> None:
    with draft_of(path) as draft, contextlib.closing(sqlite3.connect(draft)) as db:
        db.executescript(f"BEGIN; {_SCHEMA}")
        db.execute("INSERT INTO meta VALUES ('show', ?)", (show,))
        db.commit()
