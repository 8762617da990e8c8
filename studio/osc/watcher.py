"""Follows a running console, read-only: the only thing that it ever sends is a subscription."""

import socket
from collections.abc import Callable
from ipaddress import IPv4Network

from studio.errors import Refused
from studio.osc import routes
from studio.osc.follower import Follower, State
from studio.osc.network import Address, Peer
from studio.osc.packets import build
from studio.osc.port import port_to_reach
from studio.show.view import View


class Watcher:
    def __init__(self, console: Address, read: Callable[[View], State], on_state: Callable[[State], None]) -> None:
        try:
            self._console = Peer(socket.gethostbyname(console.host), console.port)
        except (OSError, UnicodeError):
            raise Refused(f"There is no machine called {console.host}. Check the console's address.") from None
        host = self._console[0]
        self._port = port_to_reach([host])
        self._follower = Follower(self._port, None, read, on_state, [IPv4Network(host)])
        self._follower.start()
        self.renew()

    @property
    def hearing(self) -> bool:
        return self._follower.hearing

    def renew(self) -> None:
        """A subscription lapses, so call this every few seconds."""
        self._port.send(build(routes.SUBSCRIBE), self._console)

    def close(self) -> None:
        self._port.close()
