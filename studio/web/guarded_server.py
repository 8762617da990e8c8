"""Serves a read-only page, and streams to it over a WebSocket. Nothing that a page sends is read.

Three guards stand before every request: it must come from an allowed machine, name this machine as its host, and not
be made by another site's page. A page that stops reading is dropped. The server runs an asyncio loop on a thread of its
own, and a subclass says what is served.
"""

import asyncio
import errno
import logging
import re
import socket
from abc import ABC, abstractmethod
from collections.abc import Sequence
from http import HTTPStatus
from ipaddress import IPv4Network
from typing import ClassVar, NamedTuple
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from studio.common.errors import Refused, quoted
from studio.common.processes.threads import daemon_thread
from studio.osc.transport.network import Address, is_allowed, is_loopback
from studio.web.responses import refusal

STALLED_SECONDS = 4.0
"""How long a page may take nothing before it is dropped, so that it does not keep another from opening."""

MAX_CONNECTIONS = 128
"""How many may be open at once, pages or not. More would use up the sockets that a process may have on macOS."""

_CLOSE_SECONDS = 2.0
_PING_SECONDS = 1.0


class Cures(NamedTuple):
    """What a refusal tells somebody to do, in terms of the settings of one kind of server."""

    address: str
    viewers: str
    name: str


def _limited_connections() -> type[ServerConnection]:
    """Makes a kind of connection of which only `MAX_CONNECTIONS` can be open. Any further one is cut at once."""
    still_open: set[ServerConnection] = set()

    class LimitedConnection(ServerConnection):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            still_open.add(self)
            if len(still_open) > MAX_CONNECTIONS:
                self.transport.abort()

        def connection_lost(self, exc: Exception | None) -> None:
            still_open.discard(self)
            super().connection_lost(exc)

    return LimitedConnection


class GuardedServer(ABC):
    cures: ClassVar[Cures]
    paths_for_any_site: ClassVar[
        tuple[str, ...]
    ] = ()  # Another site's page may ask for these, from an allowed machine.

    def __init__(self, address: Address, viewers: Sequence[IPv4Network], names: Sequence[str]) -> None:
        """Opens the listening socket. `names` are any other names by which viewers know this machine."""
        machine = socket.gethostname()
        own_names = ("localhost", machine, f"{machine.partition('.')[0]}.local", address.host)
        self._names = {name.lower() for name in (*own_names, *names)}
        self._viewers = viewers
        try:
            self._socket = socket.create_server((address.host, address.port))
        except (OSError, TypeError) as error:
            raise Refused(f"Cannot serve on {address}: {_why_not_bound(error)}. {self.cures.address}") from None
        self.address = Address(*self._socket.getsockname())
        if not viewers and not is_loopback(self.address.host):
            self._socket.close()
            raise Refused(f"Anyone on the network could watch {address}. {self.cures.viewers}")
        self._loop = asyncio.SelectorEventLoop()  # Windows's usual loop stops listening if a client resets early.
        self._stop = asyncio.Event()
        self._thread = daemon_thread("web", self._run)

    @property
    def is_serving(self) -> bool:
        return self._thread.is_alive()

    def serve(self) -> None:
        """Starts the server's thread."""
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(_CLOSE_SECONDS)

    @abstractmethod
    async def _answer(self, path: str, request: Request) -> Response | None:
        """Answers a request that has passed the guards, or returns None to let it become a WebSocket."""

    @abstractmethod
    async def _stream(self, connection: ServerConnection) -> None:
        """Feeds one page, with `send_to_page`, for as long as it is open."""

    def _run(self) -> None:
        self._loop.run_until_complete(self._serve_until_closed())

    async def _serve_until_closed(self) -> None:
        quiet = logging.Logger("web", logging.CRITICAL)  # The library would log every page that goes away.
        async with serve(
            self._stream_until_gone,
            sock=self._socket,
            process_request=self._answer_if_allowed,
            create_connection=_limited_connections(),
            compression=None,
            max_size=128,
            ping_interval=_PING_SECONDS,
            ping_timeout=STALLED_SECONDS,
            open_timeout=2 * STALLED_SECONDS,
            close_timeout=0.2,
            server_header=None,
            logger=quiet,
        ):
            await self._stop.wait()

    async def _answer_if_allowed(self, connection: ServerConnection, request: Request) -> Response | None:
        path = urlsplit(request.path).path
        viewer, host, origin = (
            connection.remote_address[0],
            request.headers.get("Host", ""),
            request.headers.get("Origin"),
        )
        if not is_allowed(viewer, self._viewers):
            return refusal(HTTPStatus.FORBIDDEN, f"{viewer} is not an allowed viewer. {self.cures.viewers}")
        if not self._is_our_name(host, connection):
            return refusal(HTTPStatus.FORBIDDEN, f"This machine is not known as {quoted(host)}. {self.cures.name}")
        if origin is not None and urlsplit(origin).netloc != host and path not in self.paths_for_any_site:
            return refusal(HTTPStatus.FORBIDDEN, "Another site's page may not read the game through this browser.")
        return await self._answer(path, request)

    def _is_our_name(self, host: str, connection: ServerConnection) -> bool:
        """Says whether a request's Host header names this machine.

        Another site could point a name of its own at this machine, and so pass for our own page.
        """
        found = re.fullmatch(r"([\w.-]+?)\.?(:\d+)?", host.lower())
        return found is not None and found[1] in {*self._names, "127.0.0.1", connection.local_address[0]}

    async def _stream_until_gone(self, connection: ServerConnection) -> None:
        """Runs `_stream`, and ends it as soon as the page has gone, even if nothing is being sent just then."""
        streaming = asyncio.create_task(self._stream(connection))
        closed = asyncio.create_task(connection.wait_closed())
        closed.add_done_callback(lambda closed: streaming.cancel())
        try:
            await streaming
        except (ConnectionClosed, TimeoutError, asyncio.CancelledError):
            connection.transport.abort()


async def send_to_page(connection: ServerConnection, message: bytes | str) -> None:
    """Sends one message. Raises TimeoutError if the page has stopped reading."""
    async with asyncio.timeout(STALLED_SECONDS):
        await connection.send(message)


def _why_not_bound(error: Exception) -> str:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return "another program has that port"
    if isinstance(error, PermissionError):
        return "the system does not allow that port"
    return "that is not an address of this machine"
