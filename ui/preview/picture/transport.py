"""The preview's transport bar, which plays, pauses, loops, scrubs and steps by frame."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QSlider

from studio.settings.board_settings import RATES
from ui.preview.controls.icons import icon
from ui.preview.controls.look import bar, icon_button, quiet_label
from ui.widgets.controls import menu

_TICK_MS = 15


class Transport(QFrame):
    moved = Signal()  # `time` has been set.
    starting = Signal(float)  # Playing is about to begin from this time. The clock is read afterwards.
    paused = Signal()

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._clock = clock
        self._length = 0.0
        self._started_at = 0.0  # While playing, the clock's reading at the start of the clip.
        self.time = 0.0  # The position in the clip, in seconds.
        self.is_on_poster = False  # The clip has been opened on its poster frame, and Play will start it afresh.
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.valueChanged.connect(self._pause_at_frame)
        self.play_button = icon_button("play", "Play or pause (Space)", self.toggle)
        self.loop = icon_button("loop", "Loop", lambda: None, checkable=True)
        self.sound = icon_button("sound", "Play the sound", self.restart, checkable=True)
        self.sound.setChecked(True)
        self.fps = menu(RATES, "29.97")
        self.fps.currentTextChanged.connect(lambda: self._set_time(self.time))
        self.position = quiet_label()
        self.position.setFixedWidth(150)
        step_back = icon_button("step-back", "Back one frame ( , )", lambda: self.step(-1))
        step_on = icon_button("step-on", "On one frame ( . )", lambda: self.step(1))
        buttons = (step_back, self.play_button, step_on, self.loop, self.sound)
        row = bar(*buttons, 8, self.slider, 8, self.position, self.fps, quiet_label("fps"), margins=(12, 6))
        row.setStretchFactor(self.slider, 1)
        self.setLayout(row)
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def set_length(self, seconds: float) -> None:
        self._length = seconds
        self._set_time(min(self.time, seconds))

    def play(self, start: float) -> None:
        self.is_on_poster = False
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
            self.play(self.time)

    def toggle(self) -> None:
        if self.playing:
            self._pause_at_frame(self.slider.value())
        elif self.is_on_poster or self.slider.value() == self.slider.maximum():
            self.play(0)
        else:
            self.play(self.time)

    def step(self, frames: int) -> None:
        self._pause_at_frame(max(0, min(self.slider.maximum(), self.slider.value() + frames)))

    def pause_at(self, seconds: float) -> None:
        self._pause_at_frame(min(self.slider.maximum(), round(seconds * RATES[self.fps.currentText()])))

    def open_on_poster(self, seconds: float) -> None:
        self.pause_at(seconds)
        self.is_on_poster = True

    def tick(self) -> None:
        elapsed = self._clock() - self._started_at
        if elapsed < self._length:
            self._set_time(elapsed)
        elif self.loop.isChecked():
            self.play(0)
        else:
            self._pause_at_frame(self.slider.maximum())

    def _pause_at_frame(self, frame: int) -> None:
        self.is_on_poster = False
        self.pause()
        self._set_time(float(frame / RATES[self.fps.currentText()]))

    def _set_time(self, seconds: float) -> None:
        rate = RATES[self.fps.currentText()]
        self.time = seconds
        self.slider.blockSignals(True)
        self.slider.setMaximum(max(0, math.ceil(self._length * rate) - 1))
        self.slider.setValue(round(seconds * rate))
        self.slider.blockSignals(False)
        self.position.setText(f"{seconds:.2f} s · frame {self.slider.value()} of {self.slider.maximum()}")
        self.moved.emit()
