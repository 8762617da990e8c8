"""Packs a theme for handing over, but only one that will look the same on another machine."""

import importlib.metadata
import re
from pathlib import Path

import fontpkg

from studio.common.errors import Refused, quoted
from studio.common.progress import Progress
from studio.looks.packed_themes import write_packed_theme
from ui.graphics.art.artwork import Artwork
from ui.graphics.theme.fonts import names_a_file
from ui.graphics.theme.model import Theme
from ui.graphics.theme.reading import read_theme


def pack_for_handover(folder: Path, path: Path, progress: Progress) -> str:
    """Writes the packed theme and gives its hash. It reads every file, so it is not for the window's thread."""
    try:
        original = Artwork(read_theme(folder))
        _check_fonts_travel(original.theme)
        return write_packed_theme(folder, path, lambda copy: _check_copy(copy, original), progress)
    except Refused as fault:
        raise Refused(f"Nothing was packed. {fault}") from None


def _check_fonts_travel(theme: Theme) -> None:
    """Refuses a font that comes from a package which was installed on this machine alone."""
    ours = {re.split(r"[^\w-]", need)[0] for need in importlib.metadata.requires("mmc-studio") or ()}
    for font in theme.design.fonts.values():
        if not names_a_file(font) and f"fontpkg-{fontpkg.slugify(font.family)}" not in ours:
            raise Refused(
                f"The font {quoted(font.family)} is installed here, but does not come with mmc-studio. "
                "Add its .ttf or .otf file to the theme, and choose that."
            )


def _check_copy(folder: Path, original: Artwork) -> None:
    try:
        copy = Artwork(read_theme(folder))
    except Refused as fault:
        cause = str(fault).replace(str(folder), str(original.theme.folder))
        raise Refused(f"A copy of the theme lacks a file that is hidden or has been replaced. {cause}") from None
    for name, picture in original.pictures.items():
        if name in copy.pictures and len(copy.pictures[name].linked_files) < len(picture.linked_files):
            raise Refused(
                f"{picture.path} links to a picture that would not be found on another machine. "
                "Embed it, or put it beside the SVG."
            )
