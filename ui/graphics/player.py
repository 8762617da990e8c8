"""Plays arriving states in real time. Between frames it plans the coming ones, and bakes their sprites."""

import itertools
import time
from collections import deque
from collections.abc import Iterator

from PySide6.QtGui import QImage

from ui.graphics.engine.planner import Plan, Stack
from ui.graphics.gallery import gallery_items
from ui.graphics.playhead import Playhead
from ui.graphics.renderer import Moments, Renderer
from ui.graphics.scenes.shared.state import AT_REST, BoardState, Moment

AHEAD_SECONDS = 0.003  # of work after a frame
_PLANNED_FRAMES = 60  # with fewer in hand, more are planned. A run of them costs half as much as each on its own.
_LOOK_AHEAD_STEP = 0.1  # seconds


def work_for(seconds: float, steps: Iterator[None]) -> bool:
    """Returns whether the time ran out first."""
    until = time.perf_counter() + seconds
    return any(time.perf_counter() >= until for _ in steps)


class Player:
    def __init__(self, renderer: Renderer, fps: float) -> None:
        self._playhead = Playhead()
        self._fps = fps
        self._painted_at = -AT_REST
        self._planning: Iterator[None]
        self.use(renderer)

    def use(self, renderer: Renderer) -> None:
        """Changes the look or the size. The game's animation carries on."""
        self.renderer = renderer
        self.plan = Plan(Stack(), Stack())  # of the present frame
        self._for_any_game = renderer.bake_for(self.usual_moments())
        self._start_afresh()

    @property
    def state(self) -> BoardState | None:
        return self._playhead.state

    def show(self, state: BoardState, now: float) -> bool:
        """Returns whether a beat has begun to be animated."""
        animated = self._playhead.show(state, now, self.renderer.timings)
        self._start_afresh()
        return animated

    def moment(self, now: float) -> Moment[BoardState] | None:
        return self._playhead.moment(now, self.renderer.timings)

    def coming_moments(self, now: float) -> Moments:
        steps = range(1, int((self._rests_at - now) / _LOOK_AHEAD_STEP) + 2)
        return (self.moment(now + step * _LOOK_AHEAD_STEP) for step in steps)

    def usual_moments(self) -> Moments:
        for item in gallery_items():
            if not item.rules and not item.contestant:
                yield from item.clip(self.renderer.timings).moments(2 * _LOOK_AHEAD_STEP, marked=True)

    @property
    def moving(self) -> bool:
        """False once the final frame of the present state has been painted."""
        return self._stale or self._painted_at < self._rests_at

    @property
    def image(self) -> QImage:
        """The present frame, which is not painted until somebody wants it."""
        self.renderer.paint_plan(self.plan)
        return self.renderer.image

    def advance(self, now: float) -> None:
        """Makes this the present frame. It has been planned ahead only if `now` is a whole number of frames."""
        self.pass_by(now)
        planner, before = self.renderer.planner, self.plan.after
        while self._plans and self._plans[0][0] <= now:
            at, plan = self._plans.popleft()
            if at == now:
                self.plan = planner.catch_up(before, plan)
                return
        self._plans.clear()
        self.plan = planner.follow(before, self.renderer.draw_list(self.moment(now)))
        self._planning = self._plan_after(now, self.plan.after)

    def pass_by(self, now: float) -> None:
        """Counts this frame as shown, without planning it."""
        self._stale, self._painted_at = False, now

    def work_ahead(self, seconds: float) -> bool:
        """For about that long. Returns whether there is more to do."""
        # The large sprites that any game may need would overrun a frame, so they wait for a still picture.
        if not self.moving:
            return work_for(seconds, self._for_any_game)
        if len(self._plans) < _PLANNED_FRAMES:
            work_for(seconds, self._planning)
        return True

    def _start_afresh(self) -> None:
        self._stale, self._rests_at = True, self._playhead.rests_at(self.renderer.timings)
        self._plans: deque[tuple[float, Plan]] = deque()
        self._planning = iter(())

    def _plan_after(self, now: float, before: Stack) -> Iterator[None]:
        renderer = self.renderer
        for frame in itertools.count(round(now * self._fps) + 1):
            draws = renderer.draw_list(self.moment(at := frame / self._fps))
            yield from renderer.sprites.prepare(draws)
            self._plans.append((at, plan := renderer.planner.follow(before, draws)))
            before = plan.after
            if at >= self._rests_at:
                return
            yield
