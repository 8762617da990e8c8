"""Remembers when things changed, so that a state and a time can be turned into a `Moment` to draw.

A state says how the game stands, but not when it came to stand that way. The playhead compares each state with the one
before, and notes when the game began, when the beat or the pending value changed, when the graphics were shown or
cleared, and when the operator's card changed. Every animation runs from one of those times.

To cut to a picture without animating it, the playhead sets the time to long ago, so that the animation has already
finished. It does that for a ruling, for a pick-up's first frame, and for the first state that it gets from a show.
"""

from ui.graphics.engine.motion import ramp
from ui.graphics.scenes.durations import card_seconds, duration, show_seconds
from ui.graphics.scenes.running_order import HURRIED_SECONDS
from ui.graphics.scenes.shared.moving_art import card_sting_seconds
from ui.graphics.scenes.shared.state import AT_REST, BoardState, Moment
from ui.graphics.theme.model import Timings

_LONG_AGO = -AT_REST


class Playhead:
    def __init__(self) -> None:
        self.state: BoardState | None = None
        self._visibility_at_change = 1.0  # a clear or a show may interrupt the other, and carries on from there
        self._fade_seconds = 0.0
        self._game_started_at = 0.0
        self._before_start: BoardState | None = None
        self._before_card: BoardState | None = None
        self._finish_animations()

    def show(self, state: BoardState, now: float, timings: Timings) -> bool:
        """Takes in a new state, and notes what has changed. Returns whether it starts the animation of a beat."""
        before = self.state
        if before is None or (before.show, before.epoch) != (state.show, state.epoch):
            self._finish_animations()
            self.state = state
            return False

        visibility = self._visibility(before, now)
        new_beat = state.beat_id != before.beat_id
        if state.bank_before is None:  # a sender other than our console need not give it
            state = state.model_copy(update={"bank_before": before.bank if new_beat else before.bank_before})
        animated = new_beat and state.cause != "ruling" and not state.waiting
        if new_beat:
            self._beat_changed_at = now if animated else _LONG_AGO
        if animated and state.beat == "start":
            self._game_started_at = now
            self._before_start = before
        if state.pending != before.pending:
            self._pending_changed_at = now
        if (state.card or "") != (before.card or ""):
            self._card_changed_at = now
            self._before_card = before
        if state.visible != before.visible:
            starts_game = new_beat and state.beat == "start"  # that beat has entrances of its own
            if state.visible and (starts_game or not visibility):
                self._shown_at = _LONG_AGO if starts_game else now
                visibility = 1.0
            self._fade_from(visibility, now, HURRIED_SECONDS if state.visible else timings.clear_seconds)
        if new_beat and visibility and not state.visible:  # A slow Clear must not air the beat that follows it.
            self._fade_from(visibility, now, min(self._fade_seconds, HURRIED_SECONDS))
        self.state = state
        return animated

    def moment(self, now: float, timings: Timings, rehearsal_mark: bool = True) -> Moment[BoardState] | None:
        """Gives the moment to draw at `now`. With `rehearsal_mark`, a rehearsal's has the "Rehearsal" mark."""
        state = self.state
        if state is None:
            return None
        return Moment(
            state,
            time=now - self._beat_changed_at,
            pending_time=now - self._pending_changed_at,
            visibility=self._visibility(state, now),
            rehearsal_mark=rehearsal_mark and state.mode == "rehearsal",
            clock=now,
            card_time=now - self._card_changed_at,
            before_card=self._before_card,
            shown_time=now - self._shown_at,
            clock_at_start=self._game_started_at,
            before_start=self._before_start,
        )

    def rests_at(self, timings: Timings) -> float:
        """Gives the time at which the last animation ends."""
        if self.state is None:
            return _LONG_AGO
        return max(
            self._beat_changed_at + duration(self.state, timings),
            self._pending_changed_at + timings.spotlight,
            self._card_changed_at + card_seconds(self._before_card, self.state, timings),
            self._card_changed_at + card_sting_seconds(self.state, timings),
            self._visible_changed_at + self._fade_seconds,
            self._shown_at + (self._show_seconds(self.state, timings) if self.state.visible else 0),
        )

    def _show_seconds(self, state: BoardState, timings: Timings) -> float:
        is_hurried = self._shown_at <= self._beat_changed_at + state.reveal
        return HURRIED_SECONDS if is_hurried else show_seconds(state, timings)

    def _finish_animations(self) -> None:
        self._beat_changed_at = _LONG_AGO
        self._pending_changed_at = _LONG_AGO
        self._visible_changed_at = _LONG_AGO
        self._shown_at = _LONG_AGO
        self._card_changed_at = _LONG_AGO

    def _fade_from(self, visibility: float, now: float, seconds: float) -> None:
        self._visibility_at_change, self._visible_changed_at, self._fade_seconds = visibility, now, seconds

    def _visibility(self, state: BoardState, now: float) -> float:
        """Falls as the graphics leave. A Show that interrupts that runs it backwards."""
        faded = ramp(now, self._visible_changed_at, self._fade_seconds)
        if state.visible:
            return min(1.0, self._visibility_at_change + faded)
        return max(0.0, self._visibility_at_change - faded)
