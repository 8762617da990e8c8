"""Network addresses as people type them, and who may send to us."""

import ipaddress
import re
import socket
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Annotated, NamedTuple

from studio.common.errors import Refused, quoted
from studio.common.files.user_files import ONE_OR_MORE, read_with
from studio.common.processes.threads import daemon_thread


class Peer(NamedTuple):
    """The far end of a packet."""

    host: str  # an IPv4 address
    port: int
    tcp: bool = False

    def __str__(self) -> str:
        address = f"{self.host}:{self.port}"
        return f"{address} TCP" if self.tcp else address


@dataclass(frozen=True, slots=True)
class Address:
    """A host and a port as they were typed. The host may be a name."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


CONSOLE_ADDRESS = Address("127.0.0.1", 9300)
BOARD_ADDRESS = Address("127.0.0.1", 9301)

_DOTTED_NUMBERS = re.compile(r"(?<![\w.-])\d{1,4}(\.\d{1,4}){3}(?![\w.-])", re.ASCII)


def read_address(typed: object) -> Address:
    if isinstance(typed, Address):
        return typed
    found = re.fullmatch(r"([\w.-]{1,253}):(\d{1,5})", str(typed).strip(), re.ASCII)
    if not found or int(found[2]) > 65535:
        raise Refused(f"{quoted(typed)} is not an address. Give HOST:PORT, such as {BOARD_ADDRESS}.")
    return Address(without_zero_padding(found[1]), int(found[2]))


def without_zero_padding(text: str) -> str:
    """Takes the leading zeros out of any IPv4 address in the text.

    Desks show 10.0.0.20 as 010.000.000.020. The system would read those numbers as octal, and reach 8.0.0.16.
    """
    return _DOTTED_NUMBERS.sub(lambda found: ".".join(str(int(part)) for part in found[0].split(".")), text)


def read_interface(typed: object) -> str:
    try:
        return str(IPv4Address(without_zero_padding(str(typed).strip())))
    except ValueError:
        raise Refused(f"{quoted(typed)} is not an address of this machine. Give one such as 10.0.0.5.") from None


def read_destination(typed: object) -> Address:
    address = read_address(typed)
    if address.port == 0:
        raise Refused("Nothing can be sent to port 0. Give the port that the receiver listens on.")
    return address


def read_sender(typed: object) -> ipaddress.IPv4Network:
    try:
        return ipaddress.IPv4Network(without_zero_padding(str(typed).strip()), strict=False)
    except ValueError:
        raise Refused(
            f"{quoted(typed)} is not a sender. Give an IPv4 address or network, such as 10.0.0.0/24."
        ) from None


Senders = Annotated[tuple[Annotated[ipaddress.IPv4Network, read_with(read_sender)], ...], ONE_OR_MORE]


def is_loopback(ip: str) -> bool:
    return ip.startswith("127.")


def is_allowed(ip: str, senders: Iterable[ipaddress.IPv4Network]) -> bool:
    return is_loopback(ip) or any(ipaddress.IPv4Address(ip) in network for network in senders)


_LOOKUP_INTERVAL_SECONDS = 5.0

Resolver = Callable[[str], str]


class Destination:
    """An address that we send to.

    Looking a name up can block, so a thread does it, every few seconds until `closing` is set. `peer` is None until the
    first lookup succeeds.
    """

    def __init__(self, address: Address, closing: threading.Event, resolve: Resolver = socket.gethostbyname) -> None:
        self.address = address
        self.peer: Peer | None = None
        self.fault = ""
        self.has_been_sent_to = False
        try:
            host = "127.0.0.1" if address.host == "localhost" else address.host
            self.peer = Peer(str(IPv4Address(host)), address.port)
        except ValueError:
            if re.fullmatch(r"[\d.]+", address.host):  # The system would take 10.0.20 for 10.0.0.20.
                self.fault = "not an address"
                return
            daemon_thread("lookup", self._keep_looking_up, closing, resolve).start()

    def _keep_looking_up(self, closing: threading.Event, resolve: Resolver) -> None:
        while not closing.is_set():
            try:
                found = Peer(resolve(self.address.host), self.address.port)
                if found != self.peer:  # Otherwise a fault in sending to it still stands.
                    self.peer, self.fault = found, ""
            except (OSError, UnicodeError):
                if self.peer is None:  # If the name was found before, we go on using that address.
                    self.fault = "name not found"
            closing.wait(_LOOKUP_INTERVAL_SECONDS)
