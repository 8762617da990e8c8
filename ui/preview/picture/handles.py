"""The clear layer over the picture on which elements are selected, dragged and resized, and files are dropped."""

from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ui.preview.controls.file_drops import accept_as_copy, dragged_paths
from ui.preview.editing.geometry import MOVING
from ui.preview.editing.layout_editor import LayoutEditor, Target
from ui.preview.picture.box_drag import BoxDrag
from ui.preview.picture.dropped_files import drop_on_picture, is_footage, promise_for
from ui.preview.picture.element_map import ElementMap
from ui.preview.picture.handle_painter import HandlePainter
from ui.preview.picture.marquee import Marquee
from ui.preview.picture.viewport import Viewport

_DRAG_STARTS_AFTER = 4  # of the widget's pixels
_ZOOM_FOR_A_NOTCH = 1.25
_NOTCH = 120
_CURSORS = {
    (1, 0): Qt.CursorShape.SizeHorCursor,
    (0, 1): Qt.CursorShape.SizeVerCursor,
    (1, 1): Qt.CursorShape.SizeFDiagCursor,
    (1, -1): Qt.CursorShape.SizeBDiagCursor,
}
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_NO_SNAPPING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


class Handles(QWidget):
    pressed = Signal()
    marquee_ended = Signal()
    footage_dropped = Signal(Path)

    def __init__(self, viewport: Viewport, editor: LayoutEditor) -> None:
        super().__init__()
        self.snaps = True
        self._viewport = viewport
        self._editor = editor
        self.places = ElementMap(viewport, editor)
        self._hovered: Target | None = None
        self._drag: BoxDrag | None = None
        self._on_click: list[Target] = []  # what to select if the drag turns out to be only a click
        self._marquee: Marquee | None = None
        self._is_marquee_armed = False
        self._panning_from: QPointF | None = None
        self._drop_promise = ""  # what the files that are being dragged over the picture would do
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        whole = QVBoxLayout(viewport)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(self)
        editor.changed.connect(self._on_changed)

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None or self._marquee is not None

    def cancel_drag(self) -> None:
        if self._marquee:
            self._editor.select(self._marquee.selected_before)
            self._end_marquee()
        self._drag = None
        self._editor.drop_draft()

    def arm_marquee(self, is_armed: bool) -> None:
        """Makes the next drag a marquee, wherever it starts."""
        self._is_marquee_armed = is_armed
        self._hover(QPointF(self.mapFromGlobal(self.cursor().pos())))

    def _end_marquee(self) -> None:
        self._marquee = None
        self.marquee_ended.emit()

    def _on_changed(self) -> None:
        drag = self._drag
        if drag and (list(drag.boxes) != self._editor.selected or (drag.has_moved and not self._editor.has_draft)):
            self._drag = None  # An undo, or a change on disk, has overtaken it.
        if self._hovered not in self.places.selectable():
            self._hovered = None
        self.update()

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if event.button() == Qt.MouseButton.MiddleButton:
            self._panning_from = point
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.pressed.emit()
        editor = self._editor
        editor.save_draft()
        grip = self.places.grip_at(point)
        adding = bool(event.modifiers() & _SHIFT)
        if self._is_marquee_armed or not (grip or self.places.target_at(point)):
            boxes = {target: editor.box(target) for target in self.places.selectable()}
            self._marquee = Marquee(self.places.on_canvas(point), boxes, editor.selected, adding)
            editor.select(self._marquee.selection)
            return
        self._on_click = editor.selected if grip else self._select_at(point, adding)
        self._drag = BoxDrag(editor, self.places, point, grip or MOVING)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        selected = self._editor.selected
        if len(selected) == 1 and self._editor.element(selected[0]).text:
            self._editor.words_wanted.emit()
        else:
            self.mousePressEvent(event)

    def _select_at(self, point: QPointF, adding: bool) -> list[Target]:
        """Selects what a drag from here would move. Returns what a click here selects."""
        selected = self._editor.selected
        target = self.places.target_at(point)
        if target in selected and adding:
            return [other for other in selected if other != target]
        if target in selected:
            return [self.places.target_at(point, favour_selected=False) or selected[0]]
        # An element and one of its own sections are never selected together.
        kept = [other for other in selected if not target or (other != target.whole and other.whole != target)]
        self._editor.select([*(kept if adding else []), *([target] if target else [])])
        return self._editor.selected

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._panning_from is not None:
            self._viewport.pan_by(point - self._panning_from)
            self._panning_from = point
        elif self._marquee:
            self._marquee.end = self.places.on_canvas(point)
            self._editor.select(self._marquee.selection)
            self.update()
        elif self._drag is None:
            self._hover(point)
        elif self._drag.has_moved or (point - self._drag.start).manhattanLength() >= _DRAG_STARTS_AFTER:
            self._drag.move_to(point, event.modifiers(), self.snaps and not event.modifiers() & _NO_SNAPPING)

    def _hover(self, point: QPointF) -> None:
        grip = self.places.grip_at(point)
        cursor = Qt.CursorShape.ArrowCursor
        if self._is_marquee_armed:
            cursor = Qt.CursorShape.CrossCursor
        elif grip:
            cursor = _CURSORS.get(grip) or _CURSORS[-grip[0], -grip[1]]
        self.setCursor(cursor)
        hovered = None if grip or self._is_marquee_armed else self.places.target_at(point)
        if hovered != self._hovered:
            self._hovered = hovered
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._panning_from = None
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self._marquee:
            self._end_marquee()
        drag, self._drag = self._drag, None
        if drag and drag.has_moved:
            self._editor.save_draft()
        elif drag:
            self._editor.select(self._on_click)
        self._hover(event.position())
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.is_dragging:
            return
        if event.modifiers() & _NO_SNAPPING:
            self._viewport.zoom_by(_ZOOM_FOR_A_NOTCH ** (event.angleDelta().y() / _NOTCH), event.position())
        else:
            distance = QPointF(event.angleDelta()) / 2
            self._viewport.pan_by(QPointF(distance.y(), distance.x()) if event.modifiers() & _SHIFT else distance)

    # Dropped files

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        accept_as_copy(event)
        if paths := dragged_paths(event):
            self._drop_promise = promise_for(paths, self.places.on_canvas(event.position()), self._editor)
            self.update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._drop_promise = ""
        self.update()

    def dropEvent(self, event: QDropEvent) -> None:
        accept_as_copy(event)
        self.dragLeaveEvent(QDragLeaveEvent())
        self.pressed.emit()
        paths, place = dragged_paths(event), self.places.on_canvas(event.position())
        if is_footage(paths, place, self._editor):
            self.footage_dropped.emit(paths[0])
        else:
            drop_on_picture(paths, place, self._editor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            handles = HandlePainter(painter, self._editor, self.places)
            handles.paint(self._hovered, self._drag, self._marquee)
            if self._drop_promise:
                handles.paint_drop_promise(self._drop_promise, self._viewport.picture_area & QRectF(self.rect()))
