"""Serves the browser source's page, and streams frames to it over a WebSocket. Nothing that a page sends is read.

The server runs an asyncio loop on a thread of its own. Qt's thread hands it frames with `publish`, and sprites that
will soon be needed with `offer`.
"""

import asyncio
import json
import logging
import re
import socket
from collections.abc import Callable, Sequence
from http import HTTPStatus
from ipaddress import IPv4Network
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from studio.common.errors import Refused, quoted, suggest
from studio.common.processes.threads import daemon_thread
from studio.common.resources import ASSETS
from studio.osc.transport.network import Address, is_allowed, is_loopback
from studio.settings.board_settings import SHIPPED_LAYOUTS
from ui.graphics.scenes.compose import Framing
from ui.graphics.video.model import Video
from ui.outputs.browser.pages import STALLED_SECONDS, Frame, Page, WebSprite
from ui.outputs.browser.video_files import address_of, part_of

MAX_PAGES = 16
_CLOSE_SECONDS = 2.0
_PING_SECONDS = 1.0
_WAITING_PAGE = "keep-trying.html"
_BOARD_IN_WAITING_PAGE = '"http://127.0.0.1:9380/"'


class _File(NamedTuple):
    name: str
    content_type: str


_FILES = {"/": _File("index.html", "text/html"), "/player.js": _File("player.js", "text/javascript")}


