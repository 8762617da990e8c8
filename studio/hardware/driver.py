"""Keeps one serial device connected, on a thread that opens, reads and closes the port itself."""

import contextlib
import errno
import itertools
import logging
import threading
import time
from collections.abc import Callable

import serial

from studio.common.health import Health
from studio.hardware.dialects.interface import Dialect
from studio.hardware.ports import ports_for

_RETRY_SECONDS = 0.4
_CLOSE_SECONDS = 1.0
_PIN_NAMES = {"dcd": "cd"}  # as pyserial spells it

_CURES = {
    errno.ENOENT: ("not found", "Plug it in, or correct its name"),
    errno.EACCES: ("forbidden", "Give this user the port (on Linux, join the dialout group)"),
    errno.EBUSY: ("busy", "Close the program that has it open"),
    errno.EAGAIN: ("busy", "Close the program that has it open"),
    errno.ENOTTY: ("unsuitable", "Use a real serial adapter, with modem lines for contacts"),
}
# On Windows pyserial gives no number, only these words; and there a port that is in use is "denied".
_ON_WINDOWS = {"FileNotFoundError": errno.ENOENT, "PermissionError": errno.EBUSY}


def diagnose(error: Exception) -> tuple[str, str]:
    """What is wrong with a port, and its cure."""
    named = (number for words, number in _ON_WINDOWS.items() if words in str(error))
    return _CURES.get(getattr(error, "errno", None) or next(named, 0), ("unplugged", "Check its cable and power"))


class Driver:
    def __init__(
        self,
        url: str,
        baud: int,
        dialect: Dialect,
        find_ports: Callable[[str], list[str]] = ports_for,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._url, self._baud, self.dialect, self._find_ports, self._clock = url, baud, dialect, find_ports, clock
        self._fault: Health | None = None
        dialect.connected(clock())
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"serial {url}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def health(self) -> Health:
        if self.dialect.off:
            return Health(self.dialect.context.name, "unknown", "switched off")
        if self.dialect.tester and not self._fault and self.dialect.health(self._clock()).light == "good":
            return Health(self.dialect.context.name, "warning", "in the line check")
        return self._fault or self.dialect.health(self._clock())

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(_CLOSE_SECONDS)  # it may be stuck dialling a dead host, and holds nothing then

    def _run(self) -> None:
        for attempt in itertools.count():
            try:
                if not (ports := self._find_ports(self._url)):
                    raise OSError(errno.ENOENT, "no port has these USB ids")
                with contextlib.closing(self._open(ports[attempt % len(ports)])) as port:
                    self._converse(port, has_rivals=len(ports) > 1)
            except Exception as error:  # unplugging raises SerialException, OSError or termios.error
                self._report(error)
            if self._closing.wait(_RETRY_SECONDS):
                return

    def _open(self, url: str) -> serial.Serial:
        port: serial.Serial = serial.serial_for_url(url, self._baud, timeout=self.dialect.poll_seconds, exclusive=True)
        if not url.lower().startswith("rfc2217"):  # which has no write time-out
            port.write_timeout = _CLOSE_SECONDS
        return port

    def _converse(self, port: serial.Serial, has_rivals: bool) -> None:
        dialect = self.dialect
        dialect.connected(self._clock())
        try:
            while not self._closing.is_set() and not (has_rivals and dialect.is_stranger(self._clock())):
                # Not readline(), which lags beside a busy thread and returns half lines when it times out.
                data = port.read(max(1, port.in_waiting))
                pins = {pin: bool(getattr(port, _PIN_NAMES.get(pin, pin))) for pin in dialect.pins}
                self._fault = None
                if reply := dialect.exchange(data, pins, self._clock()):
                    port.write(reply)
        except Exception as error:  # reported before the port closes, which can take a while
            self._report(error)

    def _report(self, error: Exception) -> None:
        name, log = self.dialect.context.name, self.dialect.context.log
        detail, cure = diagnose(error)
        if not isinstance(error, OSError | ValueError) and type(error).__module__ != "termios":
            log.failed(f"The driver of {name}", error)
            detail, cure = "failing", "That is a fault of this program"
        advice = f"{name} is {detail}. {cure}; it reconnects by itself. You can type the move meanwhile."
        if self._fault is None:
            log.write("note", detail.capitalize(), name)
            logging.getLogger("studio").info("%s: %s", self._url, error)
        self._fault = Health(name, "bad", detail, advice)
