"""Runs one command at a time: check it, write it to the journal, and only then publish it."""

from collections.abc import Callable, Sequence
from datetime import datetime

from studio.common.errors import Denied, Refused, quoted
from studio.common.log import Level, Log
from studio.common.timecode import timecode_at
from studio.control.admission import Admission
from studio.control.take_guard import TakeGuard
from studio.games.game import Outcome
from studio.journal.entries import entry_for, kind_of
from studio.journal.played_index import PlayedIndex
from studio.journal.reader import Entry, JournalReader, Unwritable
from studio.journal.replay import history_of_game, replay
from studio.journal.writer import JournalWriter
from studio.sealing.dealer import Dealer
from studio.show.booking import Booking
from studio.show.commands import Command, EndPickUp, Press, Propose, Reply, Source, Take, TakeOver, is_urgent
from studio.show.public_view import ShowIdentity, public_view
from studio.show.reducer import apply
from studio.show.rulings import required_draw
from studio.show.snapshot import Snapshot
from studio.show.state import ShowState, Step

_RECALLED_LINES = 100
_RESTART = Source("restart")


Listener = Callable[[Snapshot, tuple[str, ...]], None]
"""Hears each new snapshot with its cues. It runs on the show's thread, so it must not wait."""


def recall_log(record: JournalReader, log: Log, count: int = _RECALLED_LINES) -> None:
    for entry in record.latest(min(count, _RECALLED_LINES)):
        log.recall(datetime.fromisoformat(entry["at"]), "done", entry["text"], str(Source(*entry["source"])))


class Controller:
    def __init__(
        self,
        journal: JournalWriter,
        identity: ShowIdentity,
        dealer: Dealer,
        log: Log,
        take_over: TakeOver | None = None,
    ) -> None:
        self._journal, self._identity, self._dealer, self._log = journal, identity, dealer, log
        self.rundown: Sequence[Booking] = ()  # any thread may replace it
        self.halted = ""  # why no command may be given; any thread may set it
        self.state = replay(journal)
        self.played_index = PlayedIndex(journal)
        self.admission = Admission(journal, dealer, identity.live, self.coming)
        self._guard = TakeGuard(self.state.seq)
        self._unsaved: list[Entry] = []
        self._alarm = ""
        self._listeners: list[Listener] = []
        recall_log(journal, log)
        self._publish()
        self._resume(take_over)

    def _resume(self, take_over: TakeOver | None) -> None:
        if take_over and (error := self.execute(take_over, Source("console"), 0.0).error):
            raise Refused(error)
        if self.state.history and self.state.history.needs_a_draw:  # a mirror was cut between a ruling and its draw
            self.execute(required_draw(), _RESTART, 0.0)
        if self.state.pickup:
            self.execute(EndPickUp(), _RESTART, 0.0)
        if self._identity.live and self.state.unfinished and not take_over:
            if not self.state.carried_over.hold:
                self.execute(Press.HOLD, _RESTART, 0.0)
            self._log.write("warning", "The console was restarted. The live game is as it was, and on hold.", _RESTART)

    def listen(self, listener: Listener) -> None:
        """`listener` hears the present snapshot at once."""
        self._listeners = [*self._listeners, listener]
        listener(self.snapshot, ())

    def coming(self) -> list[Booking]:
        """The rundown's games that are still to be played. One that has just been thrown out comes first."""
        history, played = self.state.history, self.played_index.played
        again = history.booking.id if history and history.game.outcome is Outcome.VOID else None
        waiting = (each for each in self.rundown if each.id not in played)
        return sorted(waiting, key=lambda each: each.id != again)

    def timecode(self, now: datetime) -> str:
        return timecode_at(now, self._identity.timecode, self.state.carried_over.jam)

    def execute(self, command: Command, source: Source, now: float) -> Reply:
        """`now` is when the command arrived, in seconds on a steady clock."""
        if command is Press.PING:
            return Reply("ok", self.state.seq)
        try:
            if self.halted:
                raise Refused(self.halted)
            if isinstance(command, Take):
                self._guard.check(command, source, self.state.seq, now)
            steps, entries = self._work_out(command, source)
            # Made now, since all is slower just after waiting for the disk. Nobody sees it until then.
            snapshot = Snapshot(public_view(steps[-1].state, self._identity, entries[-1]["result"]), steps[-1].state)
            self._save(entries, is_urgent(command))
        except Refused as refusal:
            level: Level = "refused" if source.kind == "console" else "dropped"
            self._log.write(level, f"{_name(command)}: {refusal}", source)
            return Reply("denied" if isinstance(refusal, Denied) else "error", self.state.seq, str(refusal))
        self.state = steps[-1].state
        for entry in entries:
            self.played_index.note(entry)
        self._publish(steps[-1].cues, None if self._unsaved else snapshot)
        self._guard.accepted(command, source, self.state.seq, now)
        for step in steps:
            self._log.write("done", step.text, source)
        if self._unsaved:
            return Reply("error", self.state.seq, f"That was done, but it is not on disk. {self._alarm}")
        return Reply("ok", self.state.seq)

    def retry_journal(self) -> None:
        """While the alarm is up, sees whether the journal can be written again."""
        if self._alarm and self._write([]):
            self._publish()

    def _work_out(self, command: Command, source: Source) -> tuple[list[Step], list[Entry]]:
        steps: list[Step] = []
        entries, at = [], self._log.now()

        def state() -> ShowState:
            return steps[-1].state if steps else self.state

        for action in self.admission.actions(command, source, state):
            before = state()
            steps.append(step := apply(before, action, source, lambda number: history_of_game(self._journal, number)))
            opens = self._dealer.openings(step.opens)
            entries.append(entry_for(before, action, source, step, opens, at, self._identity.timecode))
        return steps, entries

    def _save(self, entries: list[Entry], even_unsaved: bool) -> None:
        if self._write(entries):
            return
        if not even_unsaved:
            self._publish()
            raise Refused(self._alarm)
        self._unsaved += entries

    def _write(self, entries: list[Entry]) -> bool:
        try:
            self._journal.append(self._unsaved + entries)
        except Unwritable as fault:
            if not self._alarm:
                self._log.write("warning", str(fault), "journal")
            self._alarm = str(fault)
            return False
        if self._alarm:
            self._log.write("note", "The journal can be written again", "journal")
        self._alarm, self._unsaved = "", []
        return True

    def _publish(self, cues: tuple[str, ...] = (), snapshot: Snapshot | None = None) -> None:
        if snapshot is None:
            unsaved = {"unsaved": len(self._unsaved)} if self._unsaved else {}
            snapshot = Snapshot(public_view(self.state, self._identity) | unsaved, self.state, self._alarm)
        self.snapshot = snapshot
        for listener in self._listeners:
            try:
                listener(self.snapshot, cues)
            except Exception as error:  # the step is on disk, and the others must still hear of it
                self._log.failed("An output", error)


def _name(command: Command) -> str:
    if isinstance(command, Propose):
        return f"{(command.kind or 'entry').capitalize()} {quoted(command.value, 20)}"
    kind = kind_of(command)
    return {"take": "TAKE", "adjust": "Outputs", "disclose": "Loading"}.get(kind, kind.capitalize())
