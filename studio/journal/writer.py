"""Writes a journal. It only ever appends."""

import contextlib
import os
import secrets
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from studio.common.text import to_json
from studio.journal.reader import FORMAT, NOT_PLAY, Entry, JournalReader, Row, Unwritable, chain_hash, journal_exists

_SCHEMA = f"""
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE entries (
    n INTEGER PRIMARY KEY, game INTEGER NOT NULL, kind TEXT NOT NULL, body TEXT NOT NULL, hash TEXT NOT NULL
);
CREATE INDEX milestones ON entries (kind, game) WHERE {NOT_PLAY};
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
            with contextlib.closing(JournalReader(path)) as unwritten:  # a damaged file must be left as it is
                unwritten.check_end()
            super().__init__(path, "rw")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA fullfsync = ON")  # macOS reaches the platter only with this
            self._db.execute("PRAGMA wal_autocheckpoint = 250")  # a -wal file syncs faster once it stops growing
            self._db.isolation_level = None
            self._file = path.stat()
        except (sqlite3.Error, OSError) as error:
            raise _unwritable(path, error) from None
        self.head = self.last()

    def append(self, entries: Sequence[Entry]) -> None:
        """Returns once all of `entries` are on disk, or raises with none of them there.

        With no entries it still writes, to prove that the journal can be written.
        """
        rows = [self.head]
        for entry in entries:
            body = to_json(entry)
            rows.append(Row(rows[-1].n + 1, entry["game"], entry["kind"], body, chain_hash(rows[-1].hash, body)))
        if entries:
            self.extend(rows[1:])
        else:
            self.note("probe", secrets.token_hex(8))

    def extend(self, rows: Sequence[Row]) -> None:
        """Rows that run on from the head."""
        self._write("INSERT INTO entries VALUES (?,?,?,?,?)", rows)
        self.head = rows[-1]

    def note(self, key: str, value: str) -> None:
        """Keeps a fact about this copy of the journal, which is no part of the record."""
        self._write("REPLACE INTO meta VALUES (?, ?)", [(key, value)])
        self.meta[key] = value

    def _write(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        try:
            # SQLite would go on writing to a deleted file, and all of it would be lost.
            if not os.path.samestat(self._file, self.path.stat()):
                raise OSError("the file was replaced")
            if len(rows) == 1:  # which is a transaction by itself
                self._db.execute(statement, rows[0])
                return
            with self._db:
                self._db.execute("BEGIN")
                self._db.executemany(statement, rows)
        except (sqlite3.Error, OSError) as error:
            raise _unwritable(self.path, error) from None


def _unwritable(path: Path, error: Exception) -> Unwritable:
    return Unwritable(path, getattr(error, "strerror", None) or error)


def _create(path: Path, show: str) -> None:
    """Builds the file under another name, so that a crash leaves a whole journal or none."""
    draft = path.with_name(f"{path.name}.new")
    for leftover in (draft, draft.with_name(f"{draft.name}-journal")):
        leftover.unlink(missing_ok=True)
    with contextlib.closing(sqlite3.connect(draft)) as db:
        db.executescript(f"BEGIN; {_SCHEMA}")
        db.execute("INSERT INTO meta VALUES ('show', ?)", (show,))
        db.commit()
    draft.replace(path)
