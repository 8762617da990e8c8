"""One open page of the browser source, and the messages that it is sent.

Each page has a task that sends it the newest frame, after any of that frame's sprites that the page lacks. When no
frame is waiting, the task sends the sprites that have been offered.

A binary message is one sprite: its number, left and top as 32-bit integers, and then a PNG. A text message is a JSON
object, which may have `ground` (the page's background colour), `frame` (a row for each sprite to draw), `size` (of
that frame), `forget` (the numbers of sprites to free) and `videos` (the address and timing of each, by name). A video's
row starts with its name, and ends with the number of the frame that is due. Before that number, a moving picture's has
an object with its `Fit` and its still. An empty object is a heartbeat. The other end is in assets/browser.
"""

import asyncio
import json
import struct
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from websockets.asyncio.server import ServerConnection

from studio.web.guarded_server import send_to_page
from ui.graphics.art.images import png_of
from ui.graphics.engine.painter import Baked
from ui.graphics.engine.sprite_kinds import MovingPicture, VideoFrame
from ui.graphics.scenes.compose import Framing
from ui.graphics.video.model import Video
from ui.outputs.browser.video_files import address_of

PAGE_BYTES = 384 * 1024**2
"""How many bytes of pixels a page may hold. The default's two games take 274 MB, and neither is then sent again."""

_MAX_OFFERED_SPRITES = 2000  # for each page
_HEARTBEAT_SECONDS = 1.0


class WebSprite:
    """A baked sprite, and the number that the pages know it by."""

    def __init__(self, number: int, baked: Baked) -> None:
        self.number = number
        self.size = baked.image.sizeInBytes()
        self._content: Baked | bytes = baked

    async def message(self) -> bytes:
        """Gives the sprite as a binary message.

        It is encoded on the first call, and the message then replaces the pixels, because it is far smaller.
        """
        content = self._content
        if isinstance(content, Baked):
            header = struct.pack(">3i", self.number, content.left, content.top)
            # Encoding is slow, and on this thread it would make every page's frames late.
            content = header + await asyncio.to_thread(png_of, content.image, transparent=True)
            self._content = content
        return content


class WebPicture(NamedTuple):
    """A frame of a moving picture, or its silhouette in `colour`, with the sprite to show if it cannot be played."""

    frame: MovingPicture
    still: WebSprite
    colour: str = ""
    share: float = 1.0

    def described(self) -> dict[str, object]:
        return self.frame.fit._asdict() | {"still": self.still.number, "colour": self.colour, "share": self.share}


Placement = tuple[float, ...]
"""The fields of a Draw that follow its sprite: x, y, the two scales, rotation, opacity and shear."""


class Frame(NamedTuple):
    size: tuple[int, int]
    sprites: Sequence[tuple[WebSprite | VideoFrame | WebPicture, Placement]]


class Page:
    """One browser. It is only ever sent the newest frame, so a stalled one builds no queue and delays no other."""

    def __init__(self, connection: ServerConnection, framing: Framing) -> None:
        self.framing = framing
        self._connection = connection
        self._unsent_frame: Frame | None = None
        self._unsent_videos: dict[str, Video] | None = None
        self._offered: dict[int, WebSprite] = {}
        self._encoding: asyncio.Task[int] | None = None  # the oldest offered sprite. It gives that sprite's number.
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
            elif self._offered and self._encoding is None:
                self._encoding = asyncio.create_task(self._encode(next(iter(self._offered.values()))))
            elif self._encoding and self._encoding.done():
                sprite = self._offered.pop(self._encoding.result())
                self._encoding = None
                await self._ensure_page_has(sprite)
            else:
                await self._wait_or_send_heartbeat()

    async def _encode(self, sprite: WebSprite) -> int:
        """Encodes an offered sprite, and returns its number.

        Frames go on being sent meanwhile, because a large sprite takes as long as several of them.
        """
        try:
            await sprite.message()
            return sprite.number
        finally:
            self._has_work.set()

    async def _send_videos(self, videos: dict[str, Video]) -> None:
        described = {
            name: {"address": address_of(video), "fps": video.fps, "frames": video.frames, "loops": video.loops}
            for name, video in videos.items()
            if not (video.is_backdrop and self.framing.transparent)
        }
        await self._send_json(videos=described)

    async def _send_frame(self, frame: Frame) -> None:
        rows: list[list[object]] = []
        for sprite, placement in frame.sprites:
            rounded = [round(value, 4) for value in placement]
            if isinstance(sprite, VideoFrame):
                rows.append([sprite.name, *rounded, sprite.number])
            elif isinstance(sprite, WebPicture):
                await self._ensure_page_has(sprite.still)
                rows.append([sprite.frame.name, *rounded, sprite.described(), sprite.frame.number])
            else:
                await self._ensure_page_has(sprite)
                rows.append([sprite.number, *rounded])
        await self._send_json(frame=rows, size=frame.size, forget=self._evict_sprites(keep_at_least=len(rows)))

    async def _ensure_page_has(self, sprite: WebSprite) -> None:
        if sprite.number not in self._held_sizes:
            await send_to_page(self._connection, await sprite.message())
        self._held_sizes[sprite.number] = sprite.size
        self._held_sizes.move_to_end(sprite.number)

    def _evict_sprites(self, keep_at_least: int) -> list[int]:
        """Returns the numbers of the sprites that the page must free to stay within its limit."""
        evicted = []
        held_bytes = sum(self._held_sizes.values())
        while held_bytes > PAGE_BYTES and len(self._held_sizes) > keep_at_least:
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
        await send_to_page(self._connection, json.dumps(message, separators=(",", ":")))
