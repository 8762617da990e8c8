"""A widget that shows a stage's frames, as the picture, a fill or a key."""

from typing import Literal

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QRegion, QResizeEvent, QShowEvent, QTransform
from PySide6.QtWidgets import QWidget

from ui.graphics.engine.draw_list import HEIGHT, WIDTH
from ui.graphics.engine.planner import Stack
from ui.graphics.renderer import width_at
from ui.outputs.frame_clock import FrameClock
from ui.outputs.keying import key_of, straight_fill_of

Feed = Literal["picture", "straight", "key"]
"""The picture over black is also the shaped fill."""

_RESIZE_MS = 120


def fitted_height(widget: QWidget) -> int:
    """The height, in device pixels, of the largest 16:9 picture with even sides that fits."""
    across, down = (round(side * widget.devicePixelRatioF()) // 2 * 2 for side in (widget.width(), widget.height()))
    return max(18, min(down, int((across + 0.9) * HEIGHT / WIDTH) // 2 * 2))


def picture_area(widget: QWidget) -> QRectF:
    height, ratio = fitted_height(widget), widget.devicePixelRatioF()
    area = QRectF(0, 0, width_at(height) / ratio, height / ratio)
    area.moveTopLeft(QPoint(int(widget.width() - area.width()) // 2, int(widget.height() - area.height()) // 2))
    return area


class Screen(QWidget):
    """With `sets_frame_size`, frames are painted at this widget's size; otherwise they are scaled to it."""

    def __init__(
        self, frame_clock: FrameClock, feed: Feed = "picture", ground: str = "black", sets_frame_size: bool = True
    ) -> None:
        super().__init__()
        self.frame_clock, self._feed, self._background, self._sets_frame_size = (
            frame_clock,
            feed,
            QColor(ground),
            sets_frame_size,
        )
        self.is_only_output = (
            False  # no other output wants the stage's image, so frames can be painted here in its place
        )
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._resized = QTimer(self, singleShot=True, interval=_RESIZE_MS)
        self._resized.timeout.connect(self._resize_frames)
        frame_clock.painted.connect(self._present)
        frame_clock.restyled.connect(self._fit)
        self._fit()

    def _resize_frames(self) -> None:
        if self._sets_frame_size and fitted_height(self) != self.frame_clock.renderer.height:
            self.frame_clock.restyle(height=fitted_height(self))

    def _fit(self) -> None:
        area = picture_area(self)
        zoom = area.height() / self.frame_clock.renderer.height
        self._placing = QTransform(zoom, 0, 0, zoom, area.x(), area.y())
        self._exact = area == QRectF(self.rect()) and zoom == self.devicePixelRatioF() == 1

    def _present(self, changed: QRegion) -> None:
        """At once, and not at Qt's leisure, so that a fill and its key leave in the same frame."""
        self.repaint(changed if self._exact else self._placing.mapRect(changed.boundingRect()).adjusted(-1, -1, 1, 1))

    def showEvent(self, event: QShowEvent) -> None:
        # Another monitor may have pixels of another size.
        self.window().windowHandle().screenChanged.connect(self._on_resized, Qt.ConnectionType.UniqueConnection)
        self._resize_frames()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._on_resized()

    def _on_resized(self) -> None:
        self._fit()
        self._resized.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.is_only_output and self._exact:
            self._paint_plan(event.region())
        else:
            self._paint_image(event.rect())

    def _paint_plan(self, region: QRegion) -> None:
        plan = self.frame_clock.player.plan
        if plan.changed is None or region != plan.changed:
            plan = self.frame_clock.renderer.planner.between(Stack(), plan.after)
        with QPainter(self) as painter:
            plan.carry_out(painter, self._background)

    def _paint_image(self, area: QRect) -> None:
        image, corner = self.frame_clock.image, QPoint()
        if self._feed != "picture":
            part = self._placing.inverted()[0].mapRect(area).adjusted(-2, -2, 2, 2) & image.rect()
            whole: QImage = image if part == image.rect() else image.copy(part)
            image, corner = (key_of if self._feed == "key" else straight_fill_of)(whole), part.topLeft()
        with QPainter(self) as painter:
            if self._feed == "picture" or not self._exact:
                painter.fillRect(area, self._background)
            if not self._exact:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.setTransform(self._placing)
            painter.drawImage(corner, image)
