"""A typed game laid out in time, as an operator would have paced it. Any instant can be looked up alone."""

import bisect
import copy
from collections.abc import Sequence

from studio.games.game import Game
from studio.show.public_view import View, offline_view
from ui.graphics.playhead import Playhead
from ui.graphics.scenes.compose import read_state
from ui.graphics.scenes.shared.state import AT_REST, BoardState, Moment
from ui.graphics.theme.model import Timings

PAUSE = 0.7  # seconds of stillness before each step, and after the last


def views_of(steps: Sequence[Game], contestant: str = "") -> list[View]:
    """What a board would be sent, with each pick proposed before it is taken."""
    views: list[View] = []
    for number, game in enumerate(steps, 1):
        if views:
            before, after = steps[number - 2].pieces.choices(), game.pieces.choices()
            views += [
                views[-1] | {"pending": was.move}
                for was, now in zip(before, after, strict=True)
                if was != now and game.beats[0].endswith("open")
            ]
        views.append(offline_view(game, number, contestant))
    return views


def cleared(view: View) -> View:
    return view | {"visible": False}


class Clip:
    """The first view is already at rest when the clip begins, unless it starts a game."""

    def __init__(self, views: Sequence[View], timings: Timings, from_rest: bool = False) -> None:
        self._timings = timings
        self.starts: list[float] = []
        self._playheads: list[Playhead] = []
        playhead, now = Playhead(), 0.0
        if not from_rest:
            playhead.show(read_state(views[0] | {"beat_id": -1}), -AT_REST, timings)
        for view in views:
            playhead.show(read_state(view), now, timings)
            self.starts.append(now)
            self._playheads.append(copy.copy(playhead))
            now = max(now, playhead.rests_at(timings)) + PAUSE
        self.length = now

    def moment(self, time: float, marked: bool = False) -> Moment[BoardState] | None:
        index = max(0, bisect.bisect_right(self.starts, time) - 1)
        return self._playheads[index].moment(time, self._timings, marked)

    def moments(self, step: float, marked: bool = False) -> list[Moment[BoardState] | None]:
        return [self.moment(index * step, marked) for index in range(int(self.length / step) + 1)]
