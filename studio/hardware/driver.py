"""Keeps one serial device connected.

Each driver has a thread of its own. It opens the port and then loops: it reads the bytes and modem lines, hands them to
the device's `Dialect`, and writes whatever the dialect has to say. It never waits for a write, so a device that does
not read can still be heard. The driver knows nothing of what the bytes mean.

When anything fails, the driver notes the fault for `health`, closes the port, and tries again after a moment, for as
long as it takes. USB ids can match several ports. The driver then tries them in turn, and leaves a port as soon as the
dialect finds that the wrong device is on it.
"""

import contextlib
import errno
import itertools
import logging
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from studio.common.health import Health
from studio.common.processes.threads import daemon_thread
from studio.hardware.connection import Connection
from studio.hardware.dialects.interface import Dialect
from studio.hardware.ports import ports_for

_RETRY_SECONDS = 0.4
_CLOSE_SECONDS = 1.0
_NOT_READING_SECONDS = 2.0
_BYTES_KEPT = 400


class Diagnosis(NamedTuple):
    problem: str  # It completes "The device is ...".
    cure: str


_BUSY = Diagnosis("busy", "Close the program that has it open")
_UNPLUGGED = Diagnosis("unplugged", "Check its cable and power")
_PROGRAM_FAULT = Diagnosis("failing", "That is a fault of this program")
_DIAGNOSIS_BY_ERRNO = {
    errno.ENOENT: Diagnosis("not found", "Plug it in, or correct its name"),
    errno.EACCES: Diagnosis("forbidden", "Give this user the port (on Linux, join the dialout group)"),
    errno.EBUSY: _BUSY,
    errno.EAGAIN: _BUSY,
    errno.ENOTTY: Diagnosis("unsuitable", "Use a real serial adapter, with modem lines for contacts"),
}
# On Windows pyserial gives no error number, so we have to look for these words in its message. Windows reports a port
# that is in use as a PermissionError.
_ERRNO_BY_WINDOWS_WORD = {"FileNotFoundError": errno.ENOENT, "PermissionError": errno.EBUSY}


def diagnose(error: Exception) -> Diagnosis:
    """Works out from an error what is wrong with a port, and its cure."""
    number = getattr(error, "errno", None)
    if number:
        return _DIAGNOSIS_BY_ERRNO.get(number, _UNPLUGGED)
    for word, number in _ERRNO_BY_WINDOWS_WORD.items():
        if word in str(error):
            return _DIAGNOSIS_BY_ERRNO[number]
    return _UNPLUGGED


def _is_port_error(error: Exception) -> bool:
    # termios.error is recognised by its module's name, because Windows has no termios to import.
    return isinstance(error, OSError | ValueError) or type(error).__module__ == "termios"


class Driver:
    def __init__(
        self, url: str, baud: int, dialect: Dialect, find_ports: Callable[[str], list[str]] = ports_for
    ) -> None:
        self.dialect = dialect
        self._url = url
        self._baud = baud
        self._find_ports = find_ports
        self._fault: Health | None = None
        self.latest_bytes = b""  # for the operator to see what the device is saying
        self._has_worked = False
        self._is_lost = False
        self._wrote_at = 0.0  # when the port could last be written to
        self._is_not_reading = False
        self._closing = threading.Event()
        self._thread = daemon_thread(f"serial {url}", self._keep_connected)
        dialect.connected(time.perf_counter())

    def start(self) -> None:
        self._thread.start()

    def health(self) -> Health:
        name = self.dialect.context.name
        if self.dialect.off:
            return Health(name, "unknown", "switched off")
        health = self._fault or self.dialect.health(time.perf_counter())
        if self.dialect.line_check_listener and health.light == "good":
            return Health(name, "warning", "in the line check")
        if self._is_not_reading and health.light == "good":
            advice = f"{name} is not reading what we send, so its lamps are wrong. Its controls work. Restart it."
            return Health(name, "warning", "lamps stuck", advice)
        return health

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            # The thread may be stuck connecting to a dead host. It then holds no port, so we need not wait for it.
            self._thread.join(_CLOSE_SECONDS)

    def _keep_connected(self) -> None:
        for attempt in itertools.count():
            try:
                candidates = self._find_ports(self._url)
                if not candidates:
                    raise OSError(errno.ENOENT, "no port has these USB ids")
                url = candidates[attempt % len(candidates)]
                with contextlib.closing(Connection(url, self._baud, self.dialect.poll_seconds)) as port:
                    self._read_and_write(port, has_other_candidates=len(candidates) > 1)
            except Exception as error:  # Unplugging raises SerialException, OSError or termios.error.
                self._report_fault(error)
            if self._closing.wait(_RETRY_SECONDS):
                return

    def _read_and_write(self, port: Connection, has_other_candidates: bool) -> None:
        """Runs the dialect on an open port, until the driver is closed, the port fails, or another should be tried."""
        dialect = self.dialect
        dialect.connected(time.perf_counter())
        try:
            while not self._closing.is_set():
                if has_other_candidates and dialect.is_wrong_device(time.perf_counter()):
                    return
                data = port.read()
                pins = port.read_pins(dialect.pins)
                self._fault = None
                self.latest_bytes = (self.latest_bytes + data)[-_BYTES_KEPT:]
                now = time.perf_counter()
                dialect.hear(data, pins, now)
                if not port.is_writing():
                    self._wrote_at = now
                    if reply := dialect.bytes_to_send(now):
                        port.start_writing(reply)
                self._is_not_reading = now - self._wrote_at > _NOT_READING_SECONDS
                self._report_loss_or_return(dialect.health(time.perf_counter()))
        except Exception as error:  # It is reported here because closing the port can take a while.
            self._report_fault(error)

    def _report_fault(self, error: Exception) -> None:
        name = self.dialect.context.name
        log = self.dialect.context.log
        if _is_port_error(error):
            problem, cure = diagnose(error)
        else:
            log.failed(f"The driver of {name}", error)
            problem, cure = _PROGRAM_FAULT
        advice = f"{name} is {problem}. {cure}; it reconnects by itself. You can type the move meanwhile."
        if self._fault is None:  # The failed retries that follow are not logged.
            log.write("note", problem.capitalize(), name)
            logging.getLogger("studio").info("%s: %s", self._url, error)
        self._fault = Health(name, "bad", problem, advice)
        self._report_loss_or_return(self._fault)

    def _report_loss_or_return(self, health: Health) -> None:
        """Records an incident when a device is lost, and when it is back.

        A device that has never worked, or that is not allowed to play, is no loss.
        """
        dialect = self.dialect
        if dialect.off or dialect.refusal():
            return
        if health.light == "good":
            if self._is_lost:
                dialect.context.report_incident(f"{health.name} is back")
            self._has_worked = True
            self._is_lost = False
        elif health.light == "bad" and self._has_worked and not self._is_lost:
            self._is_lost = True
            dialect.context.report_incident(f"{health.name} was lost ({health.detail})")
