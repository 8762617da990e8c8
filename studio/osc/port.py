"""A UDP port with a thread that reads it. Nothing that arrives can stop that thread."""

import contextlib
import errno
import logging
import select
import socket
import threading
from collections.abc import Callable, Sequence
from ipaddress import IPv4Network

from studio.errors import Refused
from studio.osc.network import Address, Peer, is_loopback
from studio.osc.packets import Malformed, Message, parse

_POLL_SECONDS = 0.1
_RECEIVE_BUFFER = 4 * 1024 * 1024


class PortInUse(Refused):
    pass


class Port:
    def __init__(self, address: Address) -> None:
        self.malformed = 0
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._socket.bind((address.host, address.port))
        except (OSError, TypeError, UnicodeError) as error:
            self._socket.close()
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise PortInUse(
                    f"{address} is in use. Close the program that has it, or give another --listen address."
                ) from None
            raise Refused(f"Cannot listen on {address}: {error}. Give --listen an address of this machine.") from None
        with contextlib.suppress(OSError):
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _RECEIVE_BUFFER)
        self._socket.setblocking(False)
        self.address = Address(*self._socket.getsockname())
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None

    def start(
        self,
        on_message: Callable[[Message, Peer], None],
        on_malformed: Callable[[Malformed, Peer], None] = lambda fault, peer: None,
    ) -> None:
        self._thread = threading.Thread(
            target=self._read, args=(on_message, on_malformed), name=f"osc {self.address}", daemon=True
        )
        self._thread.start()

    def send(self, packet: bytes, peer: Peer) -> str:
        """Never waits. Returns why the packet could not leave, or nothing."""
        try:
            self._socket.sendto(packet, peer)
        except OSError as error:
            return error.strerror or str(error)
        return ""

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join()
        self._socket.close()

    def _read(
        self, on_message: Callable[[Message, Peer], None], on_malformed: Callable[[Malformed, Peer], None]
    ) -> None:
        while not self._closing.is_set():
            try:
                packet, peer = self._socket.recvfrom(65536)
            except OSError:  # nothing waiting; or, on Windows, news that an earlier destination was closed
                select.select([self._socket], [], [], _POLL_SECONDS)
                continue
            try:
                for message in parse(packet):
                    on_message(message, peer)
            except Malformed as fault:
                self.malformed += 1
                on_malformed(fault, peer)
            except Exception:
                logging.getLogger("studio").exception("A packet from %s could not be handled", peer)


def listen_on(address: Address, senders: Sequence[IPv4Network]) -> Port:
    """A port that takes orders. Open to a network, it needs a list of who may give them."""
    port = Port(address)
    if not senders and not is_loopback(port.address.host):
        port.close()
        raise Refused(
            f"Anyone on the network could send to {address}. Name the allowed senders with --allow, "
            "or listen on 127.0.0.1."
        )
    return port
