"""Finds, compares and packs the theme folders that a show's settings name. A shipped theme needs none of that."""

import hashlib
import io
import zipfile
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import draft_of
from studio.settings.show_settings import Settings

MAX_THEME_BYTES = 500 * 1024 * 1024
_THEME_FILE = "theme.toml"
# A theme's folder may be the show's own, so files are chosen by their kind.
_SUFFIXES = {
    *(".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif"),
    *(".wav", ".aiff", ".aif", ".aifc", ".flac", ".mp3", ".ogg"),
    *(".ttf", ".otf", ".ttc", ".woff"),
}


def own_theme_folder(name: str, show: Path) -> Path | None:
    folder = show / name
    if folder.name == _THEME_FILE:
        folder = folder.parent
    return folder if (folder / _THEME_FILE).is_file() else None


def own_themes(settings: Settings, show: Path) -> dict[str, Path]:
    """Their folders, by the names that the settings use."""
    folders = {
        name: own_theme_folder(name, show) for name in (settings.theme, *(board.theme for board in settings.board))
    }
    return {name: folder for name, folder in folders.items() if folder}


def files_of_theme(folder: Path) -> list[Path]:
    """Relative to its folder."""
    others = (path for path in folder.rglob("*") if path.suffix.lower() in _SUFFIXES and path.is_file())
    return [Path(_THEME_FILE), *sorted(path.relative_to(folder) for path in others)]


def stamp_of_theme(folder: Path) -> str:
    """It changes when any of the theme's files does, and is the same for a copy that has kept the files' times."""
    statuses = ((name, (folder / name).stat()) for name in files_of_theme(folder))
    facts = [(name.as_posix(), status.st_size, status.st_mtime_ns) for name, status in statuses]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def pack_theme(folder: Path) -> bytes:
    names = files_of_theme(folder)
    if sum((folder / name).stat().st_size for name in names) > MAX_THEME_BYTES:
        raise Refused(f"The theme {folder} is over {MAX_THEME_BYTES // 2**20} MB. Take out what it does not use.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", strict_timestamps=False) as archive:
        for name in names:
            archive.write(folder / name, name.as_posix())
    return packed.getvalue()


def unpack_theme(packed: bytes, folder: Path) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive, draft_of(folder) as draft:
            if sum(member.file_size for member in archive.infolist()) > MAX_THEME_BYTES:
                raise Refused("The main console's theme is too large.")
            archive.extractall(draft)
    except (zipfile.BadZipFile, OSError) as error:
        raise Refused(f"The main console's theme cannot be copied: {error}. Check the disk and the share.") from None
