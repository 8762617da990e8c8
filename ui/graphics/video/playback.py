"""Supplies the frames of a theme's videos to a picture.

A render waits for each frame, and reads it from the video itself. A live picture never waits, and shows what its
decoders have ready. It has one for each backdrop and sting that is playing, and for each size of each picture.
"""

import functools
import importlib
from collections import OrderedDict
from collections.abc import Hashable

from studio.common.processes.threads import queue_finished_at_exit
from ui.graphics.engine.painter import Baked
from ui.graphics.engine.sprite_kinds import Decoded, MovingPicture, VideoFrame
from ui.graphics.video.decoder import Decoder
from ui.graphics.video.deferred import Deferral, DeferringReader
from ui.graphics.video.model import Video
from ui.graphics.video.pictures import Flipbook, PictureReader
from ui.graphics.video.reader import Reader

_KEPT_BYTES = 32 * 1024 * 1024  # The theme check plays the same small frames many times over.
_MOST_STREAMS = 48  # A box that is being resized in the preview has a new one at every step.

_loading_thread = queue_finished_at_exit("video libraries")


def _reader_for(frame: Decoded, video: Video, deferral: Deferral, flipbook: Flipbook | None = None) -> Reader:
    if isinstance(frame, MovingPicture):
        return PictureReader(video, frame.fit, flipbook)
    return DeferringReader(video, frame.width, frame.height, deferral)


class ExactPlayback:
    # This is always empty, because a fault raises `Refused` instead.
    fault = ""

    def __init__(self, videos: dict[str, Video]) -> None:
        self._videos = videos
        self.deferral = Deferral()  # It is never begun: a render is always made on the CPU.
        self._readers: dict[Hashable, Reader] = {}
        self._kept: OrderedDict[Hashable, Baked] = OrderedDict()  # the oldest is first
        self._kept_bytes = 0

    def frame_to_show(self, frame: Decoded) -> Baked | None:
        key = (frame.stream, frame.number)
        if key not in self._kept:
            if frame.stream not in self._readers:
                self._readers[frame.stream] = _reader_for(frame, self._videos[frame.name], self.deferral)
            while self._kept_bytes > _KEPT_BYTES:
                _, oldest = self._kept.popitem(last=False)
                self._kept_bytes -= oldest.image.sizeInBytes()
            self._kept[key] = self._readers[frame.stream].baked(frame.number)
            self._kept_bytes += self._kept[key].image.sizeInBytes()
        return self._kept[key]

    def is_ready(self, frame: Decoded) -> bool:
        return True


def _load_libraries() -> None:
    """Imports the video libraries early. They take a fifth of a second, which would make the first sting late."""
    for name in ("numpy", "ui.graphics.video.movie"):
        importlib.import_module(name)


class LivePlayback:
    def __init__(self, videos: dict[str, Video]) -> None:
        self._videos = videos
        self.deferral = Deferral()
        self._decoders: OrderedDict[Hashable, Decoder] = OrderedDict()  # by stream. The most recently used is last.
        self._flipbook_of = functools.lru_cache(_MOST_STREAMS)(lambda stream: Flipbook())
        self._damage: dict[str, str] = {}  # by name. Such a video is not tried again until the theme is reloaded.
        self._slow: set[str] = set()
        if any(not video.is_backdrop for video in videos.values()):
            _loading_thread.submit(_load_libraries)

    @property
    def fault(self) -> str:
        self._note_faults()
        for damage in self._damage.values():
            return f"{damage} The game goes on without it."
        for name in self._slow:
            return f"{self._videos[name].path} is too slow to decode here, and drops frames. Export it smaller."
        return ""

    def frame_to_show(self, frame: Decoded) -> Baked | None:
        """Gives that frame if it is ready, or else an earlier one, or else None."""
        decoder = self._decoder_for(frame)
        return decoder.frame_to_show(frame.number) if decoder else None

    def is_ready(self, frame: Decoded) -> bool:
        """Says whether this frame is decoded, or never can be. Otherwise it starts to be decoded."""
        decoder = self._decoder_for(frame)
        return decoder is None or decoder.want(frame.number)

    def _decoder_for(self, frame: Decoded) -> Decoder | None:
        stream = frame.stream
        decoder = self._decoders.get(stream)
        if decoder and not decoder.has_ended:
            self._decoders.move_to_end(stream)
            return decoder
        if frame.name not in self._damage:
            self._note_faults()
        if frame.name in self._damage:
            return None
        self._make_room_for(frame)
        flipbook = self._flipbook_of(stream) if isinstance(frame, MovingPicture) else None
        open_reader = functools.partial(_reader_for, frame, deferral=self.deferral, flipbook=flipbook)
        decoder = self._decoders[stream] = Decoder(self._videos[frame.name], open_reader, frame.number)
        self._decoders.move_to_end(stream)
        return decoder

    def _make_room_for(self, frame: Decoded) -> None:
        """Stops decoders that are left over or for a former size, and the longest unused if there are too many."""
        for stream, decoder in list(self._decoders.items()):
            is_of_former_size = isinstance(frame, VideoFrame) and decoder.video.name == frame.name
            if decoder.is_left_over or is_of_former_size or len(self._decoders) >= _MOST_STREAMS:
                self._decoders.pop(stream).stop()

    def _note_faults(self) -> None:
        for decoder in self._decoders.values():
            name = decoder.video.name
            if decoder.damage:
                self._damage[name] = decoder.damage
            if decoder.is_slow:
                self._slow.add(name)
            else:
                self._slow.discard(name)
