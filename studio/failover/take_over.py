"""Decides which console is in charge of a show.

Only one console may publish. Each take-over raises the show's *epoch*, and the boards follow the highest epoch that
they hear. A console learns that it has been replaced when a board or the mirror reports a later state than its own. It
then stands down, and notes that in its journal, so that a restart does not put it back on air.

A take-over is always the operator's decision. It runs like this:

1. `Standby.close_for_take_over` stops following the mirror, and gives the command from `take_over_command`.
2. `RoleSwitcher` starts a `RunningShow` with that command.
3. The command is the new console's first entry. It raises the epoch, and puts a game in play on hold.
"""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from studio.journal.high_water_mark import HighWaterMark
from studio.journal.reader import Unwritable
from studio.journal.writer import JournalWriter
from studio.osc.board.ack import Ack
from studio.osc.board.poller import BoardPoller
from studio.osc.transport.network import Address
from studio.show.commands import StandDown, TakeOver
from studio.show.public_view import View
from studio.show.snapshot import Snapshot
from studio.show.state import ShowState

_ASK_SECONDS = 0.5


@dataclass
class NotInCharge(Exception):
    """This console must stand by, until its operator takes over. A journal stores these fields by their names."""

    why: str
    live: bool
    epoch: int = 0  # the highest that is known of


def take_over_command(view: View, acks: Iterable[Ack], epoch_known: int) -> TakeOver:
    """For a spare whose record ends at `view`, given what the boards say that they are showing."""
    positions = [(ack.epoch, ack.seq) for ack in acks if ack.show == view["show"]]
    epoch, seq = max(positions, default=(0, 0))
    return TakeOver(epoch_heard=max(epoch, epoch_known), behind=max(0, seq - view["seq"]))


def stand_down_for(witness: str, epoch: int, seq: int, ours: ShowState) -> StandDown:
    """`witness` names the board or the mirror that has this later epoch and seq."""
    if epoch > ours.carried_over.epoch:
        why = f"Another console has taken the show over ({witness} is at epoch {epoch}), so this one has stopped."
    else:
        why = (
            f"{witness} has entry {seq} of this show, and this record, which ends at entry {ours.seq}, lacks it. "
            "It may be a restored copy, so this console has stopped."
        )
    return StandDown(why, epoch)


def remember_standing_down(journal: JournalWriter, snapshot: Snapshot, cues: tuple[str, ...]) -> None:
    """Listens to the show. Once it has stood down, notes that in the journal."""
    if snapshot.stood_down:
        cause = NotInCharge(snapshot.stood_down.why, snapshot.live, snapshot.stood_down.epoch)
        with contextlib.suppress(Unwritable):
            journal.save_meta("ousted", json.dumps(asdict(cause)))


def check_in_charge(journal: JournalWriter, live: bool, boards: Iterable[Address], taking_over: bool) -> None:
    """Raises NotInCharge unless this journal may go on air. The operator's take-over overrules every doubt."""
    home = _home_of(journal)
    if not taking_over:
        if journal.meta.get("ousted"):
            raise NotInCharge(**json.loads(journal.meta["ousted"]))
        reached = HighWaterMark(journal.path, journal.show).read()
        if reached > journal.head.n:
            cure = "To get the rest back, start with --standby and the mirror. Or take over, and enter it again."
            why = f"The journal was cut off: it had {reached} entries, and has {journal.head.n}. {cure}"
            raise NotInCharge(why, live)
        is_a_copy = journal.head.n > 0 and journal.meta.get("home") != home
        if is_a_copy and _a_board_follows(journal.show, boards):
            raise NotInCharge("This folder is a copy of a show that the boards are already following.", live)
    with contextlib.suppress(Unwritable):  # The controller reports that at the first command.
        for key, value in (("home", home), ("ousted", "")):
            if journal.meta.get(key, "") != value:
                journal.save_meta(key, value)


def _home_of(journal: JournalWriter) -> str:
    """A value that changes when the journal's file is copied or moved."""
    return hashlib.sha256(os.fsencode(f"{journal.path.resolve()} {journal.path.stat().st_ino}")).hexdigest()


def _a_board_follows(show: str, boards: Iterable[Address]) -> bool:
    with contextlib.closing(BoardPoller(boards)) as poller:
        return any(ack.show == show for ack in poller.wait(_ASK_SECONDS).values())
