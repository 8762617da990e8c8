"""What belongs to a theme. The board reads these kinds of file, and a look or a packed theme holds them."""

import hashlib
import html
import re
from enum import Enum
from pathlib import Path
from urllib.parse import unquote

from studio.common.errors import Refused
from studio.common.resources import ASSETS

SHIPPED = ASSETS / "themes"
DEFAULT = SHIPPED / "default"
THEME_FILE = "theme.toml"
REPLACED_FOLDER = "replaced"  # The preview keeps a file here when it is taken out of use.
LOOKS_FOLDER = "looks"  # in a show's folder, which may also be a theme's
OUTSIDE_FONTS = "fonts/from-outside"  # A look has a copy here of each font that its theme names outside its folder.
STING_PREFIX = "sting-"  # of a file's name in art/
MAX_FILES = 20_000

_MADE_BY_THE_SYSTEM = ("thumbs.db", "desktop.ini", "icon\r")
_QUOTED_FONT = re.compile(r"""["']([^"'\n]+\.(?:ttf|otf|ttc|woff))["']""", re.IGNORECASE)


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
    A picture outside art/ counts only if an SVG names it. Otherwise a contact sheet would change the theme's hash.
    """
    files = []
    for entry in sorted(folder.iterdir()):
        name = entry.name.lower()
        if name not in (REPLACED_FOLDER, LOOKS_FOLDER) and not name.startswith("."):
            kinds = [kind for kind in FileKind if kind.may_lie_anywhere or kind.folder == name]
            found = visible_files(entry) if entry.is_dir() else [entry]
            files += [file.relative_to(folder) for file in found if any(kind.includes(file) for kind in kinds)]
    files = [file for file in files if (folder / file).is_file()]
    loose = {file for file in files if FileKind.LINKED_PICTURE.includes(file) and file.parts[0].lower() != "art"}
    svgs = [_searchable(folder / file) for file in files if loose and file.suffix.lower() == ".svg"]
    links = unquote(html.unescape("".join(svgs))).lower()
    return [Path(THEME_FILE), *(file for file in files if file not in loose or file.name.lower() in links)]


def sources_of_theme(folder: Path) -> dict[str, Path]:
    """Gives each file that a whole copy of the theme needs, by its name in that copy."""
    sources = {name.as_posix(): folder / name for name in files_of_theme(folder)}
    for font in map(Path, _QUOTED_FONT.findall(_searchable(folder / THEME_FILE))):
        if (font.is_absolute() or ".." in font.parts) and (folder / font).is_file():
            sources.setdefault(f"{OUTSIDE_FONTS}/{font.name}", folder / font)
    return sources


def _searchable(file: Path) -> str:
    """Gives a text, even in UTF-16, well enough to find names in it. Reading the theme judges the rest."""
    return file.read_bytes().replace(b"\0", b"").decode(errors="replace")


def stamp_of_theme(folder: Path) -> str:
    """Gives a stamp that changes when any of the theme's files does. It is much quicker to make than their hash."""
    statuses = ((name, file.stat()) for name, file in sources_of_theme(folder).items())
    facts = [(name, status.st_size, status.st_mtime_ns) for name, status in statuses]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
