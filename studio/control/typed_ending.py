"""Compares the move that ended a game, if somebody entered it by eye, with what the floor reads just afterwards.

A tray reports only once the die is still, so the operator or a remote can be ahead of it. In the middle of a game its
reading would wait as an early throw. After the end it would be dropped, but for this.
"""

from datetime import datetime, timedelta
from typing import NamedTuple, Self

from studio.common.errors import Refused
from studio.control.step_batch import StepBatch
from studio.games.game import Game
from studio.show.commands import Propose
from studio.show.throws import KeepThrow, Throw

_SETTLING_TIME = timedelta(seconds=10)


class TypedEnding(NamedTuple):
    before: Game  # as it stood for that move
    move: int
    beat_id: int  # of the ending
    at: datetime

    @classmethod
    def of_take(cls, batch: StepBatch) -> Self | None:
        """Gives the ending that a TAKE has just made, unless there was none or the floor had already spoken."""
        before = batch.before.state
        pending = before.pending
        if not before.unfinished or batch.state.unfinished or before.pending_throw or before.waiting_throws:
            return None
        if pending is None or isinstance(pending.move, str):
            return None
        return cls(before.in_hand().game, pending.move, batch.state.beat_id, batch.at)

    def is_answered_by(self, proposal: Propose, batch: StepBatch) -> bool:
        is_a_move = isinstance(proposal.value, int) and proposal.kind in (None, self.before.rules.move_name)
        is_in_time = batch.state.beat_id == self.beat_id and batch.at - self.at <= _SETTLING_TIME
        return batch.source.kind == "hardware" and is_a_move and is_in_time

    def add_reading(self, proposal: Propose, batch: StepBatch) -> None:
        read, taken = self.before.read_move(proposal.value), self.before.name_move(self.move)
        if read == self.move:
            raise Refused(f"The game has ended, on that same {taken}.")
        throw = Throw(batch.state.seq + 1, read, self.before.name_move(read), batch.source)
        batch.add(KeepThrow(throw, f"came just after the game had ended on {taken}, which was not the floor's"))
