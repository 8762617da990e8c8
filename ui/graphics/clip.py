"""Lays a finished series of game steps out in time, for the preview and for rendering to files.

On air, the operator decides when each beat is taken. A clip has no operator, so it starts each view a short pause after
the animation of the one before has come to rest. It works that out by feeding the views to a `Playhead`, and it keeps a
copy of the playhead as it stood at each view. Any instant can then be looked up directly, in any order.

A clip of a game as it was taped is given the time of each view instead. It may then wait for an hour, and a picture
that never stands still would take as long to render. So in a long wait the clock of the idle motion eases to a stop,
and it picks up again just before the next view. The sound fades with it.
"""

import bisect
import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from studio.common.money import Currency
from studio.games.game import Game
from studio.show.public_view import View, offline_view
from ui.graphics.playhead import Playhead
from ui.graphics.scenes.compose import read_state
from ui.graphics.scenes.shared.state import AT_REST, BoardState, Moment
from ui.graphics.theme.model import Timings

_PAUSE_SECONDS = 0.7  # of still picture after each view
_PAUSE_AFTER_WIN_SECONDS = 3.0  # in which the picture celebrates and the fanfare ends

_LONGEST_MOVING_WAIT_SECONDS = 60  # A longer wait is a stop-down.
_MOVING_SECONDS = 8  # at the start of a stop-down
EASE_SECONDS = 2.0


class StopDown(NamedTuple):
    """The span of a long wait in which a clip is still and silent. It eases to a stop before, and picks up after."""

    start: float
    end: float

    def seconds_lost_by(self, time: float) -> float:
        """Gives how far this stop-down has set the clock of the idle motion back by `time`."""
        slowing = min(max(time - self.start + EASE_SECONDS, 0), EASE_SECONDS)
        still = min(max(time, self.start), self.end) - self.start
        quickening = min(max(time - self.end, 0), EASE_SECONDS)
        return still + quickening + (slowing**2 - quickening**2) / (2 * EASE_SECONDS)


def views_of(steps: Sequence[Game], contestant: str = "") -> list[View]:
    """Gives the views that a board would be sent. A move that uses up a choice is first shown as pending."""
    views: list[View] = []
    for index, game in enumerate(steps):
        if index > 0:
            for move in _choices_used_up(steps[index - 1], game):
                views.append({**views[-1], "pending": move})
        views.append(offline_view(game, index + 1, contestant))
    return views


def _choices_used_up(before: Game, after: Game) -> list[int]:
    """Lists the moves that could be chosen before this step and no longer can, if it was a contestant's move."""
    if after.beats[0].removeprefix("demo-") != after.rules.move_beat:
        return []
    still_open = {choice.move for choice in after.pieces.choices() if choice.available}
    return [choice.move for choice in before.pieces.choices() if choice.available and choice.move not in still_open]


def in_currency(views: Sequence[View], currency: Currency | None) -> list[View]:
    """Gives these views with their amounts in another currency. With none, they keep their own."""
    return [{**view, "currency": currency.as_fields()} if currency else view for view in views]


def cleared(view: View) -> View:
    return {**view, "visible": False}


class Clip:
    def __init__(
        self, views: Sequence[View], timings: Timings, from_rest: bool = False, times: Sequence[float] = ()
    ) -> None:
        """Lays the views out in time.

        With `from_rest`, the first view is already still when the clip begins. Otherwise its beat is animated. `times`
        says when each view arrives, if the clip is not to set its own pace.
        """
        self.stop_downs: list[StopDown] = []
        self.rests: list[float] = []  # the time at which each view comes to rest
        self.ends: list[float] = []  # the time by which each view has come to rest and been seen
        self.timings = timings
        self.starts: list[float] = []  # the time at which each view arrives
        self._playheads: list[Playhead] = []
        playhead = Playhead()
        if not from_rest:
            # A playhead never animates the first state that it is given, so give it an earlier beat.
            playhead.show(read_state({**views[0], "beat_id": -1}), -AT_REST, timings)
        now = 0.0
        for index, view in enumerate(views):
            if times:
                if times[index] - now > _LONGEST_MOVING_WAIT_SECONDS:
                    self.stop_downs.append(StopDown(now + _MOVING_SECONDS + EASE_SECONDS, times[index] - EASE_SECONDS))
                now = times[index]
            playhead.show(read_state(view), now, timings)
            self.starts.append(now)
            self._playheads.append(copy.copy(playhead))
            celebrates = view["beat"] == "win" and view["visible"]
            self.rests.append(max(now, playhead.rests_at(timings)))
            now = self.rests[-1] + (_PAUSE_AFTER_WIN_SECONDS if celebrates else _PAUSE_SECONDS)
            self.ends.append(now)
        self.length = now

    def moment(self, time: float, rehearsal_mark: bool = False) -> Moment[BoardState] | None:
        """Gives the moment to draw at `time`.

        With `rehearsal_mark`, a rehearsal's picture carries the "Rehearsal" mark, as it does on a board.
        """
        index = max(0, bisect.bisect_right(self.starts, time) - 1)
        moment = self._playheads[index].moment(time, self.timings, rehearsal_mark)
        if moment and self.stop_downs:
            return replace(moment, clock=self._clock_at(time), clock_at_start=self._clock_at(moment.clock_at_start))
        return moment

    def _clock_at(self, time: float) -> float:
        return time - sum(stop_down.seconds_lost_by(time) for stop_down in self.stop_downs)

    def moment_of_view(self, index: int, seconds: float) -> Moment[BoardState] | None:
        """Gives the moment that long after one view arrives, as if no other came after it."""
        return self._playheads[index].moment(self.starts[index] + seconds, self.timings, rehearsal_mark=False)

    def moments(self, step: float, rehearsal_mark: bool = False) -> list[Moment[BoardState] | None]:
        """Samples the whole clip, with one moment every `step` seconds."""
        return [self.moment(index * step, rehearsal_mark) for index in range(int(self.length / step) + 1)]
