"""Sends the universes of one destination, by sACN or by Art-Net. Neither has a reply."""

import struct
import uuid
from collections.abc import Mapping

from sacn.messages.data_packet import DataPacket, calculate_multicast_addr

from studio.common.health import Health
from studio.cues.destinations import MULTICAST, CueDestination
from studio.lights.fixtures import UNIVERSE_CHANNELS
from studio.osc.console.sender import OscSender
from studio.osc.transport.network import Address, Peer

_REPEAT_SECONDS = 0.1  # so that a lost packet, or a node that has restarted, heals before it is noticed
_FAREWELLS = 3  # as the sACN standard asks
_ART_DMX = 0x5000
_ART_NET_VERSION = 14


class DmxOutput:
    def __init__(self, name: str, settings: CueDestination, sender: OscSender, live: bool, source: uuid.UUID) -> None:
        """Opens a port of its own. `source` tells an sACN receiver which console this is."""
        self.settings = settings
        self.has_sent = False
        self._name = name
        self._source = source
        # If a rehearsal and a live show reach one receiver, the live show must win.
        self._priority = settings.priority if live else settings.priority - 1
        self._is_multicast = settings.address.host == MULTICAST
        self._destination = None if self._is_multicast else sender.destination(settings.address)
        self._fault = ""
        self._sent: Mapping[int, bytes] = {}
        self._repeat_at = 0.0
        self._sequence = 0
        self._port = sender.open_port(Address("0.0.0.0", 0))

    def show(self, universes: Mapping[int, bytes], now: float) -> None:
        """Sends the universes' levels, if they have changed or a repeat is due.

        A universe that was sent before, and is not among these, is blacked out.
        """
        if given_up := self._sent.keys() - universes.keys():
            self._sent = dict.fromkeys(given_up, bytes(UNIVERSE_CHANNELS))
            self._send(is_last=False)
            self._say_farewell()
        if universes != self._sent or now >= self._repeat_at:
            self._repeat_at = now + _REPEAT_SECONDS
            self._sent = universes
            self._send(is_last=False)

    def health(self) -> Health:
        fault = self._fault or (self._destination.fault if self._destination else "")
        if fault:
            advice = f"The lights on {self._name} cannot be reached: {fault}. Check its address and the network."
            return Health(self._name, "bad", fault, advice)
        return Health(self._name, "unknown", "sent, no reply" if self.has_sent else "nothing sent yet")

    def close(self, says_farewell: bool) -> None:
        if says_farewell:
            self._say_farewell()
        self._port.close()

    def _say_farewell(self) -> None:
        """Tells an sACN receiver that our stream has ended, so that it goes over to any other source at once."""
        if self.settings.protocol == "sacn":
            for _ in range(_FAREWELLS):
                self._send(is_last=True)

    def _send(self, is_last: bool) -> None:
        self._sequence = self._sequence % 255 + 1  # Art-Net keeps 0 for a sender that does not count.
        fault = self._port.prepare_multicast(self.settings.interface)  # each time, because an interface can come and go
        for universe, levels in self._sent.items():
            host = self._host_for(universe)
            if host and not fault:
                fault = self._port.send(self._packet(universe, levels, is_last), Peer(host, self.settings.address.port))
                self.has_sent |= not fault
        self._fault = fault

    def _host_for(self, universe: int) -> str:
        """Gives the address to send a universe to. It is empty until the destination's name has been found."""
        if self._destination is None:
            return str(calculate_multicast_addr(universe))
        return self._destination.peer.host if self._destination.peer else ""

    def _packet(self, universe: int, levels: bytes, is_last: bool) -> bytes:
        if self.settings.protocol == "artnet":
            return _art_dmx(universe, levels, self._sequence)
        source = tuple(self._source.bytes)
        packet = DataPacket(source, "mmc-studio", universe, tuple(levels), self._priority, self._sequence, is_last)
        return bytes(packet.getBytes())


def _art_dmx(universe: int, levels: bytes, sequence: int) -> bytes:
    """Builds an ArtDmx packet.

    Art-Net puts the low byte first in its opcode and its universe, and last in its version and its length.
    """
    header = b"Art-Net\0" + struct.pack("<H", _ART_DMX) + struct.pack(">HBx", _ART_NET_VERSION, sequence)
    return header + struct.pack("<H", universe) + struct.pack(">H", len(levels)) + levels
