"""Sends the console's traffic to remote monitors. A monitor must ask again before its lease runs out."""

from collections.abc import Callable
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.text import to_json
from studio.osc import addresses
from studio.osc.console.sender import OscSender
from studio.osc.transport.network import Peer
from studio.osc.transport.packets import build

MAX_MONITORS = 4
LEASE_SECONDS = 10.0
_MAX_ITEMS_PER_TICK = 250


class _Lease(NamedTuple):
    ends_at: float
    wants_repeats: bool


class TrafficMonitors:
    def __init__(self, sender: OscSender, clock: Callable[[], float]) -> None:
        self._sender = sender
        self._clock = clock
        self._leases: dict[Peer, _Lease] = {}
        self._last_number_sent: dict[Peer, int] = {}

    def add(self, peer: Peer, repeats: bool) -> None:
        if peer not in self._leases and len(self._leases) >= MAX_MONITORS:
            raise Refused(f"There are {MAX_MONITORS} monitors already. Close one, and wait ten seconds.")
        self._leases[peer] = _Lease(self._clock() + LEASE_SECONDS, repeats)

    def tick(self) -> None:
        for peer, lease in self._leases.copy().items():
            if lease.ends_at <= self._clock():
                del self._leases[peer]
                self._last_number_sent.pop(peer, None)
            else:
                self._send_new_items(peer, lease)

    def _send_new_items(self, peer: Peer, lease: _Lease) -> None:
        items = self._sender.traffic.after(self._last_number_sent.get(peer, 0), lease.wants_repeats)
        for item in items[-_MAX_ITEMS_PER_TICK:]:
            self._last_number_sent[peer] = item.number
            if item.peer != peer:
                # This goes straight to the port. Through the sender it would be noted as more traffic to send.
                self._sender.port.send(build(addresses.TRAFFIC, to_json(item.as_json())), peer)
