"""Decodes any frame of a movie by its number, with PyAV. That is slow to load, so import this only when it is needed.

Frame N is whatever the movie shows N / rate seconds after its start, so a movie with an uneven rate keeps its timing.
"""

import contextlib
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer
from av.video.reformatter import VideoReformatter
from PySide6.QtGui import QImage

from studio.common.errors import Refused
from ui.graphics.video.model import Measurements

# FFmpeg's own VP8 and VP9 decoders leave out a WebM's alpha.
_ALPHA_DECODERS = {"vp8": "libvpx", "vp9": "libvpx-vp9"}
# A file is read only as one of these, whatever it holds, so that a playlist cannot lead to other files or the network.
_OPEN_OPTIONS = {"format_whitelist": "mov,matroska", "protocol_whitelist": "file"}

# FFmpeg's numbers
_REC_709, _UNSPECIFIED, _REC_601 = 1, 2, 6
_HDR_CURVES = (16, 18)

_SMALLEST_HD_SIDE = 720
_NEAR_FRAMES = 2  # It is no slower to decode so many than to seek past them.
_MOST_MISSING_FRAMES = 2  # A movie's stated length can be a little more than its frames fill.


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}. Copy it there again.") from None
    except (av.FFmpegError, IndexError, StopIteration):  # The last two mean that it has no picture.
        raise _damaged(path) from None


def _damaged(path: Path) -> Refused:
    return Refused(f"{path} is damaged, or is not a kind of video that can be read. Export it again.")


def _open(path: Path) -> InputContainer:
    # Before version 19, PyAV had to be told to accept a title or a comment that is not UTF-8.
    lenient: dict[str, Any] = {"metadata_errors": "replace"} if av.__version__.startswith("18.") else {}
    container: InputContainer = av.open(str(path.absolute()), "r", container_options=_OPEN_OPTIONS, **lenient)
    return container


def _has_separate_alpha(stream: av.VideoStream) -> bool:
    return any(key.lower() == "alpha_mode" and value == "1" for key, value in stream.metadata.items())


def measure_movie(path: Path) -> Measurements:
    with _reading(path), _open(path) as container:
        stream = container.streams.video[0]
        rate = stream.guessed_rate or stream.average_rate
        if not (rate and stream.time_base and stream.codec_context):
            raise _damaged(path)
        first = next(container.decode(stream))
        if first.color_trc in _HDR_CURVES:
            raise Refused(f"{path} is HDR, and the board is not. Export it in Rec. 709.")
        if first.rotation:
            raise Refused(f"{path} is stored on its side or upside down, as phones do. Export it again from an editor.")
        start = (first.pts or 0) * stream.time_base
        frames = max(1, round((_end_of(container) * stream.time_base - start) * rate))
        if frames < _stated_seconds(container, start) * rate - _MOST_MISSING_FRAMES:
            raise Refused(f"{path} has been cut short. Copy or export it again.")
        has_alpha = _has_separate_alpha(stream) or any(component.is_alpha for component in first.format.components)
        width = round(first.width * (stream.sample_aspect_ratio or 1))
        bits_per_second = float(path.stat().st_size * 8 * rate / frames)
        codec = stream.codec_context.name
        return Measurements(width, first.height, frames, str(rate), has_alpha, codec, bits_per_second)


def _stated_seconds(container: InputContainer, start: Fraction) -> Fraction:
    """Gives the length that a movie claims for its picture, or zero if that is not known.

    A WebM says only when the whole file ends, which may be when its sound does.
    """
    stream = container.streams.video[0]
    if stream.duration and stream.time_base:
        return stream.duration * stream.time_base
    if container.duration and len(container.streams) == 1:
        return Fraction(container.duration, av.time_base) - start
    return Fraction(0)


def _end_of(container: InputContainer) -> Fraction:
    """Finds when the last frame ends, in the stream's units."""
    stream = container.streams.video[0]
    rate = stream.guessed_rate or stream.average_rate
    assert rate and stream.time_base
    one_frame = 1 / (rate * stream.time_base)
    container.seek((stream.start_time or 0) + (stream.duration or 0), stream=stream)
    end = Fraction(0)
    for packet in container.demux(stream):
        if packet.pts is not None and not packet.is_discard:
            end = max(end, packet.pts + max(one_frame, Fraction(packet.duration or 0)))
    return end


def image_of(frame: av.VideoFrame, reformatter: VideoReformatter | None = None) -> QImage:
    """Converts a frame to an image with straight alpha. That is quicker with the reformatter of the frame before."""
    plane = (reformatter or VideoReformatter()).reformat(frame, format="bgra", threads=1).planes[0]
    return QImage(memoryview(plane), plane.width, plane.height, plane.line_size, QImage.Format.Format_ARGB32)


