"""The steps of one command, worked out and not yet saved."""

from datetime import datetime

from studio.common.timecode import Stamp
from studio.journal.entries import Entry, add_jam, make_entry
from studio.journal.played import index_after
from studio.journal.reader import JournalReader
from studio.journal.replay import state_left_by
from studio.journal.results import results_after
from studio.sealing.dealer import Dealer
from studio.show.commands import Action
from studio.show.reducers.reducer import reduce
from studio.show.snapshot import Snapshot
from studio.show.sources import Source
from studio.show.state import ShowState, Step


class StepBatch:
    """Collects the steps of one command, which reach the journal together or not at all.

    Most commands are one step, but a ruling can need several.
    """

    def __init__(
        self,
        before: Snapshot,
        source: Source,
        at: datetime,
        stamp: Stamp | None,
        journal: JournalReader,
        dealer: Dealer,
    ) -> None:
        self.before = before
        self.source = source
        self.state = before.state  # after the steps so far
        self.played_index = before.played_index
        self.results = before.results
        self.actions: list[Action] = []
        self.steps: list[Step] = []
        self.entries: list[Entry] = []
        self.at = at
        self._rate, self._jam = stamp or Stamp(before.identity.timecode_rate, None)
        self._journal = journal
        self._dealer = dealer
        self._left: dict[int, ShowState] = {}  # as each game stood in this batch, which the journal does not have yet

    @property
    def cues(self) -> tuple[str, ...]:
        return tuple(cue for step in self.steps for cue in step.cues)

    def add(self, action: Action) -> None:
        stamped = self.state.with_carried_over(jam=self._jam) if self._jam else self.state
        step = reduce(stamped, action, self.source, self._find_game)
        opened = self._dealer.open_seals(step.seals_to_open)
        entry = make_entry(self.state, action, self.source, step, opened, self.at, self._rate)
        if self._jam:
            add_jam(entry, self._jam)
        if self.state.seq == 0 and self.before.identity.zone:
            entry["zone"] = self.before.identity.zone
        self.actions.append(action)
        self.steps.append(step)
        if step.state.beat_id != self.state.beat_id:
            entry["reveal_ms"] = self.before.identity.reveal_ms
        self.entries.append(entry)
        game_before = self.state.history.number if self.state.history else 0
        self.played_index = index_after(self.played_index, entry, action, game_before)
        self.results = results_after(self.results, entry, action)
        self._left[game_before] = self.state
        self.state = step.state

    def _find_game(self, number: int) -> ShowState:
        return self._left.get(number) or state_left_by(self._journal, number)
