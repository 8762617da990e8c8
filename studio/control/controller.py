"""Carries out one command at a time: check it, write it to the journal, and only then publish it.

The controller owns everything about the show that changes: the state, the journal, the rundown, who has played, and
whether this console is in charge. It keeps them in one immutable `Snapshot`, which it replaces after each command and
hands to its listeners. Only the show's thread calls it.

While the journal cannot be written, commands are refused. The exceptions are Hold, Clear and whatever the console does
by itself, such as holding the game after a crash, since nobody would give that again. Those take effect at once, and
are written when the journal can be written again.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Literal, Protocol

from studio.common.errors import Denied, Refused, quoted
from studio.common.log import Level, Log
from studio.common.timecode import ANOTHER_DAY, Stamp
from studio.control.admission import Admission, check_permission
from studio.control.host_line import corrected_host_line
from studio.control.stall_guard import StallGuard
from studio.control.step_batch import StepBatch
from studio.control.take_guard import TakeGuard
from studio.control.throw_overflow import ThrowOverflow, TooManyThrows
from studio.journal.entries import Entry
from studio.journal.played import read_played_index
from studio.journal.reader import Unwritable
from studio.journal.recaps import recap_on_air
from studio.journal.replay import replay, show_latest_entries
from studio.journal.results import read_results
from studio.journal.writer import JournalWriter
from studio.sealing.dealer import Dealer
from studio.show.asides import Incident
from studio.show.booking import Booking
from studio.show.cards import HideGraphic, Recap, ShowGraphic
from studio.show.commands import (
    AdjustOutputs,
    Command,
    Confirmed,
    EndShow,
    Press,
    Propose,
    RecordedCommand,
    Reply,
    StandDown,
    Take,
    Unconfirmed,
    UnrecordedCommand,
    UseRuleFiles,
    UseRundown,
)
from studio.show.console_commands import EndPickUp, HandOver, ReturnToGame, SetClock, TakeOver
from studio.show.for_operator.confirmations import what_to_confirm
from studio.show.in_charge import ConsoleState, Event, after, can
from studio.show.public_view import ShowIdentity
from studio.show.rule_files import RuleFiles
from studio.show.rulings import required_draw
from studio.show.snapshot import Snapshot
from studio.show.sources import AUTOMATIC, CONSOLE, Source
from studio.show.throws import KeepThrow

Listener = Callable[[Snapshot, tuple[str, ...]], None]
"""The type of a callback that hears each new snapshot, with the cues of the step that gave it.

