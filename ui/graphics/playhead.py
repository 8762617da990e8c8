"""Remembers when things changed, so that a state and a time can be turned into a `Moment` to draw.

A state says how the game stands, but not when it came to stand that way. The playhead compares each state with the one
before, and notes four times: when the beat changed, when the pending value changed, when the graphics were shown or
cleared, and when the operator's card changed. Every animation runs from one of those times.

To cut to a picture without animating it, the playhead sets the time to long ago, so that the animation has already
finished. It does that for a ruling, for a pick-up's first frame, and for the first state that it gets from a show.
"""

from ui.graphics.engine.motion import ramp
from ui.graphics.scenes.compose import duration
from ui.graphics.scenes.shared.state import AT_REST, CARD_FADE_SECONDS, BoardState, Moment
from ui.graphics.theme.model import Timings

_LONG_AGO = -AT_REST


class Playhead:
    def __init__(self) -> None:
        self.state: BoardState | None = None
        self._visibility_at_change = 1.0  # a clear or a show may interrupt the other, and carries on from there
        self._before_card: BoardState | None = None
        self._finish_animations()

    def show(self, state: BoardState, now: float, timings: Timings) -> bool:
        """Takes in a new state, and notes what has changed. Returns whether it starts the animation of a beat."""
        before = self.state
        if before is None or (before.show, before.epoch) != (state.show, state.epoch):
            self._finish_animations()
            self.state = state
            return False

        new_beat = state.beat_id != before.beat_id
        if state.bank_before is None:  # a sender other than our console need not give it
            state = state.model_copy(update={"bank_before": before.bank if new_beat else before.bank_before})
        animated = new_beat and state.cause != "ruling" and not state.waiting
        if new_beat:
            self._beat_changed_at = now if animated else _LONG_AGO
        if state.pending != before.pending:
            self._pending_changed_at = now
        if (state.card or "") != (before.card or ""):
            self._card_changed_at = now
            self._before_card = before
        if state.visible != before.visible:
            self._visibility_at_change = self._visibility(before, now, timings)
            starts_game = new_beat and state.beat == "start"  # that beat has a build-in of its own
            self._visible_changed_at = _LONG_AGO if starts_game else now
        self.state = state
        return animated

    def moment(self, now: float, timings: Timings, rehearsal_mark: bool = True) -> Moment[BoardState] | None:
        """Gives the moment to draw at `now`. With `rehearsal_mark`, a rehearsal's has the "Rehearsal" mark."""
        state = self.state
        if state is None:
            return None
        since_beat = now - self._beat_changed_at
        since_pending = now - self._pending_changed_at
        visibility = self._visibility(state, now, timings)
        marked = rehearsal_mark and state.mode == "rehearsal"
        since_card = now - self._card_changed_at
        return Moment(state, since_beat, since_pending, visibility, marked, now, since_card, self._before_card)

    def rests_at(self, timings: Timings) -> float:
        """Gives the time at which the last animation ends."""
        if self.state is None:
            return _LONG_AGO
        return max(
            self._beat_changed_at + duration(self.state, timings),
            self._pending_changed_at + timings.spotlight,
            self._card_changed_at + 2 * CARD_FADE_SECONDS,  # one card goes, and the next comes
            self._visible_changed_at + (timings.build if self.state.visible else timings.out),
        )

    def _finish_animations(self) -> None:
        self._beat_changed_at = _LONG_AGO
        self._pending_changed_at = _LONG_AGO
        self._visible_changed_at = _LONG_AGO
        self._card_changed_at = _LONG_AGO

    def _visibility(self, state: BoardState, now: float, timings: Timings) -> float:
        if state.visible:
            return min(1.0, self._visibility_at_change + ramp(now, self._visible_changed_at, timings.build))
        return max(0.0, self._visibility_at_change - ramp(now, self._visible_changed_at, timings.out))
