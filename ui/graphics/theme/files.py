"""Decides which of the files in a theme's art/ and sounds/ are used, and says why each of the others is not.

A file that is used has a *key*. That is its name, such as "logo", or "wall/logo" if it is in a layout's own folder.
"""

import difflib
import functools
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import quoted, suggest
from studio.settings.theme_files import STING_PREFIX, FileKind, visible_files
from ui.graphics.theme.misnamed_art import cure_for_art

_DENSITY = re.compile(r"@(\d+(?:\.\d+)?)x$", re.IGNORECASE)
_PADDING = re.compile(r"(?<!\d)0+(?=\d)(?<!000)(?!\d{3})")  # A longer number is that of a frame, and keeps its zeros.
_SEPARATORS = re.compile(r"(?<!\d)[\W_]+|[\W_]+(?!\d)")


class FoundFiles(NamedTuple):
    used: dict[str, Path]  # by key
    unused: dict[Path, str]  # each with a warning


def key_for(layout: str, name: str) -> str:
    return f"{layout}/{name}" if layout else name


def name_in(key: str) -> str:
    return key.rpartition("/")[2]


def density_in_name(path: Path) -> float | None:
    """Reads the density in a file's name, if any: 2 for "panel@2x.png".

    That is how design tools name a picture that is exported at twice its size.
    """
    match = _DENSITY.search(path.stem)
    return (float(match[1]) or None) if match else None


def name_of(path: Path, known: Collection[str] = ()) -> str:
    """Gives the name that a file or a folder stands for.

    That is one of the `known` names even if it is spelt another way, as "Section_03" and "section 3" are "section-3".
    """
    written = _DENSITY.sub("", path.name if path.is_dir() else path.stem).strip().lower()
    if written in known:
        return written
    plain = _plainly(written)
    return next((name for name in known if _plainly(name) == plain), written)


@functools.lru_cache(maxsize=1024)
def _plainly(name: str) -> str:
    """Takes out the separators and leading zeros in which two spellings of one name may differ."""
    return _SEPARATORS.sub("", _PADDING.sub("", name))


def layout_of(path: Path, theme_folder: Path, layouts: Collection[str]) -> str:
    """Names the layout whose folder holds this file, however deep, or gives ""."""
    folders = path.relative_to(theme_folder).parts[:-1]
    name = name_of(theme_folder.joinpath(*folders[:2]), layouts) if folders[1:] else ""
    return name if name in layouts else ""


def why_misplaced(path: Path, theme_folder: Path, kind: FileKind, layouts: Collection[str]) -> str:
    """Says what is wrong with the place of a file or a sequence's folder, or gives ""."""
    if path.parent == theme_folder:
        return f"it is beside theme.toml. Move it into {kind.folder}/."
    top, *folders, _ = path.relative_to(theme_folder).parts
    if layout_of(path, theme_folder, layouts):
        return f"it is in a subfolder. Move it up into {top}/{folders[0]}/." if folders[1:] else ""
    if folders and difflib.get_close_matches(folders[0].lower(), layouts):
        return f"there is no layout called {quoted(folders[0])}. {suggest(folders[0], layouts)}"
    or_a_layouts = f" A folder for one layout has its name: {', '.join(layouts)}." if layouts else ""
    return f"it is in a subfolder. Move it up into {top}/.{or_a_layouts}" if folders else ""


def find_files(theme_folder: Path, kind: FileKind, names: Collection[str], layouts: Collection[str] = ()) -> FoundFiles:
    """Sorts a theme's files of one kind into used and unused.

    `names` are those that the board has a use for, and `layouts` those that may have a folder of their own.
    """
    found = FoundFiles({}, {})
    spellings = names if kind is FileKind.PICTURE else ()
    for entry in sorted(theme_folder.iterdir()):
        if entry.name.lower() == kind.folder and entry.is_dir():
            named = {file: name_of(file, spellings) for file in visible_files(entry)}
            for file, name in sorted(named.items(), key=lambda item: _preference(item[0], item[1], kind)):
                key = key_for(layout_of(file, theme_folder, layouts), name)
                misplaced = why_misplaced(file, theme_folder, kind, layouts)
                reasons = [*_wrong_with_name(file, name, kind, names, layouts), misplaced]
                if reason := in_one_warning(reasons, found.used.get(key)):
                    found.unused[file] = f"{file} is not used: {reason}"
                else:
                    found.used[key] = file
        elif kind.includes(entry) and name_of(entry, spellings) in names:
            found.unused[entry] = f"{entry} is not used: {why_misplaced(entry, theme_folder, kind, layouts)}"
    return found


def in_one_warning(reasons: list[str], rival: Path | None) -> str:
    """Joins the reasons why a file is not used. With none, the only one left is a `rival` that has the same key."""
    if rival and not any(reasons):
        return f"{rival.name} is used instead. Remove one of the two."
    return " Also, ".join(filter(None, reasons))


def _preference(file: Path, name: str, kind: FileKind) -> tuple[bool, int, float]:
    """Ranks files of one name: by the exact spelling, then by the kind of file, and then the densest first."""
    suffix = file.suffix.lower()
    is_spelt_otherwise = name_of(file) != name
    return is_spelt_otherwise, kind.suffixes.index(suffix) if kind.includes(file) else 0, -(density_in_name(file) or 1)


def _wrong_with_name(
    file: Path, name: str, kind: FileKind, names: Collection[str], layouts: Collection[str]
) -> Iterator[str]:
    is_art = kind is FileKind.PICTURE
    if name not in names and is_art and _plainly(name).startswith(_plainly(STING_PREFIX)):
        yield f"a sting is a video, or a folder of numbered pictures. Export it as {FileKind.MOVIE.formats}."
        return
    if name not in names:
        cure = cure_for_art(name, names, layouts) if is_art else suggest(name, names)
        yield f"the board has no {kind.noun} of that name. {cure}"
    if not kind.includes(file):
        yield f"that kind of file is not read. Export it as {kind.formats}, such as {name}{kind.suffixes[0]}."
