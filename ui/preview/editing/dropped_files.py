"""Turns files that are dropped on slots into an edit.

A dropped file is first copied into a hidden folder inside the theme, where nothing uses it. That folder is itself a
small theme, so reading it tries the file exactly as a board would. Both steps may be slow, and any thread can do them.
The edit then has only to rename files, which is instant, so a board never sees half a file.
"""

import filecmp
import itertools
import os
import secrets
import shutil
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from studio.common.errors import Refused
from studio.common.files.toml_editor import Key
from studio.settings.theme_files import MAX_FILES, REPLACED_FOLDER, THEME_FILE, FileKind
from ui.graphics.art.artwork import Artwork
from ui.graphics.theme.files import density_in_name
from ui.graphics.theme.fonts import font_weight
from ui.graphics.theme.model import Theme
from ui.graphics.theme.reading import read_theme
from ui.graphics.video.measuring import starts_empty
from ui.preview.editing.slots import Slot, SlotKind, own_files, subfolder_for, takes
from ui.preview.editing.theme_editor import Edit, Move


class Arrival(NamedTuple):
    """A dropped file, once it has been copied and tried."""

    slot: Slot
    copy: Path
    size: tuple[float, float] = (0, 0)  # of a picture
    needs_a_still: bool = False  # It is moving art whose first frame is empty, so the slot's still is kept.


class WaitingRoom:
    """The hidden folders of one theme. A file whose drop is undone goes back to its own, until `clear` is called."""

    def __init__(self, theme_folder: Path) -> None:
        self._theme_folder = theme_folder
        self._folders: list[Path] = []

    def receive(self, slot: Slot, paths: Sequence[Path]) -> Arrival:
        """Copies dropped files into a hidden folder, and tries them there.

        `paths` is one file, one folder, or the pictures of a sequence.
        """
        _check_kind(slot, paths)
        try:
            trial = self._theme_folder / f".dropped-{secrets.token_hex(4)}"
            trial.mkdir()  # On Windows, a file from a temporary folder would stay closed to the rest of the team.
            self._folders.append(trial)
            copy = _copy(slot, paths, trial / slot.accepts.folder)
            (trial / THEME_FILE).touch()
        except OSError as error:
            raise Refused(
                f"{paths[0].name} cannot be copied into the theme: {error.strerror}. Check the file and the disk."
            ) from None
        try:
            return _tried(slot, copy, trial)
        except Refused as refusal:
            shutil.rmtree(trial, ignore_errors=True)
            raise Refused(str(refusal).replace(str(copy), paths[0].name).replace(f"{trial}{os.sep}", "")) from None

    def clear(self) -> None:
        while self._folders:
            shutil.rmtree(self._folders.pop(), ignore_errors=True)


def _check_kind(slot: Slot, paths: Sequence[Path]) -> None:
    if len(paths) > 1 and not (slot.accepts.sequences and all(map(_is_picture, paths))):
        raise Refused(f"That is {len(paths)} files, and {slot.name} takes one. Give it {slot.accepts.formats}.")
    if len(paths) == 1 and not takes(slot, paths[0]):
        raise Refused(f"{paths[0].name} will not do for {slot.name}. Give it {slot.accepts.formats}.")


def _is_picture(path: Path) -> bool:
    return FileKind.PICTURE.includes(path) and path.is_file() and not path.name.startswith(".")


def _copy(slot: Slot, paths: Sequence[Path], folder: Path) -> Path:
    folder.mkdir()
    first = paths[0]
    if len(paths) == 1 and not first.is_dir():
        density = density_in_name(first)
        name = f"{slot.name}@{density:g}x" if density else slot.name
        file_name = first.name.lstrip(".") if slot.kind is SlotKind.FONT else name + first.suffix.lower()
        return Path(shutil.copyfile(first, folder / file_name))
    pictures = [path for path in (first.iterdir() if first.is_dir() else paths) if _is_picture(path)]
    if not 0 < len(pictures) <= MAX_FILES:
        raise Refused(f"{first.name} has {len(pictures):,} pictures. Give a folder of 1 to {MAX_FILES:,}, numbered.")
    (folder / slot.name).mkdir()
    for picture in pictures:
        shutil.copyfile(picture, folder / slot.name / picture.name)
    return folder / slot.name