class Movie:
    """An open movie, which decodes any frame by its number.

    It is quickest when it is asked for frames in order. One thread at a time may use it.
    """

    def __init__(self, path: Path, rate: Fraction, frames: int) -> None:
        self._path = path
        self._frames = frames
        self._reformatter = VideoReformatter()
        with _reading(path), contextlib.ExitStack() as opened:
            self._container = opened.enter_context(_open(path))
            self._scout = opened.enter_context(_open(path))  # finds key frames without losing our place
            self._stream = stream = self._container.streams.video[0]
            assert stream.time_base
            self._frames_per_tick = stream.time_base * rate
            self._decoder = stream.codec_context
            self._stated_colourspace = self._decoder.colorspace
            if _has_separate_alpha(stream) and self._decoder.name in _ALPHA_DECODERS:
                decoder = av.CodecContext.create(_ALPHA_DECODERS[self._decoder.name], "r")
                assert isinstance(decoder, av.VideoCodecContext)
                self._decoder = decoder
            self._decoder.thread_count = 1  # More would take memory, and the core on which the game is painted.
            self._decoded = self._decode()
            self._frame = next(self._decoded)
            self._following: av.VideoFrame | None = None  # It has been decoded, and is not due yet.
            self._start = self._frame.pts or 0
            self.close = opened.pop_all().close

    def frame(self, index: int) -> av.VideoFrame:
        """Decodes frame `index`, and labels it with its colour space."""
        with _reading(self._path):
            frame = self._frame_at(index)
        if frame.is_corrupt:
            raise _damaged(self._path)
        if not frame.format.is_rgb:
            frame.colorspace = self._colourspace_of(frame)
        return frame

    def image(self, index: int) -> QImage:
        """Decodes frame `index` to an image with straight alpha."""
        frame = self.frame(index)
        with _reading(self._path):
            return image_of(frame, self._reformatter)

    def _colourspace_of(self, frame: av.VideoFrame) -> int:
        """Gives a frame's colour space. A movie that does not say is taken as players take it: as Rec. 709 if HD."""
        for colourspace in (self._stated_colourspace, frame.colorspace):
            if colourspace and colourspace != _UNSPECIFIED:
                return colourspace
        return _REC_709 if min(frame.width, frame.height) >= _SMALLEST_HD_SIDE else _REC_601

    def _frame_at(self, index: int) -> av.VideoFrame:
        position = self._index_of(self._frame.pts)
        if index < position or (index > position + _NEAR_FRAMES and self._key_frame_before(index) > position):
            self._seek(index)
        while self._index_of(self._frame.pts) < index:
            self._following = self._following or next(self._decoded, None)
            if self._following is None:
                self._check_it_is_the_end()
                break
            if self._index_of(self._following.pts) > index:
                break
            self._frame, self._following = self._following, None
        return self._frame

    def _check_it_is_the_end(self) -> None:
        end = self._index_of((self._frame.pts or 0) + (self._frame.duration or 0))
        if end < self._frames - _MOST_MISSING_FRAMES:
            raise _damaged(self._path)

    def _key_frame_before(self, index: int) -> int:
        stream = self._scout.streams.video[0]
        self._scout.seek(self._tick_of(index), stream=stream)
        return self._index_of(next(self._scout.demux(stream)).pts)

    def _seek(self, index: int) -> None:
        """Goes to that frame or an earlier one. A seek can land late where frames are stored out of order."""
        step_back = 0
        while True:
            self._container.seek(self._tick_of(max(0, index - step_back)), stream=self._stream)
            self._decoder.flush_buffers()
            self._decoded = self._decode()
            self._frame, self._following = next(self._decoded), None
            if self._index_of(self._frame.pts) <= index or step_back > index:
                return
            step_back = 2 * step_back + 4

    def _decode(self) -> Iterator[av.VideoFrame]:
        """Gives the frames from the present position onwards.

        The generator must not refer to `self`. That cycle would keep a closed movie's frames until the next collection.
        """
        decode = self._decoder.decode
        return (frame for packet in self._container.demux(self._stream) for frame in decode(packet))

    def _index_of(self, tick: int | None) -> int:
        return round(((tick or 0) - self._start) * self._frames_per_tick)

    def _tick_of(self, index: int) -> int:
        """Gives a time a little way into frame `index`, since a WebM's times are rounded to milliseconds."""
        return self._start + int((index + Fraction(1, 4)) / self._frames_per_tick)
