"""Refuses a TAKE that was pressed twice, or that would commit something which its sender has not seen.

A remote that names a seq is taken at its word: its TAKE counts only if the show is still at that seq, or has had only
notes and the like since. Any other TAKE is a double press if it comes within 400 ms of the last, with no proposal
between them.

The console's TAKE names the seq that its window was showing. The window can be a little behind the show, and that is
harmless unless what TAKE would do has changed meanwhile without the operator's knowledge. So the guard remembers the
latest seq at which that happened, and refuses a TAKE that was pressed on an older picture.

A TAKE that gets past the guard can still be refused by show/reducers/reducer.py, as when the show is on hold.
"""

from studio.common.errors import Refused
from studio.show.commands import Command, LoadNextGame, Press, Propose, Take
from studio.show.console_commands import EndPickUp
from studio.show.people.commands import ReplaceContestant
from studio.show.sources import Source
from studio.show.state import ShowState
from studio.show.throws import UseThrow

DOUBLE_PRESS_SECONDS = 0.4
_CHANGES_UNSEEN = Take | LoadNextGame | UseThrow | ReplaceContestant
"""The operator's own commands after which they must look before they know what TAKE will do."""


class TakeGuard:
    def __init__(self, seq: int) -> None:
        self._last_take_time: float | None = None
        self._oldest_seq_to_take_on = seq
        self._seq_before_asides = seq
        self._throws_dealt_with: object = None
        self._seq_of_throws = 0  # TAKE has had those throws to deal with since this seq.

    def refuse_if_doubled_or_unseen(self, take: Take, source: Source, seq: int, now: float) -> None:
        if take.at is not None and source.kind != "console":
            if not self._seq_before_asides <= take.at <= seq:
                raise Refused(f"The show has moved on from seq {take.at} to {seq}. Look, then take again.")
            return
        self.refuse_if_doubled(now)
        if take.at is not None and not max(self._oldest_seq_to_take_on, self._seq_of_throws) <= take.at <= seq:
            raise Refused("Something changed just as you pressed TAKE. Read the button, then press again.")

    def refuse_if_doubled(self, now: float) -> None:
        if self._last_take_time is not None and now - self._last_take_time < DOUBLE_PRESS_SECONDS:
            raise Refused("That TAKE came within 400 ms of the last, so it counts as a double press.")

    def note_throws(self, state: ShowState) -> None:
        """Has the console look before a TAKE that would set a waiting throw aside or use it, even for a typed move."""
        throws = state.throws_that_take_deals_with
        dealt_with = (state.pending, throws) if throws else None
        if dealt_with != self._throws_dealt_with:
            self._throws_dealt_with = dealt_with
            self._seq_of_throws = state.seq if throws else 0

    def note_accepted(self, command: Command, source: Source, seq: int, now: float) -> None:
        """Notes a command that was carried out, with the seq that it gave. Call it for every one."""
        if command.traits.is_aside:
            return
        self._seq_before_asides = seq
        if isinstance(command, Take | EndPickUp):  # The same key gives both.
            self._last_take_time = now
        elif isinstance(command, Propose | UseThrow | LoadNextGame):
            self._last_take_time = None

        if command.traits.changes == "outputs":
            return  # These do not change what TAKE does, so no stream of them can block the operator.
        if source.kind != "console" or isinstance(command, _CHANGES_UNSEEN) or command is Press.REJECT:
            self._oldest_seq_to_take_on = seq
        elif isinstance(command, Propose):  # The operator knows what they have just typed, so any picture will do.
            self._oldest_seq_to_take_on = 0
