"""The preview's picture: composite, fill or key, over a choice of backgrounds, fitted to the window or zoomed."""

from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from ui.graphics.art.images import even
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.renderer import Renderer, width_at
from ui.graphics.scenes.shared.stage import Framing, Stage
from ui.graphics.scenes.shared.state import BoardState, Moment
from ui.graphics.theme.layouts import Layout
from ui.outputs.frame_clock import SMALLEST_HEIGHT
from ui.outputs.keying import VideoSignal, signal_of
from ui.outputs.screen import RESIZE_DELAY_MS
from ui.preview.picture.footage import Footage
from ui.preview.picture.guides import Guide, paint_guides
from ui.widgets import style

_WAIT_FOR_ART_MS = 20
_TELL_OF_WAITING_AFTER_MS = 600
_SQUARE = 14  # The side of a checkerboard's square, in pixels.
_MARGIN = 20  # It leaves room for the handles of an element that fills the canvas.
_LARGEST_SCALE = 4.0
_LONGEST_RENDERED_SIDE = 4096


class Background(NamedTuple):
    """What is behind graphics that are keyed. With no footage, it is a checkerboard."""

    footage: Footage | None = None
    over: str = ""  # the colour or the still's file that an export is put over. A clip is never exported.


def _checkerboard() -> QBrush:
    tile = QImage(2 * _SQUARE, 2 * _SQUARE, QImage.Format.Format_RGB32)
    tile.fill(QColor("#70747c"))
    with QPainter(tile) as painter:
        for corner in (0, _SQUARE):
            painter.fillRect(corner, corner, _SQUARE, _SQUARE, QColor("#52565e"))
    return QBrush(tile)


