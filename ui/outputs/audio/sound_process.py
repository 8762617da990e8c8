"""Has sound played by another process, and starts that process again whenever it ends or hangs.

A thread would not do. A long frame would starve the device, and a sound library that aborts or hangs when its device or
its server goes would take the board off air.

The process is sent orders on its standard input, and ends when that is closed. Twice a second it prints a line, which
is empty if it is playing and otherwise says why it is not.
"""

import pickle
import time
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QObject, QProcess, QProcessEnvironment, QTimer

from studio.common.processes.child_process import module_command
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
        self._command = module_command("ui.outputs.audio.device_player", device, str(level_db))
        self._on_start = on_start
        self._process = QProcess(self)
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("OPENBLAS_NUM_THREADS", "1")  # numpy would keep an idle thread for each core.
        self._process.setProcessEnvironment(environment)
        self._process.setStandardErrorFile(QProcess.nullDevice())
        self._started_at = -float("inf")
        self._heard_by = float("inf")  # It has hung if it says nothing until then.
        self._timer = QTimer(self, interval=_CHECK_MS)
        self._timer.timeout.connect(self._check)

    def start(self) -> None:
        self._timer.start()
        self._check()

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
        now = time.perf_counter()
        while self._process.canReadLine():
            self.fault = bytes(self._process.readLine().data()).decode(errors="replace").strip()
            self.playing = not self.fault
            self._heard_by = now + _HUNG_SECONDS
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
