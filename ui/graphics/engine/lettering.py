"""Turns text into images. Text is always drawn as it is written, and is never read as markup.

`fit` decides the size. Text is measured at one large font size and the result is scaled, so that it is laid out alike
at every resolution. Text that is too wide for its place is made smaller. Its letters always keep their shape.
An amount that would then be too small to read, as "10.000 €" is in a place made for "$10,000", is set closer first.
If that is not enough and its sign is a word, as in "CHF 10'000", the sign is set small so that the figures need not be.

`bake` draws the letters once as a plain shape, and builds the theme's style from copies of that shape: a blurred copy
for the shadow, thickened copies for the edge and the 3D side, and on top a copy filled with the gradient.
"""

import functools
import math
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLocale, QPointF, QRectF, Qt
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

from studio.common.errors import Refused, quoted
from studio.common.files.user_files import read_bytes
from studio.common.money import Currency
from studio.settings.theme_files import THEME_FILE
from ui.graphics.art.images import blank, even
from ui.graphics.engine.missing_letters import describe_missing_letters, missing_letters
from ui.graphics.engine.sprite_kinds import Text
from ui.graphics.theme.fonts import MAX_FONT_BYTES
from ui.graphics.theme.model import TextStyle, Theme

_LANGUAGES_WITH_A_DOTTED_CAPITAL_I = (QLocale.Language.Turkish, QLocale.Language.Azerbaijani)
SMALLEST_AMOUNT = 48  # the font's size, in pixels on a canvas whose shorter side is 1,080

_MEASURING_SIZE = 200  # pixels

# These are shares of the font's size.
_CLOSER_LETTERS = 0.025
_CLOSER_WORDS = 0.11
_SMALL_SIGN = 0.45
_SHADOW_DROP = 0.04
_SHADOW_BLUR = 0.05
_EDGE_THICKNESS = 0.016
_MARGIN_WITH_SHADOW = 0.16
_MARGIN_WITHOUT_SHADOW = 0.04
_MAX_HALF_HEIGHT = 1.5  # anything taller, such as a pile of accents, is cut off


class Run(NamedTuple):
    """A part of a text that is drawn at one size."""

    words: str
    share: float = 1  # of the font's size


class Fit(NamedTuple):
    """How a text will be drawn so that it fits its place."""

    text: str  # in capitals, if the style asks for them
    size: float  # the font's size, in the layout's pixels
    was_shrunk: bool
    advance: float  # the natural width at `_MEASURING_SIZE`
    ink: QRectF  # the bounds of the letters, relative to the text's centre
    is_set_close: bool
    runs: tuple[Run, ...]


@functools.cache  # Qt would keep another copy of the font each time a theme was reloaded
def _register_font(font_file: bytes) -> list[str]:
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFontFromData(font_file))


def load_font(path: Path, weight: int) -> QFont:
    families = _register_font(read_bytes(path, MAX_FONT_BYTES))
    if not families:
        raise Refused(f"{path} is not a font that can be read. Use a .ttf or .otf file.")
    font = QFont(families[0])
    font.setWeight(QFont.Weight(round(weight, -2)))
    font.setVariableAxis(QFont.Tag("wght"), weight)
    font.setFeature(QFont.Tag("tnum"), 1)  # digits of equal width, if the font has them
    return font


