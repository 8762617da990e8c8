"""What belongs to a theme. The board reads these kinds of file, and the backup, the kit and the spare carry them."""

import hashlib
from enum import Enum
from pathlib import Path

from studio.common.errors import Refused
from studio.common.resources import ASSETS

SHIPPED = ASSETS / "themes"
DEFAULT = SHIPPED / "default"
THEME_FILE = "theme.toml"
REPLACED_FOLDER = "replaced"  # The preview keeps a file here when it is taken out of use.
MAX_FILES = 20_000

_MADE_BY_THE_SYSTEM = ("thumbs.db", "desktop.ini", "icon\r")


class FileKind(Enum):
    """A kind of file that a theme may hold. Of two files with one name, that whose suffix comes first is used."""

    PICTURE = "art", "art", (".png", ".svg", ".webp", ".jpg", ".jpeg"), "SVG, PNG, JPEG or WebP"
    MOVIE = "art", "moving art", (".mov", ".webm", ".mp4"), "QuickTime, WebM or MP4"
    NUMBERED_PICTURE = "art", "moving art", (".png", ".jpg", ".jpeg", ".webp"), "a PNG sequence"
    LINKED_PICTURE = (
        "art",
        "linked picture",
        (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg"),
        "PNG, JPEG or WebP",
        True,
    )
    SOUND = (
        "sounds",
        "sound",
        (".wav", ".flac", ".aiff", ".aif", ".aifc", ".ogg", ".mp3"),
        "WAV, AIFF, FLAC, MP3 or Ogg",
    )
    FONT = "fonts", "font", (".ttf", ".otf", ".ttc", ".woff"), "TTF, OTF, TTC or WOFF", True

    def __init__(
        self, folder: str, noun: str, suffixes: tuple[str, ...], formats: str, may_lie_anywhere: bool = False
    ) -> None:
        self.folder = folder
        self.noun = noun
        self.suffixes = suffixes
        self.formats = formats  # for people
        self.may_lie_anywhere = may_lie_anywhere  # in the theme's folder, because it is named by its path

    def includes(self, path: Path) -> bool:
        return path.suffix.lower() in self.suffixes


def shipped_themes() -> list[str]:
    return sorted(folder.name for folder in SHIPPED.iterdir())


def theme_folder_at(path: Path) -> Path | None:
    """Gives the theme's folder if `path` is that folder or its theme.toml, and otherwise None."""
    folder = path.parent if path.name == THEME_FILE else path
    return folder if (folder / THEME_FILE).is_file() else None


def find_theme(name: str, beside: Path = Path()) -> Path:
    """Gives a theme's folder, from a path or a shipped theme's name."""
    folder = theme_folder_at(beside / name) or theme_folder_at(SHIPPED / name.strip().lower())
    if folder is None:
        shipped = ", ".join(shipped_themes())
        raise Refused(f"There is no theme at {beside / name}. Give a folder with a {THEME_FILE}, or one of: {shipped}.")
    return folder


def visible_files(folder: Path) -> list[Path]:
    """Lists the files in a folder and its subfolders, but not hidden ones or those that a system leaves there."""
    files = []
    for path in folder.rglob("*"):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not is_hidden and not path.is_dir() and path.name.lower() not in _MADE_BY_THE_SYSTEM:
            files.append(path)
        if len(files) > MAX_FILES:
            raise Refused(f"{folder} holds over {MAX_FILES:,} files. Take out those that the theme does not use.")
    return sorted(files)


def files_of_theme(folder: Path) -> list[Path]:
    """Lists a theme's files, relative to its folder.

    That folder may be a show's own, with its journals and rendered clips, so each file is chosen by its kind and place.
    """
    files = []
    for entry in sorted(folder.iterdir()):
        name = entry.name.lower()
        if name != REPLACED_FOLDER and not name.startswith("."):
            kinds = [kind for kind in FileKind if kind.may_lie_anywhere or kind.folder == name]
            found = entry.rglob("*") if entry.is_dir() else [entry]
            files += sorted(file for file in found if any(kind.includes(file) for kind in kinds) and file.is_file())
    return [Path(THEME_FILE), *(file.relative_to(folder) for file in files)]


def stamp_of_theme(folder: Path) -> str:
    """Gives a stamp that changes when any of the theme's files does. A copy that kept the files' times has the same."""
    statuses = ((name, (folder / name).stat()) for name in files_of_theme(folder))
    facts = [(name.as_posix(), status.st_size, status.st_mtime_ns) for name, status in statuses]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
