"""Plays the states that arrive at a board, in real time.

The frame clock calls `show` when a state arrives, `advance` for each frame, and `work_ahead` in the time left between
frames. `advance` only makes the frame's plan, which says what has changed. Each output paints that plan itself, or asks
for `image`.

Once a beat has begun, all of its frames are known. So while the picture moves, `work_ahead` plans the coming frames and
bakes their sprites, and `advance` usually just takes a plan from the queue. Once a few are queued, it bakes what
a TAKE would need at once: the present state at rest, and the start of the next move. Between beats it also bakes the
title of each game, and the sprites that a usual game will need. Baking ahead keeps every frame under 16.7 ms. All these
jobs are generators that yield after each small piece of work, so they can pause when the time is up or a state arrives.

If art is not ready when its frame is due, an animation carries on with stand-ins. A cut, or a board's first picture,
has no movement to keep up, so the picture before it stays for a moment until the new one is whole. Nothing waits
for a video.
"""

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator

from PySide6.QtGui import QImage

from studio.common.money import DOLLARS, Currency
from ui.graphics.engine.planner import Plan, PreparedFrame
from ui.graphics.engine.sprite_kinds import Composite, Sprite, Text
from ui.graphics.frame_grid import FrameGrid
from ui.graphics.playhead import Playhead
from ui.graphics.renderer import Moments, Renderer
from ui.graphics.scenes.shared.state import AT_REST, BoardState, Moment
from ui.graphics.usual_moments import first_moments_of_each_game, usual_moments

AHEAD_SECONDS = 0.004  # the longest to work ahead after each frame
_URGENT_SECONDS = 0.009  # the same, for what the next few frames or a TAKE would need
_LEAST_SECONDS = 0.003  # while few plans are queued. Otherwise a run of heavy frames would empty the queue.
_OVERRUN_SECONDS = 0.005  # A piece of that work cannot be stopped halfway, so this much is left free.
_LONGEST_HOLD_SECONDS = 2.0  # for art that is still being drawn

# More frames are planned whenever fewer than this are queued. Planning several in a row takes half as much CPU as
# planning each when it is due.
_QUEUED_FRAMES = 60
_QUEUED_IDLE_FRAMES = 12  # Past the end of an animation, a TAKE would throw more away.
_ENOUGH_QUEUED_FRAMES = 8  # With fewer, planning comes before all other work.

# To find the sprites that an animation needs, it is sampled at these intervals.
_COMING_STEP_SECONDS = 0.1
_START_OF_A_MOVE_SECONDS = (0.02, 0.1, 0.2)
_START_OF_A_GAME_SECONDS = (0.02, 0.1, 0.2)


def seconds_to_work_ahead(until_next_frame: float) -> float:
    return max(0.0, min(_URGENT_SECONDS, until_next_frame - _OVERRUN_SECONDS))


def work_for(seconds: float, steps: Iterator[None], must_stop: Callable[[], bool] = lambda: False) -> bool:
    """Runs `steps` until they end, the time is up or they must stop. Returns True unless they have ended."""
    deadline = time.perf_counter() + seconds
    for _ in steps:  # noqa: SIM110
        if time.perf_counter() >= deadline or must_stop():
            return True
    return False


