"""The preview's picture: composite, fill or key, over a choice of backgrounds, with safe-area guides."""

from enum import Enum, auto

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from ui.graphics.engine.draw_list import ACTION_SAFE, HEIGHT, TITLE_SAFE
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.outputs.frame_clock import SMALLEST_HEIGHT
from ui.outputs.keying import fill_of, key_of
from ui.outputs.screen import RESIZE_DELAY_MS, fitted_height, picture_area


class VideoSignal(Enum):
    COMPOSITE = auto()  # the graphics over the background, as a viewer would see them
    FILL = auto()
    KEY = auto()


class Guide(Enum):
    TITLE_SAFE = auto()
    ACTION_SAFE = auto()


_GUIDE_BOXES = {Guide.TITLE_SAFE: TITLE_SAFE, Guide.ACTION_SAFE: ACTION_SAFE}
_GUIDE_COLOURS = {Guide.TITLE_SAFE: "#00e5ff", Guide.ACTION_SAFE: "#ffe600"}
_WAIT_FOR_ART_MS = 20
_SQUARE = 14  # The side of a checkerboard's square, in pixels.

Background = QBrush | QImage | None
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
        self.board_layout = "full"
        self.signal = VideoSignal.COMPOSITE
        self.background: Background = None
        self.guides: set[Guide] = set()
        self._renderer = Renderer(loaded_theme, self.framing, SMALLEST_HEIGHT, live=True)
        self._picture = self._renderer.image  # the latest that was whole
        self._resizing = QTimer(self, singleShot=True, interval=RESIZE_DELAY_MS)
        self._waiting_for_art = QTimer(self, singleShot=True, interval=_WAIT_FOR_ART_MS)
        for timer in (self._resizing, self._waiting_for_art):
            timer.timeout.connect(self.update)
        self.setMinimumSize(480, 270)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def framing(self) -> Framing:
        return Framing(self.board_layout, self.background is not None)

    @property
    def is_up_to_date(self) -> bool:
        """False while the last picture stands in for one whose art is still being drawn."""
        return not (self._resizing.isActive() or self._waiting_for_art.isActive())

    @property
    def _aspect(self) -> float:
        layout = self.loaded_theme.theme.layout(self.board_layout)
        return layout.width / layout.height

    @property
    def picture_area(self) -> QRectF:
        return picture_area(self, self._aspect)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resizing.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._resizing.isActive():
            self._update_picture()
        picture = self._picture
        area = self.picture_area
        with QPainter(self) as painter:
            match self.signal:
                case VideoSignal.COMPOSITE:
                    self._paint_background(painter, area)
                    painter.drawImage(area, picture)
                case VideoSignal.FILL:
                    painter.drawImage(area, fill_of(picture))
                case VideoSignal.KEY:
                    painter.drawImage(area, key_of(picture))
            self._paint_guides(painter, area)

    def _update_picture(self) -> None:
        self._update_renderer()
        renderer = self._renderer
        if renderer.sprites.is_ready(renderer.draw_list(self.moment)):
            renderer.paint(self.moment)
            self._picture = renderer.image
            self._waiting_for_art.stop()
        else:
            self._waiting_for_art.start()

    def _update_renderer(self) -> None:
        """A renderer has one theme, size and framing. Its sprites can be kept if only the framing has changed."""
        old = self._renderer
        height = fitted_height(self, self._aspect)
        if old.loaded_theme is not self.loaded_theme or old.height != height:
            self._renderer = Renderer(self.loaded_theme, self.framing, height, live=True)
        elif old.framing != self.framing:
            self._renderer = Renderer(self.loaded_theme, self.framing, height, old.sprites)

    def _paint_background(self, painter: QPainter, area: QRectF) -> None:
        if not isinstance(self.background, QImage):
            painter.fillRect(area, self.background or QBrush(Qt.GlobalColor.black))
            return
        # A camera still is cropped about its centre to the picture's shape.
        still = QRectF(self.background.rect())
        crop = QRectF(still.topLeft(), area.size().scaled(still.size(), Qt.AspectRatioMode.KeepAspectRatio))
        crop.moveCenter(still.center())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, self.background, crop)

    def _paint_guides(self, painter: QPainter, area: QRectF) -> None:
        for guide in Guide:
            if guide in self.guides:
                box = _GUIDE_BOXES[guide]
                outline = QRectF(0, 0, box.width * area.height() / HEIGHT, box.height * area.height() / HEIGHT)
                outline.moveCenter(area.center())
                painter.setPen(QPen(QColor(_GUIDE_COLOURS[guide]), 1, Qt.PenStyle.DashLine))
                painter.drawRect(outline)
