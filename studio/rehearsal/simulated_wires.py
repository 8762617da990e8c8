"""What a simulator is plugged into: a socket, a socket with modem lines, or a pseudo-terminal."""

import contextlib
import os
import select
import socket
import sys
import time
from types import SimpleNamespace
from typing import Any

import serial
from serial.rfc2217 import PortManager

from studio.common.errors import Refused
from studio.osc.transport.network import Address


class SocketWire:
    """Serves one client at a time. As on a serial line, what is sent while nobody is connected is lost."""

    scheme = "socket"

    def __init__(self, address: Address) -> None:
        try:
            self._server: socket.socket | None = socket.create_server((address.host, address.port))
        except OSError as error:
            raise Refused(f"Cannot listen on {address}: {error.strerror}. Give another --listen address.") from None
        self._address = self._server.getsockname()
        self.url = f"{self.scheme}://{Address(*self._address)}"
        self._client: socket.socket | None = None

    def send(self, data: bytes) -> None:
        with contextlib.suppress(OSError):
            if self._client:
                self._client.sendall(data)

    def receive(self, seconds: float) -> bytes:
        """Waits up to `seconds` for bytes. While no client is connected, it waits for one instead."""
        waiting_on = self._client or self._server
        if waiting_on is None:
            time.sleep(seconds)
            return b""
        readable, _, _ = select.select([waiting_on], [], [], seconds)
        if not readable:
            return b""
        if self._client is None:
            client, _ = waiting_on.accept()
            self._accept(client)
            return b""
        try:
            data = self._client.recv(4096)
        except OSError:
            data = b""
        if not data:
            self._hang_up()
        return data

    def set_plugged(self, plugged: bool) -> None:
        if plugged and self._server is None:
            with contextlib.suppress(OSError):  # The simulator calls this again in a moment.
                self._server = socket.create_server(self._address)
        elif not plugged and self._server:
            self._hang_up()
            self._server.close()
            self._server = None

    def close(self) -> None:
        self.set_plugged(False)

    def _accept(self, client: socket.socket) -> None:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.settimeout(0.25)
        self._client = client

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
        self._client = None


class ModemWire(SocketWire):
    """An adapter behind an RFC 2217 server. Set `adapter.cts` and the like to change its modem lines."""

    scheme = "rfc2217"

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        settings = serial.serial_for_url("loop://", do_not_open=True).get_settings()
        self.adapter: Any = SimpleNamespace(cts=False, dsr=False, cd=False, ri=False, **settings)
        self.adapter.reset_input_buffer = lambda: None
        self.adapter.reset_output_buffer = lambda: None
        self._telnet: PortManager | None = None

    def send(self, data: bytes) -> None:
        if self._telnet:
            super().send(b"".join(self._telnet.escape(data)))
            self._telnet.check_modem_lines(force_notification=True)

    def receive(self, seconds: float) -> bytes:
        data = super().receive(seconds)
        return b"".join(self._telnet.filter(data)) if self._telnet else b""

    def _accept(self, client: socket.socket) -> None:
        super()._accept(client)
        connection: Any = SimpleNamespace(write=super().send)
        self._telnet = PortManager(self.adapter, connection)


class PtyWire:
    """A pseudo-terminal. It cannot come back under the same name, so unplugging it only silences it."""

    url: str
    _device_end: int
    _driver_end: int
    _plugged: bool

    def __init__(self) -> None:
        if sys.platform == "win32":
            raise Refused("Windows has no pseudo-terminals. Leave --pty out, and use the socket.")
        import tty  # It cannot be imported on Windows.

        self._device_end, self._driver_end = os.openpty()
        tty.setraw(self._driver_end)
        os.set_blocking(self._device_end, False)
        self.url = os.ttyname(self._driver_end)
        self._plugged = True

    def send(self, data: bytes) -> None:
        with contextlib.suppress(OSError):
            if self._plugged:
                os.write(self._device_end, data)

    def receive(self, seconds: float) -> bytes:
        readable, _, _ = select.select([self._device_end], [], [], seconds)
        data = os.read(self._device_end, 4096) if readable else b""
        return data if self._plugged else b""

    def set_plugged(self, plugged: bool) -> None:
        self._plugged = plugged

    def close(self) -> None:
        os.close(self._device_end)
        os.close(self._driver_end)
