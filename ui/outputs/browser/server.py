"""Serves the browser source's page, and streams frames to it over a WebSocket. Nothing that a page sends is read.

The server runs an asyncio loop on a thread of its own. Qt's thread hands it frames with `publish`, and sprites that
will soon be needed with `offer`. Each open page has a task that sends it the newest frame, after any of that frame's
sprites that the page lacks. When no frame is waiting, the task sends the offered sprites.

A binary message is one sprite: its number, left and top as 32-bit integers, and then a PNG. A text message is a JSON
object, which may have `ground` (the page's background colour), `frame` (a row for each sprite to draw), `size` (of
that frame), `forget` (the numbers of sprites to free) and `videos` (the address and timing of each, by name). A video's
row starts with its name, and ends with the number of the frame that is due. An empty object is a heartbeat. The other
end is assets/browser/player.js.
"""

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
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from studio.common.errors import Refused, quoted, suggest
from studio.common.resources import ASSETS
from studio.osc.transport.network import Address, is_allowed, is_loopback
from studio.settings.board_settings import SHIPPED_LAYOUTS
from ui.graphics.art.images import png_of
from ui.graphics.engine.draw_list import VideoFrame
from ui.graphics.engine.painter import Baked
from ui.graphics.engine.sprites import CACHE_BYTES
from ui.graphics.scenes.compose import Framing
from ui.graphics.video.model import Video
from ui.outputs.browser.video_files import address_of, part_of

MAX_PAGES = 16
_MAX_OFFERED_SPRITES = 2000  # for each page
_HEARTBEAT_SECONDS = 1.0


class _File(NamedTuple):
    name: str
    content_type: str


_FILES = {"/": _File("index.html", "text/html"), "/player.js": _File("player.js", "text/javascript")}


class WebSprite:
    """A baked sprite, and the number that the pages know it by."""

    def __init__(self, number: int, baked: Baked) -> None:
        self.number = number
        self.size = baked.image.sizeInBytes()
        self._content: Baked | bytes = baked

    def message(self) -> bytes:
        """Encodes the sprite on the first call. The message then replaces the pixels, because it is far smaller."""
        content = self._content  # Two pages' threads may be here at once, so this is read only once.
        if isinstance(content, Baked):
            header = struct.pack(">3i", self.number, content.left, content.top)
            content = header + png_of(content.image, transparent=True)
            self._content = content
        return content


Placement = tuple[float, ...]
"""The fields of a Draw that follow its sprite: x, y, the two scales, rotation, opacity and shear."""


class Frame(NamedTuple):
    size: tuple[int, int]
    sprites: Sequence[tuple[WebSprite | VideoFrame, Placement]]


