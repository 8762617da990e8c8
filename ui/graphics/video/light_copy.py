"""The light copy of a video: a WebM that is quick to decode and to seek in, and that every browser can play.

A live picture plays the copy in place of a heavy video, and the browser source always does. A render never uses it.
Copies are kept in the disk cache. `converter.py` has them made.

A short, heavy sting also gets an unpacked copy, which is just its pixels. Decoding a full-size sting beside a
backdrop would take more CPU and memory than a board may have, and reading pixels takes little of either.
"""

import contextlib
import dataclasses
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from PySide6.QtGui import QImage

from ui.graphics.art.images import even
from ui.graphics.disk_cache import cached_file, existing_file
from ui.graphics.video.measuring import MAX_LIVE_SIDES
from ui.graphics.video.model import UNPACKED_SUFFIX, Video
from ui.graphics.video.reader import Reader

_COPY_VERSION = 2  # Raise it when the same video would be converted differently.
_REC_601, _REC_709, _SRGB_CURVE = 6, 1, 13  # FFmpeg's numbers
# VP8 encodes twice as fast as VP9. The quantiser's limits decide the quality, and the bit rate is only a ceiling.
_ENCODER_OPTIONS = {
    "deadline": "realtime",
    "cpu-used": "-6",
    "b": "40M",
    "qmin": "2",
    "qmax": "12",
    "auto-alt-ref": "0",
    "threads": "1",  # VP8's threads spin while they wait, which on a busy machine takes five times the CPU.
}
_KEY_FRAME_EVERY = 15
_MOST_UNPACKED_BYTES = 1024**3  # about four seconds at 1080p30
_MOST_READ_AHEAD_BYTES = 2 * 1024**3  # of all a theme's stings. More would only push the first out of the file cache.
_READ_BYTES = 256 * 1024


def light_copy_of(video: Video) -> Video | None:
    """Gives a video's light copy, or None until that has been made."""
    return _copy_at(existing_file(_recipe(video), ".webm"), video)


def quickest_copy_of(video: Video) -> Video | None:
    return _copy_at(existing_file(_recipe(video), UNPACKED_SUFFIX), video) or light_copy_of(video)


def read_unpacked_copies(videos: Iterable[Video]) -> Iterator[None]:
    """Brings these videos' unpacked copies into the system's file cache, and yields after each small piece.

    A sting plays 250 MB a second. If that had to come from the disk, its first showing could lose most of its frames.
    """
    piece = bytearray(_READ_BYTES)
    bytes_left = _MOST_READ_AHEAD_BYTES
    for video in videos:
        if path := existing_file(_recipe(video), UNPACKED_SUFFIX):
            with contextlib.suppress(OSError), path.open("rb", buffering=0) as file:
                while bytes_left > 0 and (count := file.readinto(piece)):
                    bytes_left -= count
                    yield


def _copy_at(path: Path | None, video: Video) -> Video | None:
    if path is None:
        return None
    width, height = _size_of_copy(video)
    has_alpha = video.has_alpha and not video.is_backdrop
    return dataclasses.replace(
        video, path=path, pictures=(), width=width, height=height, has_alpha=has_alpha, is_heavy=False
    )


def make_light_copy(video: Video, progress: Callable[[int, int], None]) -> None:
    """Makes a video's light copy, and its unpacked copy if it gets one, unless the disk cache has them.

    `progress` is called with the number of frames done, and their total.
    """
    width, height = _size_of_copy(video)
    if video.is_heavy and video.is_sting and video.frames * width * height * 4 <= _MOST_UNPACKED_BYTES:
        cached_file(_recipe(video), UNPACKED_SUFFIX, lambda file: _write_unpacked(video, file))
    cached_file(_recipe(video), ".webm", lambda file: _write_copy(video, file, progress))


def _write_unpacked(video: Video, file: Path) -> None:
    with Reader(video, *_size_of_copy(video)) as reader, file.open("wb") as copy:
        for index in range(video.frames):
            image = reader.image(index)
            copy.write(image.constBits())


def _recipe(video: Video) -> tuple[object, ...]:
    return "light copy", _COPY_VERSION, video.version, video.is_backdrop


def _size_of_copy(video: Video) -> tuple[int, int]:
    shorter, longer = sorted((video.width, video.height))
    zoom = min(1, MAX_LIVE_SIDES[0] / shorter, MAX_LIVE_SIDES[1] / longer)
    return even(video.width * zoom), even(video.height * zoom)


def _write_copy(video: Video, file: Path, progress: Callable[[int, int], None]) -> None:
    import av
    from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

    width, height = _size_of_copy(video)
    reformatter = VideoReformatter()
    with Reader(video, width, height) as reader, av.open(str(file), "w", format="webm") as copy:
        stream = copy.add_stream("libvpx", video.rate, _ENCODER_OPTIONS)
        assert isinstance(stream, av.VideoStream)
        codec = stream.codec_context
        codec.width, codec.height = width, height
        codec.pix_fmt = "yuva420p" if video.has_alpha and not video.is_backdrop else "yuv420p"
        codec.gop_size = _KEY_FRAME_EVERY
        # VP8 is always Rec. 601. The other labels tell a browser to leave the colours as they are, as we do.
        codec.colorspace, codec.color_primaries, codec.color_trc = _REC_601, _REC_709, _SRGB_CURVE
        codec.color_range = ColorRange.MPEG
        for index in range(video.frames):
            straight = reader.image(index).convertToFormat(QImage.Format.Format_RGBA8888)
            frame = av.VideoFrame.from_bytes(bytes(straight.constBits()), width, height, format="rgba")
            frame = reformatter.reformat(
                frame, format=codec.pix_fmt, dst_colorspace=Colorspace.ITU601, dst_color_range=ColorRange.MPEG
            )
            frame.pts = index
            copy.mux(stream.encode(frame))
            progress(index + 1, video.frames)
        copy.mux(stream.encode())
