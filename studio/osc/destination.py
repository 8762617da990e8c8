"""Somewhere that we send to. Its name is looked up on a thread of its own, so that it delays no other."""

import socket
import threading
from collections.abc import Callable
from ipaddress import IPv4Address

from studio.osc.network import Address, Peer

_LOOK_AGAIN_SECONDS = 5.0

Resolver = Callable[[str], str]


class Destination:
    def __init__(self, address: Address, closing: threading.Event, resolve: Resolver = socket.gethostbyname) -> None:
        self.address = address
        self.peer: Peer | None = None
        self.fault = ""
        try:
            host = "127.0.0.1" if address.host == "localhost" else address.host
            self.peer = Peer(str(IPv4Address(host)), address.port)
        except ValueError:
            threading.Thread(target=self._look_up, args=(closing, resolve), name="lookup", daemon=True).start()

    def _look_up(self, closing: threading.Event, resolve: Resolver) -> None:
        while not closing.is_set():
            try:
                self.peer, self.fault = Peer(resolve(self.address.host), self.address.port), ""
            except (OSError, UnicodeError):
                if self.peer is None:  # otherwise the last address that it had is the best guess
                    self.fault = "name not found"
            closing.wait(_LOOK_AGAIN_SECONDS)
