"""What a console and the process that serves its gallery's page say to each other."""

from ipaddress import IPv4Network
from typing import NamedTuple

from studio.gallery.fields import GalleryView, Tick
from studio.osc.transport.network import Address

MAX_VIEWERS = 32


class Site(NamedTuple):
    """Where to serve the page, and to whom. It is the first order."""

    address: Address
    viewers: tuple[IPv4Network, ...]
    names: tuple[str, ...]


class Update(NamedTuple):
    tick: Tick
    view: GalleryView | None  # None if it is as before


class Report(NamedTuple):
    addresses: tuple[str, ...] = ()  # at which viewers reach the page, as HOST:PORT. The likeliest comes first.
    watching: int = 0
    fault: str = ""  # why the page is not being served, with the cure
