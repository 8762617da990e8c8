"""The record of a show: an append-only, hash-chained SQLite file."""

import hashlib
import json
import os
import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from studio.errors import Refused

FORMAT = 1
CHECKED_AT_OPEN = 5000  # entries: many taping days, and a bound on the time to get back on air
_BUSY_SECONDS = 0.2
_SCHEMA = f"""
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE entries (n INTEGER PRIMARY KEY, kind TEXT NOT NULL, body TEXT NOT NULL, hash TEXT NOT NULL);
CREATE INDEX starts ON entries (n) WHERE kind = 'start';
CREATE TRIGGER no_update BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER no_delete BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'append-only'); END;
PRAGMA user_version = {FORMAT};
"""

Entry = dict[str, Any]


class Damaged(Refused):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"The journal {path} is damaged ({cause}), and was left as it is. "
            "Keep that folder as evidence, and restore a copy of it or use a new --show folder."
        )


class Unwritable(Refused):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"The journal {path} cannot be written ({cause}). "
            "Free some disk space, put the folder back, or close the program that has the file open."
        )


def link(previous_hash: str, body: str) -> str:
    return hashlib.sha256(f"{previous_hash}\n{body}".encode()).hexdigest()


class Tail:
    """The checked end of a journal, read without writing to it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.stat().st_size == 0:  # a journal is created whole, so an empty one was cut
            raise Damaged(path, "the file is empty")
        try:
            with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
                self._read(db)
        except (sqlite3.Error, ValueError, TypeError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
                raise Unwritable(path, error) from None
            raise Damaged(path, error) from None

    def _read(self, db: sqlite3.Connection) -> None:
        (written_as,) = db.execute("PRAGMA user_version").fetchone()
        if written_as > FORMAT:
            raise Refused(f"{self.path} is in format {written_as}, from a later release. Upgrade mmc-studio.")
        self.show: str = db.execute("SELECT value FROM meta WHERE key = 'show'").fetchone()[0]
        (last,) = db.execute("SELECT coalesce(max(n), 0) FROM entries").fetchone()
        (start,) = db.execute("SELECT coalesce(max(n), 1) FROM entries WHERE kind = 'start'").fetchone()
        self.count: int = max(0, min(start - 1, last - CHECKED_AT_OPEN))
        self.head: str = self.show
        if self.count:
            (self.head,) = db.execute("SELECT hash FROM entries WHERE n = ?", (self.count,)).fetchone()
        self._bodies: list[str] = []
        self._since_start = last - start + 1
        rows = db.execute("SELECT n, body, hash FROM entries WHERE n > ? ORDER BY n", (self.count,))
        for n, body, stored in rows:
            self.count += 1
            self.head = link(self.head, body)
            if (n, stored) != (self.count, self.head):
                raise Damaged(self.path, f"entry {self.count} was altered or removed")
            self._bodies.append(body)

    def latest(self, count: int) -> list[Entry]:
        return [json.loads(body) for body in self._bodies[max(0, len(self._bodies) - count) :]]

    def last_game(self) -> list[Entry]:
        """The last start and all that follows it, which is enough to rebuild the present state."""
        return self.latest(self._since_start)


def read_tail(path: Path) -> Tail | None:
    if path.exists():
        return Tail(path)
    if path.with_name(f"{path.name}-wal").exists():
        raise Damaged(path, "it is missing, but its -wal file is here")
    return None


class Journal:
    """A journal open for appending. One thread at a time may use it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.tail = read_tail(path) or _create(path)
            self._db = sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False)
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA fullfsync = ON")  # macOS reaches the platter only with this
            self._file = path.stat()
        except (sqlite3.Error, OSError) as error:
            raise Unwritable(path, error) from None
        self.show = self.tail.show
        self._count, self._head = self.tail.count, self.tail.head

    def append(self, entries: Sequence[Entry]) -> None:
        """Returns once all of `entries` are on disk, or raises with none of them there.

        With no entries it still writes, to prove that the journal can be written.
        """
        count, head = self._count, self._head
        try:
            # SQLite would go on writing to a deleted file, and all of it would be lost.
            if not os.path.samestat(self._file, self.path.stat()):
                raise OSError("the file was replaced")
            with self._db:
                for entry in entries:
                    body = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
                    count, head = count + 1, link(head, body)
                    self._db.execute("INSERT INTO entries VALUES (?,?,?,?)", (count, entry["kind"], body, head))
                if not entries:
                    self._db.execute("REPLACE INTO meta VALUES ('probe', ?)", (secrets.token_hex(8),))
        except (sqlite3.Error, OSError) as error:
            raise Unwritable(self.path, getattr(error, "strerror", None) or error) from None
        self._count, self._head = count, head

    def close(self) -> None:
        self._db.close()


def _create(path: Path) -> Tail:
    """Builds the file under another name, so that a crash leaves a whole journal or none."""
    draft = path.with_name(f"{path.name}.new")
    for leftover in (draft, draft.with_name(f"{draft.name}-journal")):
        leftover.unlink(missing_ok=True)
    draft.touch(mode=0o600)  # it will hold the loading
    with closing(sqlite3.connect(draft)) as db:
        db.executescript(f"BEGIN; {_SCHEMA} INSERT INTO meta VALUES ('show', '{secrets.token_hex(8)}'); COMMIT;")
    draft.replace(path)
    return Tail(path)
