"""The preview's picture: composite, fill or key, over a choice of grounds, with safe-area guides."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ui.graphics.engine.draw_list import ACTION_SAFE, HEIGHT, TITLE_SAFE
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing, Layout
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.outputs.keying import fill_of, key_of
from ui.outputs.screen import fitted_height, picture_area

_SQUARE = 14
_GUIDES = {"Title safe": (TITLE_SAFE, "#00e5ff"), "Action safe": (ACTION_SAFE, "#ffe600")}

Ground = QBrush | QImage | None
"""What is behind the graphics. None is the theme's own backdrop."""


def checkerboard() -> QBrush:
    tile = QImage(2 * _SQUARE, 2 * _SQUARE, QImage.Format.Format_RGB32)
    tile.fill(QColor("#70747c"))
    with QPainter(tile) as painter:
        for corner in (0, _SQUARE):
            painter.fillRect(corner, corner, _SQUARE, _SQUARE, QColor("#52565e"))
    return QBrush(tile)


class Viewport(QWidget):
    """Set any of its public fields, then call `update`."""

    def __init__(self, loaded_theme: LoadedTheme) -> None:
        super().__init__()
        self.loaded_theme = loaded_theme
        self.moment: Moment[BoardState] | None = None
        self.board_layout: Layout = "full"
        self.signal = "Composite"
        self.ground: Ground = None
        self.guides: set[str] = set()
        self._renderer = Renderer(loaded_theme, self.framing, 18)
        self.setMinimumSize(480, 270)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def framing(self) -> Framing:
        return Framing(self.board_layout, self.ground is not None)

    def paintEvent(self, event: QPaintEvent) -> None:
        renderer, height = self._renderer, fitted_height(self)
        sprites = renderer.sprites if (renderer.loaded_theme, renderer.height) == (self.loaded_theme, height) else None
        if sprites is None or renderer.framing != self.framing:
            renderer = self._renderer = Renderer(self.loaded_theme, self.framing, height, sprites)
        renderer.paint(self.moment)
        area = picture_area(self)
        with QPainter(self) as painter:
            if self.signal == "Composite":
                self._paint_ground(painter, area)
                painter.drawImage(area, renderer.image)
            else:
                painter.drawImage(area, (key_of if self.signal == "Key" else fill_of)(renderer.image))
            self._paint_guides(painter, area)

    def _paint_ground(self, painter: QPainter, area: QRectF) -> None:
        if not isinstance(self.ground, QImage):
            painter.fillRect(area, self.ground or QBrush(Qt.GlobalColor.black))
            return
        still = QRectF(self.ground.rect())
        crop = QRectF(still.topLeft(), area.size().scaled(still.size(), Qt.AspectRatioMode.KeepAspectRatio))
        crop.moveCenter(still.center())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, self.ground, crop)

    def _paint_guides(self, painter: QPainter, area: QRectF) -> None:
        for name, (box, colour) in _GUIDES.items():
            if name in self.guides:
                guide = QRectF(0, 0, box.width * area.height() / HEIGHT, box.height * area.height() / HEIGHT)
                guide.moveCenter(area.center())
                painter.setPen(QPen(QColor(colour), 1, Qt.PenStyle.DashLine))
                painter.drawRect(guide)
