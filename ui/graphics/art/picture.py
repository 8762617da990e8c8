"""One of a theme's picture files, read and checked, which can be drawn at any size.

The file is read once, when the theme is loaded, so a later change on disk cannot break a running board. SVG is kept as
text, so that colours can be replaced in it. Every drawing is kept in the disk cache, from which it is quick to load.
"""

import contextlib
import functools
import importlib.metadata
import re
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

import fontpkg
from PySide6.QtGui import QImage, QImageReader

from studio.common.errors import Refused
from studio.common.files.user_files import read_bytes
from studio.settings.theme_files import DEFAULT
from ui.graphics.art.cutouts import Cutout, cut_out, read_unpacked, write_unpacked
from ui.graphics.art.drawing_process import MAX_DRAWING_SECONDS, Drawing, DrawingProcess, Order
from ui.graphics.art.images import MAX_ART_BYTES, PIXEL_FORMAT, refuse_if_cut_short, upright_size
from ui.graphics.art.svg import read_svg
from ui.graphics.disk_cache import cached_file, digest_of, existing_file
from ui.graphics.theme.model import Theme

MAX_ART_SIDE = 8192
TINT = "#ff00ff"
"""The magenta that stands, in art, for a colour that the scene chooses."""

_COLOUR_WITH_A_ROLE = re.compile(r'(?P<paint>fill|stroke|stop-color)="#\w+" data-(?P=paint)="(?P<role>[\w.]+)"')
_TRIAL_SIDE = 128
_UNPACKED_SUFFIX = ".cutout"
_FALLBACK_FAMILY = "Barlow Semi Condensed"
_NO_FAMILY = "None"  # With nothing to fall back on, resvg names each font that is missing.
_GENERIC_FAMILIES = ("serif", "sans-serif", "monospace", "cursive", "fantasy", _NO_FAMILY)
_DRAWING_VERSION = 2  # Raise it when the same file would be drawn differently, so that old drawings are not used.

_drawing_process = DrawingProcess()