class _Page:
    """One browser. It is only ever sent the newest frame, so a stalled one builds no queue and delays no other."""

    def __init__(self, connection: ServerConnection, framing: Framing) -> None:
        self.framing = framing
        self._connection = connection
        self._unsent_frame: Frame | None = None
        self._unsent_videos: dict[str, Video] | None = None
        self._offered: dict[int, WebSprite] = {}
        self._has_work = asyncio.Event()
        # The size of each sprite that the page holds, by its number. The least recently used comes first.
        self._held_sizes: OrderedDict[int, int] = OrderedDict()

    def set_frame(self, frame: Frame) -> None:
        self._unsent_frame = frame
        self._has_work.set()

    def set_videos(self, videos: dict[str, Video]) -> None:
        self._unsent_videos = videos
        self._has_work.set()

    def offer(self, sprite: WebSprite) -> None:
        if len(self._offered) < _MAX_OFFERED_SPRITES:
            self._offered.setdefault(sprite.number, sprite)
        self._has_work.set()

    async def run(self) -> None:
        await self._send_json(ground="transparent" if self.framing.transparent else "black")
        while True:
            if self._unsent_videos is not None:
                videos = self._unsent_videos
                self._unsent_videos = None
                await self._send_videos(videos)
            elif self._unsent_frame is not None:
                frame = self._unsent_frame
                self._unsent_frame = None
                await self._send_frame(frame)
            elif self._offered:
                oldest_number = next(iter(self._offered))
                await self._ensure_page_has(self._offered.pop(oldest_number))
            else:
                await self._wait_or_send_heartbeat()

    async def _send_videos(self, videos: dict[str, Video]) -> None:
        described = {
            name: {"address": address_of(video), "fps": video.fps, "frames": video.frames, "loops": video.loops}
            for name, video in videos.items()
            if not (video.loops and self.framing.transparent)
        }
        await self._send_json(videos=described)

    async def _send_frame(self, frame: Frame) -> None:
        rows: list[list[str | float]] = []
        for sprite, placement in frame.sprites:
            rounded = [round(value, 4) for value in placement]
            if isinstance(sprite, VideoFrame):
                rows.append([sprite.name, *rounded, sprite.number])
            else:
                await self._ensure_page_has(sprite)
                rows.append([sprite.number, *rounded])
        await self._send_json(frame=rows, size=frame.size, forget=self._evict_sprites(keep_at_least=len(rows)))

    async def _ensure_page_has(self, sprite: WebSprite) -> None:
        if sprite.number not in self._held_sizes:
            # Encoding a PNG is slow, and on this thread it would make the other pages' frames late.
            await self._connection.send(await asyncio.to_thread(sprite.message))
        self._held_sizes[sprite.number] = sprite.size
        self._held_sizes.move_to_end(sprite.number)

    def _evict_sprites(self, keep_at_least: int) -> list[int]:
        """Returns the numbers of the sprites that the page must free to stay within the cache's size."""
        evicted = []
        held_bytes = sum(self._held_sizes.values())
        while held_bytes > CACHE_BYTES and len(self._held_sizes) > keep_at_least:
            number, size = self._held_sizes.popitem(last=False)
            evicted.append(number)
            held_bytes -= size
        return evicted

    async def _wait_or_send_heartbeat(self) -> None:
        self._has_work.clear()
        try:
            await asyncio.wait_for(self._has_work.wait(), _HEARTBEAT_SECONDS)
        except TimeoutError:
            await self._send_json()

    async def _send_json(self, **message: object) -> None:
        await self._connection.send(json.dumps(message, separators=(",", ":")))


class WebServer:
    def __init__(self, address: Address, viewers: Sequence[IPv4Network], default_framing: Framing) -> None:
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
        self._pages: frozenset[_Page] = frozenset()
        self._videos: dict[str, Video] = {}
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    def start(self, on_page_opened: Callable[[Framing], None]) -> None:
        """`on_page_opened` is called on the server's thread, with the framing that the page asked for."""
        self._on_page_opened = on_page_opened
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(2 * _HEARTBEAT_SECONDS)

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
        """The light copies of the theme's videos, by name. Every page loads them all, whatever the game is doing."""

        def tell_pages() -> None:
            self._videos = videos
            for page in self._pages:
                page.set_videos(videos)

        self._loop.call_soon_threadsafe(tell_pages)

    def _for_pages_with(self, framing: Framing, action: Callable[[_Page], None]) -> None:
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
        try:
            self._requested_framing(request.path)
        except Refused as refusal:
            return connection.respond(HTTPStatus.BAD_REQUEST, f"{refusal}\n")
        if path == "/frames":
            if len(self._pages) >= MAX_PAGES:
                return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "Too many pages are open.\n")
            return None
        for video in self._videos.values():
            if path == address_of(video):
                return await asyncio.to_thread(part_of, video, request.headers.get("Range", ""))
        if path not in _FILES:
            return connection.respond(HTTPStatus.NOT_FOUND, "The picture is at /.\n")
        file = _FILES[path]
        response = connection.respond(HTTPStatus.OK, (ASSETS / "browser" / file.name).read_text("utf-8"))
        del response.headers["Content-Type"]
        response.headers.update({"Content-Type": f"{file.content_type}; charset=utf-8", "Cache-Control": "no-store"})
        return response

    async def _stream_to_page(self, connection: ServerConnection) -> None:
        assert connection.request
        page = _Page(connection, self._requested_framing(connection.request.path))
        self._pages |= {page}
        page.set_videos(self._videos)
        try:
            self._on_page_opened(page.framing)
            with contextlib.suppress(ConnectionClosed):
                await page.run()
        finally:
            self._pages -= {page}
