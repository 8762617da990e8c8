"""The one way out for all that a console sends, past the monitor."""

import socket
import threading
from collections.abc import Callable

from studio.osc.console.traffic import TrafficLog
from studio.osc.transport.network import Address, Destination, Peer, Resolver, is_loopback
from studio.osc.transport.packets import Message
from studio.osc.transport.port import Port


class OscSender:
    def __init__(self, port: Port, resolve: Resolver = socket.gethostbyname) -> None:
        self.port, self.traffic, self._resolve = port, TrafficLog(), resolve
        self.on_answer: Callable[[Message, Peer], None] = lambda message, peer: None  # at the outbound port
        self._closing, self._opening = threading.Event(), threading.Lock()
        self._outbound: Port | None = None

    def destination(self, address: Address) -> Destination:
        return Destination(address, self._closing, self._resolve)

    def send(self, packet: bytes, peer: Peer, refusal: str = "", repeat: bool = False) -> str:
        """To somebody who has sent to us. Returns why it could not be sent, or nothing."""
        self.traffic.note("out", peer, packet, refusal, repeat)  # first, or its answer could be noted before it
        return self.port.send(packet, peer)

    def send_to(self, destination: Destination, packet: bytes, repeat: bool = False) -> None:
        if peer := destination.peer:
            fault = self._port_for(peer).send(packet, peer)
            self.traffic.note("out", peer, packet, "" if repeat and fault == destination.fault else fault, repeat)
            destination.fault = fault

    def close(self) -> None:
        self._closing.set()
        if self._outbound:
            self._outbound.close()
        self.port.close()

    def _port_for(self, peer: Peer) -> Port:
        """A port bound to loopback cannot reach other machines, so they get one that takes no commands."""
        if is_loopback(peer.host) or not is_loopback(self.port.address.host):
            return self.port
        with self._opening:
            if self._outbound is None:
                self._outbound = Port(Address("0.0.0.0", 0))
                self._outbound.start(lambda message, peer: self.on_answer(message, peer))
        return self._outbound
