"""Keeps both sides of every fork, where every console can see them.

The side that lost is kept in the show folder as `live.sqlite.old1` and so on. It is also kept beside the mirror, in the
mirror's format, under a name that begins `MIRROR.old`. Each console passes such copies in both directions. So a game
that only a returning console has still reaches the folder that the papers are written from.
"""

import contextlib
import itertools
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import draft_of
from studio.failover.branches import Branch, MirrorScan, branch_in_journal, scan_mirror
from studio.failover.copy_notes import add_to_notes, read_notes
from studio.failover.mirror_format import MirrorHeader, line_of, read_header
from studio.journal.reader import JournalReader, Row
from studio.journal.writer import JournalWriter, create_journal
from studio.show.doubts import Sighting


@dataclass
class OtherCopies:
    """What some files have that a journal lacks."""

    branches: list[Branch] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)  # of entries that damage has cut off from their chain
    unreadable: dict[str, str] = field(default_factory=dict)  # why, by the file's name
    damaged: list[str] = field(default_factory=list)  # the names of the mirror files that have a line which is no entry

    def add(self, more: "OtherCopies") -> None:
        self.branches += more.branches
        self.sightings += more.sightings
        self.unreadable |= more.unreadable
        self.damaged += more.damaged

    def add_scan(self, scan: MirrorScan, name: str) -> None:
        self.branches += scan.branches
        self.sightings += [Sighting(f"The file {name}", row.epoch, row.n) for row in scan.cut_off]
        if scan.is_damaged:
            self.damaged.append(name)

    def includes(self, branch: Branch) -> bool:
        return any(held.includes(branch) for held in self.branches)


def kept_beside(path: Path) -> list[Path]:
    pattern = re.compile(rf"{re.escape(path.name)}\.old(\d+|-[0-9a-f]{{12}})")
    return sorted(other for other in path.parent.iterdir() if pattern.fullmatch(other.name))


def read_kept_journals(journal: JournalReader, beside: Path | None = None) -> OtherCopies:
    """Finds what the journal lacks in the copies that are kept beside it, or else in those beside another path."""
    found = OtherCopies()
    for path in kept_beside(beside or journal.path):
        try:
            with contextlib.closing(JournalReader(path)) as other:
                branch = branch_in_journal(other, journal) if other.show == journal.show else None
        except Refused as fault:
            found.unreadable[path.name] = getattr(fault, "cause", "it cannot be opened")
            continue
        if branch:
            found.branches.append(branch)
    return found


def forked_hashes(branches: Iterable[Branch], head: Row) -> frozenset[str]:
    """Gives the hashes of the entries on the other side of each fork. A branch that is only ahead is no fork."""
    return frozenset(row.hash for branch in branches if branch.fork < head.n for row in branch.rows)


def read_mirrors(paths: Iterable[Path], journal: JournalReader) -> OtherCopies:
    """Finds what these mirror files have that the journal lacks.

    A file that is no mirror of this show is passed over. Raises OSError if one cannot be read.
    """
    found = OtherCopies()
    for path in paths:
        with path.open("rb") as file, contextlib.suppress(Refused):
            header = read_header(file, path, journal)
            if header and header.show == journal.show:
                found.add_scan(scan_mirror(file, str(path), journal), str(path))
    return found


def is_mirror_of(path: Path, journal: JournalReader) -> bool:
    """Says whether a file is a mirror of this journal's show. Raises OSError if it cannot be read."""
    with path.open("rb") as file, contextlib.suppress(Refused):
        header = read_header(file, path, journal)
        return header is not None and header.show == journal.show
    return False


def set_aside(path: Path, *suffixes: str) -> None:
    """Renames a file to NAME.old1 or the like, with the files whose names add these suffixes. Nothing is deleted."""
    kept = _next_old_name(path)
    for suffix in (*suffixes, ""):
        with contextlib.suppress(FileNotFoundError):
            path.with_name(path.name + suffix).rename(kept.with_name(kept.name + suffix))


def catch_up_with(branch: Branch, journal: JournalWriter) -> None:
    """Makes the journal end as the branch does. Whatever the journal had after the fork is kept in a copy."""
    if branch.fork == journal.head.n:
        journal.extend(branch.rows)
    else:
        create_journal(_next_old_name(journal.path), journal.show, journal.rows())
        journal.replace_tail(branch.rows)


def keep_in_folder(others: OtherCopies, journal: JournalReader) -> None:
    """Saves in the show folder those branches and sightings that it does not have yet."""
    add_to_notes(journal.path, journal.show, others.sightings)
    in_folder = read_kept_journals(journal)
    for branch in sorted(others.branches, key=lambda branch: branch.last.n, reverse=True):
        if not in_folder.includes(branch):
            create_journal(_next_old_name(journal.path), journal.show, branch.whole_chain(journal))
            in_folder.branches.append(branch)


def name_by_last_hash(beside: Path, last: Row) -> Path:
    """Names a kept copy by its last hash, so that two programs can never give one name to different copies."""
    return beside.with_name(f"{beside.name}.old-{last.hash[:12]}")


def keep_beside_mirror(mirror: Path, show: str, rows: Iterable[Row], last: Row) -> None:
    """Saves a copy of these rows beside the mirror, in the mirror's format."""
    path = name_by_last_hash(mirror, last)
    if not path.exists():
        with draft_of(path, make_folder=False) as draft, draft.open("wb") as file:
            file.write(MirrorHeader(show, live=True, key="").line())
            file.writelines(map(line_of, rows))
            file.flush()
            os.fsync(file.fileno())


class CopyExchange:
    """Passes kept copies between a show folder and the mirror's folder. It reads them only when their names change."""

    def __init__(self, mirror: Path) -> None:
        self._mirror = mirror
        self._exchanged: Sequence[Path] = ()

    def exchange(self, journal: JournalReader) -> None:
        on_share = kept_beside(self._mirror)
        self._exchange_sightings(journal)
        names = [*on_share, *kept_beside(journal.path)]
        if names == self._exchanged:
            return
        shared = read_mirrors(on_share, journal)
        keep_in_folder(shared, journal)
        for branch in read_kept_journals(journal).branches:
            if not shared.includes(branch):
                keep_beside_mirror(self._mirror, journal.show, branch.whole_chain(journal), branch.last)
        self._exchanged = names

    def _exchange_sightings(self, journal: JournalReader) -> None:
        """Passes sightings of missing entries both ways between the show folder and the mirror's folder.

        That is how the console on air hears of lost entries that only its spare knew of, so they can be ruled on.
        """
        for source, destination in ((journal.path, self._mirror), (self._mirror, journal.path)):
            lacking = [seen for seen in read_notes(source, journal.show).sightings if not holds(journal, seen)]
            if lacking:
                add_to_notes(destination, journal.show, lacking)


def holds(journal: JournalReader, sighting: Sighting) -> bool:
    row = journal.row(sighting.seq)
    return row is not None and row.epoch == sighting.epoch


def _next_old_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.old{number}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())
