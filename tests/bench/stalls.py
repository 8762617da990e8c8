"""Times waits in a real window, and the longest that Qt's thread went without serving its events during each."""

import time
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer

_TICK_MS = 4


class Wait(NamedTuple):
    seconds: float
    stall_seconds: float
    stall_cpu_seconds: float  # the most that Qt's thread worked at a stretch, which other programs hardly affect


class StallMeter(QObject):
    """Call `begin`, let Qt run until the wait is over, and then call `end`."""

    def __init__(self):
        super().__init__()
        self.timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self._note_running)
        self.timer.start()
        self.begin()

    def begin(self):
        self._began = self._ran_at = time.perf_counter()
        self._cpu = time.thread_time()
        self._stall = self._stall_cpu = 0.0

    def end(self):
        self._note_running()
        return Wait(self._ran_at - self._began, self._stall, self._stall_cpu)

    def _note_running(self):
        now, cpu = time.perf_counter(), time.thread_time()
        self._stall, self._stall_cpu = max(self._stall, now - self._ran_at), max(self._stall_cpu, cpu - self._cpu)
        self._ran_at, self._cpu = now, cpu
