"""A die tray and button box on the far side of a socket. It speaks the real bytes to the real driver."""

import contextlib
import secrets
import select
import socket
import threading
import time

from studio.hardware.protocol import Alive, Button, Die, Framer, Hello, Lamp, Line, Who, encode

ALIVE_SECONDS = 0.25


class SimulatedDevice:
    """It always says `sim` in its greeting, so a live show refuses it."""

    def __init__(self, name: str = "simulator", port: int = 0) -> None:
        self.lamps: frozenset[int] = frozenset()
        self.greeted = False
        self._hello = Hello(name, secrets.token_hex(2), simulated=True)
        self._booted = time.monotonic()
        self._count = 0
        self._server = socket.create_server(("127.0.0.1", port))
        self.url = f"socket://127.0.0.1:{self._server.getsockname()[1]}"
        self._host: socket.socket | None = None
        self._lock = threading.RLock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="simulator", daemon=True)
        self._thread.start()

    def die(self, face: int | str) -> None:
        """Reports a face, "rolling" or "cocked"."""
        with self._lock:
            self._count += 1
            self._send(Die(self._count, self._ms(), str(face)))

    def button(self, index: int, down: bool) -> None:
        with self._lock:
            self._count += 1
            self._send(Button(self._count, self._ms(), index, down))

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        self._hang_up()
        self._server.close()

    def _ms(self) -> int:
        return int((time.monotonic() - self._booted) * 1000)

    def _send(self, line: Line) -> None:
        with self._lock, contextlib.suppress(OSError):  # like a UART, it talks whether or not anyone listens
            if self._host:
                self._host.sendall(encode(line))

    def _hang_up(self) -> None:
        with self._lock:
            if self._host:
                self._host.close()
            self._host, self.greeted, self.lamps = None, False, frozenset()

    def _serve(self) -> None:
        framer, alive_at = Framer(), time.monotonic()
        while not self._closing.is_set():
            listening = self._host or self._server
            if select.select([listening], [], [], max(0.0, alive_at - time.monotonic()))[0]:
                if self._host is None:
                    framer = self._accept()
                else:
                    self._read(self._host, framer)
            if time.monotonic() >= alive_at:
                alive_at = time.monotonic() + ALIVE_SECONDS
                with self._lock:
                    self._send(Alive(self._count, self._ms()))

    def _accept(self) -> Framer:
        host, _ = self._server.accept()
        host.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host.settimeout(ALIVE_SECONDS)
        self._host = host
        return Framer()

    def _read(self, host: socket.socket, framer: Framer) -> None:
        try:
            data = host.recv(4096)
        except OSError:
            data = b""
        if not data:
            self._hang_up()
        for line in framer.feed(data):
            if isinstance(line, Who):
                self._send(self._hello)
                self.greeted = True
            elif isinstance(line, Lamp):
                self.lamps = self.lamps | {line.index} if line.on else self.lamps - {line.index}
