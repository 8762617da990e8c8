"""Turns a theme's SVG and PNG files into images of the size that a layout asks for."""

import functools
import re
from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from studio.common.errors import Refused
from studio.common.user_files import decode, read_bytes
from ui.graphics.engine.draw_list import Art
from ui.graphics.theme.model import Theme
from ui.graphics.theme.reading import DEFAULT

MAX_ART_BYTES = 32 * 1024 * 1024
MAX_ART_SIDE = 8192
TINT = "#ff00ff"
"""In SVG art, this stands for a colour that the scene chooses, such as a section's band."""


def blank(width: int, height: int) -> QImage:
    image = QImage(max(1, width), max(1, height), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def even(length: float) -> int:
    """Sprites have even sides, so that one centred on a whole pixel lies on whole pixels."""
    return max(2, round(length / 2) * 2)


class Artwork:
    """All files are read and checked at once, so a later change on disk cannot break a running picture."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._sources = {name: self._load(path) for name, path in theme.art.items()}
        self._whole = functools.lru_cache(maxsize=32)(self._render)

    def _load(self, path: Path) -> tuple[str | QImage, QSize]:
        raw = read_bytes(path, MAX_ART_BYTES)
        source: str | QImage
        if path.suffix.lower() == ".png":
            source = QImage.fromData(raw).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
            size = source.size()
        else:
            source = re.sub(r"^\s*<\?xml.*?\?>", "", decode(raw))  # it is UTF-8 now, whatever that said
            if path.is_relative_to(DEFAULT):
                swaps = self._theme.recolouring
                source = re.sub(r"#[0-9a-f]{6}\b", lambda found: swaps.get(found[0], found[0]), source)
            renderer = QSvgRenderer(source.encode())
            size = renderer.defaultSize() if renderer.isValid() else QSize()
        if size.isEmpty():
            raise Refused(f"{path} is not a picture that can be read. Export it again as plain SVG or PNG.")
        if max(size.width(), size.height()) > MAX_ART_SIDE:
            raise Refused(f"{path} is over {MAX_ART_SIDE} pixels across. Export it smaller.")
        return source, size

    def bake(self, art: Art, scale: float) -> QImage:
        frame = self._theme.design.frames.get(art.name)
        if frame is None:
            return self._render(art.name, art.tint, even(art.width * scale), even(art.height * scale))
        natural = self._sources[art.name][1]
        inner = (max(1, side - 2 * frame.bleed) for side in (natural.width(), natural.height()))
        zoom = scale * min(1.0, *(want / have for want, have in zip((art.width, art.height), inner, strict=True)))
        whole = self._whole(art.name, art.tint, even(natural.width() * zoom), even(natural.height() * zoom))
        bleed = 2 * frame.bleed * zoom
        return _stretch(whole, even(art.width * scale + bleed), even(art.height * scale + bleed), frame.corner * zoom)

    def _render(self, name: str, tint: str, width: int, height: int) -> QImage:
        source = self._sources[name][0]
        if isinstance(source, QImage):
            smooth = Qt.TransformationMode.SmoothTransformation
            return source.scaled(width, height, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)
        if tint:
            source = re.sub(TINT, self._theme.colour(tint), source, flags=re.IGNORECASE)
        image = blank(width, height)
        with QPainter(image) as painter:
            QSvgRenderer(source.encode()).render(painter)
        return image


def _stretch(whole: QImage, width: int, height: int, corner: float) -> QImage:
    """Nine slices: the corners keep their shape and the rest stretches."""

    def cuts(have: int, want: int) -> list[tuple[int, int, int, int]]:
        edge = max(0, min(round(corner), have // 2 - 1, want // 2 - 1))
        middle = (edge, have - 2 * edge, edge, want - 2 * edge)
        return [(0, edge, 0, edge), middle, (have - edge, edge, want - edge, edge)] if edge else [middle]

    image = blank(width, height)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for from_x, from_width, x, to_width in cuts(whole.width(), width):
            for from_y, from_height, y, to_height in cuts(whole.height(), height):
                painter.drawImage(
                    QRect(x, y, to_width, to_height), whole, QRect(from_x, from_y, from_width, from_height)
                )
    return image
