"""Writes a reel as ProRes 4444 in a .mov, or as H.264 in an .mp4. Both are Rec. 709, with timecode and sound.

An encoder works on other threads, and gives each frame's packet some frames later. `_Track` keeps the order of what is
still to be written, so that packets which need no encoding can be put between the encoder's own.
"""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import Any

import av
import av.filter
import numpy as np
from av.container import OutputContainer
from av.video.frame import PictureType
from PySide6.QtGui import QImage

from studio.common.errors import Refused
from studio.common.processes.threads import JobQueue
from ui.graphics.renderer import Renderer
from ui.outputs.export.drafts import Progress, exporting_to
from ui.outputs.export.frames import Run, runs_of_frames
from ui.outputs.export.reel import Reel
from ui.outputs.export.shared_frames import PLACEHOLDER, share_frames
from ui.outputs.export.sound import SoundTrack

# A fixed quantiser of 4, in FFmpeg's units. That is far quicker than having the encoder search for a bit rate.
_PRORES_OPTIONS = {"profile": "4444", "global_quality": str(4 * 118), "vendor": "apl0"}
_GROUP_FRAMES = 60  # from one H.264 key frame to the next
# With no B-frames, packets come in the order of their frames.
_H264_OPTIONS = {
    "preset": "ultrafast",
    "crf": "20",
    "bf": "0",
    "g": str(_GROUP_FRAMES),
    "forced-idr": "1",
    "deblock": "0:0",
}
_FRAMES_PAINTED_AHEAD = 2
_REC_709 = 1  # FFmpeg's number for that colour space, and for its primaries and transfer curve.
_VIDEO_RANGE = 1
_REC_709_TAGS = "range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709"


def export_movie(renderer: Renderer, reel: Reel, path: Path, progress: Progress) -> None:
    is_h264 = path.suffix.lower() == ".mp4"
    rows = 4 if reel.rate.interlaced else 2
    if is_h264 and (renderer.width % 2 or renderer.height % rows):
        raise Refused(f"This .mp4 needs an even width, and a height that divides by {rows}. Give such a --size.")
    with exporting_to(path) as draft:
        with av.open(str(draft), "w", format="mp4" if is_h264 else "mov") as movie:
            track = (_H264Track if is_h264 else _ProResTrack)(movie, renderer, reel)
            _add_while_painting(track, runs_of_frames(renderer, reel, progress))
            track.finish()
        if not is_h264 and reel.stop_downs():
            share_frames(draft)


def _add_while_painting(track: "_Track", runs: Iterator[Run]) -> None:
    """Adds the runs to the track on another thread, which converts and writes while this one paints the next."""
    adding: deque[Future[None]] = deque()
    writer = JobQueue("export")
    try:
        for image, length in runs:
            adding.append(writer.submit(track.add, Run(None if image is None else QImage(image), length)))
            if len(adding) > _FRAMES_PAINTED_AHEAD:
                adding.popleft().result()
        for added in adding:
            added.result()
    finally:
        writer.close(None)  # The file must not be closed while a frame is being written to it.


