"""The frame clock, which decides when each frame is made and tells all of a board's outputs about it.

Time is divided into numbered frames, and `Pace` says which is due. While the picture is moving, each frame is begun by
a monitor's refresh, or else by a timer. The player then works out what has changed, once for all the outputs, and
`painted` tells them which part to show again. Frames that were missed are counted and skipped, so an animation always
takes the same time. When a beat begins, a window need not wait for the next frame: the present one is painted again
with the beat in it, which shows a TAKE up to a frame sooner.

After each frame, a few of the milliseconds that are left go to background work, such as planning the coming frames
and baking their sprites. That keeps a heavy frame from being late. Once the picture is still and that work is done,
the timer stops, and the clock uses no CPU until `wake` is called. Everything here runs on Qt's thread.
"""

import math
import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QRegion

from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.player import AHEAD_SECONDS, Player, seconds_to_work_ahead, work_for
from ui.graphics.renderer import Renderer, Size
from ui.graphics.scenes.compose import Framing
from ui.graphics.scenes.shared.state import BoardState
from ui.outputs.pacing.pace import Pace

SMALLEST_HEIGHT = 18
"""The height of a frame until its window is shown and its size is known. Nothing is painted at this height."""

_LONGEST_WAIT_FOR_VIDEO_SECONDS = 2.0
_QUEUED_SECONDS = 0.001  # Word of a refresh that comes this soon after our own work has probably waited for it.

BackgroundWork = Callable[[float], bool]
"""A job that works for about the given number of seconds, and returns whether it has more to do."""


