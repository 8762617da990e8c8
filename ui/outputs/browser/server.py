"""Serves the browser source's page, and streams frames to it.

Qt's thread hands the server frames with `publish`, and sprites that will soon be needed with `offer`.
"""

import asyncio
import json
import socket
from collections.abc import Callable, Sequence
from http import HTTPStatus
from ipaddress import IPv4Network
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from studio.common.errors import Refused, quoted, suggest
from studio.common.resources import ASSETS
from studio.osc.transport.network import Address
from studio.settings.board_settings import SHIPPED_LAYOUTS
from studio.web.guarded_server import Cures, GuardedServer
from studio.web.responses import refusal, response, text_response
from ui.graphics.scenes.compose import Framing
from ui.graphics.video.model import Video
from ui.outputs.browser.pages import Frame, Page, WebSprite
from ui.outputs.browser.video_files import address_of, part_of

MAX_PAGES = 16
_WAITING_PAGE = "keep-trying.html"
_PACER = "pacer.webm"  # drawing.js says what it is for.
_BOARD_IN_WAITING_PAGE = '"http://127.0.0.1:9380/"'


class _File(NamedTuple):
    name: str
    content_type: str


_SCRIPTS = ("videos.js", "drawing.js", "player.js")
_FILES = {"/": _File("index.html", "text/html")} | {f"/{name}": _File(name, "text/javascript") for name in _SCRIPTS}


class WebServer(GuardedServer):
    cures = Cures(
        address="Give another --web address.",
        viewers="Name the board's viewers with --allow.",
        name="Use its IP address, or start the board with --web-name.",
    )

    def __init__(
        self, address: Address, viewers: Sequence[IPv4Network], default_framing: Framing, names: Sequence[str] = ()
    ) -> None:
        super().__init__(address, viewers, names)
        self.layouts = tuple(SHIPPED_LAYOUTS)  # those that a page may ask for
        self._default_framing = default_framing
        # This set is replaced and never changed in place, so that Qt's thread can read it without a lock.
        self._pages: frozenset[Page] = frozenset()
        self._videos: dict[str, Video] = {}

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def start(self, on_page_opened: Callable[[Framing], None]) -> None:
        """Starts serving. `on_page_opened` is called on the server's thread, with each new page's framing."""
        self._on_page_opened = on_page_opened
        self.serve()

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

    async def _answer(self, path: str, request: Request) -> Response | None:
        try:
            framing = self._requested_framing(request.path)
        except Refused as fault:
            return refusal(HTTPStatus.BAD_REQUEST, str(fault))
        if path == "/frames":
            if self.page_count >= MAX_PAGES:
                return refusal(HTTPStatus.SERVICE_UNAVAILABLE, "Too many pages are open.")
            return None
        for video in self._videos.values():
            if path == address_of(video):
                return await asyncio.to_thread(part_of, video, request.headers.get("Range", ""))
        if path == f"/{_WAITING_PAGE}":
            return _waiting_page(request.headers["Host"], framing)
        if path == f"/{_PACER}":
            return response(HTTPStatus.OK, {"Content-Type": "video/webm"}, (ASSETS / "browser" / _PACER).read_bytes())
        if path not in _FILES:
            return refusal(HTTPStatus.NOT_FOUND, "The picture is at /.")
        file = _FILES[path]
        return text_response((ASSETS / "browser" / file.name).read_text("utf-8"), file.content_type)

    async def _stream(self, connection: ServerConnection) -> None:
        assert connection.request
        # Otherwise TCP holds small messages back for up to 40 ms, and frames reach the page in threes.
        connection.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        page = Page(connection, self._requested_framing(connection.request.path))
        self._pages |= {page}
        page.set_videos(self._videos)
        try:
            self._on_page_opened(page.framing)
            await page.run()
        finally:
            self._pages -= {page}


def _waiting_page(host: str, framing: Framing) -> Response:
    """Answers with a page to save, which waits for this board and then opens the picture that was asked for."""
    board = f"http://{host}/?layout={framing.layout}&transparent={framing.transparent:d}"
    page = (ASSETS / "browser" / _WAITING_PAGE).read_text("utf-8").replace(_BOARD_IN_WAITING_PAGE, json.dumps(board))
    response = text_response(page, "text/html")
    response.headers["Content-Disposition"] = f'attachment; filename="mmc-studio-{framing.layout}.html"'
    return response
