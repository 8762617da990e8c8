"""Has sound played by another process, and starts that process again whenever it ends or hangs.

A thread would not do. Qt's audio aborts the whole program if the sound server has gone, and its list of devices is
reliable only in a new process. A separate process also means that a long frame cannot starve the device.

The process is sent orders on its standard input, and ends when that is closed. Twice a second it says either that it
is playing or why it is not.
"""

import pickle
import time
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QObject, QProcess, QTimer

from studio.common.child_process import read_event, studio_command
from ui.outputs.audio.orders import Order

_CHECK_MS = 100
_START_SECONDS = 30  # for its first word, on a busy machine
_HUNG_SECONDS = 5
_RESTART_SECONDS = 3  # from one start to the next, so that a process which keeps failing takes little from the picture
_CLOSE_MS = 1000


class SoundProcess(QObject):
    def __init__(self, device: str, level_db: float, on_start: Callable[[], None]) -> None:
        """`on_start` is called for each new process, which knows nothing, and should send it its orders."""
        super().__init__(QCoreApplication.instance())
        self.playing = False
        self.fault = ""
        self._command = studio_command("sound", f"--device={device}", f"--level={level_db}")
        self._on_start = on_start
        self._process = QProcess(self)
        self._process.setStandardErrorFile(QProcess.nullDevice())
        self._started_at = -float("inf")
        self._heard_by = float("inf")  # It has hung if it says nothing until then.
        self._timer = QTimer(self, interval=_CHECK_MS)
        self._timer.timeout.connect(self._check)
        self._timer.start()

    def send(self, order: Order) -> None:
        """It never waits. An order is dropped while there is no process."""
        if self._process.state() != QProcess.ProcessState.NotRunning:
            self._process.write(pickle.dumps(order))

    def close(self) -> None:
        self._timer.stop()
        self._process.kill()
        self._process.waitForFinished(_CLOSE_MS)
        self.playing = False

    def _check(self) -> None:
        now = time.monotonic()
        while self._process.canReadLine():
            if event := read_event(bytes(self._process.readLine().data()).decode(errors="replace")):
                self._heard_by = now + _HUNG_SECONDS
                self.playing = event.kind == "listening"
                self.fault = event.text
        if self._process.state() != QProcess.ProcessState.NotRunning:
            if now > self._heard_by:
                self._process.kill()
            return
        self.playing = False
        if self._heard_by < float("inf"):
            self.fault = self.fault or "The sound stopped, and is being started again."
        if now > self._started_at + _RESTART_SECONDS:
            self._started_at = now
            self._heard_by = now + _START_SECONDS
            self._process.start(self._command[0], self._command[1:])
            self._on_start()
