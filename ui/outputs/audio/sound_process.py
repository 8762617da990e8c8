"""Has sound played by another process, and starts that process again whenever it ends or hangs.

A thread would not do. A long frame would starve the device, and a sound library that aborts or hangs when its device or
its server goes would take the board off air.
"""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal

from studio.common.processes.child_process import ONE_NUMPY_THREAD, ChildProcess, Ended, Started, module_command
from studio.common.processes.supervisor import STARTING, Supervisor
from ui.outputs.audio.orders import Order, SoundReport

_RESTART_SECONDS = 3


class SoundProcess(QObject):
    _started = Signal()

    def __init__(self, device: str, level_db: float, on_start: Callable[[], None]) -> None:
        """Starts the sound process.

        `on_start` is called on Qt's thread for each new process, which knows nothing and needs its orders.
        """
        super().__init__(QCoreApplication.instance())
        self.playing = False
        self.fault = ""
        self._started.connect(on_start, Qt.ConnectionType.QueuedConnection)
        command = module_command("ui.outputs.audio.device_player", device, str(level_db))
        self._supervisor = Supervisor(
            "sound", lambda: ChildProcess(command, STARTING, environment=ONE_NUMPY_THREAD), self._hear, _RESTART_SECONDS
        )
        self._supervisor.start()

    def send(self, order: Order) -> None:
        """Sends an order without waiting. It is dropped while there is no process."""
        self._supervisor.send(order)

    def close(self) -> None:
        self._supervisor.close()
        self.playing = False

    def _hear(self, message: object) -> None:
        match message:
            case Started():
                self._started.emit()
            case SoundReport(fault):
                self.fault = fault
                self.playing = not fault
            case Ended(how, cause):
                self.playing = False
                if not (how == "done" and self.fault):  # It ends by itself after saying what is wrong.
                    self.fault = f"The sound stopped, and is being started again. Its process {cause}."
