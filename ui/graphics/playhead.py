"""Turns the states that arrive into moments: when to animate, when to cut, and when all is still."""

from ui.graphics.engine.motion import ramp
from ui.graphics.scenes.compose import duration
from ui.graphics.scenes.shared.state import AT_REST, BoardState, Moment
from ui.graphics.theme.model import Timings


class Playhead:
    def __init__(self) -> None:
        self.state: BoardState | None = None
        self._beat_at = self._pending_at = self._visible_at = -AT_REST
        self._visibility_then = 1.0

    def show(self, state: BoardState, now: float, timings: Timings) -> bool:
        """Returns whether a beat has begun to be animated."""
        before, animated = self.state, False
        if before is None or (before.show, before.epoch) != (state.show, state.epoch):
            self._beat_at = self._pending_at = self._visible_at = -AT_REST  # just joined: replay nothing
        else:
            new_beat = state.beat_id != before.beat_id
            if state.bank_before is None:  # an outside sender need not give it
                state = state.model_copy(update={"bank_before": before.bank if new_beat else before.bank_before})
            if new_beat:
                animated = state.cause != "ruling"
                self._beat_at = now if animated else -AT_REST
            if state.pending != before.pending:
                self._pending_at = now
            if state.visible != before.visible:
                self._visibility_then = self._visibility(before, now, timings)
                self._visible_at = -AT_REST if new_beat and state.beat == "start" else now
        self.state = state
        return animated

    def moment(self, now: float, timings: Timings, marked: bool = True) -> Moment[BoardState] | None:
        if (state := self.state) is None:
            return None
        visibility = self._visibility(state, now, timings)
        rehearsal = marked and state.mode == "rehearsal"
        return Moment(state, now - self._beat_at, now - self._pending_at, visibility, rehearsal)

    def rests_at(self, timings: Timings) -> float:
        if self.state is None:
            return -AT_REST
        return max(
            self._beat_at + duration(self.state, timings),
            self._pending_at + timings.spotlight,
            self._visible_at + (timings.build if self.state.visible else timings.out),
        )

    def _visibility(self, state: BoardState, now: float, timings: Timings) -> float:
        if state.visible:
            return min(1.0, self._visibility_then + ramp(now, self._visible_at, timings.build))
        return max(0.0, self._visibility_then - ramp(now, self._visible_at, timings.out))
