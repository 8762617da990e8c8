"""Serves the gallery's page, and streams the console's updates to it.

Each viewer is only ever sent the newest view and the newest tick, so a slow one builds no queue and delays no other.
The server makes up no tick of its own: when the console is frozen, the pages hear nothing, and say so.
"""

import asyncio
import json
import time
from http import HTTPStatus
from pathlib import Path

import fontpkg
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from studio.common.resources import ASSETS
from studio.common.text import to_json
from studio.gallery.fields import Rank
from studio.gallery.messages import MAX_VIEWERS, Site, Update
from studio.web.guarded_server import Cures, GuardedServer, send_to_page
from studio.web.responses import refusal, response, text_response

_FONT_FAMILY = "Barlow Semi Condensed"
_FONT_WEIGHTS = (500, 700)
_TEXT_FILES = {
    "/": ("index.html", "text/html"),
    "/gallery.css": ("gallery.css", "text/css"),
    "/drawing.js": ("drawing.js", "text/javascript"),
    "/timecode.js": ("timecode.js", "text/javascript"),
    "/following.js": ("following.js", "text/javascript"),
}
_ONLY_OUR_OWN_FILES = "default-src 'self'; img-src data:; connect-src ws: http:"
_RANK_LASTS_SECONDS = 1.0


class GalleryServer(GuardedServer):
    cures = Cures(
        address="Give the gallery's page another address, on the Studio page or with --web.",
        viewers="Name the viewers of the gallery's page, on the Studio page or with --allow.",
        name="Use its IP address, or add this name to those of the gallery's page, on the Studio page.",
    )
    paths_for_any_site = ("/rank",)  # The other console's page asks for it, to know whether to come over.

    def __init__(self, site: Site) -> None:
        super().__init__(site.address, site.viewers, site.names)
        self._texts = {
            path: ((ASSETS / "gallery" / name).read_text("utf-8"), content_type)
            for path, (name, content_type) in _TEXT_FILES.items()
        }
        self._texts["/colours.css"] = (_colours_as_css(), "text/css")
        self._fonts = {
            f"/font-{weight}.ttf": Path(fontpkg.path(_FONT_FAMILY, weight)).read_bytes() for weight in _FONT_WEIGHTS
        }
        self._view_message = self._tick_message = ""
        self._rank: Rank | None = None
        self._ticked_at = 0.0
        self._viewers_to_wake: set[asyncio.Event] = set()

    @property
    def watching(self) -> int:
        return len(self._viewers_to_wake)

    def update(self, update: Update) -> None:
        """Passes an update on to the viewers. Any thread may call this."""
        self._loop.call_soon_threadsafe(self._use, update)

    def _use(self, update: Update) -> None:
        if update.view:
            self._view_message = to_json({"view": update.view})
        self._tick_message = to_json({"tick": update.tick})
        self._rank, self._ticked_at = update.tick["rank"], time.perf_counter()
        for has_news in self._viewers_to_wake:
            has_news.set()

    async def _answer(self, path: str, request: Request) -> Response | None:
        if path == "/updates":
            return None
        if path == "/rank":
            is_fresh = time.perf_counter() - self._ticked_at < _RANK_LASTS_SECONDS
            answer = text_response(to_json(self._rank if is_fresh else None), "application/json")
            answer.headers["Access-Control-Allow-Origin"] = "*"
            return answer
        if path in self._fonts:
            return response(
                HTTPStatus.OK, {"Content-Type": "font/ttf", "Cache-Control": "max-age=86400"}, self._fonts[path]
            )
        if path not in self._texts:
            return refusal(HTTPStatus.NOT_FOUND, "The gallery's page is at /.")
        answer = text_response(*self._texts[path])
        answer.headers["Content-Security-Policy"] = _ONLY_OUR_OWN_FILES
        return answer

    async def _stream(self, connection: ServerConnection) -> None:
        if self.watching >= MAX_VIEWERS:  # A browser hides the reason for a refused WebSocket, so it is told here.
            await send_to_page(connection, to_json({"full": MAX_VIEWERS}))
            return
        has_news = asyncio.Event()
        self._viewers_to_wake.add(has_news)
        view_sent = ""
        try:
            while await has_news.wait():
                has_news.clear()
                if self._rank and view_sent is not self._view_message:
                    view_sent = self._view_message
                    await send_to_page(connection, view_sent)
                await send_to_page(connection, self._tick_message)
        finally:
            self._viewers_to_wake.remove(has_news)


def _colours_as_css() -> str:
    """Gives a rule for each meaning in colours.json, which sets the colours of any element that has that meaning."""
    meanings = json.loads((ASSETS / "colours.json").read_bytes())
    return "\n".join(
        f'[data-meaning="{meaning}"] {{ --fill: {one["fill"]}; --ink: {one["ink"]}; --text: {one["text"]}; }}'
        for meaning, one in meanings.items()
    )
