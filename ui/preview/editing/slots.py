"""The slots of a theme: each picture, clip, sound and font that a file of one's own can replace."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from studio.settings.theme_files import DEFAULT, FileKind
from ui.graphics.theme.art_files import OPTIONAL_ART
from ui.graphics.theme.files import name_of
from ui.graphics.theme.fonts import names_a_file
from ui.graphics.theme.model import Theme
from ui.graphics.video.finding import sting_names
from ui.graphics.video.model import BACKDROP


class SlotKind(Enum):
    PICTURE = auto()
    BACKDROP = auto()
    STING = auto()
    SOUND = auto()
    FONT = auto()


class _Accepted(NamedTuple):
    folder: str
    suffixes: tuple[str, ...]
    formats: str
    sequences: bool = False  # whether it also takes a folder of numbered pictures


_ACCEPTED = {
    SlotKind.PICTURE: _Accepted(
        FileKind.PICTURE.folder, FileKind.PICTURE.suffixes, f"a picture: {FileKind.PICTURE.formats}"
    ),
    SlotKind.BACKDROP: _Accepted(
        FileKind.PICTURE.folder,
        (*FileKind.PICTURE.suffixes, *FileKind.MOVIE.suffixes),
        f"a picture, a clip ({FileKind.MOVIE.formats}), or a folder of numbered pictures",
        sequences=True,
    ),
    SlotKind.STING: _Accepted(
        FileKind.PICTURE.folder,
        FileKind.MOVIE.suffixes,
        "a MOV or WebM clip with alpha, or a folder of numbered PNGs",
        sequences=True,
    ),
    SlotKind.SOUND: _Accepted(FileKind.SOUND.folder, FileKind.SOUND.suffixes, f"a sound: {FileKind.SOUND.formats}"),
    SlotKind.FONT: _Accepted(FileKind.FONT.folder, FileKind.FONT.suffixes, f"a font: {FileKind.FONT.formats}"),
}


class Slot(NamedTuple):
    kind: SlotKind
    name: str

    @property
    def accepts(self) -> _Accepted:
        return _ACCEPTED[self.kind]


BACKDROP_SLOT = Slot(SlotKind.BACKDROP, BACKDROP)
ANY_PICTURE = Slot(SlotKind.PICTURE, "")


def slots_of(theme: Theme) -> dict[str, list[Slot]]:
    """Gives a theme's slots in groups, each under its heading."""
    placed = {element.picture for layout in theme.layouts.values() for element in layout.own_elements().values()}
    own_pictures = sorted(
        name for name in placed if name and not (DEFAULT / FileKind.PICTURE.folder / f"{name}.svg").exists()
    )
    brand = dict.fromkeys((*OPTIONAL_ART, *own_pictures))
    pieces = [name for name in sorted(theme.art) if name not in brand and name != BACKDROP]
    return {
        "Brand": [BACKDROP_SLOT, *(Slot(SlotKind.PICTURE, name) for name in brand)],
        "Fonts": [Slot(SlotKind.FONT, name) for name in theme.design.fonts],
        "Sounds": [Slot(SlotKind.SOUND, name) for name in sorted(theme.sounds)],
        "Stings": [Slot(SlotKind.STING, name) for name in sting_names()],
        "Art": [Slot(SlotKind.PICTURE, name) for name in pieces],
    }


def slot_named_by(path: Path, theme: Theme) -> Slot | None:
    """Finds the slot that a file is named after, as sting-win.mov is."""
    for slots in slots_of(theme).values():
        for slot in slots:
            if slot.name == name_of(path) and takes(slot, path):
                return slot
    return None


def takes(slot: Slot, path: Path) -> bool:
    return slot.accepts.sequences if path.is_dir() else path.suffix.lower() in slot.accepts.suffixes


def subfolder_for(slot: Slot, theme_folder: Path) -> Path:
    """Gives the theme's subfolder for a slot's files, which the theme may spell with capitals."""
    name = slot.accepts.folder
    return next((entry for entry in theme_folder.iterdir() if entry.name.lower() == name), theme_folder / name)


def own_files(slot: Slot, theme: Theme) -> list[Path]:
    """Lists all that the theme's folder has for this slot. There may be several files, such as a PNG and an SVG."""
    if slot.kind is SlotKind.FONT:
        return [theme.font_files[slot.name]] if names_a_file(theme.design.fonts[slot.name]) else []
    folder = subfolder_for(slot, theme.folder)
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    return [entry for entry in entries if name_of(entry) == slot.name and takes(slot, entry)]
