"""Looks over a live record in the background, for what would keep its papers from being whole.

It finds the doubts that the Settle page lists. It also finds the seals of games that were closed while their key was
missing, and has them opened as soon as the key is back.
"""

import contextlib
import json
from collections.abc import Callable
from pathlib import Path

from studio.common.health import Health
from studio.common.log import Log
from studio.common.processes.runtime import Runtime
from studio.common.text import counted
from studio.failover.copy_notes import read_notes
from studio.failover.finding_doubts import find_doubts
from studio.failover.kept_copies import kept_beside
from studio.journal.played import read_played_index
from studio.journal.reader import JournalReader
from studio.journal.replay import replay
from studio.sealing.dealer import Dealer
from studio.sealing.seals import Seal, digest_of
from studio.show.commands import Command
from studio.show.console_commands import OpenSeals
from studio.show.doubts import Doubt
from studio.show.for_operator.wrap import LiveRecord
from studio.show.snapshot import Snapshot
from studio.show.sources import AUTOMATIC, Source
from studio.show.state import ShowState

_PASS_SECONDS = 0.5


class RecordWatch:
    def __init__(
        self,
        journal: Path,
        snapshot: Callable[[], Snapshot],
        submit: Callable[[Command, Source], object],
        dealer: Dealer,
        log: Log,
        runtime: Runtime,
    ) -> None:
        self.doubts: list[Doubt] = []  # Any thread may read this.
        self._journal = journal
        self._snapshot = snapshot
        self._submit = submit
        self._dealer = dealer
        self._log = log
        self._looked_at: object = None  # the files that the doubts were found in
        self._seq = 0  # The record has been read up to here.
        self.has_looked = False  # Until then, no doubts does not mean that there are none.
        self._unopened: dict[str, Seal] = {}  # by digest
        self.seals_without_key = 0
        self._worker = runtime.worker("record watch", self._make_pass)
        self._worker.start()

    def health(self) -> list[Health]:
        rows = []
        doubts = self.doubts
        if doubts:
            advice = f"{doubts[0].sentence} There are no papers until the producer rules on the Settle page."
            rows.append(Health("Copies", "warning", f"{len(doubts)} to settle", advice, key="copies"))
        if self.seals_without_key:
            seals = counted(self.seals_without_key, "seal")
            advice = f"This machine lacks the key to {seals} of finished games. Bring it with `studio key --import`."
            rows.append(Health("Seals", "warning", f"{self.seals_without_key} unopened", advice, key="seals"))
        return rows

    def close(self) -> None:
        self._worker.close(_PASS_SECONDS)

    def _make_pass(self) -> float:
        snapshot = self._snapshot()
        if snapshot.journal_fault or snapshot.stood_down:
            return _PASS_SECONDS
        with self._log.catching_failures("Looking over the record"):
            files = (kept_beside(self._journal), read_notes(self._journal, snapshot.identity.show).sightings)
            has_grown = snapshot.state.seq != self._seq
            if has_grown or files != self._looked_at:
                with contextlib.closing(JournalReader(self._journal)) as journal:
                    if self.doubts or files != self._looked_at:  # New entries can settle a doubt, but never raise one.
                        self.doubts = find_doubts(journal)
                    self._note_seals(journal, snapshot.state.seq)
                self._looked_at = files
            self._open_overdue_seals(snapshot)
            self.has_looked = True
        return _PASS_SECONDS

    def _note_seals(self, journal: JournalReader, seq: int) -> None:
        _follow_seals(self._unopened, journal, self._seq, seq)
        self._seq = seq

    def _open_overdue_seals(self, snapshot: Snapshot) -> None:
        overdue = _overdue(self._unopened, snapshot.state)
        with_key = tuple(seal for seal in overdue if self._dealer.open_seals([seal]))
        self.seals_without_key = len(overdue) - len(with_key)
        if with_key and snapshot.console_state.value.plays and self._snapshot().state.seq == self._seq:
            self._submit(OpenSeals(with_key), AUTOMATIC)


def read_live_record(path: Path) -> LiveRecord:
    """Reads from the disk all that a live console knows by itself, for one that is rehearsing."""
    with contextlib.closing(JournalReader(path)) as journal:
        state = replay(journal)
        unopened: dict[str, Seal] = {}
        _follow_seals(unopened, journal, 0, state.seq)
        return LiveRecord(state, read_played_index(journal), len(find_doubts(journal)), len(_overdue(unopened, state)))


def _follow_seals(unopened: dict[str, Seal], journal: JournalReader, after: int, up_to: int) -> None:
    for made, opened in journal.seals_made_and_opened(after, up_to):
        if made:
            seal = Seal(**json.loads(made))
            unopened[seal.digest] = seal
        for text in json.loads(opened or "[]"):
            unopened.pop(digest_of(text), None)


def _overdue(unopened: dict[str, Seal], state: ShowState) -> list[Seal]:
    guarding = {seal.digest for seal in state.seals_still_guarding}
    return [seal for digest, seal in unopened.items() if digest not in guarding]