It runs on the show's thread, and must not wait.
"""

HANDED_OVER = "The show has been handed over, and this console is now its spare."

Arrival = Literal["afresh", "after a crash", "going on"]
"""How the show comes to be opened. It is "going on" after a take-over, or a change of its settings."""


class TimecodeSource(Protocol):
    """What the controller needs of the house clock, as LTC gives it. None of its methods may wait."""

    @property
    def is_following(self) -> bool: ...

    def stamp(self, at: datetime) -> Stamp | None: ...

    def give_way_to_hand(self) -> None: ...


class Controller:
    def __init__(
        self,
        journal: JournalWriter,
        identity: ShowIdentity,
        dealer: Dealer,
        log: Log,
        rule_files: RuleFiles,
        rundown: tuple[Booking, ...] = (),
        take_over: TakeOver | None = None,
        stall_guard: StallGuard | None = None,
        arrival: Arrival = "going on",
        console_state: ConsoleState | None = None,
    ) -> None:
        """Replays the journal, and puts right what a crash left. Without a `console_state`, the show is played."""
        self.stall_guard = stall_guard or StallGuard(on_air=False)
        self.house_clock: TimecodeSource | None = None  # Any thread may replace it.
        self._journal = journal
        self._dealer = dealer
        self._log = log
        state = replay(journal)
        played_index = read_played_index(journal)
        console_state = console_state or (ConsoleState.ON_AIR if identity.live else ConsoleState.REHEARSING)
        recap, results = recap_on_air(state, journal), read_results(journal)
        self.snapshot = Snapshot(
            identity,
            state,
            rule_files,
            rundown,
            played_index,
            console_state=console_state,
            recap=recap,
            results=results,
        )
        self._revealed_at = -math.inf  # when the board shows the result of the latest beat
        self._admission = Admission(journal, dealer)
        self._take_guard = TakeGuard(self.snapshot.state.seq)
        self._overflow = ThrowOverflow()
        self._unsaved: list[Entry] = []
        self._listeners: list[Listener] = []
        show_latest_entries(journal, log)
        if console_state.value.plays:
            self._resume(take_over, arrival)

    @property
    def console_state(self) -> ConsoleState:
        """Gives the console's state at this instant. Any thread may ask.

        A stalled thread cannot report its own stall, so the snapshot never says WAKING.
        """
        state = self.snapshot.console_state
        return after(state, Event.STALLS) if can(state, Event.STALLS) and not self.stall_guard.is_awake() else state

    def listen(self, listener: Listener) -> None:
        """Has `listener` called with every snapshot after the present one. Any thread may call this."""
        self._listeners.append(listener)

    def execute(self, command: Command, source: Source, arrived: float) -> Reply:
        """Carries out a command, or logs why it is refused, and gives the reply for its sender.

        `arrived` is when the command joined the queue, in seconds on a steady clock.
        """
        if command is Press.PING or (isinstance(command, StandDown) and self.snapshot.stood_down):
            return Reply("ok", self.snapshot.state.seq)
        try:
            check_permission(command, source, self.snapshot)
            if isinstance(command, UnrecordedCommand):
                self._change_console(command)
                return Reply("ok", self.snapshot.state.seq)
            if isinstance(command, Confirmed):
                if command.beat_id != self.snapshot.state.beat_id:
                    raise Refused("The game moved on just as you confirmed that, so nothing was done. Look again.")
                return self._commit(command.command, source, arrived)
            if isinstance(command, Unconfirmed):
                if what_to_confirm(command.command, self.snapshot):
                    raise Refused("The game moved on just then, and now that takes two presses. Look, and press again.")
                return self._commit(command.command, source, arrived)
            return self._commit(command, source, arrived)
        except Refused as refusal:
            if isinstance(refusal, TooManyThrows):
                self._overflow.add(refusal)
            level: Level = "refused" if source.kind == "console" else "dropped"
            self._log.write(level, f"{_name_in_log(command)}: {refusal}", source, source.sender)
            return Reply("denied" if isinstance(refusal, Denied) else "error", self.snapshot.state.seq, str(refusal))

    def retry_journal(self) -> None:
        """Tries the journal again if it could not be written, and clears the fault if it now can be."""
        if self.snapshot.journal_fault and not self.snapshot.stood_down and not self._write([]):
            self._publish(replace(self.snapshot, journal_fault="", unsaved=0))

    def list_overflow_if_due(self, now: float) -> None:
        if self._overflow.count and self._overflow.is_due(now):
            self.execute(self._overflow.take_as_incident(now), AUTOMATIC, now)

    def _resume(self, take_over: TakeOver | None, arrival: Arrival) -> None:
        """Puts right whatever a crash left half done, before anything is published."""
        is_stale = arrival == "afresh" or self._is_from_another_day()
        if take_over:
            reply = self.execute(take_over, CONSOLE, 0.0)
            if reply.error:
                raise Refused(reply.error)
        if self.snapshot.state.away_from:  # A mirror was cut in the middle of a visit to an earlier game.
            self.execute(ReturnToGame(self.snapshot.state.away_from), AUTOMATIC, 0.0)
        state = self.snapshot.state
        if state.history and state.history.needs_a_draw:  # A mirror was cut between a ruling and its draw.
            self.execute(required_draw(), AUTOMATIC, 0.0)
        if state.pickup:
            self.execute(EndPickUp(), AUTOMATIC, 0.0)
        if is_stale and self.snapshot.live and state.history and not state.unfinished and state.carried_over.visible:
            self.execute(Press.CLEAR, AUTOMATIC, 0.0)  # The last contestant must not come back on air.
        if is_stale and self.snapshot.state.carried_over.card:
            self.execute(HideGraphic(), AUTOMATIC, 0.0)
        must_hold = self.snapshot.live_game_in_play and not take_over
        if arrival == "after a crash":
            self.execute(
                Incident("The console crashed or was shut down, and was started again", must_hold), AUTOMATIC, 0.0
            )
        elif must_hold and not state.carried_over.hold:
            self.execute(Press.HOLD, AUTOMATIC, 0.0)
        if must_hold and self.snapshot.state.carried_over.hold:
            warning = "The console was restarted. The live game is as it was, and on hold."
            self._log.write("warning", warning, AUTOMATIC, passing=True)

    def _is_from_another_day(self) -> bool:
        began = self.snapshot.played_index.latest_start
        return bool(began) and self._log.now() - datetime.fromisoformat(began) > ANOTHER_DAY

    def _commit(self, command: RecordedCommand, source: Source, arrived: float) -> Reply:
        before = self.snapshot
        self._refuse_if_stalled()
        if isinstance(command, Take):
            self._take_guard.refuse_if_doubled_or_unseen(command, source, before.state.seq, arrived)
        elif isinstance(command, EndPickUp) and source.kind == "console":
            self._take_guard.refuse_if_doubled(arrived)
        elif isinstance(command, ShowGraphic) and arrived < self._revealed_at and not before.state.game_is_moving:
            raise Refused("The board has not shown the result yet. Wait for it, and then bring the card in.")
        at = self._log.now()
        at = at.replace(microsecond=at.microsecond // 1000 * 1000)  # as the journal keeps it, so that timecodes agree
        house_clock = self.house_clock
        is_by_hand = isinstance(command, SetClock)
        if is_by_hand and house_clock and house_clock.is_following:
            raise Refused(
                "The clock is following LTC. To set it by hand, unplug the LTC or clear its input on the Studio page."
            )
        stamp = house_clock.stamp(at) if house_clock and not is_by_hand else None
        batch = StepBatch(before, source, at, stamp, self._journal, self._dealer)
        self._admission.add_actions(command, batch)
        changed = replace(
            before,
            state=batch.state,
            console_state=_state_after_playing(command, batch),
            played_index=batch.played_index,
            results=batch.results,
            recap=self._recap_after(batch),
            journal_fault="",
            unsaved=0,
        )

        self._refuse_if_stalled()  # Reading the rules or the key may itself have stalled.
        fault = self._write(batch.entries)
        if fault and not (command.traits.is_urgent or source.is_automatic):
            self._publish(replace(before, journal_fault=fault))
            raise Refused(fault)
        if fault:
            self._unsaved += batch.entries
            changed = replace(changed, journal_fault=fault, unsaved=len(self._unsaved))

        self._publish(changed, batch.cues)
        if is_by_hand and house_clock:
            house_clock.give_way_to_hand()
        only_waits = all(isinstance(action, KeepThrow) for action in batch.actions)
        done = batch.actions[0] if only_waits else command  # A throw that only waits is an aside.
        self._take_guard.note_accepted(done, source, changed.state.seq, arrived)
        self._take_guard.note_throws(changed.state)
        if changed.state.beat_id != before.state.beat_id:
            self._revealed_at = arrived + changed.reveal_seconds(batch.cues)
        for step in batch.steps:
            self._log.write("aside" if done.traits.is_aside else "done", step.text, source, at=at)
        if self._overflow.count:
            self.execute(self._overflow.take_as_incident(arrived), AUTOMATIC, arrived)
        self._correct_host_line(before)
        if fault:
            return Reply("error", changed.state.seq, f"That was done, but it is not on disk. {fault}")
        return Reply("ok", changed.state.seq)

    def _correct_host_line(self, before: Snapshot) -> None:
        line = corrected_host_line(before, self.snapshot)
        if line is not None and self.snapshot.console_state.value.plays:
            self.execute(AdjustOutputs("host_text", line), AUTOMATIC, 0.0)

    def _recap_after(self, batch: StepBatch) -> Recap:
        """Gives the recap that is on air after these steps.

        The journal is read only if the recap may have changed, so that a hold never depends on the disk.
        """
        may_have_changed = (action.traits.is_ruling or action.traits.changes_a_recap for action in batch.actions)
        if batch.state.carried_over.card and not any(may_have_changed):
            return batch.before.recap
        return recap_on_air(batch.state, self._journal, batch.entries)

    def _refuse_if_stalled(self) -> None:
        if not self.stall_guard.is_awake():
            raise Refused("That came while the console was stalled, so it was dropped. Look, and give it again.")

    def _write(self, entries: list[Entry]) -> str:
        """Writes what is unsaved, and then `entries`. Returns why that failed, or an empty string."""
        try:
            self._journal.append(self._unsaved + entries)
        except Unwritable as fault:
            if not self.snapshot.journal_fault:
                self._log.write("warning", str(fault), "journal")
            return str(fault)
        if self.snapshot.journal_fault:
            self._log.write("note", "The journal can be written again", "journal")
        self._unsaved = []
        return ""

    def _change_console(self, command: UnrecordedCommand) -> None:
        match command:
            case UseRundown(bookings):
                before = self.snapshot
                self._publish(replace(before, rundown=bookings))
                self._correct_host_line(before)
            case UseRuleFiles(rule_files):
                self._publish(replace(self.snapshot, rule_files=rule_files))
            case StandDown(why):
                is_planned = self._journal.head.kind == HandOver.traits.kind
                self._log.write("note" if is_planned else "warning", HANDED_OVER if is_planned else why, "console")
                command = replace(command, why=HANDED_OVER) if is_planned else command
                stood_down = after(self.console_state, Event.FINDS_ANOTHER)
                self._publish(replace(self.snapshot, console_state=stood_down, stood_down=command))
            case EndShow():
                if self.snapshot.live_game_in_play:
                    raise Refused("A live game is being played. Finish it first.")
                self._publish(replace(self.snapshot, console_state=after(self.console_state, Event.END)))
                self._log.write("note", "The live show was ended", "console")

    def _publish(self, snapshot: Snapshot, cues: tuple[str, ...] = ()) -> None:
        self.snapshot = snapshot
        for listener in self._listeners:
            try:
                listener(snapshot, cues)
            except Exception as error:  # The step is on disk, so the other listeners must still hear of it.
                self._log.failed("An output", error)


def _state_after_playing(command: RecordedCommand, batch: StepBatch) -> ConsoleState:
    state = batch.before.console_state
    is_play = command is Press.RESUME or batch.state.beat_id != batch.before.state.beat_id
    plays_on = can(state, Event.PLAY_ON) and is_play and not batch.source.is_automatic
    return after(state, Event.PLAY_ON) if plays_on else state


def _name_in_log(command: Command) -> str:
    if isinstance(command, Confirmed | Unconfirmed):
        return _name_in_log(command.command)
    if isinstance(command, Propose):
        return f"{(command.kind or 'entry').capitalize()} {quoted(command.value, 20)}"
    return command.traits.name or command.traits.kind.capitalize()