class FrameClock(QObject):
    arrived = Signal(BoardState)  # Any thread may emit this, to have a state shown.
    ticked = Signal(float)  # A frame has begun, at this time on the clock.
    painted = Signal(QRegion)  # This part of the picture has changed.
    restyled = Signal()  # The theme or the frame size has changed.
    failed = Signal(Exception)

    def __init__(
        self,
        loaded_theme: LoadedTheme,
        framing: Framing,
        fps: float,
        size: Size = SMALLEST_HEIGHT,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        super().__init__()
        self.pace = Pace(fps, clock)
        self.clock = self.pace.now
        self.player = Player(Renderer(loaded_theme, framing, size, live=True), fps)
        self.wanted_renderer = self.renderer  # It replaces the present one once its art has been drawn.
        self._changing_renderer: Iterator[None] = iter(())
        self.needs_pixels = True  # False with no window and no NDI: a browser source paints its own pixels.
        self.repaints_for_a_beat = False  # whether the outputs can take a second picture within one frame
        self._must_repaint = False
        self.background_work: list[BackgroundWork] = []
        self.fault = ""
        self.frames = 0  # How many frames have been due while the picture was moving.
        self._skipped = 0
        self._last_frame: int | None = None  # The number of the frame last played, or None while at rest.
        self._worked_until = -math.inf
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        waiting = self.player.state_is_waiting
        self.arrived.connect(lambda state: waiting.set(), Qt.ConnectionType.DirectConnection)  # on the sender's thread
        self.arrived.connect(self.show_state)
        self.wake()

    @property
    def renderer(self) -> Renderer:
        return self.player.renderer

    @property
    def image(self) -> QImage:
        return self.player.image

    @property
    def late(self) -> int:
        """How many frames were skipped, or reached the monitor after their refresh."""
        return self._skipped + self.pace.missed

    def await_refresh(self) -> bool:
        """Notes that a monitor has the present picture. Returns whether to call `note_refresh` when it shows that."""
        return self._last_frame is not None and self.pace.await_refresh(self._last_frame)

    def note_refresh(self) -> None:
        """Takes in word that the monitor has refreshed, and begins the next frame if that makes it due."""
        self.pace.note_refresh(is_prompt=self.clock() - self._worked_until > _QUEUED_SECONDS)
        if self._last_frame is not None:
            self._wait_for_frame(self._last_frame + 1)

    def show_state(self, state: BoardState) -> None:
        """Shows a new state. A beat is dated from the frame before, so the present frame already shows it moving."""
        starts_beat = self.player.show(state, self.pace.grid.time_of(self._current_frame() - 1))
        if starts_beat and self.repaints_for_a_beat:
            self._must_repaint = True
            self._timer.start(0)
        self.wake()

    def change_theme_or_size(self, loaded_theme: LoadedTheme | None = None, size: Size = None) -> None:
        """Changes to another theme or frame size.

        The old picture plays on until the new one is ready. If that cannot be drawn, nothing changes.
        """
        old = self.wanted_renderer
        self.wanted_renderer = Renderer(loaded_theme or old.loaded_theme, old.framing, size or old.size, live=True)
        self._changing_renderer = self._change_when_ready(self.wanted_renderer)
        if not self.player.has_picture:
            self._changing_renderer = iter(())
            self._use(self.wanted_renderer)
        self.wake()

    def _change_when_ready(self, renderer: Renderer) -> Iterator[None]:
        try:
            yield from renderer.bake_for([self.player.moment(self.clock())])
            while not renderer.sprites.has_art(renderer.draw_list(self.player.moment(self.clock()))):
                yield from renderer.bake_for([self.player.moment(self.clock())])  # The game has moved on meanwhile.
            yield from self._wait_for_video(renderer)
        except Exception as error:
            self.wanted_renderer = self.renderer
            self.fail(error)
            return
        self._use(renderer)
        self._play(self._current_frame())
        self.painted.emit(QRegion(0, 0, renderer.width, renderer.height))

    def _wait_for_video(self, renderer: Renderer) -> Iterator[None]:
        """Yields until a new renderer's video frames are ready, or the wait has been too long.

        It joins a video in the middle, and would show the still backdrop until it had caught up.
        """
        deadline = self.clock() + _LONGEST_WAIT_FOR_VIDEO_SECONDS
        while self.needs_pixels and self.clock() < deadline:
            if renderer.sprites.is_ready(renderer.draw_list(self.player.moment(self.clock()))):
                return
            time.sleep(0.001)  # which leaves Python's lock to the decoder
            yield

    def _use(self, renderer: Renderer) -> None:
        self.player.use(renderer)
        self._last_frame = None
        self.restyled.emit()

    def fail(self, error: Exception) -> None:
        """Records that drawing failed. The outputs keep their last picture, so an error is never seen on air."""
        self.fault = f"The picture could not be drawn ({type(error).__name__}), and is frozen until the next beat."
        self.failed.emit(error)

    def wake(self) -> None:
        """Starts the timer, unless an animation is keeping it running already."""
        if self._last_frame is None:
            self._timer.start(0)

    @property
    def _makes_pixels(self) -> bool:
        return self.needs_pixels and self.renderer.size != SMALLEST_HEIGHT

    def _current_frame(self) -> int:
        """Gives the frame that is due. It never goes back, though the board's time may be nudged back."""
        return max(self.pace.due_frame(), self._last_frame or 0)

    def _wait_for_frame(self, frame: int) -> None:
        is_due = self._must_repaint or self.pace.due_frame() >= frame
        self._timer.start(0 if is_due else max(0, math.ceil(self.pace.seconds_until(frame) * 1000)))

    def _advance(self) -> None:
        try:
            if self.player.moving:
                frame = self._current_frame()
                if frame != self._last_frame:
                    self._play(frame)
                elif self._must_repaint:
                    self._paint(self.player.grid.time_of(frame))
            more_work = self._do_background_work()
        except Exception as error:
            self.fail(error)
            self._last_frame = None
            return
        self._worked_until = self.clock()
        if self.player.moving:
            self._wait_for_frame((self._last_frame or 0) + 1)
        else:
            self._last_frame = None
            if more_work:
                self._timer.start(1)

    def _do_background_work(self) -> bool:
        """Gives each job an equal share of the time. Returns whether any of them has more to do."""
        if work_for(AHEAD_SECONDS, self._changing_renderer):
            return True
        seconds = AHEAD_SECONDS
        if self._last_frame is not None:
            seconds = seconds_to_work_ahead(self.pace.grid.time_of(self._last_frame + 1) - self.clock())
        share = seconds / max(1, len(self.background_work) + self._makes_pixels)
        more_work = self._makes_pixels and self.player.work_ahead(share)
        for job in self.background_work:
            if self.player.state_is_waiting.is_set() or job(min(share, AHEAD_SECONDS)):
                more_work = True
        return more_work

    def _play(self, frame: int) -> None:
        if self._last_frame is not None:
            frames_passed = frame - self._last_frame
            self.frames += frames_passed
            self._skipped += frames_passed - 1
        self._last_frame = frame
        self.fault = ""
        self.player.grid = self.pace.grid
        now = self.pace.grid.time_of(frame)
        self.ticked.emit(now)
        self._paint(now)

    def _paint(self, now: float) -> None:
        self._must_repaint = False
        if not self._makes_pixels:
            self.player.skip_frame(now)
            return
        self.player.advance(now)
        changed = self.player.plan.changed
        if changed is not None:
            self.painted.emit(changed)
