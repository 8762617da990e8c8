"""Keeps one serial device connected, on a thread that opens, reads and closes the port itself."""

import contextlib
import errno
import logging
import threading
import time
from collections.abc import Callable

import serial

from studio.errors import Refused, quoted
from studio.hardware.protocol import BAUD, Framer, encode
from studio.hardware.session import Session
from studio.show.health import Health
from studio.show.log import Log

_POLL_SECONDS = 0.05
_RETRY_SECONDS = 0.4
_CLOSE_SECONDS = 1.0

_CURES = {
    errno.ENOENT: ("not found", "Plug it in, or correct its name"),
    errno.EACCES: ("forbidden", "Give this user the port (on Linux, join the dialout group)"),
    errno.EBUSY: ("busy", "Close the program that has it open"),
    errno.EAGAIN: ("busy", "Close the program that has it open"),
}


def read_device_url(typed: object) -> str:
    url = str(typed).strip()
    scheme, is_url, rest = url.partition("://")
    networked = scheme.lower() in ("socket", "rfc2217") and rest.partition("?")[0].rpartition(":")[2].isdigit()
    if not url or (is_url and not networked):
        raise Refused(
            f"{quoted(typed)} is not a device. Give a port such as /dev/ttyACM0 or COM3, "
            "socket://HOST:PORT or rfc2217://HOST:PORT."
        )
    return url


class Driver:
    def __init__(
        self,
        url: str,
        session: Session,
        lit: Callable[[], frozenset[int]],
        log: Log,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._url, self._session, self._lit, self._log, self._clock = url, session, lit, log, clock
        self._fault: Health | None = None
        session.connected(clock())
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"serial {url}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def health(self) -> Health:
        return self._fault or self._session.health(self._clock())

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join(_CLOSE_SECONDS)  # it may be stuck dialling a dead host, and holds nothing then

    def _run(self) -> None:
        while not self._closing.is_set():
            try:
                with contextlib.closing(self._open()) as port:
                    self._converse(port)
            except Exception as error:  # unplugging raises SerialException, OSError or termios.error
                self._report(error)
            self._closing.wait(_RETRY_SECONDS)

    def _open(self) -> serial.Serial:
        port: serial.Serial = serial.serial_for_url(self._url, BAUD, timeout=_POLL_SECONDS, exclusive=True)
        if not self._url.lower().startswith("rfc2217"):  # which has no write time-out
            port.write_timeout = _CLOSE_SECONDS
        return port

    def _converse(self, port: serial.Serial) -> None:
        session, framer = self._session, Framer()
        session.connected(self._clock())
        try:
            while not self._closing.is_set():
                if due := session.lines_due(self._lit(), self._clock()):
                    port.write(b"".join(map(encode, due)))
                # Not readline(), which lags beside a busy thread and returns half lines when it times out.
                data = port.read(max(1, port.in_waiting))
                self._fault = None
                for line in framer.feed(data):
                    session.receive(line, self._clock())
        except Exception as error:  # reported before the port closes, which can take a while
            self._report(error)

    def _report(self, error: Exception) -> None:
        name = self._session.name
        detail, cure = _CURES.get(getattr(error, "errno", None) or 0, ("unplugged", "Check its cable and power"))
        advice = f"{name} is {detail}. {cure}; it reconnects by itself. You can type the move meanwhile."
        if self._fault is None:
            self._log.write("note", detail.capitalize(), name)
            logging.getLogger("studio").info("%s: %s", self._url, error)
        self._fault = Health(name, "bad", detail, advice)
