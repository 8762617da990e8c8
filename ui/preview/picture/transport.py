"""The preview's transport, which plays, pauses, loops and steps by frame. The timeline's ruler scrubs it."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from studio.settings.board_settings import RATES
from ui.preview.controls.icons import icon
from ui.preview.controls.look import bar, icon_button, quiet_label
from ui.widgets.controls import menu

_TICK_MS = 15
_WHOLE_CLIP = (0.0, math.inf)


class Transport(QWidget):
    moved = Signal()  # `time` has been set.
    starting = Signal(float)  # Playing is about to begin from this time. The clock is read afterwards.
    paused = Signal()

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        super().__init__()
        self._clock = clock
        self._length = 0.0
        self._span = _WHOLE_CLIP  # what is being played, and looped
        self._started_at = 0.0  # While playing, the clock's reading at the start of the clip.
        self.time = 0.0  # The position in the clip, in seconds.
        self.is_on_poster = False  # The clip has been opened on its poster frame, and Play will start it afresh.
        self.play_button = icon_button("play", "Play or pause (Space)", self.toggle)
        self.loop = icon_button("loop", "Loop", lambda: None, checkable=True)
        self.sound = icon_button("sound", "Play the sound", self.restart, checkable=True)
        self.sound.setChecked(True)
        self.fps = menu(RATES, "29.97")
        self.fps.setToolTip("Frames a second, for stepping, snapping and exports")
        self.fps.currentTextChanged.connect(lambda: self._set_time(self.time))
        self.position = quiet_label(elastic=True)
        step_back = icon_button("step-back", "Back one frame ( , )", lambda: self.step(-1))
        step_on = icon_button("step-on", "On one frame ( . )", lambda: self.step(1))
        buttons = bar(step_back, self.play_button, step_on, self.loop, self.sound, None)
        buttons.setSpacing(0)
        figures = bar(4, self.position, self.fps, quiet_label("fps"))
        figures.setStretchFactor(self.position, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 2, 8, 2)
        column.setSpacing(0)
        column.addLayout(buttons)
        column.addLayout(figures)
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def frame_seconds(self) -> float:
        return float(1 / RATES[self.fps.currentText()])

    @property
    def frame(self) -> int:
        return min(self.last_frame, round(self.time / self.frame_seconds))

    @property
    def last_frame(self) -> int:
        return max(0, math.ceil(self._length * RATES[self.fps.currentText()]) - 1)

    def set_length(self, seconds: float) -> None:
        self._length = seconds
        self._set_time(min(self.time, seconds))

    def play(self, start: float, span: tuple[float, float] = _WHOLE_CLIP) -> None:
        """Plays from `start` to the end of `span`. A loop goes back to the span's start."""
        self.is_on_poster = False
        self._span = span
        self.starting.emit(start)
        self._started_at = self._clock() - start
        self._timer.start()
        self.play_button.setIcon(icon("pause"))
        self._set_time(start)

    def pause(self) -> None:
        self._timer.stop()
        self.play_button.setIcon(icon("play"))
        self.paused.emit()

    def restart(self) -> None:
        """Plays again from where it is, so that a change to the sound is heard. It does nothing while paused."""
        if self.playing:
            self.play(self.time, self._span)

    def toggle(self) -> None:
        if self.playing:
            self.pause_at_frame(self.frame)
        else:
            self.play(0 if self.is_on_poster or self.frame == self.last_frame else self.time)

    def step(self, frames: int) -> None:
        self.pause_at_frame(self.frame + frames)

    def pause_at(self, seconds: float) -> None:
        self.pause_at_frame(round(seconds / self.frame_seconds))

    def pause_at_frame(self, frame: int) -> None:
        self.is_on_poster = False
        self.pause()
        self._set_time(float(max(0, min(self.last_frame, frame)) / RATES[self.fps.currentText()]))

    def glance_at(self, seconds: float) -> None:
        """Shows another time for a while, and leaves it on its poster if it was. It does nothing while playing."""
        if not self.playing:
            self._set_time(seconds)

    def open_on_poster(self, seconds: float) -> None:
        self.pause_at(seconds)
        self.is_on_poster = True

    def tick(self) -> None:
        elapsed = self._clock() - self._started_at
        start, end = self._span[0], min(self._span[1], self._length)
        if elapsed < end:
            self._set_time(elapsed)
        elif self.loop.isChecked() and start < end:
            self.play(start, self._span)
        else:
            self.pause_at(end)

    def _set_time(self, seconds: float) -> None:
        self.time = seconds
        self.position.setText(f"{seconds:.2f} s · f {self.frame}")
        self.position.setToolTip(f"Frame {self.frame} of {self.last_frame}")
        self.moved.emit()
