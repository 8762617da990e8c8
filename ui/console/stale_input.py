"""Drops the keys and clicks that waited while a live console's window was frozen.

The show's stall guard does that when the whole console freezes. This is for a window that freezes by itself, as when a
file dialog waits on a dead share, while the show's thread runs on and would take the old presses for new ones.
"""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QInputEvent

from studio.common.log import Log
from studio.common.processes.runtime import clock_including_sleep
from studio.control.stall_guard import STALL_SECONDS

_DRAIN_SECONDS = 0.3
_PRESSES = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class StaleInputFilter(QObject):
    def __init__(
        self, live: bool, log: Log, parent: QObject, clock: Callable[[], float] = clock_including_sleep
    ) -> None:
        super().__init__(parent)
        self._live = live
        self._log = log
        self._clock = clock
        self._running_at = clock()
        self._dropping_until = 0.0
        self._has_warned = False

    def note_running(self) -> None:
        """Notes that the window is running, and drops presses for a moment if it had frozen.

        The window calls this ten times a second.
        """
        now = self._clock()
        if self._live and now - self._running_at > STALL_SECONDS:
            self._dropping_until = now + _DRAIN_SECONDS
            self._has_warned = False
        self._running_at = now

    def eventFilter(self, target: QObject, event: QEvent) -> bool:
        # Only an event from the window system has a time, and only such an event can have waited.
        if event.type() not in _PRESSES or not isinstance(event, QInputEvent) or not event.timestamp():
            return False
        self.note_running()
        if self._clock() >= self._dropping_until:
            return False
        if not self._has_warned:
            self._has_warned = True
            warning = "This window was frozen, so what you pressed meanwhile was dropped. Look, and press again."
            self._log.write("warning", warning, "console")
        return True
