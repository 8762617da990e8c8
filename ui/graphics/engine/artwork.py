"""Turns a theme's SVG and PNG files into images of the size that a scene asks for.

Every file is read and checked when the theme is loaded, so a later change on disk cannot break a running picture. SVG
is kept as text, so that colours can be replaced in it before it is rendered: the default theme's colours by this
theme's, and the placeholder `TINT` by a colour that the scene chooses.

Most art is simply scaled to the size wanted. Art that the theme lists under [frames], such as a panel, is cut into nine
slices so that its corners keep their shape while its edges and middle stretch. A frame may also have a bleed: a shadow
or glow that reaches outside the box that the scene gives it.
"""

import functools
import re
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from studio.common.errors import Refused
from studio.common.user_files import decode, read_bytes
from ui.graphics.engine.draw_list import Art
from ui.graphics.theme.model import Frame, Theme
from ui.graphics.theme.reading import DEFAULT

MAX_ART_BYTES = 32 * 1024 * 1024
MAX_ART_SIDE = 8192
TINT = "#ff00ff"
"""In SVG art, this stands for a colour that the scene chooses."""


def blank(width: int, height: int) -> QImage:
    image = QImage(max(1, width), max(1, height), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def even(length: float) -> int:
    """Rounds to an even number. A sprite with even sides and its centre on a whole pixel has its edges on them too."""
    return max(2, round(length / 2) * 2)


class _Source(NamedTuple):
    picture: str | QImage  # SVG text, or a decoded PNG
    size: QSize


class Artwork:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._sources = {name: self._load(path) for name, path in theme.art.items()}
        # One rendering is stretched to many sizes. Rendering the SVG for each could take a frame over 16.7 ms.
        self._cached_render = functools.lru_cache(maxsize=32)(self._render)

    def _load(self, path: Path) -> _Source:
        raw = read_bytes(path, MAX_ART_BYTES)
        picture: str | QImage
        if path.suffix.lower() == ".png":
            picture = QImage.fromData(raw).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
            size = picture.size()
        else:
            # The XML declaration is dropped because it may name another encoding, and Qt will be given UTF-8.
            picture = re.sub(r"^\s*<\?xml.*?\?>", "", decode(raw))
            if path.is_relative_to(DEFAULT):
                recolouring = self._theme.recolouring
                picture = re.sub(r"#[0-9a-f]{6}\b", lambda match: recolouring.get(match[0], match[0]), picture)
            renderer = QSvgRenderer(picture.encode())
            size = renderer.defaultSize() if renderer.isValid() else QSize()
        if size.isEmpty():
            raise Refused(f"{path} is not a picture that can be read. Export it again as plain SVG or PNG.")
        if max(size.width(), size.height()) > MAX_ART_SIDE:
            raise Refused(f"{path} is over {MAX_ART_SIDE} pixels across. Export it smaller.")
        return _Source(picture, size)

    def bake(self, art: Art, scale: float) -> QImage:
        frame = self._theme.design.frames.get(art.name)
        if frame is None:
            return self._render(art.name, art.tint, even(art.width * scale), even(art.height * scale))
        return self._bake_frame(art, frame, scale)

    def _bake_frame(self, art: Art, frame: Frame, scale: float) -> QImage:
        natural = self._sources[art.name].size
        inner_width = max(1, natural.width() - 2 * frame.bleed)
        inner_height = max(1, natural.height() - 2 * frame.bleed)
        # A frame that is wanted smaller than it was drawn is first shrunk as a whole, corners included.
        zoom = scale * min(1.0, art.width / inner_width, art.height / inner_height)
        source = self._cached_render(art.name, art.tint, even(natural.width() * zoom), even(natural.height() * zoom))
        both_bleeds = 2 * frame.bleed * zoom
        width = even(art.width * scale + both_bleeds)
        height = even(art.height * scale + both_bleeds)
        return _stretch_in_nine_slices(source, width, height, frame.corner * zoom)

    def _render(self, name: str, tint: str, width: int, height: int) -> QImage:
        picture = self._sources[name].picture
        if isinstance(picture, QImage):
            smooth = Qt.TransformationMode.SmoothTransformation
            return picture.scaled(width, height, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)
        if tint:
            picture = re.sub(TINT, self._theme.colour(tint), picture, flags=re.IGNORECASE)
        image = blank(width, height)
        with QPainter(image) as painter:
            QSvgRenderer(picture.encode()).render(painter)
        return image


class _Slice(NamedTuple):
    """Along one axis, a part of the source image and where it goes in the target."""

    source_start: int
    source_length: int
    target_start: int
    target_length: int


def _slices(source_length: int, target_length: int, corner: float) -> list[_Slice]:
    edge = max(0, min(round(corner), source_length // 2 - 1, target_length // 2 - 1))
    middle = _Slice(edge, source_length - 2 * edge, edge, target_length - 2 * edge)
    if edge == 0:
        return [middle]
    return [_Slice(0, edge, 0, edge), middle, _Slice(source_length - edge, edge, target_length - edge, edge)]


def _stretch_in_nine_slices(source: QImage, width: int, height: int, corner: float) -> QImage:
    image = blank(width, height)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for column in _slices(source.width(), width, corner):
            for row in _slices(source.height(), height, corner):
                source_part = QRect(column.source_start, row.source_start, column.source_length, row.source_length)
                target_part = QRect(column.target_start, row.target_start, column.target_length, row.target_length)
                painter.drawImage(target_part, source, source_part)
    return image
