"""Plays arriving states in real time, baking sprites between frames before they are needed."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QRect

from ui.graphics.gallery import exhibits
from ui.graphics.playhead import Playhead
from ui.graphics.renderer import Moments, Renderer
from ui.graphics.state import BoardState, Moment

BAKE_SECONDS = 0.003  # after each frame
_LOOK_AHEAD_STEP = 0.1  # seconds


class Player:
    def __init__(self, renderer: Renderer, marked: bool = True) -> None:
        self._playhead = Playhead()
        self._marked = marked
        self._painted_at = -1e9
        self.use(renderer)

    def use(self, renderer: Renderer) -> None:
        """Changes the look or the size. The game's animation carries on."""
        self.renderer = renderer
        self._stale = True
        self._for_this_beat: Iterator[None] = iter(())
        self._for_any_game = renderer.bake_for(self.usual_moments())

    @property
    def state(self) -> BoardState | None:
        return self._playhead.state

    def show(self, state: BoardState, now: float) -> bool:
        """Returns whether a beat has begun to be animated."""
        animated = self._playhead.show(state, now, self.renderer.timings)
        self._stale = True
        self._for_this_beat = self.renderer.bake_for(self.coming_moments(now))
        return animated

    def moment(self, now: float) -> Moment[BoardState] | None:
        return self._playhead.moment(now, self.renderer.timings, self._marked)

    def coming_moments(self, now: float) -> Moments:
        steps = range(1, int((self._playhead.rests_at(self.renderer.timings) - now) / _LOOK_AHEAD_STEP) + 2)
        return (self.moment(now + step * _LOOK_AHEAD_STEP) for step in steps)

    def usual_moments(self) -> Moments:
        for exhibit in exhibits():
            if not exhibit.rules and not exhibit.contestant:
                yield from exhibit.clip(self.renderer.timings).moments(2 * _LOOK_AHEAD_STEP, self._marked)

    @property
    def moving(self) -> bool:
        """False once the final frame of the present state has been painted."""
        return self._stale or self._painted_at < self._playhead.rests_at(self.renderer.timings)

    def paint(self, now: float) -> QRect:
        self.pass_by(now)
        return self.renderer.paint(self.moment(now))

    def pass_by(self, now: float) -> None:
        """Counts this frame as shown, without painting it."""
        self._stale, self._painted_at = False, now

    def bake(self, seconds: float, clock: Callable[[], float] = time.perf_counter) -> bool:
        """Works ahead for about that long. Returns whether there is more to do."""
        until = clock() + seconds
        # The large sprites that any game may need would overrun a frame, so they wait for a still picture.
        for work in (self._for_this_beat,) if self.moving else (self._for_this_beat, self._for_any_game):
            for _ in work:
                if clock() >= until:
                    return True
        return self.moving
