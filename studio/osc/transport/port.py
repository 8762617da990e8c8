"""An OSC port, with threads that read it. Nothing that arrives can stop them."""

import contextlib
import errno
import logging
import select
import socket
import threading
from collections.abc import Callable, Iterable, Sequence
from ipaddress import IPv4Network

from studio.common.errors import Refused
from studio.osc.transport.network import Address, Peer, is_allowed, is_loopback
from studio.osc.transport.packets import Malformed, Message, parse
from studio.osc.transport.tcp_connections import TcpConnections

_RECEIVE_BUFFER = 4 * 1024 * 1024
_TRIES_FOR_ANY_PORT = 20


class PortInUse(Refused):
    pass


def _refusal(address: Address, error: Exception) -> Refused:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return PortInUse(f"{address} is in use. Close the program that has it, or give another --listen address.")
    return Refused(f"Cannot listen on {address}: {error}. Give --listen an address of this machine.")


class Port:
    """UDP, and TCP too once `accept_connections` has been called."""

    def __init__(self, address: Address) -> None:
        self.malformed = 0
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._socket.bind((address.host, address.port))
        except (OSError, TypeError, UnicodeError) as error:
            self._socket.close()
            raise _refusal(address, error) from None
        with contextlib.suppress(OSError):
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BUFFER)
        self._socket.setblocking(False)
        self.address = Address(*self._socket.getsockname())
        self._connections: TcpConnections | None = None
        self._closing = threading.Event()
        self._waker, self._woken = socket.socketpair()
        self._threads: list[threading.Thread] = []

    def accept_connections(self, senders: Sequence[IPv4Network]) -> None:
        try:
            listener = socket.create_server((self.address.host, self.address.port))
        except OSError as error:
            raise _refusal(self.address, error) from None
        self._connections = TcpConnections(listener, lambda host: is_allowed(host, senders))

    def start(
        self,
        on_message: Callable[[Message, Peer], None],
        on_malformed: Callable[[Malformed, Peer], None] = lambda fault, peer: None,
    ) -> None:
        def deliver(packet: bytes | Malformed, peer: Peer) -> None:
            try:
                if isinstance(packet, Malformed):
                    raise packet
                for message in parse(packet):
                    on_message(message, peer)
            except Malformed as fault:
                self.malformed += 1
                on_malformed(fault, peer)
            except Exception:
                logging.getLogger("studio").exception("A packet from %s could not be handled", peer)

        for serve in (self._serve, *([self._connections.serve] if self._connections else ())):
            thread = threading.Thread(
                target=serve, args=(deliver, self._closing), name=f"osc {self.address}", daemon=True
            )
            self._threads.append(thread)
            thread.start()

    def send(self, packet: bytes, peer: Peer) -> str:
        """Never waits. Returns why the packet could not leave, or nothing."""
        if peer.tcp and self._connections:
            return self._connections.send(packet, peer)
        try:
            self._socket.sendto(packet, peer[:2])
        except OSError as error:
            return error.strerror or str(error)
        return ""

    def stop_reading(self) -> None:
        self._closing.set()
        self._waker.close()
        for thread in self._threads:
            thread.join()

    def close(self) -> None:
        self.stop_reading()
        if self._connections:
            self._connections.close()
        self._socket.close()
        self._woken.close()

    def _serve(self, deliver: Callable[[bytes | Malformed, Peer], None], closing: threading.Event) -> None:
        sockets = [self._socket, self._woken]
        while select.select(sockets, [], []) and not closing.is_set():
            try:
                packet, sender = self._socket.recvfrom(65536)
            except OSError:  # on Windows, news that an earlier destination was closed
                continue
            deliver(packet, Peer(*sender))


def port_to_reach(hosts: Iterable[str]) -> Port:
    """A port to ask from. It is open to the network only if one of `hosts` is not this machine."""
    return Port(Address("127.0.0.1" if all(map(is_loopback, hosts)) else "0.0.0.0", 0))


def listen_on(address: Address, senders: Sequence[IPv4Network], tcp: bool = False) -> Port:
    """A port that takes orders. Open to a network, it needs a list of who may give them."""
    tries_left = _TRIES_FOR_ANY_PORT if address.port == 0 else 1  # a free UDP port may be taken for TCP
    while True:
        port = Port(address)
        try:
            if not senders and not is_loopback(port.address.host):
                raise Refused(
                    f"Anyone on the network could send to {address}. Name the allowed senders with --allow, "
                    "or listen on 127.0.0.1."
                )
            if tcp:
                port.accept_connections(senders)
        except Refused as refusal:
            port.close()
            if not isinstance(refusal, PortInUse) or not (tries_left := tries_left - 1):
                raise
        else:
            return port
