"""A widget that shows a frame clock's frames, as the picture, a fill, a key, or a fill and its key side by side.

The background colour lies around the picture. Usually the widget tells the frame clock what size to make the frames,
so that nothing is scaled. When the size is set elsewhere, as for the second window of a key and fill pair, the frames
are scaled to fit.

Only the part that has changed is repainted, in one of two ways. The general way copies from the frame clock's image,
which all the outputs share. But when this widget is the only output and needs no scaling, it paints the frame's
sprites directly onto itself. That saves copying every changed pixel a second time.

While the GPU paints, its own window covers this widget, which then only says where the picture goes.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QRegion, QResizeEvent, QShowEvent, QWindow
from PySide6.QtWidgets import QWidget

from ui.graphics.engine.bands import paint_change
from ui.graphics.engine.planner import PreparedFrame
from ui.outputs.frame_clock import FrameClock
from ui.outputs.keying import key_of, straight_fill_of
from ui.outputs.pane import Feed, Pane, fitted_height, panes_of

RESIZE_DELAY_MS = 120  # A new frame size means baking every sprite again, so we wait until a drag has paused.


class _Cover(NamedTuple):
    window: QWindow
    container: QWidget


class Screen(QWidget):
    """Shows the frames. With `sets_frame_size` they are made at this widget's size, and otherwise scaled to it."""

    uncovered = Signal()  # `shown_on` has changed, and the window that it was is about to be deleted.

    def __init__(
        self,
        frame_clock: FrameClock,
        feeds: Sequence[Feed] = (Feed.PICTURE,),
        background: str = "black",
        sets_frame_size: bool = True,
    ) -> None:
        super().__init__()
        self.frame_clock = frame_clock
        self.is_only_output = False  # Set this when no other output reads the frame clock's image.
        self._feeds = feeds
        self.background = QColor(background)
        self._sets_frame_size = sets_frame_size
        self._cover: _Cover | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._resize_timer = QTimer(self, singleShot=True, interval=RESIZE_DELAY_MS)
        self._resize_timer.timeout.connect(self._resize_frames)
        frame_clock.painted.connect(self._on_painted)
        frame_clock.restyled.connect(self._on_resized)  # The new theme may give the layout another shape.
        self._fit_picture()

    @property
    def shown_on(self) -> QWindow | None:
        """The window on which frames are presented now."""
        return self._cover.window if self._cover else self.windowHandle()

    def cover_with(self, window: QWindow) -> None:
        """Lets another window show the frames in place of this widget, which must not have been shown yet."""
        self._cover = _Cover(window, QWidget.createWindowContainer(window, self))
        self._cover.container.setGeometry(self.rect())

    def uncover(self) -> None:
        """Shows the frames again. The present one is painted before the cover goes, so that there is no gap."""
        assert self._cover
        container, self._cover = self._cover.container, None
        self.repaint()
        container.hide()
        self.uncovered.emit()
        container.deleteLater()

    def make_frames_fit(self) -> None:
        """Has the frames made at the size that this widget has now."""
        wanted = self.frame_clock.wanted_renderer
        height = fitted_height(self.size(), self.devicePixelRatioF(), len(self._feeds), wanted.aspect)
        if height != wanted.height:
            self.frame_clock.change_theme_or_size(size=height)

    def _resize_frames(self) -> None:
        if self._sets_frame_size:
            self.make_frames_fit()

    def _fit_picture(self) -> None:
        self.panes = panes_of(self.size(), self.devicePixelRatioF(), self._feeds, self.frame_clock.renderer)

    def _on_painted(self, changed: QRegion) -> None:
        """Repaints the changed part at once, and not on Qt's next turn, so a fill and its key go out in one frame."""
        if self._cover:
            return
        region = QRegion()
        for pane in self.panes:
            if pane.pixel_for_pixel:
                region += pane.frame_to_window.map(changed)
            else:  # Smoothing spreads a change to the pixels next to it.
                region += pane.frame_to_window.mapRect(changed.boundingRect()).adjusted(-1, -1, 1, 1)
        self.repaint(region)

    def showEvent(self, event: QShowEvent) -> None:
        # Moving to a monitor with another pixel density changes our size in device pixels.
        self.window().windowHandle().screenChanged.connect(self._on_resized, Qt.ConnectionType.UniqueConnection)
        self._resize_frames()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._cover:
            self._cover.container.setGeometry(self.rect())
        self._on_resized()

    def _on_resized(self) -> None:
        self._fit_picture()
        if self.isVisible():
            self._resize_timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._cover:
            with QPainter(self) as painter:
                painter.fillRect(event.rect(), self.background)
        elif self.is_only_output and self.panes[0].pixel_for_pixel:
            self._paint_directly(event.region())
        else:
            self._paint_from_image(event.region())

    def _paint_directly(self, region: QRegion) -> None:
        plan = self.frame_clock.player.plan
        if plan.changed is None or region != plan.changed:
            # Qt wants something other than this frame's change, as when the window is uncovered. Plan it all afresh.
            plan = self.frame_clock.renderer.planner.between(PreparedFrame(), plan.after)
        with QPainter(self) as painter:
            paint_change(painter, plan, region, self.background)

    def _paint_from_image(self, region: QRegion) -> None:
        with QPainter(self) as painter:
            for pane in self.panes:
                bounds = pane.bounds.toAlignedRect()
                if not (area := (region & bounds).boundingRect()).isEmpty():
                    self._paint_pane(painter, pane, area)
                region = region - bounds
            # What is left is the last column of a window with two panes and an odd width.
            painter.fillRect(region.boundingRect(), self.background)

    def _paint_pane(self, painter: QPainter, pane: Pane, area: QRect) -> None:
        corner, image = self._feed_image(pane, area)
        if pane.feed is Feed.PICTURE or not pane.pixel_for_pixel:
            painter.fillRect(area, self.background)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not pane.pixel_for_pixel)
        painter.setTransform(pane.frame_to_window)
        painter.drawImage(corner, image)
        painter.resetTransform()

    def _feed_image(self, pane: Pane, area: QRect) -> tuple[QPoint, QImage]:
        """Gives an image of a pane's feed that covers `area` of the widget, with where its corner lies in the frame."""
        image = self.frame_clock.image
        if pane.feed is Feed.PICTURE:
            return QPoint(), image
        # Converting takes time for every pixel, so only the part that is being repainted is converted.
        window_to_frame, _ = pane.frame_to_window.inverted()
        part = window_to_frame.mapRect(area).adjusted(-2, -2, 2, 2) & image.rect()
        if part.width() * part.height() > image.width() * image.height() / 2:  # Copying it out would save nothing.
            part = image.rect()
        else:
            image = image.copy(part)
        converted = key_of(image) if pane.feed is Feed.KEY else straight_fill_of(image)
        return part.topLeft(), converted
