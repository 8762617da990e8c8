"""Measures a video, checks it against the limits, and draws its first frame.

All that is kept in the disk cache, so that a board which starts with a theme that it has seen before does not wait for
the video library to load.
"""

import itertools
import json
import re
from fractions import Fraction
from pathlib import Path

from studio.common.errors import Refused
from ui.graphics.disk_cache import cached_file, digest_of
from ui.graphics.theme.files import name_in
from ui.graphics.video.model import Video

MAX_SIDE = 8192
MAX_FPS = 120
MAX_BACKDROP_SECONDS = 600
MAX_OTHER_SECONDS = 20  # for a sting or a picture
MAX_LIVE_SIDES = (1080, 4096)  # the shorter and the longer. A larger video is shrunk to this for a live picture.

NUMBERED = re.compile(r"(.*?)(\d+)(\D*)")
_LIGHT_CODECS = ("h264", "vp8", "vp9")
_LIGHT_BITS_PER_SECOND = 30_000_000
_LIGHT_PIXELS_PER_SECOND = 640 * 360 * 30  # So few are quick to decode from any kind of file.
_SAMPLE_BYTES = 2**20
_MEASURING_VERSION = 1  # Raise it when the same file would be measured, or its first frame drawn, differently.


def name_parts(picture: Path) -> tuple[str, str, str]:
    """Splits a picture's name into what comes before its last number, that number, and what follows it."""
    match = NUMBERED.fullmatch(picture.stem)
    assert match
    return match[1], match[2], match[3]


def number_of(picture: Path) -> int:
    return int(name_parts(picture)[1])


def measured(name: str, path: Path, pictures: list[Path], sequence_fps: float) -> Video:
    _check_numbering(path, pictures)
    version = _version_of(pictures or [path])

    def write_measurements(file: Path) -> None:
        from ui.graphics.video.movie import measure_movie
        from ui.graphics.video.reader import measure_pictures

        file.write_text(json.dumps(measure_pictures(pictures) if pictures else measure_movie(path)))

    measurements = cached_file(("video", _MEASURING_VERSION, version), ".json", write_measurements).read_text()
    width, height, frames, rate_text, has_alpha, codec, bits_per_second = json.loads(measurements)
    rate = Fraction(rate_text) if rate_text else _exact_rate(sequence_fps)
    is_small = width * height * rate <= _LIGHT_PIXELS_PER_SECOND
    fits = min(width, height) <= MAX_LIVE_SIDES[0] and max(width, height) <= MAX_LIVE_SIDES[1]
    is_light = is_small or (fits and codec in _LIGHT_CODECS and bits_per_second <= _LIGHT_BITS_PER_SECOND)
    video = Video(
        name, path, tuple(pictures), f"{version} {rate}", width, height, rate, frames, has_alpha, not is_light
    )
    _check_limits(video)
    return video


def _version_of(files: list[Path]) -> str:
    """Gives a hash that changes whenever a video's files do.

    A video may be gigabytes long, so it is known by its files' names, sizes and times, and by a sample of its middle.
    Its place is left out, so that a theme and all its looks share one converted copy.
    """
    try:
        statuses = [file.stat() for file in files]
        with files[len(files) // 2].open("rb") as middle:
            middle.seek(max(0, statuses[len(files) // 2].st_size - _SAMPLE_BYTES) // 2)
            sample = middle.read(_SAMPLE_BYTES)
    except OSError as error:
        raise Refused(f"{error.filename} cannot be read: {error.strerror}. Copy it there again.") from None
    facts = [(file.name, status.st_size, status.st_mtime_ns) for file, status in zip(files, statuses, strict=True)]
    return digest_of(repr(facts).encode() + sample)


def _exact_rate(fps: float) -> Fraction:
    """Turns a frame rate into the exact fraction that it stands for, such as 30000/1001 for 29.97."""
    ntsc = Fraction(round(fps) * 1000, 1001)
    return ntsc if fps % 1 and abs(fps - ntsc) < 0.005 else Fraction(fps).limit_denominator(1000)


def _check_numbering(folder: Path, pictures: list[Path]) -> None:
    for picture, following in itertools.pairwise(pictures):
        is_named_alike = name_parts(picture)[0].lower() == name_parts(following)[0].lower()
        if not is_named_alike or number_of(picture) == number_of(following):
            raise Refused(f"{folder} holds two sequences: see {picture.name} and {following.name}. Remove one of them.")


def _check_limits(video: Video) -> None:
    if max(video.width, video.height) > MAX_SIDE:
        raise Refused(f"{video.path} is over {MAX_SIDE} pixels across. Export it smaller.")
    if video.rate > MAX_FPS:
        raise Refused(f"{video.path} has over {MAX_FPS} frames a second. Export it at the show's frame rate.")
    longest = MAX_BACKDROP_SECONDS if video.is_backdrop else MAX_OTHER_SECONDS
    if round(video.seconds) > longest:
        raise Refused(f"{video.path} lasts {video.seconds:.0f} s, and the limit is {longest} s. Export it shorter.")


def first_frame(video: Video) -> Path:
    def write_frame(file: Path) -> None:
        from ui.graphics.art.images import png_of
        from ui.graphics.video.reader import Reader

        with Reader(video, video.width, video.height) as reader:
            file.write_bytes(png_of(reader.image(0), transparent=not video.is_backdrop))

    return cached_file(("first frame", _MEASURING_VERSION, video.version, video.is_backdrop), ".png", write_frame)


def starts_empty(video: Video) -> bool:
    """Says whether a video's first frame is wholly transparent, as that of a logo which builds on is."""

    def write_answer(file: Path) -> None:
        from PIL import Image

        with Image.open(first_frame(video)) as frame:
            file.write_text(json.dumps(frame.getbbox() is None))

    return bool(json.loads(cached_file(("starts empty", video.version), ".json", write_answer).read_text()))


def remark_on(video: Video, has_a_still: bool) -> str:
    """Says what is probably a mistake in a video that is played all the same, or gives ""."""
    for picture, following in itertools.pairwise(video.pictures):
        if number_of(following) != number_of(picture) + 1:
            return f"there is a gap between {picture.name} and {following.name}, so it will jump. Export it again."
    if video.is_sting and not video.has_alpha:
        return "it has no alpha, so it hides the whole board. Export it with RGB + Alpha."
    if video.is_picture and not has_a_still and starts_empty(video):
        still = f"{name_in(video.name)}.png"
        return f"its first frame is empty, and that is shown wherever it cannot move. Put a {still} beside it."
    return ""
