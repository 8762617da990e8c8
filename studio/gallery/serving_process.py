"""The child process that serves the gallery's page.

It is a process of its own so that no viewer can take the console's time, memory or sockets. It is told only what the
page shows. If its port is taken, it says so and keeps trying.
"""

import socket
import time
from ipaddress import IPv4Network

import psutil

from studio.common.errors import Refused
from studio.common.processes.parent_process import parent
from studio.gallery.messages import Report, Site, Update
from studio.gallery.server import GalleryServer
from studio.osc.transport.network import Address, is_loopback

_REPORT_SECONDS = 0.25


def addresses_for_viewers(bound: Address, site: Site) -> tuple[str, ...]:
    """Lists what a viewer could type to reach a server. For 0.0.0.0 that is each of this machine's addresses.

    Those on the same network as an allowed viewer come first, and those that no router gave out come last.
    """
    if bound.host != "0.0.0.0":
        return (str(bound),)
    is_up = {name: card.isup for name, card in psutil.net_if_stats().items()}
    own = [
        (one.address, one.netmask or "32")
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if one.family == socket.AF_INET and is_up.get(name, True) and not is_loopback(one.address)
    ]

    def unlikeliness(address: tuple[str, str]) -> tuple[bool, bool]:
        network = IPv4Network(address, strict=False)
        return not any(map(network.overlaps, site.viewers)), network.is_link_local

    return tuple(f"{host}:{bound.port}" for host, _ in sorted(own, key=unlikeliness)) or (f"127.0.0.1:{bound.port}",)


class _Serving:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._server: GalleryServer | None = None

    def obey(self, update: Update) -> None:
        if self._server:
            self._server.update(update)

    def run(self) -> None:
        while self._server is None or self._server.is_serving:
            parent().pulse()
            parent().tell(self._open_and_report())
            time.sleep(_REPORT_SECONDS)

    def _open_and_report(self) -> Report:
        if self._server is None:
            try:
                self._server = GalleryServer(self._site)
            except Refused as fault:
                return Report(fault=str(fault))
            self._server.serve()
        return Report(addresses_for_viewers(self._server.address, self._site), self._server.watching)


def main() -> None:
    if site := next(parent().orders, None):
        serving = _Serving(site)
        parent().serve(serving.run, serving.obey)


if __name__ == "__main__":
    main()
