"""Play, pause, loop, scrub and step by frame."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QSlider

from studio.settings.board_settings import RATES
from ui.widgets.basic import Label, Panel
from ui.widgets.controls import Button, menu

_TICK_MS = 15


class Transport(Panel):
    moved = Signal()  # `time` has been set.

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._clock = clock
        self._length = 0.0
        self._started_at = 0.0  # While playing, the clock's reading at the start of the clip.
        self.time = 0.0  # The position in the clip, in seconds.
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.valueChanged.connect(self._pause_at_frame)
        self.play_button = Button("Play", self.toggle)
        self.play_button.setFixedWidth(90)
        self.loop = Button("Loop", lambda: None, checkable=True)
        self.fps = menu(RATES, "29.97")
        self.fps.currentTextChanged.connect(lambda: self._set_time(self.time))
        self.position = Label(size=18)
        row = QHBoxLayout()
        step_back = Button("– 1 frame", lambda: self.step(-1))
        step_forward = Button("+ 1 frame", lambda: self.step(1))
        for button in (self.play_button, step_back, step_forward, self.loop):
            row.addWidget(button)
        row.addStretch()
        for widget in (self.position, self.fps, Label("fps")):
            row.addWidget(widget)
        self.column.addWidget(self.slider)
        self.column.addLayout(row)
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def set_length(self, seconds: float) -> None:
        self._length = seconds
        self._set_time(min(self.time, seconds))

    def play(self, start: float) -> None:
        self._started_at = self._clock() - start
        self._timer.start()
        self.play_button.setText("Pause")
        self._set_time(start)

    def pause(self) -> None:
        self._timer.stop()
        self.play_button.setText("Play")

    def toggle(self) -> None:
        if self.playing:
            self._pause_at_frame(self.slider.value())
        elif self.slider.value() == self.slider.maximum():
            self.play(0)
        else:
            self.play(self.time)

    def step(self, frames: int) -> None:
        self._pause_at_frame(max(0, min(self.slider.maximum(), self.slider.value() + frames)))

    def tick(self) -> None:
        elapsed = self._clock() - self._started_at
        if elapsed < self._length:
            self._set_time(elapsed)
        elif self.loop.isChecked():
            self.play(0)
        else:
            self._pause_at_frame(self.slider.maximum())

    def _pause_at_frame(self, frame: int) -> None:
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
