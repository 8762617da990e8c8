"""The TCP side of a port. One thread serves every connection, and never waits for any."""

import contextlib
import selectors
import socket
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from studio.osc.transport.network import Peer
from studio.osc.transport.packets import Malformed
from studio.osc.transport.tcp_framing import StreamBroken, TcpFraming

MAX_CONNECTIONS = 64
MAX_FROM_ONE = 16  # address. Those that are not allowed to send share two places, in which to be told so.
MAX_UNREAD = 256 * 1024  # bytes that a peer has not taken
_FOR_STRANGERS = 2
_LINGER_SECONDS = 2.0  # for the replies to a peer that has said all it will
_POLL_SECONDS = 0.05


@dataclass
class _Connection:
    socket: socket.socket
    peer: Peer
    group: str
    heard_at: float
    framing: TcpFraming = field(default_factory=TcpFraming)
    unsent: bytes = b""
    ends_at: float | None = None


class TcpConnections:
    def __init__(self, listener: socket.socket, is_allowed: Callable[[str], bool]) -> None:
        self._listener, self._is_allowed = listener, is_allowed
        self._open: dict[Peer, _Connection] = {}
        self._selector = selectors.DefaultSelector()
        self._lock = threading.Lock()
        listener.setblocking(False)
        self._selector.register(listener, selectors.EVENT_READ)

    def send(self, packet: bytes, peer: Peer) -> str:
        with self._lock:
            if (connection := self._open.get(peer)) is None:
                return "the connection has closed"
            if len(connection.unsent) > MAX_UNREAD:
                connection.ends_at = 0.0
                return "it is not reading"
            connection.unsent += connection.framing.wrap(packet)
            self._flush(connection)
        return ""

    def serve(self, deliver: Callable[[bytes | Malformed, Peer], None], closing: threading.Event) -> None:
        while not closing.is_set():
            for key, _ in self._selector.select(_POLL_SECONDS):
                if key.data is None:
                    self._accept(deliver)
                elif key.data.peer in self._open:
                    self._read(key.data, deliver)
            for connection in list(self._open.values()):
                with self._lock:
                    self._flush(connection)
                if connection.ends_at is not None and connection.ends_at <= time.monotonic():
                    self._drop(connection)

    def close(self) -> None:
        for connection in list(self._open.values()):
            self._drop(connection)
        self._selector.close()
        self._listener.close()

    def _accept(self, deliver: Callable[[bytes | Malformed, Peer], None]) -> None:
        try:
            accepted, (host, port) = self._listener.accept()
        except OSError:
            return
        peer, group = Peer(host, port, tcp=True), host if self._is_allowed(host) else ""
        alike = [each for each in self._open.values() if each.group == group or each.peer == peer]
        if len(alike) >= (MAX_FROM_ONE if group else _FOR_STRANGERS):  # a peer that restarted has left dead ones
            self._drop(min(alike, key=lambda each: (each.ends_at is None, each.heard_at)))
        if len(self._open) >= MAX_CONNECTIONS:
            accepted.close()
            deliver(StreamBroken(f"there are {MAX_CONNECTIONS} connections already"), peer)
            return
        accepted.setblocking(False)
        with contextlib.suppress(OSError):
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            accepted.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        if peer in self._open:
            self._drop(self._open[peer])
        self._open[peer] = connection = _Connection(accepted, peer, group, time.monotonic())
        self._selector.register(accepted, selectors.EVENT_READ, connection)

    def _read(self, connection: _Connection, deliver: Callable[[bytes | Malformed, Peer], None]) -> None:
        try:
            data = connection.socket.recv(4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        connection.heard_at = time.monotonic()
        packets = connection.framing.feed(data) if data else []
        for packet in packets:
            deliver(packet, connection.peer)
        if not data or any(isinstance(packet, StreamBroken) for packet in packets):
            self._selector.unregister(connection.socket)
            connection.ends_at = connection.heard_at + (0 if data else _LINGER_SECONDS)

    def _flush(self, connection: _Connection) -> None:
        try:
            if connection.unsent:
                connection.unsent = connection.unsent[connection.socket.send(connection.unsent) :]
        except BlockingIOError:
            pass
        except OSError:  # it has gone, but what it sent first is still to be read
            connection.unsent = b""

    def _drop(self, connection: _Connection) -> None:
        with self._lock:
            del self._open[connection.peer]
        with contextlib.suppress(KeyError):
            self._selector.unregister(connection.socket)
        connection.socket.close()
