"""An H.264 track, in which a stop-down is one group of frames, encoded once and written over and over.

The encoder gives each frame's packet some frames later. The track keeps the order of what is still to be written, so
that packets which need no encoding can be put between the encoder's own.
"""

from collections import deque
from concurrent.futures import Future
from typing import Any

import av
from av.container import OutputContainer
from av.video.frame import PictureType
from PySide6.QtGui import QImage

from studio.common.processes.threads import JobQueue
from ui.graphics.renderer import Renderer
from ui.outputs.export.encoding import ColourConverter, Encoding
from ui.outputs.export.frames import Run
from ui.outputs.export.reel import Reel
from ui.outputs.export.track import Track

_GROUP_FRAMES = 60  # from one key frame to the next
# With no B-frames, packets come in the order of their frames.
_OPTIONS = {
    "preset": "ultrafast",
    "crf": "20",
    "bf": "0",
    "g": str(_GROUP_FRAMES),
    "forced-idr": "1",
    "deblock": "0:0",
}
_H264 = Encoding("libx264", "yuv420p", _OPTIONS, threads=3)
_FRAMES_PAINTED_AHEAD = 2


class H264Track(Track):
    _frame: av.VideoFrame

    def __init__(self, movie: OutputContainer, renderer: Renderer, reel: Reel) -> None:
        super().__init__(movie, renderer, reel, _H264, "aac")
        self._converter = ColourConverter(renderer.width, renderer.height, _H264.pixel_format, reel.rate.interlaced)
        self._writer = JobQueue("export")
        self._adding: deque[Future[None]] = deque()
        self._waiting: deque[int | Run] = deque()  # a frame in the encoder, by its number, or a run to repeat
        self._group: list[bytes] = []  # the packets since the last key frame
        self._encoded = 0
        self._follows_repeats = False

    def add(self, run: Run) -> None:
        kept = run if run.image is None else run._replace(image=QImage(run.image))
        self._adding.append(self._writer.submit(self._encode_run, kept))
        if len(self._adding) > _FRAMES_PAINTED_AHEAD:
            self._adding.popleft().result()

    def close(self) -> None:
        self._writer.close(None)

    def _write_the_rest(self) -> None:
        for added in self._adding:
            added.result()
        self._take(self._stream.encode(None))

    def _encode_run(self, run: Run) -> None:
        if run.image is not None:
            self._frame = self._converter.convert(run.image)
        repeats = max(0, run.length - _GROUP_FRAMES)
        for index in range(run.length - repeats):
            self._encode(self._frame, begins_group=index == 0 and (repeats > 0 or self._follows_repeats))
        if self._waiting:
            self._waiting.append(Run(None, repeats))
        else:
            self._write_again(repeats)
        self._follows_repeats = repeats > 0

    def _encode(self, frame: av.VideoFrame, begins_group: bool) -> None:
        frame.pts = self._encoded
        frame.time_base = 1 / self._rate
        frame.pict_type = PictureType.I if begins_group else PictureType.NONE
        self._waiting.append(self._encoded)
        self._encoded += 1
        self._take(self._stream.encode(frame))

    def _take(self, packets: list["av.Packet[Any]"]) -> None:
        for packet in packets:
            self._waiting.popleft()
            if packet.is_keyframe:
                self._group = []
            self._group.append(bytes(packet))
            self._write(self._group[-1], packet.is_keyframe)
            while self._waiting and isinstance(run := self._waiting[0], Run):
                self._waiting.popleft()
                self._write_again(run.length)

    def _write_again(self, count: int) -> None:
        for index in range(count):
            place = index % len(self._group)
            self._write(self._group[place], is_keyframe=place == 0)