class Picture:
    keeps_drawings_unpacked: ClassVar[bool] = False
    """Whether the disk cache also keeps each drawing ready to paint, which a board asks for.

    It then loads in a tenth of the time, and takes several times the room.
    """

    def __init__(self, path: Path, theme: Theme) -> None:
        self.path = path
        self.linked_files: tuple[Path, ...] = ()
        self.warnings: tuple[str, ...] = ()
        self._aspect_rule = "none"
        self._font_files: tuple[str, ...] = ()
        self._source: str | bytes
        if path.suffix.lower() == ".svg":
            self._read_svg(theme)
        else:
            self._read_pixels()
        self._digest = digest_of(self._source.encode() if isinstance(self._source, str) else self._source)
        self.takes_tint = isinstance(self._source, bytes) or TINT in self._source.lower()

    def _read_svg(self, theme: Theme) -> None:
        text, self.width, self.height, self._aspect_rule, self.linked_files, self.warnings = read_svg(
            self.path, theme.folder
        )
        self._source = _recoloured(text, theme.design.colours) if self.path.is_relative_to(DEFAULT) else text
        if "<text" in text:
            self._font_files = tuple(map(str, (*theme.font_files.values(), fontpkg.path(_FALLBACK_FAMILY, 500))))

    def _read_pixels(self) -> None:
        self._source = read_bytes(self.path, MAX_ART_BYTES)
        refuse_if_cut_short(self.path, self._source)
        size = upright_size(self._source)
        if size.isEmpty():
            raise Refused(f"{self.path} is not a picture that can be read. Export it again as PNG, JPEG or WebP.")
        self.width, self.height = size.width(), size.height()
        if max(self.width, self.height) > MAX_ART_SIDE:
            raise Refused(f"{self.path} is over {MAX_ART_SIDE} pixels across. Export it smaller.")
        if _is_animated(self._source):
            self.warnings = (f"{self.path}: it uses animation, which cannot be drawn. Only its first frame is shown.",)

    def try_drawing(self) -> None:
        """Draws the picture small, to refuse one that cannot be drawn and to collect the renderer's own warnings."""

        def write_warnings(file: Path) -> None:
            drawing = self._draw(_TRIAL_SIDE, _TRIAL_SIDE, crop=False, tint="", fallback_family=_NO_FAMILY)
            file.write_text("\n".join(("Drawn", *drawing.warnings)), "utf-8")

        _, *remarks = cached_file(self._recipe(), ".txt", write_warnings).read_text("utf-8").splitlines()
        explained = filter(None, map(_explained, remarks))
        self.warnings += tuple(f"{self.path}: {warning}" for warning in explained)

    def image(self, width: int, height: int, crop: bool, tint: str) -> QImage:
        """Gives the picture at this size, from the disk cache or newly drawn.

        This may take seconds. `tint` is a colour such as "#ff0000", or is empty.
        """

        def write_drawing(file: Path) -> None:
            file.write_bytes(self._draw(width, height, crop, tint).png)

        recipe = (*self._recipe(), width, height, crop, tint)
        file = cached_file(recipe, ".png", write_drawing)
        image = QImageReader(str(file)).read()  # Unlike QImage's own loading, this lets other threads run.
        if image.isNull():  # The entry has been damaged.
            file.unlink(missing_ok=True)
            image = QImageReader(str(cached_file(recipe, ".png", write_drawing))).read()
        image.convertTo(PIXEL_FORMAT)
        return image

    def cutout(self, width: int, height: int, crop: bool, tint: str) -> Cutout:
        """Gives what `image` does, without its transparent margin."""
        if not self.keeps_drawings_unpacked:
            return cut_out(self.image(width, height, crop, tint))
        recipe = (*self._recipe(), width, height, crop, tint)
        if file := existing_file(recipe, _UNPACKED_SUFFIX):
            with contextlib.suppress(OSError):  # Another program may be clearing the cache.
                if unpacked := read_unpacked(file):
                    return unpacked
                file.unlink()
        cutout = cut_out(self.image(width, height, crop, tint))
        with contextlib.suppress(Refused):  # With a full disk, it is decoded each time.
            cached_file(recipe, _UNPACKED_SUFFIX, lambda draft: write_unpacked(cutout, draft))
        return cutout

    def _recipe(self) -> tuple[object, ...]:
        return _DRAWING_VERSION, _resvg_version(), self._digest, self._aspect_rule, self._font_files

    def _draw(self, width: int, height: int, crop: bool, tint: str, fallback_family: str = _FALLBACK_FAMILY) -> Drawing:
        source = self._source
        if tint and isinstance(source, str):
            source = re.sub(TINT, tint, source, flags=re.IGNORECASE)
        order = Order(source, width, height, crop, self._aspect_rule, self._font_files, fallback_family, tint)
        drawing = _drawing_process.draw(order)
        if not drawing.png:
            raise Refused(
                f"{self.path} is not a picture that can be drawn: it is damaged, or takes over "
                f"{MAX_DRAWING_SECONDS} s. Export it again as PNG."
            )
        return drawing


@functools.cache
def _resvg_version() -> str:
    return importlib.metadata.version("resvg_py")


def _is_animated(content: bytes) -> bool:
    """Says whether a PNG or a WebP is animated.

    A PNG says so in a chunk that comes before its pixels, and a WebP by a bit of its header.
    """
    if content.startswith(b"\x89PNG"):
        return b"\0\0\0\x08acTL" in content[: content.find(b"IDAT")]
    return content[8:16] == b"WEBPVP8X" and bool(content[20] & 0b10)


def _recoloured(svg: str, colours: Mapping[str, str]) -> str:
    """Gives the default's art a theme's colours. Beside each colour of its own, it names that colour's role."""
    return _COLOUR_WITH_A_ROLE.sub(lambda match: f'{match["paint"]}="{colours[match["role"]]}"', svg)


def _explained(remark: str) -> str:
    """Turns a remark of resvg's into a warning with a cure, or into "" if it does not matter.

    The remark names the feature. The usual one is about a font, and has a plain cure.
    """
    if missing_font := re.search(r"No match for '(.*)' font-family", remark):
        family = missing_font[1].split(",")[0].strip(' "')
        if family in _GENERIC_FAMILIES:
            return ""
        return f"its text is in the font {family}, which is not here. Turn the text into outlines."
    return f"a part of it cannot be drawn ({remark.rstrip('.')}). Look at it in the preview, or export it as PNG."
