"""Serves the browser source's page and streams frames to it, on a thread of its own. It takes no orders."""

import asyncio
import contextlib
import json
import logging
import socket
import struct
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from http import HTTPStatus
from ipaddress import IPv4Network
from urllib.parse import parse_qsl, urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from studio.common.errors import Refused, quoted, suggest
from studio.common.resources import ASSETS
from studio.osc.transport.network import Address, is_allowed, is_loopback
from ui.graphics.engine.painter import Baked
from ui.graphics.engine.sprites import CACHE_BYTES
from ui.graphics.scenes.compose import ALL_LAYOUTS, Framing
from ui.outputs.keying import png_of

MAX_PAGES = 16
_HEARTBEAT_SECONDS = 1.0
_FILES = {"/": ("index.html", "text/html"), "/player.js": ("player.js", "text/javascript")}


class WebSprite:
    def __init__(self, number: int, baked: Baked) -> None:
        self.number, self.size = number, baked.image.sizeInBytes()
        self._content: Baked | bytes = baked

    @property
    def message(self) -> bytes:
        """It takes the pixels' place, being far smaller."""
        if isinstance(content := self._content, Baked):
            content = struct.pack(">3i", self.number, content.left, content.top) + png_of(content.image, True)
            self._content = content
        return content


Frame = list[tuple[WebSprite, tuple[float, ...]]]


class _Page:
    """One browser. It is only ever sent the newest frame, so a stalled one builds no queue and delays no other."""

    def __init__(self, connection: ServerConnection, framing: Framing) -> None:
        self.connection, self.framing = connection, framing
        self.frame: Frame | None = None
        self.offered: dict[int, WebSprite] = {}
        self.news = asyncio.Event()
        self._held: OrderedDict[int, int] = OrderedDict()  # the size of each sprite that the page has

    async def run(self) -> None:
        await self._say(ground="transparent" if self.framing.transparent else "black")
        while True:
            if self.frame is not None:
                frame, self.frame = self.frame, None
                for sprite, _ in frame:
                    await self._give(sprite)
                rows = [(sprite.number, *(round(value, 3) for value in place)) for sprite, place in frame]
                await self._say(frame=rows, forget=self._surplus(len(frame)))
            elif self.offered:
                await self._give(self.offered.pop(next(iter(self.offered))))
            else:
                self.news.clear()
                try:
                    await asyncio.wait_for(self.news.wait(), _HEARTBEAT_SECONDS)
                except TimeoutError:
                    await self._say()

    async def _give(self, sprite: WebSprite) -> None:
        if sprite.number not in self._held:
            await self.connection.send(await asyncio.to_thread(lambda: sprite.message))
        self._held[sprite.number] = sprite.size
        self._held.move_to_end(sprite.number)

    def _surplus(self, in_use: int) -> list[int]:
        forgotten, total = [], sum(self._held.values())
        while total > CACHE_BYTES and len(self._held) > in_use:
            number, size = self._held.popitem(last=False)
            forgotten.append(number)
            total -= size
        return forgotten

    async def _say(self, **message: object) -> None:
        await self.connection.send(json.dumps(message, separators=(",", ":")))


class WebServer:
    def __init__(self, address: Address, viewers: Sequence[IPv4Network], usual: Framing) -> None:
        self._viewers, self._usual = viewers, usual
        try:
            self._socket = socket.create_server((address.host, address.port))
        except OSError as error:
            raise Refused(f"Cannot serve on {address}: {error.strerror}. Give another --web address.") from None
        self.address = Address(*self._socket.getsockname())
        if not viewers and not is_loopback(self.address.host):
            self._socket.close()
            raise Refused(f"Anyone on the network could watch {address}. Name the viewers with --allow.")
        self._pages: frozenset[_Page] = frozenset()
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(
            target=lambda: self._loop.run_until_complete(self._serve()), name="web", daemon=True
        )

    def start(self, on_page: Callable[[Framing], None]) -> None:
        self._on_page = on_page
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(2 * _HEARTBEAT_SECONDS)

    def is_watched(self, framing: Framing) -> bool:
        return any(page.framing == framing for page in self._pages)

    def publish(self, framing: Framing, frame: Frame) -> None:
        self._tell(framing, lambda page: setattr(page, "frame", frame))

    def offer(self, framing: Framing, sprite: WebSprite) -> None:
        """A sprite that will be needed soon."""
        self._tell(framing, lambda page: len(page.offered) < 2000 and page.offered.setdefault(sprite.number, sprite))

    def _tell(self, framing: Framing, change: Callable[[_Page], object]) -> None:
        def tell() -> None:
            for page in self._pages:
                if page.framing == framing:
                    change(page)
                    page.news.set()

        self._loop.call_soon_threadsafe(tell)

    async def _serve(self) -> None:
        quiet = logging.Logger("web", logging.CRITICAL)  # a page that goes away is no news
        async with serve(
            self._stream,
            sock=self._socket,
            process_request=self._answer,
            compression=None,
            max_size=128,
            close_timeout=0.2,
            server_header=None,
            logger=quiet,
        ):
            await self._stop.wait()

    def _framing(self, path: str) -> Framing:
        query = {key.lower(): value.strip().lower() for key, value in parse_qsl(urlsplit(path).query, True)}
        asked = query.get("layout", self._usual.layout)
        layout = next((each for each in ALL_LAYOUTS if each == asked), None)
        if layout is None:
            raise Refused(f"There is no layout called {quoted(asked)}. {suggest(asked, ALL_LAYOUTS)}")
        keyed = query["transparent"] not in ("0", "false", "no") if "transparent" in query else self._usual.transparent
        return self._usual._replace(layout=layout, transparent=keyed)

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        path, origin = urlsplit(request.path).path, request.headers.get("Origin")
        # Another site's page must not read the game through somebody's browser.
        foreign = origin is not None and urlsplit(origin).netloc != request.headers.get("Host")
        if foreign or not is_allowed(connection.remote_address[0], self._viewers):
            return connection.respond(HTTPStatus.FORBIDDEN, "Not an allowed viewer. Start the board with --allow.\n")
        try:
            self._framing(request.path)
        except Refused as refusal:
            return connection.respond(HTTPStatus.BAD_REQUEST, f"{refusal}\n")
        if path == "/frames":
            full = len(self._pages) >= MAX_PAGES
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many pages are open.\n") if full else None
        if path not in _FILES:
            return connection.respond(HTTPStatus.NOT_FOUND, "The picture is at /.\n")
        name, kind = _FILES[path]
        response = connection.respond(HTTPStatus.OK, (ASSETS / "browser" / name).read_text("utf-8"))
        del response.headers["Content-Type"]
        response.headers.update({"Content-Type": f"{kind}; charset=utf-8", "Cache-Control": "no-store"})
        return response

    async def _stream(self, connection: ServerConnection) -> None:
        assert connection.request
        page = _Page(connection, self._framing(connection.request.path))
        self._pages |= {page}
        try:
            self._on_page(page.framing)
            with contextlib.suppress(ConnectionClosed):
                await page.run()
        finally:
            self._pages -= {page}
