"""What another copy of a show has that this journal lacks.

Every copy of a show is a chain of the same first entries. Two consoles that each went on from some entry have made a
*fork*. The other copy's entries after the fork are a *branch*. If this journal has nothing after the fork, the branch
simply extends it.
"""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from studio.failover.mirror_format import is_chained, lines_of, row_in
from studio.journal.reader import Damaged, JournalReader, Row, chain_start


@dataclass(frozen=True)
class Branch:
    copy: str  # the name of the file that it is in
    rows: tuple[Row, ...]  # never empty

    @property
    def fork(self) -> int:
        """Gives the number of the last entry that the branch shares with the journal."""
        return self.rows[0].n - 1

    @property
    def last(self) -> Row:
        return self.rows[-1]

    def row(self, n: int) -> Row | None:
        return self.rows[n - self.fork - 1] if self.fork < n <= self.last.n else None

    def includes(self, other: "Branch") -> bool:
        return self.row(other.last.n) == other.last

    def whole_chain(self, journal: JournalReader) -> Iterator[Row]:
        return itertools.chain(journal.rows(limit=self.fork), self.rows)


def branch_in_journal(other: JournalReader, journal: JournalReader) -> Branch | None:
    """Finds the entries that `other` has and `journal` lacks, or None if there are none.

    Raises Damaged if they are not a sound chain.
    """
    shared = min(other.last().n, journal.last().n)
    while other.row(shared) != journal.row(shared):  # A hash covers all before it, so one equal row is enough.
        shared -= 1
    rows = tuple(other.rows(after=shared))
    previous = journal.row(shared)
    for row in rows:
        if previous is None or not is_chained(previous, row):
            raise Damaged(other.path, f"entry {row.n} was altered or removed")
        previous = row
    return Branch(other.path.name, rows) if rows else None


@dataclass
class MirrorScan:
    """How a mirror's lines compare with a journal."""

    sound_entries: int  # It begins with this many of the journal's entries, in order and undamaged.
    sound_bytes: int  # the offset in the file at which those entries end
    last_shared: Row  # the latest of the journal's entries that it has anywhere
    is_damaged: bool = False  # It has a whole line that is no sound entry.
    branches: list[Branch] = field(default_factory=list)
    cut_off: list[Row] = field(default_factory=list)  # entries that the journal lacks, with damage before them

    @property
    def latest_foreign(self) -> Row | None:
        """Gives the mirror's latest entry that the journal lacks, if it has one."""
        return latest_of([*(branch.last for branch in self.branches), *self.cut_off])


def latest_of(rows: Iterable[Row]) -> Row | None:
    return max(rows, key=lambda row: row.rank, default=None)


def scan_mirror(file: BinaryIO, name: str, journal: JournalReader) -> MirrorScan:
    """Compares a mirror's lines with the journal. `file` must be just past its header.

    Each line is judged alone, so damage hides no more than it must. Two consoles may have written to the file at once,
    so it can hold more than one branch, with their lines mixed.
    """
    scan = MirrorScan(0, file.tell(), chain_start(journal.show))
    foreign: dict[int, list[Row]] = {}  # by number
    parents: dict[Row, Row] = {}
    for line in lines_of(file):
        row = row_in(line)
        if row is None:
            scan.is_damaged |= line.endswith(b"\n")  # A line with no end may be one that is being written.
        elif row == journal.row(row.n):
            scan.last_shared = max(scan.last_shared, row)
            if row.n == scan.sound_entries + 1 and file.tell() - len(line) == scan.sound_bytes:
                scan.sound_entries = row.n
                scan.sound_bytes = file.tell()
        else:
            candidates = [journal.row(row.n - 1), *foreign.get(row.n - 1, ())]
            parent = next((earlier for earlier in candidates if earlier and is_chained(earlier, row)), None)
            if parent:
                parents[row] = parent
                foreign.setdefault(row.n, []).append(row)
            else:
                scan.is_damaged = True
                if not is_damaged_copy_of_ours(row, journal):
                    scan.cut_off.append(row)
    continued = set(parents.values())
    scan.branches = [_branch_ending_at(row, parents, name) for row in parents if row not in continued]
    return scan


def is_damaged_copy_of_ours(row: Row, journal: JournalReader) -> bool:
    """Says whether a row has the hash or the body of our entry of that number, and so is no other console's.

    Damage seldom changes both a line's hash and its entry and yet leaves it well formed.
    """
    ours = journal.row(row.n)
    return ours is not None and (ours.hash == row.hash or ours.body == row.body)


def _branch_ending_at(last: Row, parents: dict[Row, Row], name: str) -> Branch:
    rows = [last]
    while parents[rows[-1]] in parents:
        rows.append(parents[rows[-1]])
    return Branch(name, tuple(reversed(rows)))
