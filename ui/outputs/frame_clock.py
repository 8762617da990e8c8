"""The frame clock. It plans each frame once for all of a board's outputs, and sleeps while the picture is still."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QRegion

from ui.graphics.engine.planner import Stack
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.player import AHEAD_SECONDS, Player
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing
from ui.graphics.scenes.shared.state import BoardState


class FrameClock(QObject):
    arrived = Signal(BoardState)  # any thread may emit this
    beat = Signal(BoardState)  # one that is being animated, and not cut to
    ticked = Signal(float)  # with the frame's time
    painted = Signal(QRegion)  # with the part of the image that changed
    restyled = Signal()
    failed = Signal(Exception)

    def __init__(
        self,
        loaded_theme: LoadedTheme,
        framing: Framing,
        fps: float,
        height: int = 18,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__()
        self.fps, self.clock = fps, clock
        self.player = Player(Renderer(loaded_theme, framing, height), fps)
        self.paints = True  # False when every output replays the draw list by itself
        self.background_work: list[
            Callable[[float], bool]
        ] = []  # given so many seconds, each says if it has more to do
        self.fault = ""
        self.frames = self.late = 0  # of moving picture: those that were due, and those that were missed
        self._last_frame: int | None = None
        self._next_frame = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._next_frame.timeout.connect(self._advance)
        self.arrived.connect(self.show_state)
        self.wake()

    @property
    def renderer(self) -> Renderer:
        return self.player.renderer

    @property
    def image(self) -> QImage:
        return self.player.image

    @property
    def idle(self) -> bool:
        """Nothing is moving, and nothing is left to bake."""
        return not self._next_frame.isActive()

    def show_state(self, state: BoardState) -> None:
        # The beat begins with the frame that is running now, so its first change is the very next frame.
        if self.player.show(state, self._current_frame() / self.fps):
            self.beat.emit(state)
        self.wake()

    def restyle(self, loaded_theme: LoadedTheme | None = None, height: int | None = None) -> None:
        was = self.renderer
        renderer = Renderer(loaded_theme or was.loaded_theme, was.framing, height or was.height)
        try:
            renderer.planner.follow(Stack(), renderer.draw_list(self.player.moment(self.clock())))
        except Exception as error:  # the old picture stays
            self.fail(error)
            return
        self.player.use(renderer)
        self._last_frame = None
        self.restyled.emit()
        self._advance()
        self.painted.emit(QRegion(0, 0, self.renderer.width, self.renderer.height))

    def fail(self, error: Exception) -> None:
        """The outputs hold their picture, and never show an error."""
        self.fault = f"The picture could not be drawn ({type(error).__name__}), and is frozen until the next beat."
        self.failed.emit(error)

    def wake(self) -> None:
        if self._last_frame is None:
            self._next_frame.start(0)

    def _current_frame(self) -> int:
        return math.floor(self.clock() * self.fps)

    def _advance(self) -> None:
        try:
            if self.player.moving and (frame := self._current_frame()) != self._last_frame:
                self._play(frame)
            background_work = (self.player.work_ahead, *self.background_work) if self.paints else self.background_work
            busy = [chore(AHEAD_SECONDS / len(background_work)) for chore in background_work]
        except Exception as error:
            self.fail(error)
            self._last_frame = None
            return
        if self.player.moving:
            due = ((self._last_frame or 0) + 1) / self.fps
            self._next_frame.start(max(0, math.ceil((due - self.clock()) * 1000)))
        else:
            self._last_frame = None
            if any(busy):
                self._next_frame.start(1)

    def _play(self, frame: int) -> None:
        if self._last_frame is not None:
            self.frames += frame - self._last_frame
            self.late += frame - self._last_frame - 1
        self._last_frame, now = frame, frame / self.fps
        self.fault = ""
        self.ticked.emit(now)
        if not self.paints:
            self.player.pass_by(now)
            return
        self.player.advance(now)
        if (changed := self.player.plan.changed) is not None:
            self.painted.emit(changed)
