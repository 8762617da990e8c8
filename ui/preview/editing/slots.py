"""The slots of a theme: each picture, clip, sound and font that a file of one's own can replace."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from studio.settings.theme_files import FileKind
from ui.graphics.theme.art_files import NUMBERED_ART, OPTIONAL_ART, default_art
from ui.graphics.theme.files import key_for, name_in, name_of
from ui.graphics.theme.fonts import names_a_file
from ui.graphics.theme.model import Theme
from ui.graphics.video.finding import sting_names
from ui.graphics.video.model import BACKDROP


class SlotKind(Enum):
    PICTURE = auto()  # still or moving
    STILL = auto()
    STING = auto()
    SOUND = auto()
    FONT = auto()


class _Accepted(NamedTuple):
    folder: str
    suffixes: tuple[str, ...]
    formats: str
    sequences: bool = False  # whether it also takes a folder of numbered pictures


_ACCEPTED = {
    SlotKind.STILL: _Accepted(
        FileKind.PICTURE.folder, FileKind.PICTURE.suffixes, f"a picture: {FileKind.PICTURE.formats}"
    ),
    SlotKind.PICTURE: _Accepted(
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
    layout: str = ""  # if it is for that layout alone

    @property
    def key(self) -> str:
        return key_for(self.layout, self.name)

    @property
    def numbering(self) -> tuple[str, int] | None:
        """The piece and its number, if this is the picture of one section or chest."""
        piece, _, number = self.name.partition("-")
        return (piece, int(number)) if piece in NUMBERED_ART and self.name in OPTIONAL_ART else None

    @property
    def accepts(self) -> _Accepted:
        return _ACCEPTED[self.kind]


BACKDROP_SLOT = Slot(SlotKind.PICTURE, BACKDROP)
ANY_PICTURE = Slot(SlotKind.STILL, "")


def slots_of(theme: Theme, layout: str = "") -> dict[str, list[Slot]]:
    """Gives a theme's slots in groups, each under its heading. With `layout`, they are the ones for it alone."""
    pieces = set(map(name_in, default_art())) - {BACKDROP, *OPTIONAL_ART}
    placed = {element.picture for one in theme.layouts.values() for element in one.own_elements().values()}
    names = dict.fromkeys((BACKDROP, *OPTIONAL_ART, *sorted(placed - pieces - {""})))
    brand = [Slot(SlotKind.PICTURE, name, layout) for name in names]
    return {
        "Brand": [slot for slot in brand if not slot.numbering],
        "One section or chest": [slot for slot in brand if slot.numbering],
        "Fonts": [Slot(SlotKind.FONT, name) for name in theme.design.fonts if not layout],
        "Sounds": [Slot(SlotKind.SOUND, name) for name in sorted(theme.sounds) if not layout],
        "Stings": [Slot(SlotKind.STING, name, layout) for name in sting_names()],
        "Art": [Slot(SlotKind.PICTURE, name, layout) for name in sorted(pieces)],
    }


def slot_named_by(path: Path, theme: Theme, layout: str = "") -> Slot | None:
    """Finds the slot that a file is named after, as sting-win.mov and Section_03.png are."""
    slots = {slot.name: slot for group in slots_of(theme, layout).values() for slot in group if takes(slot, path)}
    return slots.get(name_of(path, slots))


def slot_in_use(picture: str, theme: Theme, layout: str) -> Slot:
    """Gives the slot whose file a layout shows for this picture. The default's is replaced for every layout."""
    theme = theme.in_layout(layout)
    folder, _, name = theme.key_of(picture).rpartition("/")
    return Slot(SlotKind.PICTURE, name, folder if theme.replaces(picture) else "")


def takes(slot: Slot, path: Path) -> bool:
    return slot.accepts.sequences if path.is_dir() else path.suffix.lower() in slot.accepts.suffixes


def subfolder_for(slot: Slot, theme_folder: Path) -> Path:
    """Gives the theme's subfolder for a slot's files, which the theme may spell with capitals."""
    folder = _subfolder(theme_folder, slot.accepts.folder)
    return _subfolder(folder, slot.layout) if slot.layout else folder


def _subfolder(folder: Path, name: str) -> Path:
    return next((entry for entry in folder.glob("*/") if name_of(entry, [name]) == name), folder / name)


def own_files(slot: Slot, theme: Theme) -> list[Path]:
    """Lists all that the theme's folder has for this slot. There may be several files, such as a PNG and an SVG."""
    if slot.kind is SlotKind.FONT:
        return [theme.font_files[slot.name]] if names_a_file(theme.design.fonts[slot.name]) else []
    folder = subfolder_for(slot, theme.folder)
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    return [entry for entry in entries if takes(slot, entry) and name_of(entry, [slot.name]) == slot.name]
