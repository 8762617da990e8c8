"""Writes stills, contact sheets and PNG sequences."""

import math
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from studio.common.errors import Refused
from ui.graphics.art.images import blank, png_of
from ui.graphics.clip import Clip
from ui.graphics.engine.lettering import load_font
from ui.graphics.gallery import gallery_items
from ui.graphics.renderer import Renderer
from ui.outputs.export.drafts import Progress, exporting_to
from ui.outputs.export.frames import runs_of_frames
from ui.outputs.export.reel import Reel

_SHEET_COLUMNS = 5


def _write_png(image: QImage, path: Path, transparent: bool) -> None:
    """Writes an image as a PNG, with Python: Qt's own `save` would not say why it failed, as on a full disk."""
    path.write_bytes(png_of(image, transparent))


def export_still(renderer: Renderer, clip: Clip, time: float, path: Path) -> None:
    with exporting_to(path) as draft:
        _write_png(renderer.picture(clip.moment(time)), draft, renderer.framing.transparent)


def export_sheet(renderer: Renderer, path: Path, progress: Progress, contestant: str = "") -> None:
    """Writes a contact sheet of the whole gallery, with each moment at a quarter of the renderer's size."""
    width, height = renderer.width // 4, renderer.height // 4
    gap = max(6, min(width, height) // 7)
    items = [item.played_by(contestant) for item in gallery_items()]
    rows = math.ceil(len(items) / _SHEET_COLUMNS)
    sheet = blank(_SHEET_COLUMNS * (width + gap) + gap, rows * (height + 2 * gap) + gap)
    sheet.fill(QColor("#14161b"))
    font = load_font(
        renderer.loaded_theme.theme.faces["plain"], renderer.loaded_theme.theme.design.fonts["plain"].weight
    )
    font.setPixelSize(gap * 2 // 3)
    with exporting_to(path) as draft:
        with QPainter(sheet) as painter:
            painter.setFont(font)
            painter.setPen(QColor("#c9cfdb"))
            for index, item in enumerate(items):
                row, column = divmod(index, _SHEET_COLUMNS)
                cell = QRect(gap + column * (width + gap), gap + row * (height + 2 * gap), width, height)
                clip = item.clip(renderer.timings)
                picture = renderer.picture(clip.moment(item.poster_time(clip)))
                painter.fillRect(cell, QColor("#5d6470"))
                painter.drawImage(cell, picture.scaledToHeight(height, Qt.TransformationMode.SmoothTransformation))
                painter.drawText(cell.left(), cell.bottom() + gap, item.name)
                progress(index + 1, len(items))
        _write_png(sheet, draft, transparent=False)


def export_sequence(renderer: Renderer, reel: Reel, folder: Path, progress: Progress) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refused(f"{folder} is there already. A PNG sequence needs a new or empty folder.")
    with exporting_to(folder) as draft:
        draft.mkdir()
        written = 0
        png = b""
        for run in runs_of_frames(renderer, reel, progress):
            if run.image is not None:
                png = png_of(run.image, renderer.framing.transparent)
            for index in range(written, written + run.length):
                (draft / f"{folder.name}_{index:05}.png").write_bytes(png)
            written += run.length
