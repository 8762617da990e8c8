"""Decides which console is in charge of a show.

Only one console may publish. Each take-over raises the show's *epoch*, and the boards follow the highest epoch that
they hear. A console learns that it has been replaced when a board or the mirror shows a later state than its own. It
looks for that when it starts and when it wakes from a stall, and hears of it at any other time. It then stands down,
and notes that in its folder, so that a restart does not put it back on air.

A take-over is always the operator's decision. It runs like this:

1. `SpareConsole.close_for_take_over` reads the mirror for the last time, and calls `prepare_take_over`.
2. That catches up from every copy in the folder, and gives a command which says what is still missing.
3. `RoleSwitcher` starts a `RunningShow` with that command.
4. The command is the new console's first entry. It raises the epoch, and puts a game in play on hold.
"""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

from studio.common.errors import Refused
from studio.computer import Computer
from studio.failover.branches import is_damaged_copy_of_ours, latest_of
from studio.failover.copy_notes import add_to_notes, read_notes
from studio.failover.finding_doubts import missing_entries
from studio.failover.kept_copies import catch_up_with, read_kept_journals
from studio.failover.mirror_format import lines_of, read_header, row_in
from studio.journal.high_water_mark import HighWaterMark
from studio.journal.reader import JournalReader, Unwritable
from studio.journal.show_folder import journal_path
from studio.journal.writer import JournalWriter
from studio.osc.transport.network import Address
from studio.settings.show_settings import Settings
from studio.show.commands import StandDown
from studio.show.console_commands import TakeOver
from studio.show.doubts import Sighting
from studio.show.snapshot import Snapshot

_BOARDS_SECONDS = 0.5
_MIRROR_SECONDS = 1.0
_MIRROR_TAIL_BYTES = 128 * 1024


@dataclass
class NotInCharge(Exception):
    """Raised when this console must be the spare, until its operator takes over.

    A journal stores these fields by their names.
    """

    why: str
    live: bool
    epoch: int = 0  # the highest that is known of


def mirror_of(folder: Path, settings: Settings, live: bool) -> Path | None:
    """Gives the mirror in the settings, or else the one that this folder last used, which a flag may have named."""
    if settings.mirror:
        return folder / settings.mirror
    return read_notes(journal_path(folder, live)).mirror


def prepare_take_over(journal: JournalWriter, on_boards: Iterable[Sighting]) -> TakeOver:
    """Catches the journal up from the copies in its folder, and gives a command that says what is still missing.

    `on_boards` is what the boards are showing of this show.
    """
    others = read_kept_journals(journal)
    head = journal.head
    later = [branch for branch in others.branches if branch.fork == head.n or branch.last.epoch > head.epoch]
    if later:
        catch_up_with(max(later, key=lambda branch: branch.last.rank), journal)
        others = read_kept_journals(journal)
        head = journal.head

    on_boards = list(on_boards)
    others.sightings += on_boards
    reached = HighWaterMark(journal.path, journal.show).read()
    if reached > head.n:
        others.sightings.append(Sighting("The count beside this folder's journal", head.epoch, reached))
    missing = missing_entries(journal, others)
    epochs = [sighting.epoch for sighting in (*missing, *on_boards)] + [branch.last.epoch for branch in others.branches]
    _, seq_on_boards = max(((sighting.epoch, sighting.seq) for sighting in on_boards), default=(0, 0))
    return TakeOver(epoch_heard=max(epochs, default=0), behind=max(0, seq_on_boards - head.n), missing=missing)


def stand_down_for(sighting: Sighting, epoch: int, seq: int) -> StandDown:
    """Makes the command that stops a console at this epoch and seq, because `sighting` is of a later state."""
    if sighting.epoch > epoch:
        witness = f"{sighting.witness} is at epoch {sighting.epoch}"
        why = f"Another console has taken the show over ({witness}), so this one has stopped."
    else:
        why = (
            f"{sighting.witness} has entry {sighting.seq} of this show, and this record, which ends at entry {seq}, "
            "lacks it. It may be a restored copy, so this console has stopped."
        )
    return StandDown(why, sighting)


def remember_standing_down(journal: JournalWriter, live: bool, stand_down: StandDown) -> NotInCharge:
    cause = NotInCharge(stand_down.why, live, stand_down.sighting.epoch)
    add_to_notes(journal.path, journal.show, [stand_down.sighting])
    with contextlib.suppress(Unwritable):
        journal.save_meta("ousted", json.dumps(asdict(cause)))
    return cause


