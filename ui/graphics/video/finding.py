"""Finds the videos in a theme's art/, measures them, and says why each of the others is not used.

No video can keep a theme from opening. What is measured is kept in the disk cache, so that a board which starts with a
theme that it has seen before does not wait for the video library to load.
"""

import itertools
import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused, suggest
from studio.games.registry import beat_names
from studio.settings.theme_files import FileKind
from ui.graphics.disk_cache import cached_file, digest_of
from ui.graphics.theme.files import FoundFiles, in_one_warning, key_for, layout_of, name_in, name_of, why_misplaced
from ui.graphics.video.model import BACKDROPS, JUMP_STING, SLATE_STING, STING_PREFIX, Video

MAX_SIDE = 8192
MAX_FPS = 120
MAX_BACKDROP_SECONDS = 600
MAX_OTHER_SECONDS = 20  # for a sting or a picture
MIN_SEQUENCE_SECONDS = 0.25  # for a picture. Less is a folder of drafts, such as logo/v1.png and logo/v2.png.
MAX_LIVE_SIDES = (1080, 4096)  # the shorter and the longer. A larger video is shrunk to this for a live picture.

_MOVIES_NOT_READ = (".avi", ".flv", ".m4v", ".mkv", ".mpeg", ".mpg", ".mxf", ".wmv")
_NUMBERED = re.compile(r"(.*?)(\d+)(\D*)")
_LIGHT_CODECS = ("h264", "vp8", "vp9")
_LIGHT_BITS_PER_SECOND = 30_000_000
_LIGHT_PIXELS_PER_SECOND = 640 * 360 * 30  # So few are quick to decode from any kind of file.
_SAMPLE_BYTES = 2**20
_MEASURING_VERSION = 1  # Raise it when the same file would be measured, or its first frame drawn, differently.


class FoundVideos(NamedTuple):
    used: dict[str, Video]  # by key
    first_frames: dict[str, Path]  # of those that loop, each as a PNG
    unused: dict[Path, str]  # each with a warning
    faults: list[str]  # the warnings about videos that have the right name and cannot be played


def sting_names() -> list[str]:
    return [*(STING_PREFIX + beat for beat in beat_names()), JUMP_STING, SLATE_STING]


def find_videos(
    theme_folder: Path, stills: FoundFiles, sequence_fps: float, art: Collection[str], layouts: Collection[str]
) -> FoundVideos:
    """Finds and measures a theme's videos, among the files that are not used as still art.

    Those that are no video keep their warnings. `art` has the names of the pictures, any of which may move.
    """
    found = FoundVideos({}, {}, dict(stills.unused), [])
    names = dict.fromkeys((*BACKDROPS, *sting_names(), *art))
    for path, pictures in _candidates(theme_folder, list(stills.unused), names, layouts):
        files = pictures or [path]
        for file in files:
            found.unused.pop(file, None)
        name = name_of(path, names)
        key = key_for(layout_of(path, theme_folder, layouts), name)
        reasons = [
            *_wrong_with(path, pictures, name, names, sequence_fps),
            why_misplaced(path, theme_folder, FileKind.MOVIE, layouts),
        ]
        if reason := in_one_warning(reasons, found.used[key].path if key in found.used else None):
            found.unused[files[0]] = f"{path} is not used: {reason}"
            continue
        try:
            video = _measured(key, path, pictures, sequence_fps)
            if video.loops:
                found.first_frames[key] = _first_frame(video)
            remark = _remark_on(video, has_a_still=key in stills.used)
        except Refused as fault:
            found.faults.append(f"{fault} Until then it is not used.")
            found.unused[files[0]] = found.faults[-1]
            continue
        found.used[key] = video
        if remark:
            found.unused[files[0]] = f"{path}: {remark}"
    return found


