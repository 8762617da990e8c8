"""Compares a live record with all its other copies, for `verify`, `report`, `deliver` and `backup`.

Whatever the mirror's folder shows is remembered, so unplugging the share never takes a doubt away. It needs no console,
and can run beside one.
"""

import contextlib
from dataclasses import dataclass, field
from pathlib import Path

from studio.common.errors import Refused
from studio.common.log import local_now
from studio.common.processes.threads import run_in_daemon_thread
from studio.failover.copy_notes import read_notes
from studio.failover.finding_doubts import find_doubts, is_ahead
from studio.failover.kept_copies import (
    OtherCopies,
    forked_hashes,
    holds,
    is_mirror_of,
    kept_beside,
    read_kept_journals,
    read_mirrors,
)
from studio.failover.mirror_memory import MirrorMemory
from studio.journal.high_water_mark import HighWaterMark
from studio.journal.reader import JournalReader
from studio.journal.replay import replay
from studio.settings.show_settings import load_settings
from studio.show.comparison import Comparison
from studio.show.doubts import Sighting

_ANSWER_SECONDS = 10.0  # The console ends a command that has been idle for much longer.
_READ_SECONDS = 60.0


@dataclass
class _OnShare:
    """What has been read in the mirror's folder. A file that cannot be read takes nothing away from the rest."""

    copies: OtherCopies = field(default_factory=OtherCopies)
    faults: list[str] = field(default_factory=list)  # each a reason why this may not be everything


def compare_with_copies(folder: Path, journal: JournalReader) -> Comparison:
    """Finds the doubts about the folder's live record, and whether the mirror was among the copies compared."""
    head = journal.last()
    mirror = _last_mirror_of(folder, journal)
    share = _read_share_in_time(mirror, journal) if mirror else _OnShare()
    memory = MirrorMemory(folder, journal)
    others = memory.recall()
    others.add(share.copies)
    others.sightings += _cut_off_from(journal)
    doubts = find_doubts(journal, mirror, others)

    learnt = _as_it_is_remembered(others, mirror, journal)
    is_in_folder = memory.keep_in_folder(learnt)
    kept_elsewhere = [] if is_in_folder else memory.keep_in_stand_in(learnt)

    compared_at = local_now() if mirror and not share.faults else None
    if doubts:
        memory.forget_agreement()
    elif compared_at is None:
        compared_at = memory.agreed_at(head.hash)
    elif not replay(journal).unfinished:  # In mid-game it is no wrap, and a spare may yet finish the game.
        memory.note_agreement(head.hash, compared_at)

    kept = [*read_kept_journals(journal).branches, *memory.recall().branches]
    return Comparison(
        doubts=doubts,
        mirror=mirror,
        fault=share.faults[0] if share.faults else "",
        compared_at=compared_at,
        forked_hashes=forked_hashes(kept, head),
        kept_elsewhere=kept_elsewhere,
        is_remembered=is_in_folder or bool(kept_elsewhere),
    )


def _last_mirror_of(folder: Path, journal: JournalReader) -> Path | None:
    mirror = read_notes(journal.path, journal.show).mirror
    if mirror is None:
        with contextlib.suppress(Refused):  # The record must be checkable whatever has become of the settings.
            in_settings = load_settings(folder).mirror
            mirror = folder / in_settings if in_settings else None
    return mirror


def _read_share_in_time(mirror: Path, journal: JournalReader) -> _OnShare:
    share = _OnShare()
    try:
        kept = run_in_daemon_thread(lambda: _reach(mirror)).result(_ANSWER_SECONDS)
        run_in_daemon_thread(lambda: _read_share(mirror, kept, journal.path, share)).result(_READ_SECONDS)
    except OSError as error:  # A time-out is an OSError too.
        so_far = OtherCopies()
        so_far.add(share.copies)  # The thread may wake, and go on adding to its own.
        return _OnShare(so_far, [error.strerror or "it does not answer"])
    return share


def _reach(mirror: Path) -> list[Path]:
    """Lists the copies beside the mirror, once the mirror itself has answered. Any answer will do, even an error."""
    with contextlib.suppress(OSError), mirror.open("rb") as file:
        file.read(1)
    return kept_beside(mirror)


def _read_share(mirror: Path, kept: list[Path], journal_path: Path, share: _OnShare) -> None:
    with contextlib.closing(JournalReader(journal_path)) as journal:
        for path in (mirror, *kept):
            try:
                if path == mirror and not is_mirror_of(mirror, journal):
                    share.faults.append("it is blank, or another show's")
                share.copies.add(read_mirrors([path], journal))
            except OSError as error:
                which = "" if path == mirror else f"{path.name}, beside it, cannot be read: "
                share.faults.append(f"{which}{error.strerror}")
        if str(mirror) in share.copies.damaged:
            share.faults.append("it is damaged")
        share.copies.sightings += read_notes(mirror, journal.show).sightings


def _cut_off_from(journal: JournalReader) -> list[Sighting]:
    """Gives a sighting if the journal once had more entries. A backup leaves the count out, so must remember that."""
    mark = HighWaterMark(journal.path, journal.show)
    before, head, after = mark.read(), journal.last(), mark.read()  # A console may be moving both.
    reached = min(before, after)
    return [Sighting("The count beside this folder's journal", head.epoch, reached)] if reached > head.n else []


def _as_it_is_remembered(others: OtherCopies, mirror: Path | None, journal: JournalReader) -> OtherCopies:
    """Puts a sighting in the place of a mirror that is ahead, so that it is a doubt until the console has caught up.

    A sighting is only an epoch and a number. If this record has another entry with the same two, the branch stays.
    """
    learnt = OtherCopies(sightings=list(others.sightings))
    for branch in others.branches:
        sighting = Sighting("The mirror", branch.last.epoch, branch.last.n)
        if is_ahead(branch, mirror, journal) and not holds(journal, sighting):
            learnt.sightings.append(sighting)
        elif journal.row(branch.last.n) != branch.last:  # A spare that is running here may have just caught up.
            learnt.branches.append(branch)
    return learnt
