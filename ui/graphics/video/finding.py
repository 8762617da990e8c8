"""Finds the videos in a theme's art/, measures them, and says why each of the others is not used.

No video can keep a theme from opening. What is measured is kept in the disk cache, so that a board which starts with a
theme that it has seen before does not wait for the video library to load.
"""

import itertools
import json
import re
from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused, suggest
from studio.games.registry import beat_names
from studio.settings.theme_files import FileKind
from ui.graphics.disk_cache import cached_file, digest_of
from ui.graphics.video.model import BACKDROPS, STING_PREFIX, Video

MAX_SIDE = 8192
MAX_FPS = 120
MAX_BACKDROP_SECONDS = 600
MAX_STING_SECONDS = 20
MAX_LIVE_SIDES = (1080, 4096)  # the shorter and the longer. A larger video is shrunk to this for a live picture.

_MOVIES_NOT_READ = (".avi", ".flv", ".m4v", ".mkv", ".mpeg", ".mpg", ".mxf", ".wmv")
_NUMBERED = re.compile(r"(.*?)(\d+)(\D*)")
_LIGHT_CODECS = ("h264", "vp8", "vp9")
_LIGHT_BITS_PER_SECOND = 30_000_000
_LIGHT_PIXELS_PER_SECOND = 640 * 360 * 30  # So few are quick to decode from any kind of file.
_SAMPLE_BYTES = 2**20
_MEASURING_VERSION = 1  # Raise it when the same file would be measured, or its first frame drawn, differently.


class FoundVideos(NamedTuple):
    used: dict[str, Video]  # by name
    first_frames: dict[str, Path]  # of those that loop, each as a PNG
    unused: dict[Path, str]  # each with a warning
    faults: list[str]  # the warnings about videos that have the right name and cannot be played


def video_names() -> list[str]:
    return [*BACKDROPS, *(STING_PREFIX + beat for beat in beat_names())]


def find_videos(theme_folder: Path, not_stills: dict[Path, str], sequence_fps: float) -> FoundVideos:
    """Finds and measures a theme's videos, among the files that are not used as still art.

    `not_stills` has a warning for each of those files. Those that are no video keep theirs.
    """
    unused = dict(not_stills)
    used: dict[str, Video] = {}
    faults = []
    first_frames = {}
    for path, pictures in _candidates(theme_folder, list(not_stills)):
        files = pictures or [path]
        for file in files:
            unused.pop(file, None)
        name = _name_of(path, pictures)
        if reason := _why_unused(path, pictures, theme_folder, used):
            unused[files[0]] = f"{path} is not used: {reason}"
            continue
        try:
            video = _measured(name, path, pictures, sequence_fps)
            if video.loops:
                first_frames[name] = _first_frame(video)
        except Refused as fault:
            faults.append(f"{fault} Until then it is not used.")
            unused[files[0]] = faults[-1]
            continue
        used[name] = video
        if remark := _remark_on(video):
            unused[files[0]] = f"{path}: {remark}"
    return FoundVideos(used, first_frames, unused, faults)


def _candidates(theme_folder: Path, files: list[Path]) -> list[tuple[Path, list[Path]]]:
    """Lists each movie, and then each folder of numbered pictures with those pictures."""
    suffixes = (*FileKind.MOVIE.suffixes, *_MOVIES_NOT_READ)
    movies = [file for file in files if file.suffix.lower() in suffixes]
    beside_toml = [entry for entry in sorted(theme_folder.iterdir()) if FileKind.MOVIE.includes(entry)]
    movies += [entry for entry in beside_toml if _name_of(entry, []) in video_names()]
    movies.sort(key=lambda movie: suffixes.index(movie.suffix.lower()))
    folders: dict[Path, list[Path]] = defaultdict(list)
    for file in files:
        if file.parent.parent != theme_folder and _NUMBERED.fullmatch(file.stem) and file not in movies:
            folders[file.parent].append(file)
    sequences = []
    for folder, numbered in folders.items():
        pictures = [file for file in numbered if FileKind.NUMBERED_PICTURE.includes(file)] or numbered
        if len(pictures) > 1 or _name_of(folder, pictures) in video_names():
            sequences.append((folder, sorted(pictures, key=_number_of)))
    return [*((movie, []) for movie in movies), *sequences]


def _name_of(path: Path, pictures: list[Path]) -> str:
    return (path.name if pictures else path.stem).strip().lower()


def _name_parts(picture: Path) -> tuple[str, str, str]:
    """Splits a picture's name into what comes before its last number, that number, and what follows it."""
    match = _NUMBERED.fullmatch(picture.stem)
    assert match
    return match[1], match[2], match[3]


def _number_of(picture: Path) -> int:
    return int(_name_parts(picture)[1])


def _why_unused(path: Path, pictures: list[Path], theme_folder: Path, used: dict[str, Video]) -> str:
    name = _name_of(path, pictures)
    reasons = []
    if name not in video_names():
        meant = STING_PREFIX + name if name in beat_names() else name
        reasons.append(f"the board has no moving art of that name. {suggest(meant, video_names())}")
    if pictures and not FileKind.NUMBERED_PICTURE.includes(pictures[0]):
        reasons.append(f"that kind of picture is not read. Export it as {FileKind.NUMBERED_PICTURE.formats}.")
    elif not pictures and not FileKind.MOVIE.includes(path):
        reasons.append(f"that kind of file is not read. Export it as {FileKind.MOVIE.formats}, such as {name}.mov.")
    if path.parent == theme_folder:
        reasons.append("it is beside theme.toml. Move it into art/.")
    elif path.parent.parent != theme_folder:
        reasons.append("it is in a subfolder. Move it up into art/.")
    if not reasons and name in used:
        reasons.append(f"{used[name].path.name} is used instead. Remove one of the two.")
    return " Also, ".join(reasons)


def _measured(name: str, path: Path, pictures: list[Path], sequence_fps: float) -> Video:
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
        is_named_alike = _name_parts(picture)[0].lower() == _name_parts(following)[0].lower()
        if not is_named_alike or _number_of(picture) == _number_of(following):
            raise Refused(f"{folder} holds two sequences: see {picture.name} and {following.name}. Remove one of them.")


def _check_limits(video: Video) -> None:
    if max(video.width, video.height) > MAX_SIDE:
        raise Refused(f"{video.path} is over {MAX_SIDE} pixels across. Export it smaller.")
    if video.rate > MAX_FPS:
        raise Refused(f"{video.path} has over {MAX_FPS} frames a second. Export it at the show's frame rate.")
    longest = MAX_BACKDROP_SECONDS if video.loops else MAX_STING_SECONDS
    if round(video.seconds) > longest:
        raise Refused(f"{video.path} lasts {video.seconds:.0f} s, and the limit is {longest} s. Export it shorter.")


def _first_frame(video: Video) -> Path:
    def write_frame(file: Path) -> None:
        from ui.graphics.art.images import png_of
        from ui.graphics.video.reader import Reader

        with Reader(video, video.width, video.height) as reader:
            file.write_bytes(png_of(reader.image(0), transparent=False))

    return cached_file(("first frame", _MEASURING_VERSION, video.version), ".png", write_frame)


def _remark_on(video: Video) -> str:
    """Says what is probably a mistake in a video that is played all the same, or gives ""."""
    for picture, following in itertools.pairwise(video.pictures):
        if _number_of(following) != _number_of(picture) + 1:
            return f"there is a gap between {picture.name} and {following.name}, so it will jump. Export it again."
    if not video.loops and not video.has_alpha:
        return "it has no alpha, so it hides the whole board. Export it with RGB + Alpha."
    return ""
