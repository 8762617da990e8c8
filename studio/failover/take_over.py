"""Is this copy of a journal still the one that runs the show?"""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from studio.journal import high_water_mark
from studio.journal.reader import Unwritable
from studio.journal.writer import JournalWriter
from studio.osc.board.poller import BoardPoller
from studio.osc.transport.network import Address

_ASK_SECONDS = 0.5


@dataclass
class NotInCharge(Exception):
    """Another console has, or had, a later hold on the show. Only the operator can take it over."""

    why: str
    live: bool
    epoch: int = 0  # the highest that is known of


def ousted(who: str, epoch: int, seq: int, ours: tuple[int, int], live: bool) -> NotInCharge:
    if epoch > ours[0]:
        why = f"Another console has taken the show over ({who} is at epoch {epoch}), so this one has stopped."
    else:
        why = (
            f"{who} has entry {seq} of this show, and this record has another or ends at {ours[1]}. "
            "It may be a restored copy, so this console has stopped."
        )
    return NotInCharge(why, live, epoch)


def claim(journal: JournalWriter, live: bool, boards: Iterable[Address], taking_over: bool) -> None:
    """Raises NotInCharge if the journal was ousted or cut off, or is a copy of one that the boards are following."""
    home = hashlib.sha256(os.fsencode(f"{journal.path.resolve()} {journal.path.stat().st_ino}")).hexdigest()
    if not taking_over and (noted := journal.meta.get("ousted")):
        raise NotInCharge(**json.loads(noted))
    if not taking_over and (reached := high_water_mark.reached(journal.path, journal.show)) > journal.head.n:
        cure = "To get the rest back, start with --standby and the mirror. Or take over, and enter it again."
        raise NotInCharge(f"The journal was cut off: it had {reached} entries, and has {journal.head.n}. {cure}", live)
    if not taking_over and journal.head.n and journal.meta.get("home") != home:
        with contextlib.closing(BoardPoller(boards)) as poller:
            if any(ack.show == journal.show for ack in poller.wait(_ASK_SECONDS).values()):
                raise NotInCharge("This folder is a copy of a show that the boards are already following.", live)
    with contextlib.suppress(Unwritable):  # the controller raises that alarm
        for key, value in (("home", home), ("ousted", "")):
            if journal.meta.get(key, "") != value:
                journal.note(key, value)


def give_up(journal: JournalWriter, why: NotInCharge) -> None:
    """So that a restart does not put this console back on air unasked."""
    with contextlib.suppress(Unwritable):
        journal.note("ousted", json.dumps(asdict(why)))
