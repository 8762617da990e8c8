"""Decides which of the files in a theme's art/ and sounds/ are used, and says why each of the others is not."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import suggest
from studio.settings.theme_files import FileKind, visible_files

_DENSITY = re.compile(r"@(\d+(?:\.\d+)?)x$", re.IGNORECASE)


class FoundFiles(NamedTuple):
    used: dict[str, Path]  # by name
    unused: dict[Path, str]  # each with a warning


def density_in_name(path: Path) -> float | None:
    """Reads the density in a file's name, if any: 2 for "panel@2x.png".

    That is how design tools name a picture that is exported at twice its size.
    """
    match = _DENSITY.search(path.stem)
    return (float(match[1]) or None) if match else None


def name_of(path: Path) -> str:
    return _DENSITY.sub("", path.stem).strip().lower()


def find_files(theme_folder: Path, kind: FileKind, names: Collection[str]) -> FoundFiles:
    """Sorts a theme's files of one kind into used and unused. `names` are those that the board has a use for."""
    found = FoundFiles({}, {})
    for entry in sorted(theme_folder.iterdir()):
        if entry.name.lower() == kind.folder and entry.is_dir():
            for file in sorted(visible_files(entry), key=lambda file: _preference(file, kind)):
                if reason := _why_unused(file, entry, kind, names, found.used):
                    found.unused[file] = f"{file} is not used: {reason}"
                else:
                    found.used[name_of(file)] = file
        elif name_of(entry) in names and entry.suffix.lower() in kind.suffixes:
            found.unused[entry] = f"{entry} is not used: it is beside theme.toml. Move it into {kind.folder}/."
    return found


def _preference(file: Path, kind: FileKind) -> tuple[int, float]:
    suffix = file.suffix.lower()
    return kind.suffixes.index(suffix) if suffix in kind.suffixes else 0, -(density_in_name(file) or 1)


def _why_unused(file: Path, folder: Path, kind: FileKind, names: Collection[str], used: dict[str, Path]) -> str:
    name = name_of(file)
    reasons = []
    if name not in names:
        reasons.append(f"the board has no {kind.noun} of that name. {suggest(name, names)}")
    if file.suffix.lower() not in kind.suffixes:
        reasons.append(f"that kind of file is not read. Export it as {kind.formats}, such as {name}{kind.suffixes[0]}.")
    if file.parent != folder:
        reasons.append(f"it is in a subfolder. Move it up into {folder.name}/.")
    if not reasons and name in used:
        reasons.append(f"{used[name].name} is used instead. Remove one of the two.")
    return " Also, ".join(reasons)
