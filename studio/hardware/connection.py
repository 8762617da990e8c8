"""One open serial port, local or on the network. It makes up for what pyserial leaves out."""

import contextlib
import socket
from collections.abc import Collection
from concurrent.futures import Future

import serial

from studio.common.keepalive import notice_dead_peer
from studio.common.processes.threads import run_in_daemon_thread
from studio.hardware.dialects.interface import PYSERIAL_PIN_NAMES, Pin
from studio.osc.transport.network import without_zero_padding

Pins = dict[Pin, bool]

_MAX_BYTES_AT_ONCE = 4096

# In a report of the modem lines, RFC 2217 sets these bits for the lines that have just changed.
_CHANGED_BITS: dict[Pin, int] = {"cts": 1, "dsr": 2, "ri": 4, "dcd": 8}


class Connection:
    def __init__(self, url: str, baud: int, poll_seconds: float) -> None:
        self._is_local = "://" not in url
        self._is_raw_socket = url.lower().startswith("socket://")
        self._port = serial.serial_for_url(
            url if self._is_local else without_zero_padding(url), baud, timeout=poll_seconds, exclusive=True
        )
        if not self._is_local:
            notice_dead_peer(self._socket())
        self._writing: Future[int | None] | None = None
        self._awaits_first_change = url.lower().startswith("rfc2217") and self._reported_lines() is None

    def read(self) -> bytes:
        """Reads whatever bytes have come. If there are none, it waits for one until the poll's time is up.

        readline() would lag beside a busy thread, and return half a line when it timed out.
        """
        return self._port.read(max(1, self._bytes_waiting()))

    def read_pins(self, pins: Collection[Pin]) -> Pins:
        """Reads the modem lines in `pins`.

        Some RFC 2217 servers report the lines only when one changes. Until then, none is given. The first report is
        then given twice: as the lines must have been before it, and as they are. So that first change is a press like
        any other.
        """
        if self._awaits_first_change and self._reported_lines() is None:
            return {}
        now = {pin: bool(getattr(self._port, PYSERIAL_PIN_NAMES[pin])) for pin in pins}
        if not self._awaits_first_change:
            return now
        self._awaits_first_change = False
        changed = {pin for pin, bit in _CHANGED_BITS.items() if bit & (self._reported_lines() or 0)}
        return {pin: now[pin] != (pin in changed) if changed else False for pin in pins}

    def is_writing(self) -> bool:
        """Says whether the last write is still waiting for the device. It raises that write's error, if it failed."""
        if self._writing and self._writing.done():
            self._writing.result()
            self._writing = None
        return self._writing is not None

    def start_writing(self, data: bytes) -> None:
        """Starts a write on a thread of its own, since it would wait for a device that is not reading."""
        self._writing = run_in_daemon_thread(lambda: self._port.write(data))

    def close(self) -> None:
        if self._is_local and self._writing:
            with contextlib.suppress(Exception):  # The port may have gone, which each system reports in its own way.
                self._port.cancel_write()
                self._port.reset_output_buffer()  # Otherwise closing would wait for the device to read it.
        self._port.close()

    def _socket(self) -> socket.socket:
        return self._port._socket  # type: ignore[attr-defined, no-any-return]  # pyserial has no public name for it.

    def _bytes_waiting(self) -> int:
        """Counts the bytes that are ready to be read.

        On a raw socket pyserial counts no higher than one, so each byte would take a read of its own.
        """
        waiting = self._port.in_waiting
        if waiting and self._is_raw_socket:
            return len(self._socket().recv(_MAX_BYTES_AT_ONCE, socket.MSG_PEEK))
        return waiting

    def _reported_lines(self) -> int | None:
        try:
            return int(self._port.get_modem_state())  # type: ignore[attr-defined]
        except serial.SerialException:
            return None