class Player:
    def __init__(self, renderer: Renderer, fps: float) -> None:
        self._playhead = Playhead()
        self.grid = FrameGrid(fps)  # the times of the frames to plan
        self._last_frame_at = -AT_REST
        self._planning: Iterator[None]  # plans the coming frames, a little at each step
        self._queued_plans: deque[tuple[float, Plan]] = deque()  # each with the time of its frame
        self._discarded_plans: list[Plan] = []  # Freeing them can take 3 ms, so that waits for the TAKE's first frame.
        self.has_picture = False  # whether any frame has been made
        self.bakes_ahead = True  # Otherwise only the present beat's sprites are baked.
        self.moves_elsewhere = (
            False  # whether a picture that is drawn from our moments, in another framing, keeps moving
        )
        self._held_since: float | None = None
        self.state_is_waiting = threading.Event()  # Any thread may set this, to cut `work_ahead` short.
        self.use(renderer)

    def use(self, renderer: Renderer) -> None:
        """Changes the theme or the size. The game's animation carries on."""
        self.renderer = renderer
        self.plan = Plan(PreparedFrame(), PreparedFrame())  # of the present frame
        self._baking_usual_sprites = renderer.bake_for(self.usual_moments(*self._game_and_currency))
        self._titles: set[Sprite] = set()
        self._baking_titles = self._bake_titles()
        self._discard_plans()

    @property
    def state(self) -> BoardState | None:
        return self._playhead.state

    @property
    def _game_and_currency(self) -> tuple[str | None, Currency]:
        return (self.state.game, self.state.currency) if self.state else (None, DOLLARS)

    def show(self, state: BoardState, now: float) -> bool:
        """Takes in a new state, and returns whether it starts the animation of a beat."""
        self.state_is_waiting.clear()
        game, currency = self._game_and_currency
        if (state.game and state.game != game) or state.currency != currency:  # The cache cannot hold all of two games.
            self._baking_usual_sprites = self.renderer.bake_for(self.usual_moments(state.game, state.currency))
        animated = self._playhead.show(state, now, self.renderer.timings)
        self._discard_plans()
        return animated

    def moment(self, now: float) -> Moment[BoardState] | None:
        return self._playhead.moment(now, self.renderer.timings)

    def coming_moments(self, now: float) -> Moments:
        """Samples the present animation, from now until it is at rest."""
        steps = range(1, int((self.rests_at - now) / _COMING_STEP_SECONDS) + 2)
        return (self.moment(now + step * _COMING_STEP_SECONDS) for step in steps)

    def usual_moments(self, game: str | None = None, currency: Currency = DOLLARS) -> Moments:
        return usual_moments(self.renderer.timings, game, currency)

    @property
    def moving(self) -> bool:
        """Whether more frames are wanted."""
        return self.animating or self._keeps_moving or self.moves_elsewhere

    @property
    def animating(self) -> bool:
        """Whether the present state's own animation has yet to be shown to its end."""
        return self._needs_frame or self.plan.after.has_stand_ins or self._last_frame_at < self.rests_at

    @property
    def image(self) -> QImage:
        """The present frame. It is painted only when somebody asks for it."""
        self.renderer.paint_plan(self.plan)
        return self.renderer.image

    def advance(self, now: float) -> None:
        """Makes the frame at `now` the present one. A queued plan is found only if `now` is exactly a frame's time."""
        is_idling = self._keeps_moving and not self._needs_frame  # Holding it for art would freeze its motion.
        self.skip_frame(now)
        planner = self.renderer.planner
        shown = self.plan.after
        while self._queued_plans and self._queued_plans[0][0] <= now:
            frame_time, plan = self._queued_plans.popleft()
            if frame_time == now:
                self.plan = planner.make_due(shown, plan)
                return
        self._queued_plans.clear()
        draws = self.renderer.draw_list(self.moment(now))
        if not is_idling and self._may_hold(now) and not self.renderer.sprites.has_art(draws):
            self._hold(now)
            if not self.has_picture:  # Art that has never been drawn has no stand-in, so an early Clear would be black.
                self.renderer.sprites.has_art(self.renderer.draw_list(self._moment_after_a_clear()))
            self.plan = Plan(shown, shown)
            return
        self.has_picture = True
        self._held_since = None
        self.plan = planner.make_due(shown, planner.plan_next(shown, draws))
        self._planning = self._plan_frames_after(now, self.plan.after)

    def _may_hold(self, now: float) -> bool:
        """Says whether it is better to keep the last picture than to show one with stand-ins."""
        if self._held_since is not None and now - self._held_since > _LONGEST_HOLD_SECONDS:
            return False
        return not self.has_picture or now >= self.rests_at

    def _hold(self, now: float) -> None:
        """Notes that the frame at `now` was not made, because its art is not ready."""
        self._needs_frame = True
        if self._held_since is None:
            self._held_since = now

    def skip_frame(self, now: float) -> None:
        """Counts the frame at `now` as shown, without planning it."""
        self._needs_frame = False
        self._last_frame_at = now

    def work_ahead(self, seconds: float) -> bool:
        """Plans and bakes for about that long. Returns whether there is more to do."""
        wanted = self._plans_wanted()
        is_interrupted = self.state_is_waiting.is_set
        if is_interrupted():
            return True
        self._discarded_plans.clear()
        if len(self._queued_plans) <= max(wanted // 2, _ENOUGH_QUEUED_FRAMES):
            seconds = max(seconds, _LEAST_SECONDS)
        elif not seconds:
            return True  # A heavy frame has used up the time, and the queue is long enough to wait.
        deadline = time.perf_counter() + seconds

        def has_enough_plans() -> bool:
            return len(self._queued_plans) >= min(wanted, _ENOUGH_QUEUED_FRAMES)

        if not has_enough_plans():
            work_for(seconds, self._planning, lambda: is_interrupted() or has_enough_plans())
            if is_interrupted() or time.perf_counter() >= deadline:
                return True
        if self.bakes_ahead and work_for(deadline - time.perf_counter(), self._baking_for_a_take, is_interrupted):
            return True
        seconds = min(AHEAD_SECONDS, deadline - time.perf_counter())
        if len(self._queued_plans) < wanted:
            work_for(seconds, self._planning, is_interrupted)
            return True
        if self.animating or not self.bakes_ahead:  # Some of the usual sprites take longer than a frame to bake.
            return self.moving
        idle_jobs = itertools.chain(self._baking_titles, self._baking_usual_sprites)
        return work_for(seconds, idle_jobs, is_interrupted) or self.moving

    def _plans_wanted(self) -> int:
        if not (self.animating or self._keeps_moving):
            return 0
        frames_until_rest = int((self.rests_at - self._last_frame_at) * self.grid.fps)
        return max(_QUEUED_IDLE_FRAMES, min(_QUEUED_FRAMES, frames_until_rest))

    def _discard_plans(self) -> None:
        self._needs_frame = True
        self.rests_at = self._playhead.rests_at(self.renderer.timings)
        self._keeps_moving = self.renderer.keeps_moving(self.state)
        self._discarded_plans.extend(plan for _, plan in self._queued_plans)
        self._queued_plans.clear()
        self._planning = iter(())
        self.renderer.sprites.end_reservations()
        for title in self._titles:
            self.renderer.sprites.reserve(title)
        self._baking_for_a_take = self.renderer.bake_for(self.moments_after_a_take(), self.renderer.sprites.reserve)

    def _bake_titles(self) -> Iterator[None]:
        """Bakes the titles of each game's open, and keeps them reserved from then on.

        A game can be started over an unfinished one, but during play the cache has no room for the whole of every open.
        The titles are small and slow to bake. The rest is art, which another thread draws.
        """
        for moment in first_moments_of_each_game(DOLLARS, _START_OF_A_GAME_SECONDS[:1]):
            for draw in self.renderer.draw_list(moment):
                if isinstance(draw.sprite, Composite | Text):
                    yield from self.renderer.sprites.prepare([draw])
                    self.renderer.sprites.reserve(draw.sprite)
                    self._titles.add(draw.sprite)

    def moments_after_a_take(self) -> Moments:
        """Yields moments like those that the next TAKE will show first, so that their sprites can be baked.

        A TAKE cuts the present animation short, so its first frame is much like the present state at rest.
        """
        if self.state is None:
            return
        yield Moment(self.state)
        if next_move := self.state.like_the_next_move():
            for seconds in _START_OF_A_MOVE_SECONDS:
                yield Moment(next_move, seconds)
        yield self._moment_after_a_clear()
        if self.state.phase in ("idle", "over"):
            yield from first_moments_of_each_game(self.state.currency, _START_OF_A_GAME_SECONDS)

    def _moment_after_a_clear(self) -> Moment[BoardState] | None:
        """Gives the picture that a Clear would leave, in which the show's backdrop has come back."""
        return Moment(self.state, visibility=0) if self.state else None

    def _plan_frames_after(self, now: float, previous: PreparedFrame) -> Iterator[None]:
        renderer = self.renderer
        for frame in itertools.count(round(self.grid.position_at(now)) + 1):
            frame_time = self.grid.time_of(frame)
            draws = renderer.draw_list(self.moment(frame_time))
            yield from renderer.sprites.prepare(draws)
            plan = renderer.planner.plan_next(previous, draws)
            self._queued_plans.append((frame_time, plan))
            previous = plan.after
            if plan.after.video_indexes:
                self._start_videos_of(plan)
            if frame_time >= self.rests_at and not self._keeps_moving:
                return
            yield

    def _start_videos_of(self, plan: Plan) -> None:
        """Has each video that begins in a coming frame decoded, so that it starts on time."""
        frames = plan.after.video_frames()
        for stream in frames.keys() - plan.before.video_frames().keys() - self.plan.after.video_frames().keys():
            self.renderer.sprites.videos.is_ready(frames[stream])