class _Track:
    codec: str
    pixel_format: str
    flags: tuple[str, ...] = ()
    options: dict[str, str]

    def __init__(self, movie: OutputContainer, renderer: Renderer, reel: Reel) -> None:
        self._movie = movie
        self._rate = reel.rate.per_second
        self._has_alpha = renderer.framing.transparent and self.pixel_format.startswith("yuva")
        flags = (*self.flags, "ildct", "ilme") if reel.rate.interlaced else self.flags
        options = self.options | {"field_order": "tt" if reel.rate.interlaced else "progressive"}
        if flags:
            options["flags"] = "".join(f"+{flag}" for flag in flags)
        stream = movie.add_stream(self.codec, self._rate, options)
        assert isinstance(stream, av.VideoStream)
        stream.metadata["timecode"] = reel.timecode_of(0)
        codec = stream.codec_context
        codec.width, codec.height = renderer.width, renderer.height
        codec.pix_fmt = self.pixel_format
        codec.colorspace = codec.color_primaries = codec.color_trc = _REC_709
        codec.color_range = _VIDEO_RANGE
        codec.thread_type = "AUTO"
        self._stream = stream
        theme = renderer.loaded_theme.theme
        self._sound = SoundTrack(movie, "aac" if self.codec == "libx264" else "pcm_s16le", theme, reel)
        self._converter = self._make_converter(reel.rate.interlaced)
        self._waiting: deque[int | Run] = deque()  # a frame in the encoder, by its number, or a run to repeat
        self._group: list[bytes] = []  # the packets since the last key frame
        self._encoded = 0
        self._written = 0

    def add(self, run: Run) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        self._take(self._stream.encode(None))
        self._sound.finish(self._written / self._rate)

    def _write_again(self, count: int) -> None:
        raise NotImplementedError

    def _make_converter(self, interlaced: bool) -> av.filter.Graph:
        """Builds the filter graph that converts our pixels to the codec's Rec. 709 YUV.

        The fields are converted apart, so that neither takes colour from the other.
        """
        graph = av.filter.Graph()
        width, height = self._stream.codec_context.width, self._stream.codec_context.height
        graph.link_nodes(
            graph.add_buffer(width=width, height=height, format=av.VideoFormat("bgra"), time_base=1 / self._rate),
            graph.add("scale", f"out_color_matrix=bt709:out_range=tv:flags=bilinear:interl={int(interlaced)}"),
            graph.add("format", self.pixel_format),
            graph.add("setparams", f"{_REC_709_TAGS}:field_mode={'tff' if interlaced else 'prog'}"),
            graph.add("buffersink"),
        ).configure()
        return graph

    def _convert(self, image: QImage) -> av.VideoFrame:
        """Converts an image to a frame for the encoder, with straight alpha if the track has alpha.

        Otherwise the premultiplied colours are used, which are the picture over black.
        """
        if self._has_alpha:
            image = image.convertToFormat(QImage.Format.Format_ARGB32)
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
        self._converter.vpush(av.VideoFrame.from_numpy_buffer(pixels, format="bgra"))
        return self._converter.vpull()

    def _encode(self, frame: av.VideoFrame, begins_group: bool = False) -> None:
        frame.pts = self._encoded
        frame.time_base = 1 / self._rate
        frame.pict_type = PictureType.I if begins_group else PictureType.NONE
        self._waiting.append(self._encoded)
        self._encoded += 1
        self._take(self._stream.encode(frame))

    def _repeat(self, count: int) -> None:
        if self._waiting:
            self._waiting.append(Run(None, count))
        else:
            self._write_again(count)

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

    def _write(self, content: bytes, is_keyframe: bool) -> None:
        packet = av.Packet(content)
        packet.stream = self._stream
        packet.time_base = 1 / self._rate
        packet.is_keyframe = is_keyframe
        packet.pts = packet.dts = self._written
        packet.duration = 1
        self._movie.mux(packet)
        self._written += 1
        self._sound.write_until(self._written / self._rate)


class _ProResTrack(_Track):
    """A ProRes 4444 track. No frame depends on another, so a still picture is encoded once."""

    codec = "prores_ks"
    pixel_format = "yuva444p10le"
    flags = ("qscale",)
    options = _PRORES_OPTIONS

    def add(self, run: Run) -> None:
        if run.image is None:
            self._repeat(run.length)
        else:
            self._encode(self._convert(run.image))
            self._repeat(run.length - 1)

    def _write_again(self, count: int) -> None:
        for _ in range(count):
            self._write(PLACEHOLDER if count > 1 else self._group[0], is_keyframe=True)


class _H264Track(_Track):
    """An H.264 track, in which a stop-down is one group of frames, encoded once and written over and over."""

    codec = "libx264"
    pixel_format = "yuv420p"
    options = _H264_OPTIONS
    _frame: av.VideoFrame
    _follows_repeats = False

    def add(self, run: Run) -> None:
        if run.image is not None:
            self._frame = self._convert(run.image)
        repeats = max(0, run.length - _GROUP_FRAMES)
        for index in range(run.length - repeats):
            self._encode(self._frame, begins_group=index == 0 and (repeats > 0 or self._follows_repeats))
        self._repeat(repeats)
        self._follows_repeats = repeats > 0

    def _write_again(self, count: int) -> None:
        for index in range(count):
            place = index % len(self._group)
            self._write(self._group[place], is_keyframe=place == 0)
