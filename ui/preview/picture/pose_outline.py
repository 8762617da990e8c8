"""Outlines, over the picture, the pose that the selection comes from or goes to. Its diamond drags the move."""

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ui.graphics.scenes.entrances import Passage
from ui.graphics.theme.motions import Motion
from ui.preview.controls.look import WAY_COLOURS
from ui.preview.editing.motions import allowed_move
from ui.preview.picture.element_map import ElementMap
from ui.preview.picture.selection_marks import paint_tag
from ui.preview.timeline.motion_editor import MotionEditor
from ui.preview.timeline.tracks import target_of
from ui.widgets import style

_REACH = 7  # of the diamond, in the widget's pixels
_SNAP_REACH = 4
_DIAMOND = QPolygonF([QPointF(0, -_REACH), QPointF(_REACH, 0), QPointF(0, _REACH), QPointF(-_REACH, 0)])


class PoseOutline(QWidget):
    """A clear layer over the handles, which takes from them only a press on a diamond and the drag that follows."""

    def __init__(self, handles: QWidget, places: ElementMap, motions: MotionEditor) -> None:
        super().__init__()
        self._places = places
        self._motions = motions
        self._held: Passage | None = None  # as it was when its diamond was pressed
        self._pressed_at = QPointF()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        whole = QVBoxLayout(handles)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(self)
        self.hide()
        handles.installEventFilter(self)
        motions.changed.connect(self.update)

    @property
    def is_dragging(self) -> bool:
        return self._held is not None

    def cancel_drag(self) -> None:
        self._held = None
        self._motions.editor.drop_draft()

    def _bars(self) -> list[Passage]:
        return [bar for bar in self._motions.chosen_bars if target_of(bar) in self._motions.editor.shown]

    def _frame_of(self, bar: Passage) -> QRectF:
        return self._places.on_screen(self._motions.editor.box(target_of(bar)))

    def _centre_of_pose(self, bar: Passage) -> QPointF:
        return self._frame_of(bar).center() + QPointF(*bar.motion.move) * self._places.scale

    def diamond_of(self, bar: Passage) -> QPointF:
        """Gives the pose's centre, or the nearest place to it at which a diamond can be seen."""
        centre, room = self._centre_of_pose(bar), QRectF(self.rect()).adjusted(_REACH, _REACH, -_REACH, -_REACH)
        x, y = max(room.left(), min(room.right(), centre.x())), max(room.top(), min(room.bottom(), centre.y()))
        return QPointF(x, y)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or not isinstance(watched, QWidget) or not self.isVisible():
            return False
        point, is_left = event.position(), event.button() == Qt.MouseButton.LeftButton
        if self._held:
            is_far = self._motions.editor.has_draft or (point - self._pressed_at).manhattanLength() > _SNAP_REACH
            if event.type() == QEvent.Type.MouseMove and is_far and self._bars():
                self._drag_to(self._held, point)
            elif event.type() == QEvent.Type.MouseButtonRelease and is_left:
                self._held = None
                self._motions.editor.save_draft()
                self.update()
            return True
        near = (bar for bar in self._bars() if (self.diamond_of(bar) - point).manhattanLength() <= _REACH + 2)
        bar = next(near, None)
        if bar and event.type() == QEvent.Type.MouseMove and not event.buttons():
            watched.setCursor(Qt.CursorShape.SizeAllCursor)
            return True
        if bar and is_left and event.type() != QEvent.Type.MouseButtonRelease:
            self._motions.editor.save_draft()
            self._held, self._pressed_at = bar, point
        return self.is_dragging

    def _drag_to(self, held: Passage, point: QPointF) -> None:
        """Gives every chosen bar the move that the mouse shows. It snaps to straight across, and to straight down."""
        scale = self._places.scale
        reached = self.diamond_of(held) + point - self._pressed_at - self._frame_of(held).center()
        move = allowed_move(
            *(pixels / scale if abs(pixels) > _SNAP_REACH else 0 for pixels in (reached.x(), reached.y()))
        )

        def moved(bar: Passage) -> Motion:
            return bar.motion.model_copy(update={"move": move})

        self._motions.draft("change the move of", moved)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(style.font(13, 600))
            for bar in self._bars():
                self._paint_pose(painter, bar)

    def _paint_pose(self, painter: QPainter, bar: Passage) -> None:
        frame, centre, motion = self._frame_of(bar), self._centre_of_pose(bar), bar.motion
        colour = QColor(WAY_COLOURS[bar.way]).lighter(140)
        posed = QTransform.fromTranslate(centre.x(), centre.y()).rotate(motion.turn).scale(motion.scale, motion.scale)
        outline = posed.map(QPolygonF(frame.translated(-frame.center())))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for pen in (QPen(QColor(0, 0, 0, 110), 3), QPen(colour, 1.2, Qt.PenStyle.DashLine)):
            painter.setPen(pen)
            painter.drawPolygon(outline)
            painter.drawLine(QLineF(frame.center(), centre))
        painter.setPen(QColor("white"))
        painter.setBrush(QColor(WAY_COLOURS[bar.way]))
        painter.drawPolygon(_DIAMOND.translated(self.diamond_of(bar)))
        if self._held and target_of(self._held) == target_of(bar):
            figures = f"{motion.move[0]:g}, {motion.move[1]:g}"
            paint_tag(painter, figures, self.diamond_of(bar) + QPointF(0, _REACH), above=False)
