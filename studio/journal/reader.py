"""Reads a journal: a SQLite file with one row for each accepted action.

The rows form a hash chain. A row's hash covers its body and the hash of the row before, and the chain starts from the
show's id, so no row can be changed or removed without breaking every hash after it.
"""

import contextlib
import hashlib
import itertools
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple, TypeVar

from studio.common.errors import Refused
from studio.journal.entries import BadEntry, Entry, action_in, parse_entry
from studio.journal.kinds import kinds_that_change_game_in_hand
from studio.show.commands import Action
from studio.show.traits import CLASS_OF_KIND, HasTraits

FORMAT = 1
CHECKED_AT_OPEN = 5000
"""How many of the latest entries are checked on opening. That is many days' play, and bounds the time to get on air."""
INDEXED_KINDS = "kind NOT IN ('propose', 'take')"
"""The SQL condition of the index of kinds. A query must repeat it to use that index.

Moves are left out, so that a TAKE writes as little as it can.
"""

_BUSY_SECONDS = 0.2
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)  # The last is a missing table.

Wanted = TypeVar("Wanted", bound=HasTraits)


class Row(NamedTuple):
    n: int  # the entry's number, which is also the seq of the state that it gave
    game: int  # the number of the game in hand, or 0 before the first
    kind: str
    body: str  # the entry, as JSON
    hash: str

    @property
    def epoch(self) -> int:
        if not self.n:
            return 1
        entry: Entry = json.loads(self.body)  # This is quicker than `parse_entry`.
        return int(entry["result"]["epoch"])

    @property
    def rank(self) -> tuple[int, int]:
        """Gives the epoch and the number, by which the later of two rows of one show is higher.

        Boards judge states in the same way.
        """
        return self.epoch, self.n


class Damaged(Refused):
    """Raised when the file's own content is wrong. No other trouble, and no fault of our code, is reported as this."""

    def __init__(self, path: Path, cause: object) -> None:
        self.cause = str(cause)
        super().__init__(
            f"The journal {path} is damaged ({cause}), and was left as it is. "
            "Keep that folder as evidence, and restore a copy of it or use a new --show folder."
        )


class Unwritable(Refused):
    """Raised when the disk, its permissions or another program is in the way.

    A reader can raise it too, since SQLite needs to write even in order to read.
    """

    def __init__(self, path: Path, error: Exception) -> None:
        super().__init__(
            f"The journal {path} cannot be written ({getattr(error, 'strerror', None) or error}). "
            "Free some disk space, put the folder back, or close the program that has the file open."
        )


def chain_start(show: str) -> Row:
    """Makes row 0, which is never stored. Its hash is the show's id, and the first entry is chained to it."""
    return Row(0, 0, "", "", show)


def chain_hash(previous_hash: str, body: str) -> str:
    return hashlib.sha256(f"{previous_hash}\n{body}".encode(errors="replace")).hexdigest()


def journal_exists(path: Path) -> bool:
    if not path.exists() and path.with_name(f"{path.name}-wal").exists():
        raise Damaged(path, "it is missing, but its -wal file is here")
    return path.exists()