class WebServer:
    def __init__(
        self, address: Address, viewers: Sequence[IPv4Network], default_framing: Framing, names: Sequence[str] = ()
    ) -> None:
        """Opens the listening socket. `names` are any other names by which viewers know this machine."""
        machine = socket.gethostname()
        own_names = ("localhost", machine, f"{machine.partition('.')[0]}.local", address.host)
        self._names = {name.lower() for name in (*own_names, *names)}
        self.layouts = tuple(SHIPPED_LAYOUTS)  # those that a page may ask for
        self._viewers = viewers
        self._default_framing = default_framing
        try:
            self._socket = socket.create_server((address.host, address.port))
        except OSError as error:
            raise Refused(f"Cannot serve on {address}: {error.strerror}. Give another --web address.") from None
        self.address = Address(*self._socket.getsockname())
        if not viewers and not is_loopback(self.address.host):
            self._socket.close()
            raise Refused(f"Anyone on the network could watch {address}. Name the viewers with --allow.")
        # This set is replaced and never changed in place, so that Qt's thread can read it without a lock.
        self._pages: frozenset[Page] = frozenset()
        self._videos: dict[str, Video] = {}
        self._loop = asyncio.SelectorEventLoop()  # Windows's usual loop stops listening if a client resets early.
        self._stop = asyncio.Event()
        self._thread = daemon_thread("web", self._run)

    def start(self, on_page_opened: Callable[[Framing], None]) -> None:
        """Starts serving. `on_page_opened` is called on the server's thread, with each new page's framing."""
        self._on_page_opened = on_page_opened
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(_CLOSE_SECONDS)

    def watched_framings(self) -> set[Framing]:
        return {page.framing for page in self._pages}

    def is_watched(self, framing: Framing) -> bool:
        return any(page.framing == framing for page in self._pages)

    def publish(self, framing: Framing, frame: Frame) -> None:
        self._for_pages_with(framing, lambda page: page.set_frame(frame))

    def offer(self, framing: Framing, sprite: WebSprite) -> None:
        """Has a sprite that will soon be needed sent ahead, when there is no frame to send."""
        self._for_pages_with(framing, lambda page: page.offer(sprite))

    def set_videos(self, videos: dict[str, Video]) -> None:
        """Tells the pages of the theme's light copies, by name. Each loads them all, whatever the game is doing."""

        def tell_pages() -> None:
            self._videos = videos
            for page in self._pages:
                page.set_videos(videos)

        self._loop.call_soon_threadsafe(tell_pages)

    def _for_pages_with(self, framing: Framing, action: Callable[[Page], None]) -> None:
        """Runs `action` on the server's thread, for every page that has this framing."""

        def apply_to_pages() -> None:
            for page in self._pages:
                if page.framing == framing:
                    action(page)

        self._loop.call_soon_threadsafe(apply_to_pages)

    def _run(self) -> None:
        self._loop.run_until_complete(self._serve())

    async def _serve(self) -> None:
        quiet = logging.Logger("web", logging.CRITICAL)  # The library would log every page that goes away.
        async with serve(
            self._stream_to_page,
            sock=self._socket,
            process_request=self._answer_request,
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

    def _requested_framing(self, path: str) -> Framing:
        """Reads a query such as `?layout=strip&transparent=1`. What it leaves out is as the board has it."""
        pairs = parse_qsl(urlsplit(path).query, keep_blank_values=True)
        query = {key.lower(): value.strip().lower() for key, value in pairs}
        layout = query.get("layout", self._default_framing.layout)
        if layout not in self.layouts:
            raise Refused(f"There is no layout called {quoted(layout)}. {suggest(layout, self.layouts)}")
        transparent = self._default_framing.transparent
        if "transparent" in query:
            transparent = query["transparent"] not in ("0", "false", "no")
        return self._default_framing._replace(layout=layout, transparent=transparent)

    async def _answer_request(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answers an HTTP request, or returns None to let it become a WebSocket."""
        path = urlsplit(request.path).path
        origin = request.headers.get("Origin")
        # Another site's page must not read the game through somebody's browser.
        from_another_site = origin is not None and urlsplit(origin).netloc != request.headers.get("Host")
        if from_another_site or not is_allowed(connection.remote_address[0], self._viewers):
            return connection.respond(HTTPStatus.FORBIDDEN, "Not an allowed viewer. Start the board with --allow.\n")
        host = request.headers.get("Host", "")
        if not self._is_our_name(host, connection):
            text = f"This board is not known as {quoted(host)}. Use its IP address, or start it with --web-name.\n"
            return connection.respond(HTTPStatus.FORBIDDEN, text)
        try:
            framing = self._requested_framing(request.path)
        except Refused as refusal:
            return connection.respond(HTTPStatus.BAD_REQUEST, f"{refusal}\n")
        if path == "/frames":
            if len(self._pages) >= MAX_PAGES:
                return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many pages are open.\n")
            return None
        for video in self._videos.values():
            if path == address_of(video):
                return await asyncio.to_thread(part_of, video, request.headers.get("Range", ""))
        if path == f"/{_WAITING_PAGE}":
            return _waiting_page(connection, host, framing)
        if path not in _FILES:
            return connection.respond(HTTPStatus.NOT_FOUND, "The picture is at /.\n")
        file = _FILES[path]
        return _text_response(connection, (ASSETS / "browser" / file.name).read_text("utf-8"), file.content_type)

    def _is_our_name(self, host: str, connection: ServerConnection) -> bool:
        """Says whether a request's Host header names this machine.

        Another site could point a name of its own at this machine, and so pass for our own page.
        """
        found = re.fullmatch(r"([\w.-]+?)\.?(:\d+)?", host.lower())
        return found is not None and found[1] in {*self._names, "127.0.0.1", connection.local_address[0]}

    async def _stream_to_page(self, connection: ServerConnection) -> None:
        assert connection.request
        page = Page(connection, self._requested_framing(connection.request.path))
        self._pages |= {page}
        page.set_videos(self._videos)
        try:
            self._on_page_opened(page.framing)
            await page.run()
        except (ConnectionClosed, TimeoutError):
            connection.transport.abort()
        finally:
            self._pages -= {page}


def _text_response(connection: ServerConnection, text: str, content_type: str) -> Response:
    response = connection.respond(HTTPStatus.OK, text)
    del response.headers["Content-Type"]
    response.headers.update({"Content-Type": f"{content_type}; charset=utf-8", "Cache-Control": "no-store"})
    return response


def _waiting_page(connection: ServerConnection, host: str, framing: Framing) -> Response:
    """Answers with a page to save, which waits for this board and then opens the picture that was asked for."""
    board = f"http://{host}/?layout={framing.layout}&transparent={framing.transparent:d}"
    page = (ASSETS / "browser" / _WAITING_PAGE).read_text("utf-8").replace(_BOARD_IN_WAITING_PAGE, json.dumps(board))
    response = _text_response(connection, page, "text/html")
    response.headers["Content-Disposition"] = f'attachment; filename="mmc-studio-{framing.layout}.html"'
    return response
