"""Runs one command at a time: check it, write it to the journal, and only then publish it."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from studio.errors import Refused, quoted
from studio.games.interface import Rules, Shuffle
from studio.show.commands import Action, Adjust, Command, Deal, Press, Propose, Reply, Source, Start, Take
from studio.show.desk import Desk, desk_for
from studio.show.entries import entry_for, replay
from studio.show.guard import TakeGuard
from studio.show.journal import Entry, Journal, Unwritable
from studio.show.log import Level, Log
from studio.show.state import apply
from studio.show.view import MAX_CONTESTANT, Billing, View, public_view
from studio.words import one_line

_RECALLED_LINES = 100


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that leaves the controller."""

    view: View
    desk: Desk
    alarm: str = ""


Listener = Callable[[Snapshot, tuple[str, ...]], None]
"""Hears each new snapshot with its cues. It runs on the show's thread, so it must not wait."""


class Controller:
    def __init__(
        self,
        journal: Journal,
        billing: Billing,
        rules_for: Callable[[str], Rules],
        log: Log,
        rehearsal_shuffle: Shuffle | None = None,
    ) -> None:
        self._journal, self._billing, self._rules_for, self._log = journal, billing, rules_for, log
        self._shuffle: Shuffle = secrets.SystemRandom().shuffle
        if rehearsal_shuffle and not billing.live:
            self._shuffle = rehearsal_shuffle
        self.state = replay(journal.tail)
        self._guard = TakeGuard(self.state.seq)
        self._unsaved: list[Entry] = []
        self._alarm = ""
        self._listeners: list[Listener] = []
        for entry in journal.tail.latest(_RECALLED_LINES):
            log.recall(datetime.fromisoformat(entry["at"]), "done", entry["text"], str(Source(*entry["source"])))
        self._publish()
        if billing.live and self.state.unfinished:
            if not self.state.hold:
                self.execute(Press.HOLD, Source("restart"), 0.0)
            log.write("warning", "The console was restarted. The live game is as it was, and on hold.", "restart")

    def listen(self, listener: Listener) -> None:
        """`listener` hears the present snapshot at once."""
        self._listeners = [*self._listeners, listener]
        listener(self.snapshot, ())

    def execute(self, command: Command, source: Source, now: float) -> Reply:
        """`now` is when the command arrived, in seconds on a steady clock."""
        if command is Press.PING:
            return Reply("ok", self.state.seq)
        try:
            action = self._admit(command, source, now)
            step = apply(self.state, action, source)
            self._save(entry_for(action, source, step, self._log.now()), action in (Press.HOLD, Press.CLEAR))
        except Refused as refusal:
            level: Level = "refused" if source.kind == "console" else "dropped"
            self._log.write(level, f"{_name(command)}: {refusal}", source)
            return Reply("error", self.state.seq, str(refusal))
        self.state = step.state
        self._guard.accepted(action, source, self.state.seq, now)
        self._publish(step.cues)
        self._log.write("done", step.text, source)
        if self._unsaved:
            return Reply("error", self.state.seq, f"That was done, but it is not on disk. {self._alarm}")
        return Reply("ok", self.state.seq)

    def retry_journal(self) -> None:
        """While the alarm is up, sees whether the journal can be written again."""
        if self._alarm and self._write([]):
            self._publish()

    def _admit(self, command: Command, source: Source, now: float) -> Action:
        live = self._billing.live
        if live and source.simulated:
            raise Refused("Simulated hardware cannot play in a live show. Connect the real device.")
        if isinstance(command, Take):
            self._guard.check(command, source, self.state.seq, now)
        is_test = isinstance(command, Adjust) and command.what in ("lineup", "audition") and command.value
        if is_test and live and self.state.unfinished:
            raise Refused("A live game is on air. Finish it before testing the outputs.")
        if not isinstance(command, Start):
            return command
        if live and self.state.unfinished:
            raise Refused("A live game is being played. Finish it before starting another.")
        if live and command.loading:
            raise Refused("A live loading is drawn at random and cannot be chosen. Start without one.")
        rules = self._rules_for(command.game)
        contestant = one_line(command.contestant, "The contestant's name", MAX_CONTESTANT)
        return Deal(rules, contestant, command.loading or rules.draw(self._shuffle))

    def _save(self, entry: Entry, even_unsaved: bool) -> None:
        if self._write([entry]):
            return
        if not even_unsaved:
            self._publish()
            raise Refused(self._alarm)
        self._unsaved.append(entry)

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

    def _publish(self, cues: tuple[str, ...] = ()) -> None:
        view = public_view(self.state, self._billing)
        if self._unsaved:
            view["unsaved"] = len(self._unsaved)
        self.snapshot = Snapshot(view, desk_for(self.state, self._billing.live), self._alarm)
        for listener in self._listeners:
            try:
                listener(self.snapshot, cues)
            except Exception:  # the step is on disk, and the other outputs must still hear of it
                logging.getLogger("studio").exception("An output failed")


def _name(command: Command) -> str:
    match command:
        case Propose(value, kind):
            return f"{(kind or 'entry').capitalize()} {quoted(value, 20)}"
        case Adjust():
            return "Outputs"
        case Press():
            return command.value.capitalize()
    return "TAKE" if isinstance(command, Take) else "Start"
