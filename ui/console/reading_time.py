"""Keeps TAKE from committing a value that the operator has not had time to read.

The console's TAKE names the seq that its operator has read, and control/take_guard.py refuses it if the floor or a
remote has changed anything since. A value from either counts as read only once it has been on screen for a moment.
So does the operator's own, if taking it would set a waiting throw aside or use it.
"""

from collections.abc import Callable

from studio.show.console_commands import PickUp
from studio.show.for_operator.prompts import READ_SECONDS
from studio.show.snapshot import Snapshot


class ReadingTime:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.seq_shown = -1
        self.pickup_shown: PickUp | None = None
        self._clock = clock
        self._offered: object = None  # what TAKE would commit
        self._read_at = 0.0
        self._seq_read_before = -1

    @property
    def is_being_read(self) -> bool:
        return self._clock() < self._read_at

    @property
    def seq_read(self) -> int:
        return self._seq_read_before if self.is_being_read else self.seq_shown

    def note_shown(self, snapshot: Snapshot) -> None:
        state = snapshot.state
        offered = state.standing_by or state.pending
        throws = state.throws_that_take_deals_with
        if (state.beat_id, offered, throws) != self._offered:
            self._offered = (state.beat_id, offered, throws)
            self._seq_read_before = self.seq_read
            is_the_operators_own = offered is None or offered.source.kind == "console"
            self._read_at = 0.0 if is_the_operators_own and not throws else self._clock() + READ_SECONDS
        self.seq_shown = state.seq
        self.pickup_shown = state.pickup
