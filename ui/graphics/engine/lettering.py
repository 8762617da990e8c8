"""Sets text: shrinks it to fit, and bakes it with its gradient, edge and shadow. It is never read as markup."""

import functools
import math
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QImage,
    QLinearGradient,
    QPainter,
)

from studio.common.errors import Refused
from studio.common.user_files import read_bytes
from ui.graphics.engine.artwork import MAX_ART_BYTES, blank, even
from ui.graphics.engine.draw_list import Text
from ui.graphics.theme.model import TextStyle, Theme

_MEASURED_AT = 200  # pixels; every other size is this one scaled, so all resolutions lay out alike
_NARROWEST = 0.76  # text is squeezed this far before it is made smaller
_SMOOTH = Qt.TransformationMode.SmoothTransformation


class Fit(NamedTuple):
    text: str
    size: float  # the font's size, in pixels at 1080p
    squeeze: float
    advance: float
    ink: QRectF  # around the text's centre


@functools.cache
def _register(font_file: bytes) -> list[str]:
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFontFromData(font_file))


def load_font(path: Path, weight: int) -> QFont:
    families = _register(read_bytes(path, MAX_ART_BYTES))
    if not families:
        raise Refused(f"{path} is not a font that can be read. Use a .ttf or .otf file.")
    font = QFont(families[0])
    font.setWeight(QFont.Weight(round(weight, -2)))
    font.setVariableAxis(QFont.Tag("wght"), weight)
    font.setFeature(QFont.Tag("tnum"), 1)
    return font


class Lettering:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        fonts = {name: load_font(theme.font_files[name], font.weight) for name, font in theme.design.fonts.items()}
        self._fonts = {name: _styled(fonts[style.font], style) for name, style in theme.design.text.items()}
        self._metrics = {name: QFontMetricsF(font) for name, font in self._fonts.items()}
        self._advance = functools.lru_cache(maxsize=1024)(self._figure_advance)

    def fit(self, text: Text) -> Fit:
        style, metrics = self._theme.design.text[text.style], self._metrics[text.style]
        words = text.text.upper() if style.capitals else text.text
        advance = metrics.horizontalAdvance(words)
        zoom = text.size * style.scale / _MEASURED_AT
        over = max(1.0, advance * zoom / text.max_width)
        squeeze = max(1 / over, _NARROWEST)
        zoom /= over * squeeze
        ink = metrics.tightBoundingRect(words).translated(-advance / 2, metrics.capHeight() / 2)
        wide = zoom * squeeze
        ink = QRectF(ink.x() * wide, ink.y() * zoom, ink.width() * wide, ink.height() * zoom)
        return Fit(words, zoom * _MEASURED_AT, squeeze, advance, ink)

    def set_figures(self, amount: Text) -> list[tuple[Text, int]]:
        advances = [self._advance(character, amount.style) for character in amount.text]
        unit = self._theme.design.text[amount.style].scale / _MEASURED_AT
        size = max(1, min(amount.size, int(amount.max_width / (sum(advances) * unit * _NARROWEST))))
        unit *= min(1.0, amount.max_width / (sum(advances) * size * unit))
        figures, x = [], -sum(advances) / 2
        for character, advance in zip(amount.text, advances, strict=True):
            if advance > 0 and not character.isspace():
                figure = Text(character, amount.style, size, math.ceil(advance * size * unit), True)
                figures.append((figure, round((x + advance / 2) * size * unit)))
            x += advance
        return figures

    def _figure_advance(self, character: str, style: str) -> float:
        """Every digit gets the widest one's room, so counting does not jitter in any font."""
        alike = "0123456789" if character.isdigit() else character
        return max(self._metrics[style].horizontalAdvance(each) for each in alike)

    def bake(self, text: Text, scale: float) -> QImage:
        style, fit = self._theme.design.text[text.style], self.fit(text)
        size = fit.size * scale
        margin = 3 + size * (style.depth + (0.16 if style.shadow else 0.04))
        half_width = max(-fit.ink.left(), fit.ink.right()) * scale + margin
        half_height = min(max(-fit.ink.top(), fit.ink.bottom()), fit.size * 1.5) * scale + margin
        shape = blank(even(2 * half_width), even(2 * half_height))
        capitals = self._metrics[text.style].capHeight()
        zoom = size / _MEASURED_AT
        with QPainter(shape) as painter:
            painter.translate(shape.width() / 2, shape.height() / 2)
            painter.scale(zoom * fit.squeeze, zoom)
            painter.setFont(self._fonts[text.style])
            painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)
            painter.drawText(QPointF(-fit.advance / 2, capitals / 2), fit.text)
        middle = shape.height() / 2
        fill = QLinearGradient(0, middle - capitals * zoom / 2, 0, middle + capitals * zoom / 2)
        for index, colour in enumerate(style.fill):
            fill.setColorAt(index / max(1, len(style.fill) - 1), QColor(self._theme.colour(colour)))
        return self._dress(shape, QBrush(fill), style, size)

    def _dress(self, shape: QImage, fill: QBrush, style: TextStyle, size: float) -> QImage:
        image = blank(shape.width(), shape.height())
        depth = round(size * style.depth)
        with QPainter(image) as painter:
            if style.shadow:
                painter.setOpacity(style.shadow)
                painter.drawImage(0, depth + round(size * 0.04), _blurred(shape, size * 0.05))
                painter.setOpacity(1)
            if style.edge:
                edge = _thickened(_filled(shape, QBrush(QColor(self._theme.colour(style.edge)))), size * 0.016)
                for drop in {0, depth // 2, depth}:
                    painter.drawImage(0, drop, edge)
            painter.drawImage(0, 0, _filled(shape, fill))
        return image


def _styled(font: QFont, style: TextStyle) -> QFont:
    font = QFont(font)
    font.setPixelSize(_MEASURED_AT)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)  # which would fringe a key
    if style.tracking:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, style.tracking * _MEASURED_AT)
    return font


def _filled(shape: QImage, brush: QBrush) -> QImage:
    image = shape.copy()
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), brush)
    return image


def _thickened(shape: QImage, reach: float) -> QImage:
    image = blank(shape.width(), shape.height())
    with QPainter(image) as painter:
        for step in range(8):
            way = max(1.0, reach) * 1j ** (step / 2)
            painter.drawImage(round(way.real), round(way.imag), shape)
    return image


def _blurred(shape: QImage, radius: float) -> QImage:
    stretch = Qt.AspectRatioMode.IgnoreAspectRatio
    small = shape.scaled(even(shape.width() / max(1, radius)), even(shape.height() / max(1, radius)), stretch, _SMOOTH)
    return _filled(small, QBrush(Qt.GlobalColor.black)).scaled(shape.size(), stretch, _SMOOTH)