class Lettering:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._locale = locale_of(theme)
        fonts = {name: load_font(theme.faces[name], font.weight) for name, font in theme.design.fonts.items()}
        self._fonts = {
            (name, is_set_close): _styled(fonts[style.font], style, is_set_close)
            for name, style in theme.design.text.items()
            for is_set_close in (False, True)
        }
        self._metrics = {key: QFontMetricsF(font) for key, font in self._fonts.items()}
        # A counting amount is measured in every frame. This cache makes splitting one over ten times as fast.
        self._cached_advance = functools.lru_cache(maxsize=1024)(self._character_advance)
        self._cached_missing_letters = functools.lru_cache(maxsize=4096)(self._missing_letters)

    def warning_of_missing_letters(self, text: str, style: str = "name") -> str:
        """Gives a warning of the letters in `text` that no font has, or "" if every one can be drawn."""
        letters = self._cached_missing_letters(self._as_drawn(text, style), style)
        return describe_missing_letters(text, letters) if letters else ""

    def warning_of_missing_sign(self, currency: Currency) -> str:
        """Gives a warning if amounts in `currency`, or in the theme's own, would have boxes in them."""
        return self.warning_of_missing_letters(self._theme.in_currency(currency).currency.example, "money")

    def _as_drawn(self, text: str, style: str) -> str:
        if not self._theme.design.text[style].capitals:
            return text
        if self._locale.language() in _LANGUAGES_WITH_A_DOTTED_CAPITAL_I:  # Qt knows this only on Linux.
            text = text.replace("i", "İ")
        return self._locale.toUpper(text)

    def _missing_letters(self, text: str, style: str) -> str:
        return missing_letters(text, self._fonts[style, False])

    def fit(self, text: Text) -> Fit:
        fit = self._fit(text, is_set_close=False)
        if not (text.is_amount and _is_cramped(fit)):
            return fit
        fit = self._fit(text, is_set_close=True)
        return self._fit(text, is_set_close=True, has_small_sign=True) if _is_cramped(fit) else fit

    def _fit(self, text: Text, is_set_close: bool, has_small_sign: bool = False) -> Fit:
        style = self._theme.design.text[text.style]
        metrics = self._metrics[text.style, is_set_close]
        words = self._as_drawn(text.text, text.style)
        runs = _with_a_small_sign(words) if has_small_sign else (Run(words),)
        advance = sum(metrics.horizontalAdvance(run.words) * run.share for run in runs)
        zoom = text.size * style.scale / _MEASURING_SIZE
        times_too_wide = max(1.0, advance * zoom / text.max_width)
        zoom /= times_too_wide
        ink = metrics.tightBoundingRect(words).translated(-advance / 2, metrics.capHeight() / 2)
        ink.setWidth(ink.width() + advance - metrics.horizontalAdvance(words))
        ink = QRectF(ink.x() * zoom, ink.y() * zoom, ink.width() * zoom, ink.height() * zoom)
        return Fit(words, zoom * _MEASURING_SIZE, times_too_wide > 1, advance, ink, is_set_close, runs)

    def width_of(self, text: Text) -> float:
        fit = self.fit(text)
        return fit.advance * fit.size / _MEASURING_SIZE

    def split_amount(self, amount: Text) -> list[tuple[Text, int]]:
        """Splits an amount into a text for each visible character, with its distance from the amount's centre."""
        # An advance, times the font's size, times `unit`, is a width in pixels.
        unit = self._theme.design.text[amount.style].scale / _MEASURING_SIZE
        natural_advances = [self._cached_advance(character, amount.style, False) for character in amount.text]
        advances = natural_advances
        # This saves most amounts the cost of `fit`, which a counting one would pay in every frame.
        is_cramped = sum(advances) * SMALLEST_AMOUNT / _MEASURING_SIZE > amount.max_width
        shares = [1.0] * len(advances)
        if is_cramped and (fit := self.fit(amount)).is_set_close:
            if len(fit.runs) > 1:
                shares = [run.share for run in _with_a_small_sign(amount.text) for _ in run.words]
            advances = [
                self._cached_advance(character, amount.style, True) * share
                for character, share in zip(amount.text, shares, strict=True)
            ]
        total_advance = sum(advances)
        largest_size_that_fits = int(amount.max_width / (total_advance * unit))
        size = max(1, min(amount.size, largest_size_that_fits))
        characters = []
        left = -total_advance / 2
        for character, advance, natural, share in zip(amount.text, advances, natural_advances, shares, strict=True):
            if natural > 0 and not character.isspace():
                own_size = math.ceil(size * share)
                text = Text(character, amount.style, own_size, math.ceil(natural * own_size * unit), True)
                characters.append((text, round((left + advance / 2) * size * unit)))
            left += advance
        return characters

    def _character_advance(self, character: str, style: str, is_set_close: bool) -> float:
        """Measures one character's width at `_MEASURING_SIZE`.

        Every digit is given the width of the widest, so that a counting amount does not jitter in any font.
        """
        metrics = self._metrics[style, is_set_close]
        if character.isdigit():
            return max(metrics.horizontalAdvance(digit) for digit in "0123456789")
        return metrics.horizontalAdvance(character)

    def bake(self, text: Text, scale: float) -> QImage:
        style = self._theme.design.text[text.style]
        fit = self.fit(text)
        size = fit.size * scale
        margin = 3 + size * (style.depth + (_MARGIN_WITH_SHADOW if style.shadow else _MARGIN_WITHOUT_SHADOW))
        half_width = max(-fit.ink.left(), fit.ink.right()) * scale + margin
        half_height = min(max(-fit.ink.top(), fit.ink.bottom()), fit.size * _MAX_HALF_HEIGHT) * scale + margin
        shape = blank(even(2 * half_width), even(2 * half_height))
        metrics = self._metrics[text.style, fit.is_set_close]
        cap_height = metrics.capHeight()
        zoom = size / _MEASURING_SIZE
        with QPainter(shape) as painter:
            painter.translate(shape.width() / 2, shape.height() / 2)
            painter.scale(zoom, zoom)
            painter.setFont(self._fonts[text.style, fit.is_set_close])
            painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)
            left = -fit.advance / 2
            for words, share in fit.runs:
                painter.save()
                painter.scale(share, share)
                painter.drawText(QPointF(left / share, cap_height / 2), words)
                painter.restore()
                left += metrics.horizontalAdvance(words) * share
        middle = shape.height() / 2
        gradient = QLinearGradient(0, middle - cap_height * zoom / 2, 0, middle + cap_height * zoom / 2)
        for index, colour in enumerate(style.fill):
            gradient.setColorAt(index / max(1, len(style.fill) - 1), QColor(self._theme.colour(colour)))
        return self._apply_style(shape, QBrush(gradient), style, size)

    def _apply_style(self, shape: QImage, fill: QBrush, style: TextStyle, size: float) -> QImage:
        image = blank(shape.width(), shape.height())
        depth = round(size * style.depth)
        with QPainter(image) as painter:
            if style.shadow:
                painter.setOpacity(style.shadow)
                shadow = _shadow_of(shape, size * _SHADOW_BLUR, QColor(self._theme.colour("text.shadow")))
                painter.drawImage(0, depth + round(size * _SHADOW_DROP), shadow)
                painter.setOpacity(1)
            if style.edge:
                edge_colour = QBrush(QColor(self._theme.colour(style.edge)))
                edge = _thickened(filled(shape, edge_colour), size * _EDGE_THICKNESS)
                for drop in {0, depth // 2, depth}:  # the lower copies make the 3D side
                    painter.drawImage(0, drop, edge)
            painter.drawImage(0, 0, filled(shape, fill))
        return image


def _is_cramped(fit: Fit) -> bool:
    return fit.was_shrunk and round(fit.size) < SMALLEST_AMOUNT


def _with_a_small_sign(amount: str) -> tuple[Run, ...]:
    """Splits an amount into its figures and a small sign. One letter, or a sign read right to left, keeps its size."""
    found = re.fullmatch(r"(\D*)(\d(?:.*\d)?)(\D*)", amount)
    if not found or any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in amount):
        return (Run(amount),)
    before, figures, after = found.groups()
    if len((before + after).strip()) < 2:
        return (Run(amount),)
    return Run(before, _SMALL_SIGN), Run(figures), Run(after, _SMALL_SIGN)


