"""Those who have asked to watch the console's traffic from elsewhere."""

from collections.abc import Callable

from studio.common.errors import Refused
from studio.common.text import to_json
from studio.osc import addresses
from studio.osc.console.sender import OscSender
from studio.osc.transport.network import Peer
from studio.osc.transport.packets import build

MAX_MONITORS = 4
LEASE_SECONDS = 10.0
_MOST_AT_ONCE = 250


class TrafficMonitors:
    def __init__(self, sender: OscSender, clock: Callable[[], float]) -> None:
        self._sender, self._clock = sender, clock
        self._leases: dict[Peer, tuple[float, bool]] = {}
        self._told: dict[Peer, int] = {}

    def add(self, peer: Peer, repeats: bool) -> None:
        if peer not in self._leases and len(self._leases) >= MAX_MONITORS:
            raise Refused(f"There are {MAX_MONITORS} monitors already. Close one, and wait ten seconds.")
        self._leases[peer] = (self._clock() + LEASE_SECONDS, repeats)

    def tick(self) -> None:
        for peer, (until, repeats) in self._leases.copy().items():
            if until <= self._clock():
                del self._leases[peer]
                self._told.pop(peer, None)
                continue
            for item in self._sender.traffic.after(self._told.get(peer, 0), repeats)[-_MOST_AT_ONCE:]:
                self._told[peer] = item.number
                if item.peer != peer:  # and this is not itself noted, or it would feed on itself
                    self._sender.port.send(build(addresses.TRAFFIC, to_json(item.told())), peer)
