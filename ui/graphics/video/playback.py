"""Supplies the frames of a theme's videos to a picture.

A render waits for each frame, and reads it from the video itself. A live picture never waits, and shows what its
decoders have ready. It has at most two: one for the backdrop, and one for the latest sting.
"""

import importlib
from collections import OrderedDict

from studio.common.processes.threads import queue_finished_at_exit
from ui.graphics.engine.draw_list import VideoFrame
from ui.graphics.engine.painter import Baked
from ui.graphics.video.decoder import Decoder
from ui.graphics.video.model import Video
from ui.graphics.video.reader import Reader

_KEPT_BYTES = 32 * 1024 * 1024  # The theme check plays the same small frames many times over.

_loading_thread = queue_finished_at_exit("video libraries")


class ExactPlayback:
    # This is always empty, because a fault raises `Refused` instead.
    fault = ""

    def __init__(self, videos: dict[str, Video]) -> None:
        self._videos = videos
        self._readers: dict[tuple[str, int, int], Reader] = {}
        self._kept: OrderedDict[VideoFrame, Baked] = OrderedDict()  # the oldest is first
        self._kept_bytes = 0

    def frame_to_show(self, frame: VideoFrame) -> Baked | None:
        if frame not in self._kept:
            key = (frame.name, frame.width, frame.height)
            if key not in self._readers:
                self._readers[key] = Reader(self._videos[frame.name], frame.width, frame.height)
            while self._kept_bytes > _KEPT_BYTES:
                _, oldest = self._kept.popitem(last=False)
                self._kept_bytes -= oldest.image.sizeInBytes()
            self._kept[frame] = self._readers[key].baked(frame.number)
            self._kept_bytes += self._kept[frame].image.sizeInBytes()
        return self._kept[frame]

    def is_ready(self, frame: VideoFrame) -> bool:
        return True


def _load_libraries() -> None:
    """Imports the video libraries early. They take a fifth of a second, which would make the first sting late."""
    for name in ("numpy", "ui.graphics.video.movie"):
        importlib.import_module(name)


class LivePlayback:
    def __init__(self, videos: dict[str, Video]) -> None:
        self._videos = videos
        self._decoders: dict[str, Decoder] = {}  # by the name of a video that loops, and under "" for the sting
        self._damage: dict[str, str] = {}  # by name. Such a video is not tried again until the theme is reloaded.
        self._slow: set[str] = set()
        if any(not video.loops for video in videos.values()):
            _loading_thread.submit(_load_libraries)

    @property
    def fault(self) -> str:
        self._note_faults()
        for damage in self._damage.values():
            return f"{damage} The game goes on without it."
        for name in self._slow:
            return f"{self._videos[name].path} is too slow to decode here, and drops frames. Export it smaller."
        return ""

    def frame_to_show(self, frame: VideoFrame) -> Baked | None:
        """Gives that frame if it is ready, or else an earlier one, or else None."""
        decoder = self._decoder_for(frame)
        return decoder.frame_to_show(frame.number) if decoder else None

    def is_ready(self, frame: VideoFrame) -> bool:
        """Says whether this frame is decoded, or never can be. Otherwise it starts to be decoded."""
        decoder = self._decoder_for(frame)
        return decoder is None or decoder.want(frame.number)

    def _decoder_for(self, frame: VideoFrame) -> Decoder | None:
        video = self._videos[frame.name]
        place = video.name if video.loops else ""
        decoder = self._decoders.get(place)
        if decoder and decoder.video is video and decoder.size == (frame.width, frame.height) and not decoder.has_ended:
            return decoder
        self._note_faults()
        if frame.name in self._damage:
            return None
        if decoder:
            decoder.stop()
        self._decoders[place] = Decoder(video, frame.width, frame.height, frame.number)
        return self._decoders[place]

    def _note_faults(self) -> None:
        for decoder in self._decoders.values():
            name = decoder.video.name
            if decoder.damage:
                self._damage[name] = decoder.damage
            if decoder.is_slow:
                self._slow.add(name)
            else:
                self._slow.discard(name)
