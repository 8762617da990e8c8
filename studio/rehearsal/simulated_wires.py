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
    """One host at a time. Like a UART, it talks whether or not anyone listens."""

    scheme = "socket"

    def __init__(self, address: Address) -> None:
        try:
            self._server: socket.socket | None = socket.create_server((address.host, address.port))
        except OSError as error:
            raise Refused(f"Cannot listen on {address}: {error.strerror}. Give another --listen address.") from None
        self._address = self._server.getsockname()
        self.url = f"{self.scheme}://{Address(*self._address)}"
        self._host: socket.socket | None = None

    def send(self, data: bytes) -> None:
        with contextlib.suppress(OSError):
            if self._host:
                self._host.sendall(data)

    def receive(self, seconds: float) -> bytes:
        if (listening := self._host or self._server) is None:
            time.sleep(seconds)
        elif select.select([listening], [], [], seconds)[0]:
            if self._host is None:
                self._accept(listening.accept()[0])
                return b""
            with contextlib.suppress(OSError):
                if data := self._host.recv(4096):
                    return data
            self._hang_up()
        return b""

    def plug(self, plugged: bool) -> None:
        if plugged and self._server is None:
            with contextlib.suppress(OSError):  # it is asked again in a moment
                self._server = socket.create_server(self._address)
        elif not plugged and self._server:
            self._hang_up()
            self._server.close()
            self._server = None

    def close(self) -> None:
        self.plug(False)

    def _accept(self, host: socket.socket) -> None:
        host.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host.settimeout(0.25)
        self._host = host

    def _hang_up(self) -> None:
        if self._host:
            self._host.close()
        self._host = None


class ModemWire(SocketWire):
    """An adapter behind an RFC 2217 server. Set `adapter.cts` and the like to work its lines."""

    scheme = "rfc2217"

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        settings = serial.serial_for_url("loop://", do_not_open=True).get_settings()
        self.adapter: Any = SimpleNamespace(cts=False, dsr=False, cd=False, ri=False, **settings)
        self.adapter.reset_input_buffer = self.adapter.reset_output_buffer = lambda: None
        self._telnet: PortManager | None = None

    def send(self, data: bytes) -> None:
        if self._telnet:
            super().send(b"".join(self._telnet.escape(data)))
            self._telnet.check_modem_lines(force_notification=True)

    def receive(self, seconds: float) -> bytes:
        data = super().receive(seconds)
        return b"".join(self._telnet.filter(data)) if self._telnet else b""

    def _accept(self, host: socket.socket) -> None:
        super()._accept(host)
        connection: Any = SimpleNamespace(write=super().send)
        self._telnet = PortManager(self.adapter, connection)


class PtyWire:
    """A pseudo-terminal cannot come back under the same name, so unplugging it only silences it."""

    def __init__(self) -> None:
        if sys.platform == "win32":
            raise Refused("Windows has no pseudo-terminals. Leave --pty out, and use the socket.")
        import tty

        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        os.set_blocking(self._ours, False)
        self.url = os.ttyname(self._theirs)
        self._plugged = True

    def send(self, data: bytes) -> None:
        with contextlib.suppress(OSError):
            if self._plugged:
                os.write(self._ours, data)

    def receive(self, seconds: float) -> bytes:
        data = os.read(self._ours, 4096) if select.select([self._ours], [], [], seconds)[0] else b""
        return data if self._plugged else b""

    def plug(self, plugged: bool) -> None:
        self._plugged = plugged

    def close(self) -> None:
        os.close(self._ours)
        os.close(self._theirs)
