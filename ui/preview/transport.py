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
    moved = Signal()

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._clock, self._length, self._zero = clock, 0.0, 0.0
        self.time = 0.0
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.slider.valueChanged.connect(self._go_to)
        self.play_button = Button("Play", self.toggle)
        self.play_button.setFixedWidth(90)
        self.loop = Button("Loop", lambda: None, checkable=True)
        self.fps = menu(RATES, "29.97")
        self.fps.currentTextChanged.connect(lambda: self._show(self.time))
        self.position = Label(size=18)
        row = QHBoxLayout()
        back, on = Button("– 1 frame", lambda: self.step(-1)), Button("+ 1 frame", lambda: self.step(1))
        for each in (self.play_button, back, on, self.loop):
            row.addWidget(each)
        row.addStretch()
        for reading in (self.position, self.fps, Label("fps")):
            row.addWidget(reading)
        self.column.addWidget(self.slider)
        self.column.addLayout(row)
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def set_length(self, seconds: float) -> None:
        self._length = seconds
        self._show(min(self.time, seconds))

    def play(self, start: float) -> None:
        self._zero = self._clock() - start
        self._timer.start()
        self.play_button.setText("Pause")
        self._show(start)

    def pause(self) -> None:
        self._timer.stop()
        self.play_button.setText("Play")

    def toggle(self) -> None:
        if self.playing:
            self._go_to(self.slider.value())
        else:
            self.play(0 if self.slider.value() == self.slider.maximum() else self.time)

    def step(self, frames: int) -> None:
        self._go_to(max(0, min(self.slider.maximum(), self.slider.value() + frames)))

    def tick(self) -> None:
        now = self._clock() - self._zero
        if now < self._length:
            self._show(now)
        elif self.loop.isChecked():
            self.play(0)
        else:
            self._go_to(self.slider.maximum())

    def _go_to(self, frame: int) -> None:
        self.pause()
        self._show(float(frame / RATES[self.fps.currentText()]))

    def _show(self, seconds: float) -> None:
        rate = RATES[self.fps.currentText()]
        self.time = seconds
        self.slider.blockSignals(True)
        self.slider.setMaximum(max(0, math.ceil(self._length * rate) - 1))
        self.slider.setValue(round(seconds * rate))
        self.slider.blockSignals(False)
        self.position.setText(f"{seconds:.2f} s · frame {self.slider.value()} of {self.slider.maximum()}")
        self.moved.emit()
