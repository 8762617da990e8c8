"""Finds the file for each of a theme's fonts.

Qt is asked for a font by its family, weight and slant, and answers with the nearest that the machine has. So a theme's
own file, such as an italic or a condensed cut, would lose to another of its family. To get that very face, we load a
copy that is the only member of a family of its own.
"""

import io
import logging
from pathlib import Path

import fontpkg

from studio.common.errors import Refused, quoted
from studio.common.files.user_files import read_bytes
from studio.settings.theme_files import OUTSIDE_FONTS, FileKind
from ui.graphics.disk_cache import cached_file, digest_of
from ui.graphics.theme.model import Font

MAX_FONT_BYTES = 32 * 1024 * 1024

_COPY_VERSION = 1
_FAMILY_NAME, _STYLE_NAME, _UNIQUE_NAME, _FULL_NAME, _POSTSCRIPT_NAME = 1, 2, 3, 4, 6  # OpenType's numbers for them
_OTHER_FAMILY_NAMES = (16, 17, 21, 22, 25)
_ITALIC_BOLD_AND_OBLIQUE_BITS = 0b10_0010_0001
_NORMAL_WIDTH = 5


def font_file(name: str, font: Font, folder: Path) -> Path:
    """Finds a font's original file, in the theme's folder or in an installed package."""
    if names_a_file(font):
        named = Path(font.family)
        copy = folder / OUTSIDE_FONTS / named.name  # A look or a packed theme has one, of a font from elsewhere.
        if (named.is_absolute() or ".." in named.parts) and copy.is_file():
            return copy
        if not (folder / font.family).is_file():
            raise Refused(f"fonts.{name}.family: there is no {folder / font.family}. Put the font file there.")
        return folder / font.family
    try:
        return Path(fontpkg.path(font.family, font.weight, nearest=True))
    except fontpkg.FontpkgError:
        package = f"fontpkg-{fontpkg.slugify(font.family)}"
        raise Refused(
            f"fonts.{name}.family: {quoted(font.family)} is not installed. "
            "Put its .ttf or .otf file in the theme's folder, and name that file here. "
            f"If you run from Python, `pip install {package}` also works."
        ) from None


def names_a_file(font: Font) -> bool:
    return font.family.lower().endswith(FileKind.FONT.suffixes)


def font_weight(path: Path) -> int:
    """Gives the weight that a readable font file says that it has."""
    from fontTools.ttLib import TTFont

    with TTFont(path, fontNumber=0, lazy=True) as font:
        return max(100, min(900, int(font["OS/2"].usWeightClass))) if "OS/2" in font else 400


def copy_in_its_own_family(path: Path, weight: int) -> Path:
    """Gives a cached copy of a font that is the only member of its family.

    The copy says that it has `weight`, so that Qt does not thicken it to get there.
    """
    content = read_bytes(path, MAX_FONT_BYTES)
    digest = digest_of(content)

    def write(copy: Path) -> None:
        try:
            renamed = _renamed(content, f"Theme{digest[:16]}w{weight}", weight)
        except Exception:  # fontTools raises errors of every kind for a damaged file.
            raise Refused(f"{path} is not a font that can be read. Use a .ttf or .otf file.") from None
        copy.write_bytes(renamed)

    return cached_file((_COPY_VERSION, digest, weight), ".otf", write)


def _renamed(content: bytes, family: str, weight: int) -> bytes:
    from fontTools.ttLib import TTFont  # It is slow to load, and is needed once for each font.

    logging.getLogger("fontTools").setLevel(logging.ERROR)
    font = TTFont(io.BytesIO(content), fontNumber=0, recalcBBoxes=False, recalcTimestamp=False)
    font.flavor = None
    names = font["name"]
    for number in (_FAMILY_NAME, _STYLE_NAME, _UNIQUE_NAME, _FULL_NAME, _POSTSCRIPT_NAME, *_OTHER_FAMILY_NAMES):
        names.removeNames(nameID=number)
    for number in (_FAMILY_NAME, _UNIQUE_NAME, _FULL_NAME, _POSTSCRIPT_NAME):
        names.setName(family, number, 3, 1, 0x409)  # for Windows, in Unicode and English, which every system reads
    names.setName("Regular", _STYLE_NAME, 3, 1, 0x409)
    font["head"].macStyle = 0
    if "OS/2" in font:
        metrics = font["OS/2"]
        metrics.usWeightClass = round(weight, -2)
        metrics.usWidthClass = _NORMAL_WIDTH
        metrics.fsSelection &= ~_ITALIC_BOLD_AND_OBLIQUE_BITS
    if "fvar" in font:
        font["fvar"].instances = []  # Each named instance of a variable font would be another member of the family.
    renamed = io.BytesIO()
    font.save(renamed)
    return renamed.getvalue()
