"""Finds the videos in a theme's art/, measures them, and says why each of the others is not used.

No video can keep a theme from opening.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.games.registry import beat_names
from studio.settings.theme_files import STING_PREFIX, FileKind
from ui.graphics.theme.files import FoundFiles, in_one_warning, key_for, layout_of, name_of, why_misplaced
from ui.graphics.theme.misnamed_art import cure_for_art
from ui.graphics.video.measuring import NUMBERED, first_frame, measured, name_parts, number_of, remark_on
from ui.graphics.video.model import BACKDROPS, JUMP_STING, SLATE_STING, Video

MIN_SEQUENCE_SECONDS = 0.25  # for a picture. Less is a folder of drafts, such as logo/v1.png and logo/v2.png.
_MOVIES_NOT_READ = (".avi", ".flv", ".m4v", ".mkv", ".mpeg", ".mpg", ".mxf", ".wmv")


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
            *_wrong_with(path, pictures, name, names, layouts, sequence_fps),
            why_misplaced(path, theme_folder, FileKind.MOVIE, layouts),
        ]
        if reason := in_one_warning(reasons, found.used[key].path if key in found.used else None):
            found.unused[files[0]] = f"{path} is not used: {reason}"
            continue
        try:
            video = measured(key, path, pictures, sequence_fps)
            if video.loops:
                found.first_frames[key] = first_frame(video)
            remark = remark_on(video, has_a_still=key in stills.used)
        except Refused as fault:
            found.faults.append(f"{fault} Until then it is not used.")
            found.unused[files[0]] = found.faults[-1]
            continue
        found.used[key] = video
        if remark:
            found.unused[files[0]] = f"{path}: {remark}"
    _tell_once_of_loose_frames(found.unused, stills.unused, names)
    return found


def _tell_once_of_loose_frames(unused: dict[Path, str], as_stills: dict[Path, str], names: Collection[str]) -> None:
    """Replaces the warnings about the frames of a sequence that was exported without a folder of its own."""
    sequences: dict[Path, list[Path]] = defaultdict(list)
    for file, warning in unused.items():
        if warning == as_stills.get(file) and NUMBERED.fullmatch(file.stem):
            sequences[file.parent / name_of(file.parent / name_parts(file)[0].rstrip(". "), names)].append(file)
    for folder, (first, *others) in sequences.items():
        if others and folder.name in names:
            for file in others:
                del unused[file]
            unused[first] = f"{first} and {len(others)} more are not used: a sequence needs a folder. Make {folder}."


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
        if theme_folder not in file.parents[:2] and NUMBERED.fullmatch(file.stem) and file not in movies:
            folders[file.parent].append(file)
    sequences = []
    for folder, numbered in folders.items():
        pictures = [file for file in numbered if FileKind.NUMBERED_PICTURE.includes(file)] or numbered
        holds_art = name_of(folder, layouts) in layouts or any(name_of(file, names) in names for file in pictures)
        if name_of(folder, names) in names or (len(pictures) > 1 and not holds_art):
            sequences.append((folder, sorted(pictures, key=number_of)))
    return [*((movie, []) for movie in movies), *sequences]


def _wrong_with(
    path: Path, pictures: list[Path], name: str, names: Collection[str], layouts: Collection[str], fps: float
) -> Iterator[str]:
    if name not in names:
        meant = STING_PREFIX + name if STING_PREFIX + name in names else name
        yield f"the board has no moving art of that name. {cure_for_art(meant, names, layouts)}"
    elif name not in (*BACKDROPS, *sting_names()) and 0 < len(pictures) < MIN_SEQUENCE_SECONDS * fps:
        yield f"so few pictures would flicker. Give it {MIN_SEQUENCE_SECONDS} s of them, or move one up as {name}.png."
    if pictures and not FileKind.NUMBERED_PICTURE.includes(pictures[0]):
        yield f"that kind of picture is not read. Export it as {FileKind.NUMBERED_PICTURE.formats}."
    elif not pictures and not FileKind.MOVIE.includes(path):
        yield f"that kind of file is not read. Export it as {FileKind.MOVIE.formats}, such as {name}.mov."