def find_rival(
    snapshot: Snapshot, journal: Path, mirror: Path | None, boards: Iterable[Address], computer: Computer
) -> StandDown | None:
    """Looks for a console that is ahead of this one, and gives the command to stand down if there is one.

    It asks the boards and the mirror at once, and takes about a second at most.
    """
    deadline = computer.runtime.clock() + _MIRROR_SECONDS
    in_mirror = computer.runtime.run_once(lambda: _later_entry_in(mirror, journal))
    with contextlib.closing(computer.board_poller(boards)) as poller:
        sightings = [ack.sighting for ack in poller.wait(_BOARDS_SECONDS).values() if ack.is_later_than(snapshot.view)]
    with contextlib.suppress(TimeoutError):
        sightings += in_mirror.result(max(0.0, deadline - computer.runtime.clock()))
    if not sightings:
        return None
    return stand_down_for(sightings[0], snapshot.state.carried_over.epoch, snapshot.state.seq)


def check_in_charge(
    journal: JournalWriter, live: bool, boards: Iterable[Address], mirror: Path | None, computer: Computer
) -> None:
    """Checks that this journal may go on air without a take-over, and raises NotInCharge if not."""
    if journal.meta.get("ousted"):
        raise NotInCharge(**json.loads(journal.meta["ousted"]))
    head = journal.head
    reached = HighWaterMark(journal.path, journal.show).read()
    if reached > head.n:
        cure = "The mirror gives the rest back, if there is one. Otherwise take over, and enter it again."
        raise NotInCharge(f"The journal was cut off: it had {reached} entries, and has {head.n}. {cure}", live)
    if live and journal.meta.get("home") == "":  # The mirror's reader empties it.
        raise NotInCharge("This folder was last used as the spare, so it is the spare again.", live)
    if is_a_copy(journal) and _a_board_follows(journal.show, boards, computer):
        raise NotInCharge("This folder is a copy of a show that the boards are already following.", live)

    sightings = list(read_notes(journal.path, journal.show).sightings)
    sightings = [sighting for sighting in sightings if (sighting.epoch, sighting.seq) > head.rank]
    with contextlib.suppress(TimeoutError):  # If the share answers later, the mirror's writer finds out then.
        sightings += computer.runtime.run_once(lambda: _later_entry_in(mirror, journal.path)).result(_MIRROR_SECONDS)
    if sightings:
        raise remember_standing_down(journal, live, stand_down_for(sightings[-1], head.epoch, head.n))


def is_a_copy(journal: JournalReader) -> bool:
    """Says whether the journal has been copied, moved or restored since it was last on air."""
    return journal.last().n > 0 and journal.meta.get("home") != _home_of(journal)


def note_in_charge(journal: JournalWriter) -> None:
    with contextlib.suppress(Unwritable):  # The controller reports that at the first command.
        for key, value in (("home", _home_of(journal)), ("ousted", "")):
            if journal.meta.get(key, "") != value:
                journal.save_meta(key, value)


def _later_entry_in(mirror: Path | None, path: Path) -> list[Sighting]:
    """Gives a sighting of the mirror's latest entry if the journal lacks it and it is of no earlier epoch.

    The list has one item or none. Only the mirror's end is read, so a long record is on air as soon as a short one.
    """
    if mirror is None:
        return []
    with (
        contextlib.suppress(OSError, Refused),
        contextlib.closing(JournalReader(path)) as journal,
        mirror.open("rb") as file,
    ):
        header = read_header(file, mirror, journal)
        if header and header.show == journal.show:
            file.seek(max(file.tell(), os.fstat(file.fileno()).st_size - _MIRROR_TAIL_BYTES))
            rows = [row_in(line) for line in lines_of(file)]
            latest = latest_of(row for row in rows if row and not is_damaged_copy_of_ours(row, journal))
            if latest and latest.epoch >= journal.last().epoch:
                return [Sighting("The mirror", latest.epoch, latest.n)]
    return []


def _home_of(journal: JournalReader) -> str:
    """Gives a value that changes when the journal's file is copied or moved."""
    return hashlib.sha256(os.fsencode(f"{journal.path.resolve()} {journal.path.stat().st_ino}")).hexdigest()


def _a_board_follows(show: str, boards: Iterable[Address], computer: Computer) -> bool:
    with contextlib.closing(computer.board_poller(boards)) as poller:
        return any(ack.show == show for ack in poller.wait(_BOARDS_SECONDS).values())