class Viewport(QWidget):
    """The widget that paints the picture. Set any of its public fields, then call `update`."""

    zoomed = Signal()
    footage_failed = Signal(str)

    def __init__(self, loaded_theme: LoadedTheme) -> None:
        super().__init__()
        self.loaded_theme = loaded_theme
        self.moment: Moment[BoardState] | None = None
        self.time = 0.0  # in seconds, at which the footage is shown
        self.board_layout = loaded_theme.theme.layout("full")  # It may be newer than the loaded theme's.
        self.signal = VideoSignal.COMPOSITE
        self.background: Background | None = None  # None is the theme's own backdrop.
        self.guides: list[Guide] = []
        self._zoom = 1.0  # 1 fits the window
        self._pan = QPointF()
        self._renderer = Renderer(loaded_theme, self.framing, SMALLEST_HEIGHT, live=True)
        self._picture = self._renderer.image  # the latest that was whole
        self._pictured = self.board_layout.name
        self._standing_in = QElapsedTimer()  # It runs while that picture is out of date for lack of art.
        self._resizing = QTimer(self, singleShot=True, interval=RESIZE_DELAY_MS)
        self._waiting_for_art = QTimer(self, singleShot=True, interval=_WAIT_FOR_ART_MS)
        self._waiting_for_footage = QTimer(self, singleShot=True, interval=_WAIT_FOR_ART_MS)
        self._waits = (self._resizing, self._waiting_for_art, self._waiting_for_footage)
        for timer in self._waits:
            timer.timeout.connect(self.update)
        self.setMinimumSize(480, 270)

    @property
    def framing(self) -> Framing:
        return Framing(self.board_layout.name, self.background is not None)

    @property
    def is_up_to_date(self) -> bool:
        """Whether the picture is current. It is not while the last one stands in for one whose art is being drawn."""
        is_waiting = any(timer.isActive() for timer in self._waits)
        return not is_waiting and self._renderer.stage.layout is self.board_layout

    @property
    def tells_of_waiting(self) -> bool:
        return self._standing_in.isValid() and self._standing_in.hasExpired(_TELL_OF_WAITING_AFTER_MS)

    @property
    def keeps_moving(self) -> bool:
        if self.background and self.background.footage and self.background.footage.moves:
            return True
        return self.moment is not None and self._renderer.keeps_moving(self.moment.state)

    @property
    def stage(self) -> Stage:
        return Stage(self.framing, self.board_layout, (self.board_layout.width, self.board_layout.height), 0, 0)

    def show_layout(self, layout: Layout) -> None:
        before, self.board_layout = self.board_layout, layout
        if (before.width, before.height) != (layout.width, layout.height):
            self.zoom_to_fit()
        self.update()

    # Where the picture is

    @property
    def _fitting_scale(self) -> float:
        layout = self.board_layout
        return min((self.width() - 2 * _MARGIN) / layout.width, (self.height() - 2 * _MARGIN) / layout.height)

    @property
    def scale(self) -> float:
        """How many of the widget's pixels make one of the canvas's."""
        return self.picture_area.height() / self.board_layout.height

    @property
    def is_fitted(self) -> bool:
        return self._zoom == 1

    @property
    def picture_area(self) -> QRectF:
        layout = self.board_layout
        ratio = self.devicePixelRatioF()
        height = even(layout.height * self._fitting_scale * self._zoom * ratio)
        size = QSizeF(width_at(height, layout), height) / ratio
        margins = (QSizeF(self.size()) - size) / 2
        return QRectF(QPointF(round(margins.width() + self._pan.x()), round(margins.height() + self._pan.y())), size)

    @property
    def canvas_to_widget(self) -> QTransform:
        area = self.picture_area
        return QTransform(area.width() / self.board_layout.width, 0, 0, self.scale, area.x(), area.y())

    def zoom_by(self, factor: float, about: QPointF) -> None:
        """Zooms by `factor`, and keeps the point of the picture that is at `about` in its place."""
        zoom = max(1.0, min(self._zoom * factor, _LARGEST_SCALE / self._fitting_scale))
        from_centre = about - QRectF(self.rect()).center()
        self._pan = from_centre - (from_centre - self._pan) * (zoom / self._zoom)
        self._zoom = zoom
        self._resizing.start()
        self.pan_by(QPointF())

    def zoom_to_fit(self) -> None:
        self.zoom_by(0, QPointF())

    def pan_by(self, distance: QPointF) -> None:
        beyond = (self.picture_area.size() - QSizeF(self.size())) / 2
        across, down = (max(0, length + _MARGIN) for length in (beyond.width(), beyond.height()))
        pan = QPointF() if self.is_fitted else self._pan + distance
        self._pan = QPointF(max(-across, min(across, pan.x())), max(-down, min(down, pan.y())))
        self.zoomed.emit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resizing.start()
        self.pan_by(QPointF())

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._resizing.isActive() or self._pictured != self.board_layout.name:
            self._update_picture()
        area = self.picture_area
        with QPainter(self) as painter:
            painter.setPen(QColor(style.LINE))
            painter.drawRect(area.adjusted(-1, -1, 0, 0))
            if self.background and self.signal is VideoSignal.COMPOSITE:
                self._paint_background(painter, area, self.background.footage)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if self._pictured == self.board_layout.name:
                painter.drawImage(area, signal_of(self._picture, self.signal))
            paint_guides(painter, self.guides, self.board_layout, self.canvas_to_widget)
            if self.tells_of_waiting:
                self._paint_waiting(painter)

    def _paint_background(self, painter: QPainter, area: QRectF, footage: Footage | None) -> None:
        """Paints the checkerboard, or the footage cropped about its middle to the picture's shape."""
        if footage is None:
            painter.fillRect(area, _checkerboard())
            return
        picture = footage.picture_at(self.time)
        kept = QRectF(QPointF(), area.size().scaled(picture.size(), Qt.AspectRatioMode.KeepAspectRatio))
        kept.moveCenter(QRectF(picture.rect()).center())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, picture, kept)
        if footage.fault:
            self.footage_failed.emit(footage.fault)
        elif not footage.is_late:
            self._waiting_for_footage.stop()
        elif not self._waiting_for_footage.isActive():
            self._waiting_for_footage.start()

    def _update_picture(self) -> None:
        if not self.can_draw_layout:
            return
        self._update_renderer()
        renderer = self._renderer
        # A resize asks for art at one size after another. Each must be drawn before the next is asked for.
        if not self._standing_in.isValid():
            renderer.stage = renderer.stage._replace(layout=self.board_layout)
        draws = renderer.draw_list(self.moment)
        if renderer.stage.layout is not self.board_layout and renderer.sprites.has_art(draws):
            renderer.paint_draws(draws)
            renderer.stage = renderer.stage._replace(layout=self.board_layout)
            draws = renderer.draw_list(self.moment)
        is_ready = renderer.sprites.is_ready(draws)  # which asks for a video's frame too. Nothing waits for that.
        has_art = renderer.sprites.has_art(draws)
        if has_art:
            self._standing_in.invalidate()
        elif not self._standing_in.isValid():
            self._standing_in.start()
        if has_art or self._pictured != self.board_layout.name:
            renderer.paint_draws(draws)
            self._picture = renderer.image
            self._pictured = self.board_layout.name
        if is_ready and renderer.stage.layout is self.board_layout:
            self._waiting_for_art.stop()
        elif not self._waiting_for_art.isActive():
            self._waiting_for_art.start()

    @property
    def can_draw_layout(self) -> bool:
        """Whether the loaded theme has all that the layout needs.

        An edit is known at once, but a new text style or canvas must wait until the theme is loaded again.
        """
        layout = self.board_layout
        theme = self.loaded_theme.theme
        loaded = theme.layouts.get(layout.name)
        if loaded is None or (loaded.width, loaded.height) != (layout.width, layout.height):
            return False
        styles = {element.style for elements in layout.scenes.values() for element in elements.values()}
        return styles <= {"", *theme.design.text}

    def _update_renderer(self) -> None:
        """Makes a new renderer if the theme, the size or the framing has changed, since a renderer has one of each.

        Its sprites are kept if only the background or the timings have changed.
        """
        old = self._renderer
        layout = self.board_layout
        tallest = even(layout.height * _LONGEST_RENDERED_SIDE / max(layout.width, layout.height))
        height = min(tallest, round(self.picture_area.height() * self.devicePixelRatioF()))
        has_other_art = old.loaded_theme.artwork is not self.loaded_theme.artwork
        if has_other_art or (old.height, old.framing.layout) != (height, layout.name):
            self._renderer = Renderer(self.loaded_theme, self.framing, height, live=True)
        elif (old.loaded_theme, old.framing) != (self.loaded_theme, self.framing):
            self._renderer = Renderer(self.loaded_theme, self.framing, height, old.sprites)
        else:
            return
        self._renderer.stage = self._renderer.stage._replace(layout=layout)

    def _paint_waiting(self, painter: QPainter) -> None:
        tag = QRectF(0, 0, 150, 28)
        tag.moveCenter(QPointF(self.width() / 2, self.height() - 22))
        painter.fillRect(tag, QColor(style.CONTROL))
        painter.setFont(style.font(14, 600))
        painter.setPen(QColor(style.ATTENTION))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, "Drawing the art…")
