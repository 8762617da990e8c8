"""A widget that shows a frame clock's frames, as the picture, a fill or a key.

The picture keeps its shape, and is centred in the widget with the background colour around it. Usually the widget
tells the frame clock what size to make the frames, so that nothing is scaled. When the size is set elsewhere, as for
the second window of a key and fill pair, the frames are scaled to fit.

Only the part that has changed is repainted, in one of two ways. The general way copies from the frame clock's image,
which all the outputs share. But when this widget is the only output and needs no scaling, it paints the frame's
sprites directly onto itself. That saves copying every changed pixel a second time.
"""

from enum import Enum, auto

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QRegion, QResizeEvent, QShowEvent, QTransform
from PySide6.QtWidgets import QWidget

from ui.graphics.art.images import even
from ui.graphics.engine.planner import PreparedFrame
from ui.outputs.frame_clock import SMALLEST_HEIGHT, FrameClock
from ui.outputs.keying import key_of, straight_fill_of

RESIZE_DELAY_MS = 120  # A new frame size means baking every sprite again, so we wait until a drag has paused.


class Feed(Enum):
    PICTURE = auto()  # Over a black background, this is also the shaped fill.
    STRAIGHT_FILL = auto()
    KEY = auto()


def _round_down_to_even(pixels: int) -> int:
    return pixels // 2 * 2


def fitted_height(widget: QWidget, aspect: float) -> int:
    """Gives the height, in device pixels, of the largest picture with even sides that fits the widget.

    `aspect` is the picture's width divided by its height.
    """
    ratio = widget.devicePixelRatioF()
    width = _round_down_to_even(round(widget.width() * ratio))
    height = _round_down_to_even(round(widget.height() * ratio))
    # The 0.9 allows for the picture's width being rounded, so that a monitor of almost that shape is filled.
    height_for_width = _round_down_to_even(int((width + 0.9) / aspect))
    return max(SMALLEST_HEIGHT, min(height, height_for_width))


def picture_area(widget: QWidget, aspect: float) -> QRectF:
    """Gives where the picture goes, in the widget's coordinates."""
    height = fitted_height(widget, aspect)
    ratio = widget.devicePixelRatioF()
    area = QRectF(0, 0, even(height * aspect) / ratio, height / ratio)
    area.moveTopLeft(QPoint(int(widget.width() - area.width()) // 2, int(widget.height() - area.height()) // 2))
    return area


class Screen(QWidget):
    """Shows the frames. With `sets_frame_size` they are made at this widget's size, and otherwise scaled to it."""

    def __init__(
        self,
        frame_clock: FrameClock,
        feed: Feed = Feed.PICTURE,
        background: str = "black",
        sets_frame_size: bool = True,
    ) -> None:
        super().__init__()
        self.frame_clock = frame_clock
        self.is_only_output = False  # Set this when no other output reads the frame clock's image.
        self._feed = feed
        self._background = QColor(background)
        self._sets_frame_size = sets_frame_size
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._resize_timer = QTimer(self, singleShot=True, interval=RESIZE_DELAY_MS)
        self._resize_timer.timeout.connect(self._resize_frames)
        frame_clock.painted.connect(self._on_painted)
        frame_clock.restyled.connect(self._on_resized)  # The new theme may give the layout another shape.
        self._fit_picture()

    def _resize_frames(self) -> None:
        wanted = self.frame_clock.wanted_renderer
        height = fitted_height(self, wanted.aspect)
        if self._sets_frame_size and height != wanted.height:
            self.frame_clock.change_theme_or_size(size=height)

    def _fit_picture(self) -> None:
        renderer = self.frame_clock.renderer
        area = picture_area(self, renderer.aspect)
        if (self.width(), self.height()) == (renderer.width, renderer.height):  # An LED wall may have odd sides.
            area = QRectF(self.rect())
        zoom = area.height() / renderer.height
        self._frame_to_widget = QTransform(zoom, 0, 0, zoom, area.x(), area.y())
        self._pixel_for_pixel = area == QRectF(self.rect()) and zoom == 1 and self.devicePixelRatioF() == 1

    def _on_painted(self, changed: QRegion) -> None:
        """Repaints the changed part at once, and not on Qt's next turn, so a fill and its key go out in one frame."""
        if self._pixel_for_pixel:
            self.repaint(changed)
        else:
            scaled = self._frame_to_widget.mapRect(changed.boundingRect())
            self.repaint(scaled.adjusted(-1, -1, 1, 1))  # Smoothing spreads a change to the pixels next to it.

    def showEvent(self, event: QShowEvent) -> None:
        # Moving to a monitor with another pixel density changes our size in device pixels.
        self.window().windowHandle().screenChanged.connect(self._on_resized, Qt.ConnectionType.UniqueConnection)
        self._resize_frames()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._on_resized()

    def _on_resized(self) -> None:
        self._fit_picture()
        if self.isVisible():
            self._resize_timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.is_only_output and self._pixel_for_pixel:
            self._paint_directly(event.region())
        else:
            self._paint_from_image(event.rect())

    def _paint_directly(self, region: QRegion) -> None:
        plan = self.frame_clock.player.plan
        if plan.changed is None or region != plan.changed:
            # Qt wants something other than this frame's change, as when the window is uncovered. Plan it all afresh.
            plan = self.frame_clock.renderer.planner.between(PreparedFrame(), plan.after)
        with QPainter(self) as painter:
            plan.paint(painter, self._background)

    def _paint_from_image(self, area: QRect) -> None:
        corner, image = self._feed_image(area)
        with QPainter(self) as painter:
            if self._feed is Feed.PICTURE or not self._pixel_for_pixel:
                painter.fillRect(area, self._background)
            if not self._pixel_for_pixel:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.setTransform(self._frame_to_widget)
            painter.drawImage(corner, image)

    def _feed_image(self, area: QRect) -> tuple[QPoint, QImage]:
        """Gives an image of our feed that covers `area` of the widget, with where its corner lies in the frame."""
        image = self.frame_clock.image
        if self._feed is Feed.PICTURE:
            return QPoint(), image
        # Converting takes time for every pixel, so only the part that is being repainted is converted.
        widget_to_frame, _ = self._frame_to_widget.inverted()
        part = widget_to_frame.mapRect(area).adjusted(-2, -2, 2, 2) & image.rect()
        if part.width() * part.height() > image.width() * image.height() / 2:  # Copying it out would save nothing.
            part = image.rect()
        else:
            image = image.copy(part)
        converted = key_of(image) if self._feed is Feed.KEY else straight_fill_of(image)
        return part.topLeft(), converted
