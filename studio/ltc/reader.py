"""Keeps the reading process running, and passes its reports to the house clock. Nothing else ever waits for it."""

from studio.common.log import Log
from studio.common.processes.child_process import ONE_NUMPY_THREAD, ChildProcess, Ended, module_command
from studio.common.processes.supervisor import STARTING, Supervisor
from studio.common.processes.threads import Worker
from studio.ltc.house_clock import HouseClock
from studio.ltc.reports import Order, Report
from studio.ltc.settings import LtcSettings

_CHECK_SECONDS = 0.25
_RESTART_SECONDS = 3
_CLOSE_SECONDS = 2


class LtcReader:
    def __init__(self, settings: LtcSettings, show_rate: str, house_clock: HouseClock, log: Log) -> None:
        command = module_command("studio.ltc.reading_process", settings.input, str(settings.channel), show_rate)
        self._house_clock = house_clock
        self._log = log
        self._has_said_why = False
        self._is_closing = False
        self._supervisor = Supervisor(
            "ltc", lambda: ChildProcess(command, STARTING, environment=ONE_NUMPY_THREAD), self._hear, _RESTART_SECONDS
        )
        self._supervisor.start()
        self._loss_watch = Worker("ltc loss", self._record_if_lost)
        self._loss_watch.start()

    def send(self, order: Order) -> None:
        """Sends an order to the reading process. It is dropped while there is no process."""
        self._supervisor.send(order)

    def close(self) -> None:
        self._is_closing = True
        self._loss_watch.close(_CLOSE_SECONDS)
        self._supervisor.close()

    def _record_if_lost(self) -> float:
        with self._log.catching_failures("Reading timecode"):
            if not self._is_closing:
                self._house_clock.record_if_lost()
        return _CHECK_SECONDS

    def _hear(self, message: object) -> None:
        with self._log.catching_failures("Reading timecode"):
            if isinstance(message, Report):
                self._has_said_why = bool(message.fault)
                self._house_clock.hear(message)
            elif isinstance(message, Ended) and not (message.how == "done" and self._has_said_why):
                fault = f"The timecode reader {message.cause}, and is being started again."
                self._house_clock.hear(Report(fault=fault))
