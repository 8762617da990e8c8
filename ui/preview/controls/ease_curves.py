"""Draws the curve of each ease, for bars, buttons and menus."""

import functools
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap, QPolygonF, QTransform
from PySide6.QtWidgets import QGridLayout, QMenu, QToolButton, QWidget, QWidgetAction

from ui.graphics.engine.motion import EASES
from ui.preview.controls.look import ACCENT
from ui.widgets import style
from ui.widgets.controls import Button

_STEPS = 48
_TILE = QRectF(0, 0, 64, 48)
_TILE_MARGINS = (6, 8, -6, -8)  # An overshoot goes into them.
_TILE_SHARPNESS = 2
_COLUMNS = 4
_LABELS = {"in": "Ease in", "out": "Ease out", "in-out": "Ease in-out"}
_STYLE_SHEET = f"""
QToolButton {{ border: 1px solid transparent; border-radius: 4px; padding: 3px; font-size: 14px; }}
QToolButton:hover {{ background: {style.LINE}; }}
QToolButton:checked {{ border-color: {ACCENT}; }}
"""


def ease_label(ease: str) -> str:
    return _LABELS.get(ease, ease.capitalize())


@functools.cache
def _unit_curve(ease: str) -> QPolygonF:
    return QPolygonF([QPointF(step / _STEPS, EASES[ease](step / _STEPS)) for step in range(_STEPS + 1)])


def paint_curve(painter: QPainter, ease: str, area: QRectF, colour: str, falls: bool = False) -> None:
    """Paints an ease from the bottom left of an area to its top right, or from the top left if it `falls`."""
    down, top = (area.height(), area.top()) if falls else (-area.height(), area.bottom())
    painter.setPen(QPen(QColor(colour), 1 if area.width() > _TILE.width() else 1.3))  # A thin pen is quicker.
    painter.drawPolyline(QTransform(area.width(), 0, 0, down, area.left(), top).map(_unit_curve(ease)))


@functools.cache
def ease_icon(ease: str) -> QIcon:
    pixmap = QPixmap((_TILE.size() * _TILE_SHARPNESS).toSize())
    pixmap.setDevicePixelRatio(_TILE_SHARPNESS)
    pixmap.fill(Qt.GlobalColor.transparent)
    graph = _TILE.adjusted(*_TILE_MARGINS)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(graph, QColor(style.WINDOW_BACKGROUND))
        paint_curve(painter, ease, graph, style.TEXT)
    return QIcon(pixmap)


class EaseMenu(QMenu):
    """A menu with a tile for each ease. It reads the present one as it opens."""

    def __init__(self, parent: QWidget, read: Callable[[], str], change: Callable[[str], None]) -> None:
        super().__init__(parent)
        self._read = read
        self._change = change
        self.tiles = {ease: self._tile(ease) for ease in EASES}
        holder = QWidget(styleSheet=_STYLE_SHEET)
        grid = QGridLayout(holder)
        grid.setContentsMargins(2, 2, 2, 2)
        grid.setSpacing(2)
        for index, tile in enumerate(self.tiles.values()):
            grid.addWidget(tile, *divmod(index, _COLUMNS))
        action = QWidgetAction(self)
        action.setDefaultWidget(holder)
        self.addAction(action)
        self.aboutToShow.connect(self._mark_the_present_one)

    def _tile(self, ease: str) -> QToolButton:
        tile = QToolButton()
        tile.setText(ease_label(ease))
        tile.setCheckable(True)
        tile.setIcon(ease_icon(ease))
        tile.setIconSize(_TILE.size().toSize())
        tile.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        tile.clicked.connect(partial(self._choose, ease))
        return tile

    def _mark_the_present_one(self) -> None:
        for ease, tile in self.tiles.items():
            tile.setChecked(ease == self._read())

    def _choose(self, ease: str) -> None:
        self.close()
        self._change(ease)


class EaseField(Button):
    """A button that shows the present ease, and opens the menu of them all."""

    def __init__(self, read: Callable[[], str], change: Callable[[str], None]) -> None:
        super().__init__("", lambda: None)
        self._read = read
        self.choices = EaseMenu(self, read, change)
        self.setObjectName("menu")
        self.setIconSize(_TILE.size().toSize() / 2)
        self.setMenu(self.choices)

    def refresh(self) -> None:
        self.setText(ease_label(self._read()))
        self.setIcon(ease_icon(self._read()))