def _candidates(
    theme_folder: Path, files: list[Path], names: Collection[str], layouts: Collection[str]
) -> list[tuple[Path, list[Path]]]:
    """Lists each movie, and then each folder of numbered pictures with those pictures.

    A layout's folder is no sequence, and nor is one that holds art such as section-1 and section-2.
    """
    suffixes = (*FileKind.MOVIE.suffixes, *_MOVIES_NOT_READ)
    movies = [file for file in files if file.suffix.lower() in suffixes]
    beside_toml = [entry for entry in sorted(theme_folder.iterdir()) if FileKind.MOVIE.includes(entry)]
    movies += [entry for entry in beside_toml if name_of(entry, names) in names]
    movies.sort(key=lambda movie: (name_of(movie) not in names, suffixes.index(movie.suffix.lower())))
    folders: dict[Path, list[Path]] = defaultdict(list)
    for file in files:
        if theme_folder not in file.parents[:2] and _NUMBERED.fullmatch(file.stem) and file not in movies:
            folders[file.parent].append(file)
    sequences = []
    for folder, numbered in folders.items():
        pictures = [file for file in numbered if FileKind.NUMBERED_PICTURE.includes(file)] or numbered
        holds_art = name_of(folder, layouts) in layouts or any(name_of(file, names) in names for file in pictures)
        if name_of(folder, names) in names or (len(pictures) > 1 and not holds_art):
            sequences.append((folder, sorted(pictures, key=_number_of)))
    return [*((movie, []) for movie in movies), *sequences]


def _name_parts(picture: Path) -> tuple[str, str, str]:
    """Splits a picture's name into what comes before its last number, that number, and what follows it."""
    match = _NUMBERED.fullmatch(picture.stem)
    assert match
    return match[1], match[2], match[3]


def _number_of(picture: Path) -> int:
    return int(_name_parts(picture)[1])


def _wrong_with(path: Path, pictures: list[Path], name: str, names: Collection[str], fps: float) -> Iterator[str]:
    if name not in names:
        meant = STING_PREFIX + name if STING_PREFIX + name in names else name
        yield f"the board has no moving art of that name. {suggest(meant, names)}"
    elif name not in (*BACKDROPS, *sting_names()) and 0 < len(pictures) < MIN_SEQUENCE_SECONDS * fps:
        yield f"so few pictures would flicker. Give it {MIN_SEQUENCE_SECONDS} s of them, or move one up as {name}.png."
    if pictures and not FileKind.NUMBERED_PICTURE.includes(pictures[0]):
        yield f"that kind of picture is not read. Export it as {FileKind.NUMBERED_PICTURE.formats}."
    elif not pictures and not FileKind.MOVIE.includes(path):
        yield f"that kind of file is not read. Export it as {FileKind.MOVIE.formats}, such as {name}.mov."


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
    longest = MAX_BACKDROP_SECONDS if video.is_backdrop else MAX_OTHER_SECONDS
    if round(video.seconds) > longest:
        raise Refused(f"{video.path} lasts {video.seconds:.0f} s, and the limit is {longest} s. Export it shorter.")


def _first_frame(video: Video) -> Path:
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

        with Image.open(_first_frame(video)) as frame:
            file.write_text(json.dumps(frame.getbbox() is None))

    return bool(json.loads(cached_file(("starts empty", video.version), ".json", write_answer).read_text()))


def _remark_on(video: Video, has_a_still: bool) -> str:
    """Says what is probably a mistake in a video that is played all the same, or gives ""."""
    for picture, following in itertools.pairwise(video.pictures):
        if _number_of(following) != _number_of(picture) + 1:
            return f"there is a gap between {picture.name} and {following.name}, so it will jump. Export it again."
    if video.is_sting and not video.has_alpha:
        return "it has no alpha, so it hides the whole board. Export it with RGB + Alpha."
    if video.is_picture and not has_a_still and starts_empty(video):
        still = f"{name_in(video.name)}.png"
        return f"its first frame is empty, and that is shown wherever it cannot move. Put a {still} beside it."
    return ""