def uri_of(path: PurePath) -> str:
    """Gives the file's URI for SQLite, which takes a Windows share only as part of the path, and not as the host."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


class JournalReader:
    """Reads the rows and entries of one journal. One thread at a time may use it."""

    def __init__(self, path: Path, mode: str = "ro") -> None:
        self.path = path
        with self._explaining_errors():
            if path.stat().st_size == 0:  # A journal is created whole, so an empty one has been cut.
                raise Damaged(path, "the file is empty")
            uri = f"{uri_of(path.resolve())}?mode={mode}"
            self._db = sqlite3.connect(uri, timeout=_BUSY_SECONDS, uri=True, check_same_thread=False)
            self._db.text_factory = lambda raw: raw.decode(errors="replace")
        try:
            self.meta = self._read_meta()  # facts about this copy of the journal, which are no part of the record
        except Refused:
            self.close()
            raise
        self.show = self.meta["show"]

    def close(self) -> None:
        self._db.close()

    def last(self) -> Row:
        return next(self._select("ORDER BY n DESC LIMIT 1"), chain_start(self.show))

    def row(self, n: int) -> Row | None:
        return chain_start(self.show) if n == 0 else next(self._select("WHERE n = ?", n), None)

    def rows(self, after: int = 0, limit: int = -1) -> Iterator[Row]:
        """Yields the rows that follow row `after`, in order, with no check of their chain."""
        return self._select("WHERE n > ? ORDER BY n LIMIT ?", after, limit)

    def check_latest_rows(self) -> None:
        """Checks that the latest rows are all there and unchanged, and raises Damaged if not."""
        first = max(1, self.last().n - CHECKED_AT_OPEN + 1)
        previous = self.row(first - 1)
        if previous is None:
            raise self._altered(first - 1)
        for row in self.rows(after=previous.n):
            self._check_link(previous, row)
            previous = row

    def entry(self, n: int) -> Entry | None:
        entries = self._checked_entries(self._select("WHERE n = ?", n))
        return entries[0] if entries else None

    def latest(self, count: int) -> list[Entry]:
        """Gives the last `count` entries, oldest first, with no check of their chain."""
        return [self.parse(row) for row in sorted(self._select("ORDER BY n DESC LIMIT ?", count))]

    def latest_of_kinds(self, kinds: Sequence[str], count: int) -> list[Entry]:
        """Gives the latest entries of these kinds, up to `count` of each, oldest first. Their chain is not checked."""
        return [self.parse(row) for row in self._latest_rows_of_kinds(kinds, count)]

    def rows_of_kinds(self, kinds: Sequence[str]) -> list[Row]:
        """Gives every row of these kinds, oldest first. No kind may be a move."""
        return self._latest_rows_of_kinds(kinds, -1)

    def actions_of(self, wanted: type[Wanted]) -> list[tuple[Row, Wanted]]:
        """Gives every action of that class or a subclass, with its row, oldest first. It may not be a move."""
        rows = self.rows_of_kinds([kind for kind, stored in CLASS_OF_KIND.items() if issubclass(stored, wanted)])
        actions = ((row, self.action_in(self.parse(row))) for row in rows)
        return [(row, action) for row, action in actions if isinstance(action, wanted)]

    def fields_of_kinds(self, kinds: Sequence[str], paths: Sequence[str]) -> list[tuple[Any, ...]]:
        """Gives the kind, the game and the value at each of `paths`, for every entry of these kinds, oldest first.

        SQLite picks the values out, because parsing every entry of a long record would delay getting on air.
        """
        columns = ", ".join("json_extract(body, ?)" for _ in paths)
        return self._columns_of_kinds(f"kind, game, {columns}", [f"$.{path}" for path in paths], kinds)

    def seals_made_and_opened(self, after: int, up_to: int) -> list[tuple[str | None, str | None]]:
        """Gives the JSON of the seal made and of the texts opened, for each entry in the range that has either."""
        columns = "json_extract(body, '$.detail.seal'), json_extract(body, '$.opens')"
        has_either = """instr(body, '"seal":{') OR instr(body, '"opens":[')"""
        query = f"SELECT {columns} FROM entries WHERE n > ? AND n <= ? AND ({has_either}) ORDER BY n"
        with self._explaining_errors():
            return self._db.execute(query, (after, up_to)).fetchall()

    def last_entry_of_each_game(self, count: int) -> list[Entry]:
        """Gives the last entry of each of the latest `count` games, in the order of their numbers."""
        changes = self._latest_rows_of_kinds(kinds_that_change_game_in_hand(), count)
        ends = [*(row.n - 1 for row in changes[1:]), self.last().n]
        end_of_game = {row.game: end for row, end in zip(changes, ends, strict=False)}
        entries = (self.entry(end_of_game[game]) for game in sorted(end_of_game)[-count:])
        return [entry for entry in entries if entry]

    def last_entries_of(self, games: Iterable[int], up_to: int) -> list[Entry]:
        """Gives each of these games' latest entry, as far as entry `up_to`. A game with none is left out."""
        changes = self._columns_of_kinds("game, n", (), kinds_that_change_game_in_hand())
        changes = [(game, n) for game, n in changes if n <= up_to]
        ends = [*(n - 1 for _, n in changes[1:]), up_to]
        end_of_game = {game: end for (game, _), end in zip(changes, ends, strict=False)}
        entries = (self.entry(end_of_game[game]) for game in games if game in end_of_game)
        return [entry for entry in entries if entry]

    def entries_of_game(self, number: int) -> list[Entry]:
        """Gives every entry made while that game was in hand, which it may have been several times.

        Game 0 is all that came before the first start.
        """
        if number == 0:
            firsts = [1]
        else:
            where = f"WHERE {INDEXED_KINDS} AND kind = ? AND game = ?"
            kinds = kinds_that_change_game_in_hand()
            firsts = sorted(row.n for kind in kinds for row in self._select(where, kind, number))
        rows: list[Row] = []
        for first in firsts:
            rows += itertools.takewhile(lambda row: row.game == number, self.rows(after=first - 1))
        return self._checked_entries(rows)

    def parse(self, row: Row) -> Entry:
        try:
            return parse_entry(row.body)
        except BadEntry:
            raise self._altered(row.n) from None

    def action_in(self, entry: Entry) -> Action:
        try:
            return action_in(entry)
        except BadEntry:
            raise Damaged(self.path, f"an entry of game {entry['game']} has lost a part of its action") from None

    def _read_meta(self) -> dict[str, str]:
        with self._explaining_errors():
            (written_as,) = self._db.execute("PRAGMA user_version").fetchone()
            if written_as > FORMAT:
                raise Refused(f"{self.path} is in format {written_as}, from a later release. Upgrade mmc-studio.")
            meta: dict[str, str] = dict(self._db.execute("SELECT key, value FROM meta"))
        if "show" not in meta:
            raise Damaged(self.path, "it has lost the show's id")
        return meta

    def _columns_of_kinds(self, columns: str, values: Sequence[str], kinds: Sequence[str]) -> list[tuple[Any, ...]]:
        where = f"WHERE {INDEXED_KINDS} AND kind IN ({', '.join('?' for _ in kinds)})"
        query = f"SELECT {columns} FROM entries INDEXED BY milestones {where} ORDER BY n"
        with self._explaining_errors():
            return self._db.execute(query, [*values, *kinds]).fetchall()

    def _latest_rows_of_kinds(self, kinds: Sequence[str], count: int) -> list[Row]:
        where = f"WHERE {INDEXED_KINDS} AND kind = ? ORDER BY game DESC, n DESC LIMIT ?"
        return sorted(row for kind in kinds for row in self._select(where, kind, count))

    def _checked_entries(self, rows: Iterable[Row]) -> list[Entry]:
        """Parses rows, and checks each against the one before it in the journal. They need not be consecutive."""
        entries = []
        previous: Row | None = None
        for row in rows:
            if previous is None or previous.n != row.n - 1:
                previous = self.row(row.n - 1)
            if previous is None:
                raise self._altered(row.n - 1)
            self._check_link(previous, row)
            entries.append(self.parse(row))
            previous = row
        return entries

    def _check_link(self, previous: Row, row: Row) -> None:
        if row.n != previous.n + 1 or chain_hash(previous.hash, row.body) != row.hash:
            raise self._altered(previous.n + 1)

    def _altered(self, n: int) -> Damaged:
        return Damaged(self.path, f"entry {n} was altered or removed")

    def _select(self, clause: str, *values: object) -> Iterator[Row]:
        with self._explaining_errors():
            for columns in self._db.execute(f"SELECT n, game, kind, body, hash FROM entries {clause}", values):
                yield Row(*columns)

    @contextlib.contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Unwritable(self.path, error) from None
        except sqlite3.ProgrammingError:  # a fault of our code
            raise
        except sqlite3.DatabaseError as error:
            primary_code = error.sqlite_errorcode & 0xFF
            raise (Damaged if primary_code in _DAMAGE_CODES else Unwritable)(self.path, error) from None