def locale_of(theme: Theme) -> QLocale:
    """Finds the locale of the theme's language, given by a code such as "tr" or "tr-TR", or by its English name."""
    language = theme.design.language.strip()
    by_name = QLocale.Language.__members__.get(language.title())
    locale = QLocale(by_name) if by_name else QLocale(language)
    if locale.language() == QLocale.Language.C:
        raise Refused(
            f"{theme.folder / THEME_FILE}: language: {quoted(language)} is not a language that is known. "
            'Give its two-letter code, such as "en" or "tr".'
        )
    return locale


def _styled(font: QFont, style: TextStyle, is_set_close: bool) -> QFont:
    font = QFont(font)
    font.setPixelSize(_MEASURING_SIZE)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)  # it would leave coloured fringes when keyed
    tracking = style.tracking
    if is_set_close:
        tracking -= _CLOSER_LETTERS
        font.setWordSpacing(-_CLOSER_WORDS * _MEASURING_SIZE)
    if tracking:
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, tracking * _MEASURING_SIZE)
    return font


def filled(shape: QImage, brush: QBrush) -> QImage:
    image = blank(shape.width(), shape.height())
    with QPainter(image) as painter:
        painter.drawImage(0, 0, shape)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), brush)
    return image


def _thickened(shape: QImage, thickness: float) -> QImage:
    """Draws the shape eight times, shifted a little towards each point of the compass."""
    image = blank(shape.width(), shape.height())
    distance = max(1.0, thickness)
    with QPainter(image) as painter:
        for step in range(8):
            angle = step * math.tau / 8
            painter.drawImage(round(distance * math.cos(angle)), round(distance * math.sin(angle)), shape)
    return image


def _shadow_of(shape: QImage, blur: float, colour: QColor) -> QImage:
    """Makes a copy of the shape in one colour, blurred by shrinking it and enlarging it again."""
    stretch = Qt.AspectRatioMode.IgnoreAspectRatio
    smooth = Qt.TransformationMode.SmoothTransformation
    small = shape.scaled(even(shape.width() / max(1, blur)), even(shape.height() / max(1, blur)), stretch, smooth)
    return filled(small, QBrush(colour)).scaled(shape.size(), stretch, smooth)
