"""Draws the contact sheet on which a theme is signed off: each poster frame, under a heading that names the theme."""

import math
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import fontpkg
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter

from studio.common.errors import Refused
from studio.common.money import Currency
from studio.looks.hashes import look_id
from studio.looks.store import look_at
from studio.settings.theme_files import DEFAULT, sources_of_theme
from ui.graphics.art.images import blank
from ui.graphics.engine.lettering import load_font
from ui.graphics.gallery import gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.theme.reading import read_theme
from ui.outputs.export.drafts import Progress

_COLUMNS, _UPRIGHT_COLUMNS = 5, 11
_FAMILY = "Barlow Semi Condensed"  # The theme's own could make a hash hard to read.
_BACKGROUND, _BEHIND_A_PICTURE, _NAME, _WORDS = "#14161b", "#5d6470", "#ffffff", "#c9cfdb"
_HEADING_SHARE = 1 / 16  # of the sheet's width, for the heading's height


class Heading(NamedTuple):
    name: str
    changed: datetime  # when any of the theme's files last did
    look: str  # their hash

    @property
    def facts(self) -> str:
        return f"Last changed {self.changed.day} {self.changed:%B %Y, %H:%M}  ·  Hash {self.look}"


def heading_of(folder: Path) -> Heading:
    try:
        changed = max(file.stat().st_mtime for file in sources_of_theme(folder).values())
        name = "A show's look" if look_at(folder) and folder != DEFAULT else folder.resolve().name
        return Heading(name, datetime.fromtimestamp(changed), look_id(folder))
    except OSError as error:
        raise Refused(f"The theme {folder} cannot be read: {error}. Check its folder, and try again.") from None


def contact_sheet(
    renderer: Renderer, progress: Progress, contestant: str = "", currency: Currency | None = None
) -> QImage:
    """Draws the whole gallery, with each moment at a quarter of the renderer's size.

    It refuses if the theme changes meanwhile, since the hash would then not be that of the pictures.
    """
    theme = renderer.loaded_theme.theme
    heading = heading_of(theme.folder)
    width, height = renderer.width // 4, renderer.height // 4
    gap = max(6, min(width, height) // 7)
    items = [item.played_by(contestant).in_currency(currency) for item in gallery_items()]
    columns = _COLUMNS if width >= height else _UPRIGHT_COLUMNS
    sheet_width = columns * (width + gap) + gap
    top = QRect(gap, gap, sheet_width - 2 * gap, round(sheet_width * _HEADING_SHARE))
    sheet = blank(sheet_width, top.bottom() + math.ceil(len(items) / columns) * (height + 2 * gap) + gap)
    sheet.fill(QColor(_BACKGROUND))
    with QPainter(sheet) as painter:
        _draw_heading(painter, top, heading, renderer.layout.name)
        for index, item in enumerate(items):
            row, column = divmod(index, columns)
            cell = QRect(gap + column * (width + gap), top.bottom() + gap + row * (height + 2 * gap), width, height)
            clip = item.clip(renderer.timings)
            picture = renderer.picture(clip.moment(item.poster_time(clip)))
            painter.fillRect(cell, QColor(_BEHIND_A_PICTURE))
            painter.drawImage(cell, picture.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation))
            _draw_line(painter, QRect(cell.left(), cell.bottom() + gap // 4, width, gap), item.name, _WORDS, 500)
            progress(index + 1, len(items))
    if heading_of(theme.folder).look != heading.look or read_theme(theme.folder).design != theme.design:
        raise Refused(f"{heading.name} changed while its contact sheet was being drawn. Export it again.")
    sheet.setText("Title", heading.name)
    sheet.setText("Description", heading.facts)
    return sheet


def _draw_heading(painter: QPainter, box: QRect, heading: Heading, layout: str) -> None:
    name_height = box.height() * 3 // 5
    _draw_line(painter, QRect(box.left(), box.top(), box.width(), name_height), heading.name, _NAME, 600)
    facts = f"{heading.facts}  ·  {layout.capitalize()} layout"
    _draw_line(painter, box.adjusted(0, name_height, 0, 0), facts, _WORDS, 500)


def _draw_line(painter: QPainter, box: QRect, words: str, colour: str, weight: int) -> None:
    font = load_font(Path(fontpkg.path(_FAMILY, weight)), weight)
    font.setPixelSize(max(1, box.height() * 2 // 3))
    font.setFeature(QFont.Tag("liga"), 0)  # A hash may have "ff" in it.
    painter.setFont(font)
    painter.setPen(QColor(colour))
    shortened = painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideMiddle, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, shortened)
