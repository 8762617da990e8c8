"""Turns seconds into pixels across the timeline, and back. The ruler and the rows share one."""

import math

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QWheelEvent

NAMES_WIDTH = 228  # of the column on the left, under the transport

_MARGIN = 10  # at each end, so that a bar's end can be held there
_SHORTEST_SPAN_SECONDS = 0.5
_LABEL_STEPS_SECONDS = (0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60)
_ROOM_FOR_A_LABEL = 48
_ZOOM_FOR_A_NOTCH = 1.25
_NOTCH = 120  # of the wheel, in eighths of a degree
CONTROL_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


class TimeScale(QObject):
    """The stretch of the clip that is in view. Pixels are counted from the left of the ruler."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.length = 1.0  # of the clip
        self.start = 0.0  # the first second in view
        self.span = 1.0  # how many seconds are in view
        self._width = 1

    @property
    def pixels_per_second(self) -> float:
        return self._width / self.span

    @property
    def is_fitted(self) -> bool:
        return self.span == self.length

    def x_of(self, seconds: float) -> float:
        return _MARGIN + (seconds - self.start) * self.pixels_per_second

    def seconds_at(self, x: float) -> float:
        return self.start + (x - _MARGIN) / self.pixels_per_second

    def labelled_times(self) -> list[float]:
        """Lists the round times in view that have room for a label, and one beyond each end."""
        roomy = (step for step in _LABEL_STEPS_SECONDS if step * self.pixels_per_second >= _ROOM_FOR_A_LABEL)
        step = next(roomy, _LABEL_STEPS_SECONDS[-1])
        first, last = math.floor(self.start / step), math.ceil((self.start + self.span) / step)
        return [index * step for index in range(first, last + 1)]

    def set_width(self, pixels: int) -> None:
        self._width = max(1, pixels - 2 * _MARGIN)
        self.changed.emit()

    def set_length(self, seconds: float) -> None:
        span = seconds if self.is_fitted else self.span
        self.length = seconds
        self._show(self.start, span)

    def zoom_to(self, start: float, end: float) -> None:
        self._show(start, max(_SHORTEST_SPAN_SECONDS, end - start))

    def zoom_by(self, factor: float, about: float) -> None:
        """Zooms in by `factor`, and keeps the time `about` in its place."""
        span = min(self.length, max(_SHORTEST_SPAN_SECONDS, self.span / factor))
        self._show(about - (about - self.start) * span / self.span, span)

    def scroll_to(self, start: float) -> None:
        self._show(start, self.span)

    def bring_into_view(self, seconds: float) -> None:
        if not self.start <= seconds <= self.start + self.span:
            self.scroll_to(seconds - self.span / 10)

    def take_wheel(self, event: QWheelEvent, x: float) -> bool:
        """Zooms with Ctrl, or scrolls sideways with Shift or a swipe. Says whether the wheel did either."""
        across, down = event.angleDelta().x(), event.angleDelta().y()
        if event.modifiers() & CONTROL_KEYS:
            self.zoom_by(_ZOOM_FOR_A_NOTCH ** (down / _NOTCH), self.seconds_at(x))
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier or abs(across) > abs(down):
            self.scroll_to(self.start - (across or down) / 2 / self.pixels_per_second)
        else:
            return False
        return True

    def _show(self, start: float, span: float) -> None:
        self.span = min(span, self.length)
        self.start = max(0.0, min(self.length - self.span, start))
        self.changed.emit()
