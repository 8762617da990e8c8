"""Sends a console's OSC packets, and notes each of them for the traffic monitor."""

import socket
import threading
from collections.abc import Callable

from studio.osc.console.traffic import TrafficLog
from studio.osc.transport.network import Address, Destination, Peer, Resolver, is_loopback
from studio.osc.transport.outlets import AWAY
from studio.osc.transport.packets import Message
from studio.osc.transport.port import OpenPort, Port, port_to_reach


class OscSender:
    def __init__(self, port: Port, resolve: Resolver = socket.gethostbyname, open_port: OpenPort = Port) -> None:
        self.port = port
        self.traffic = TrafficLog()
        # This is called with whatever arrives at the second port, such as the acks of boards on other machines.
        self.on_answer: Callable[[Message, Peer], None] = lambda message, peer: None
        self._resolve = resolve
        self.open_port = open_port
        self._closing = threading.Event()
        self._second_port_lock = threading.Lock()
        self._second_port: Port | None = None

    def destination(self, address: Address) -> Destination:
        return Destination(address, self._closing, self._resolve)

    def send(self, packet: bytes, peer: Peer, refusal: str = "", repeat: bool = False) -> str:
        """Sends to a peer that has sent to us. Returns why the packet could not be sent, or "" if it was."""
        # It is noted before it is sent, or else its answer could be noted first.
        self.traffic.note("out", peer, packet, refusal, repeat)
        return self.port.send(packet, peer)

    def send_to(self, destination: Destination, packet: bytes, repeat: bool = False) -> None:
        """Sends to an address from the settings, unless its name has not been found yet."""
        peer = destination.peer
        if peer is None:
            return
        fault = self._port_for(peer).send(packet, peer)
        already_reported = repeat and fault == destination.fault
        self.traffic.note("out", peer, packet, "" if already_reported else fault, repeat)
        destination.fault = fault
        destination.has_been_sent_to |= not fault

    def check(self, destination: Destination) -> None:
        """Brings the destination's fault up to date, if its host has gone away or come back. Call this often."""
        peer = destination.peer
        if peer and self._port_for(peer).outlets.is_away(peer.host):
            destination.fault = AWAY
        elif destination.fault == AWAY:
            destination.fault = ""

    def close(self) -> None:
        self._closing.set()
        if self._second_port:
            self._second_port.close()
        self.port.close()

    def _port_for(self, peer: Peer) -> Port:
        """Gives the port from which to send to `peer`: our own, or else a second one that takes no commands.

        A port that is bound to loopback cannot reach other machines. One that is bound to a network card would look
        like another machine to a board on this one, which would deny it.
        """
        host = self.port.address.host
        if host == "0.0.0.0" or is_loopback(host) == is_loopback(peer.host):
            return self.port
        with self._second_port_lock:
            if self._second_port is None:
                self._second_port = port_to_reach([peer.host], self.open_port)
                self._second_port.start(lambda message, peer: self.on_answer(message, peer))
        return self._second_port
