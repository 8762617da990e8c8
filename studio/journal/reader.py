"""Reads a journal: a hash-chained SQLite file with a row for each accepted command."""

import contextlib
import hashlib
import itertools
import json
import re
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from studio.common.errors import Refused

FORMAT = 1
CHECKED_AT_OPEN = 5000  # entries: many taping days, and a bound on the time to get back on air
NOT_PLAY = "kind NOT IN ('propose', 'take')"  # only these are indexed, so that a TAKE writes as little as it can
CHANGES_GAME_IN_HAND = ("start", "recall")  # the kinds that change which game is in hand
_BUSY_SECONDS = 0.2

Entry = dict[str, Any]


class Row(NamedTuple):
    n: int  # which is also the seq
    game: int  # the number of the game in hand, or 0 before the first
    kind: str
    body: str
    hash: str


class Damaged(Refused):
    def __init__(self, path: Path, cause: object) -> None:
        self.cause = str(cause)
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


def chain_hash(previous_hash: str, body: str) -> str:
    return hashlib.sha256(f"{previous_hash}\n{body}".encode(errors="replace")).hexdigest()


def uri_of(path: PurePath) -> str:
    """SQLite takes a Windows share only as part of the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


class JournalReader:
    """One thread at a time may use it."""

    def __init__(self, path: Path, mode: str = "ro") -> None:
        self.path = path
        with self._reading():
            if path.stat().st_size == 0:  # a journal is created whole, so an empty one was cut
                raise Damaged(path, "the file is empty")
            uri = f"{uri_of(path.resolve())}?mode={mode}"
            self._db = sqlite3.connect(uri, _BUSY_SECONDS, uri=True, check_same_thread=False)
            self._db.text_factory = lambda raw: raw.decode(errors="replace")
        try:
            with self._reading():
                (written_as,) = self._db.execute("PRAGMA user_version").fetchone()
                if written_as > FORMAT:
                    raise Refused(f"{path} is in format {written_as}, from a later release. Upgrade mmc-studio.")
                self.meta: dict[str, str] = dict(self._db.execute("SELECT key, value FROM meta"))
                self.show = self.meta["show"]
        except Refused:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def last(self) -> Row:
        """With no entries, a row 0 whose hash is the show's id, from which the chain starts."""
        return next(self._select("ORDER BY n DESC LIMIT 1"), Row(0, 0, "", "", self.show))

    def row(self, n: int) -> Row | None:
        return Row(0, 0, "", "", self.show) if n == 0 else next(self._select("WHERE n = ?", n), None)

    def rows(self, after: int = 0, limit: int = -1) -> Iterator[Row]:
        """Unchecked, and in order."""
        return self._select("WHERE n > ? ORDER BY n LIMIT ?", after, limit)

    def check_end(self) -> None:
        first = max(1, self.last().n - CHECKED_AT_OPEN + 1)
        for _ in self._checked(self.rows(first - 1), first):
            pass

    def entry(self, n: int) -> Entry | None:
        return next(iter(self._entries(self._select("WHERE n = ?", n))), None)

    def latest(self, count: int, kinds: Sequence[str] = ()) -> list[Entry]:
        """Oldest first. With `kinds`, up to `count` of each."""
        rows = self._latest_of(kinds, count) if kinds else sorted(self._select("ORDER BY n DESC LIMIT ?", count))
        with self._reading():
            return [json.loads(row.body) for row in rows]

    def endings(self, count: int) -> list[Entry]:
        """The last entry of each of the latest games."""
        changes = self._latest_of(CHANGES_GAME_IN_HAND, count)
        ends = [*(row.n - 1 for row in changes[1:]), self.last().n]
        by_game = {row.game: end for row, end in zip(changes, ends, strict=False)}
        return [entry for game in sorted(by_game)[-count:] if (entry := self.entry(by_game[game]))]

    def of_game(self, number: int) -> list[Entry]:
        """Game 0 is all that came before the first."""
        where = f"WHERE {NOT_PLAY} AND kind = ? AND game = ?"
        firsts = (
            sorted(row.n for kind in CHANGES_GAME_IN_HAND for row in self._select(where, kind, number))
            if number
            else [1]
        )
        spells = (itertools.takewhile(lambda row: row.game == number, self.rows(first - 1)) for first in firsts)
        return self._entries(itertools.chain.from_iterable(spells))

    def _latest_of(self, kinds: Sequence[str], count: int) -> list[Row]:
        where = f"WHERE {NOT_PLAY} AND kind = ? ORDER BY game DESC, n DESC LIMIT ?"
        return sorted(row for kind in kinds for row in self._select(where, kind, count))

    def _entries(self, rows: Iterator[Row]) -> list[Entry]:
        with self._reading():
            return [json.loads(row.body) for row in self._checked(rows)]

    def _checked(self, rows: Iterator[Row], first: int | None = None) -> Iterator[Row]:
        """With `first`, the rows must run on from it with no gap."""
        before: Row | None = None
        for row in rows:
            wanted = row.n if first is None else before.n + 1 if before else first
            if before is None or before.n != wanted - 1:
                before = self.row(wanted - 1)
            if before is None or row.n != wanted or chain_hash(before.hash, row.body) != row.hash:
                raise Damaged(self.path, f"entry {wanted - (before is None)} was altered or removed")
            yield (before := row)

    def _select(self, clause: str, *values: object) -> Iterator[Row]:
        with self._reading():
            yield from map(
                Row._make, self._db.execute(f"SELECT n, game, kind, body, hash FROM entries {clause}", values)
            )

    @contextlib.contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Unwritable(self.path, error.strerror) from None
        except (sqlite3.Error, ValueError, KeyError, TypeError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
                raise Unwritable(self.path, error) from None
            raise Damaged(self.path, error) from None


def journal_exists(path: Path) -> bool:
    if not path.exists() and path.with_name(f"{path.name}-wal").exists():
        raise Damaged(path, "it is missing, but its -wal file is here")
    return path.exists()