def _tried(slot: Slot, copy: Path, trial: Path) -> Arrival:
    """Reads the trial theme, to find out whether a board could use the copy.

    A stored theme opens with only a warning about some broken files. A dropped one is refused.
    """
    keys: dict[str, Any] = {}
    if slot.kind is SlotKind.FONT:
        keys = {"fonts": {slot.name: {"family": copy.relative_to(trial).as_posix()}}}
    elif slot.kind is SlotKind.PICTURE:  # An element of the theme's own makes any name a known one.
        keys = {"layouts": {"full": {"game": {"trial": {"picture": slot.name, "box": [0, 0, 8, 8]}}}}}
    artwork = Artwork(read_theme(trial, keys))
    theme = artwork.theme
    if video := theme.videos.get(slot.name):
        return Arrival(slot, copy, (video.width, video.height), video.is_picture and starts_empty(video))
    if slot.kind is SlotKind.FONT or slot.name in theme.own_sounds:
        return Arrival(slot, copy)
    for warning in theme.unused_files.values():
        raise Refused(warning)
    if copy.is_dir():
        raise Refused(f"The pictures in {copy} are not numbered. Export them as a PNG sequence.")
    picture = artwork.pictures.get(slot.name)
    if picture is None or picture.path != copy:
        raise Refused(f"{copy} is not a picture that can be read. Export it again as PNG, JPEG or WebP.")
    return Arrival(slot, copy, (picture.width, picture.height))


def filling(theme: Theme, arrivals: Sequence[Arrival], label: str, more_keys: Mapping[Key, Any]) -> Edit:
    """Makes the edit that puts each file in its slot."""
    keys = dict(more_keys)
    moves: list[Move] = []
    for slot, copy, _, needs_a_still in arrivals:
        destination = subfolder_for(slot, theme.folder) / copy.name
        if slot.kind is SlotKind.FONT:
            destination = _place_for_font(copy, destination)
            keys["fonts", slot.name, "family"] = destination.relative_to(theme.folder).as_posix()
            keys["fonts", slot.name, "weight"] = font_weight(copy)
            if not destination.exists():
                moves.append(Move(copy, destination))
        else:
            rivals = _putting_aside(theme, slot)
            moves += [move for move in rivals if not (needs_a_still and _is_picture(move.source))]
            moves.append(Move(copy, destination))
    return Edit(label, keys, tuple(moves))


def emptying(theme: Theme, slot: Slot) -> Edit:
    """Makes the edit that returns a slot to the default's file. A font's file stays, for other slots may use it."""
    label = f"take out {slot.key}"
    if slot.kind is SlotKind.FONT:
        return Edit(label, {("fonts", slot.name, "family"): None, ("fonts", slot.name, "weight"): None})
    return Edit(label, moves=tuple(_putting_aside(theme, slot)))


def _putting_aside(theme: Theme, slot: Slot) -> list[Move]:
    moves = []
    for file in own_files(slot, theme):
        name = f"{file.stem} {time.strftime('%Y-%m-%d %H.%M.%S')}{file.suffix}"
        places = _numbered(theme.folder / REPLACED_FOLDER / slot.layout / name)
        moves.append(Move(file, next(place for place in places if not place.exists())))
    return moves


def _place_for_font(copy: Path, wanted: Path) -> Path:
    """Chooses a font's path: a free name, or that of an identical file.

    Another slot may be using a font of the wanted name, so that is never replaced.
    """
    return next(place for place in _numbered(wanted) if not place.exists() or filecmp.cmp(place, copy, shallow=False))


def _numbered(path: Path) -> "itertools.chain[Path]":
    return itertools.chain([path], (path.with_stem(f"{path.stem} {number}") for number in itertools.count(2)))
