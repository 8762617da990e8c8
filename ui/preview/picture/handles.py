"""The clear layer over the picture on which elements are selected, dragged and resized, and files are dropped."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QVBoxLayout, QWidget

from ui.graphics.theme.layouts import Rectangle
from ui.preview.controls.file_drops import accept_as_copy, dragged_paths
from ui.preview.controls.look import ACCENT, GUIDE
from ui.preview.editing import geometry
from ui.preview.editing.geometry import NO_LINES, Grip, Lines
from ui.preview.editing.layout_editor import LayoutEditor, Target
from ui.preview.picture.dropped_files import drop_on_picture, is_footage, promise_for
from ui.preview.picture.guides import TITLE_SAFE
from ui.preview.picture.marquee import Marquee
from ui.preview.picture.selection_marks import (
    DASHES,
    DOTS,
    SOLID,
    paint_grips,
    paint_marquee,
    paint_outline,
    paint_rider,
    paint_tag,
)
from ui.preview.picture.viewport import Viewport
from ui.widgets import style

# In the widget's pixels, so that they feel the same at any zoom.
_SNAP_REACH = 6
_GRIP_REACH = 6
_DRAG_STARTS_AFTER = 4

_ZOOM_FOR_A_NOTCH = 1.25
_NOTCH = 120
_MOVING: Grip = (0, 0)
_CURSORS = {
    (1, 0): Qt.CursorShape.SizeHorCursor,
    (0, 1): Qt.CursorShape.SizeVerCursor,
    (1, 1): Qt.CursorShape.SizeFDiagCursor,
    (1, -1): Qt.CursorShape.SizeBDiagCursor,
}
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_ALONE = Qt.KeyboardModifier.AltModifier
_NO_SNAPPING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


@dataclass
class _Drag:
    start: QPointF
    grip: Grip
    boxes: dict[Target, Rectangle]  # as they were at the start
    riders: dict[Target, Rectangle]  # what is taken along, unless Alt is held
    on_click: list[Target]  # what to select if it turns out to be only a click
    has_moved: bool = False
    is_alone: bool = False
    guides: Lines = NO_LINES


class Handles(QWidget):
    pressed = Signal()
    marquee_ended = Signal()
    footage_dropped = Signal(Path)

    def __init__(self, viewport: Viewport, editor: LayoutEditor) -> None:
        super().__init__()
        self.snaps = True
        self._viewport = viewport
        self._editor = editor
        self._hovered: Target | None = None
        self._drag: _Drag | None = None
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
        if self._hovered not in self._selectable():
            self._hovered = None
        self.update()

    # What is under the mouse

    @property
    def _offset(self) -> tuple[int, int]:
        """How far the theme's [offsets] move every element of this layout."""
        return self._editor.open_theme.theme.design.offsets.get(self._editor.layout.name, (0, 0))

    @property
    def _elements_to_widget(self) -> QTransform:
        return QTransform.fromTranslate(*self._offset) * self._viewport.canvas_to_widget

    def _on_canvas(self, point: QPointF) -> tuple[float, float]:
        on_canvas = self._elements_to_widget.inverted()[0].map(point)
        return on_canvas.x(), on_canvas.y()

    def _on_screen(self, box: Rectangle) -> QRectF:
        return self._elements_to_widget.mapRect(QRectF(*box))

    def _selectable(self) -> list[Target]:
        """Lists what can be selected, from back to front. A street's sections can be, once the street has been."""
        editor = self._editor
        opened = {target.whole for target in editor.selected}
        targets = [target for target in editor.shown if target in opened or editor.is_drawn(target)]
        return targets + [section for target in opened for section in editor.sections_of(target)]

    def _target_at(self, point: QPointF, favour_selected: bool = True) -> Target | None:
        """Finds the element or section under a point.

        The smallest box wins, because a large one such as the street's is mostly empty. A selected element beats others
        of about its size, so that one which is covered can still be dragged. So does a panel beat the picture that
        lines it, which a second click selects.
        """
        editor = self._editor

        def area(target: Target) -> float:
            _, _, width, height = editor.box(target)
            return width * height / (2 if favour_selected and target in editor.selected else 1)

        x, y = self._on_canvas(point)
        under = [target for target in reversed(self._selectable()) if geometry.contains(editor.box(target), x, y)]
        best = min(under, key=area, default=None)
        if best and favour_selected and best not in editor.selected and editor.element(best).picture:
            lined = (panel for panel in under if best in editor.sitting_on(panel) and area(panel) < 2 * area(best))
            return next(lined, best)
        return best

    def _grip_at(self, point: QPointF) -> Grip | None:
        """Finds the selection's grip at a point, if any.

        The whole of each edge can be held, and not only its handle.
        """
        if not self._editor.selected:
            return None
        frame = self._on_screen(self._editor.selected_bounds)
        if not frame.adjusted(-_GRIP_REACH, -_GRIP_REACH, _GRIP_REACH, _GRIP_REACH).contains(point):
            return None
        grip = _edge_at(point.x(), frame.left(), frame.right()), _edge_at(point.y(), frame.top(), frame.bottom())
        return None if grip == _MOVING else grip

    def _snapping_lines(self, held: list[Target]) -> Lines:
        editor = self._editor
        areas = [area.box for guide in (TITLE_SAFE, *self._viewport.guides) for area in guide.areas(editor.layout)]
        areas.append((0, 0, editor.layout.width, editor.layout.height))
        areas = [geometry.shifted(area, -self._offset[0], -self._offset[1]) for area in areas]
        others = [target for target in self._selectable() if target not in held and target.whole not in held]
        return geometry.lines_of([*areas, *map(editor.box, others)])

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
        grip = self._grip_at(point)
        adding = bool(event.modifiers() & _SHIFT)
        if self._is_marquee_armed or not (grip or self._target_at(point)):
            boxes = {target: editor.box(target) for target in self._selectable()}
            self._marquee = Marquee(self._on_canvas(point), boxes, editor.selected, adding)
            editor.select(self._marquee.selection)
            return
        on_click = editor.selected if grip else self._select_at(point, adding)
        boxes = {target: editor.box(target) for target in editor.selected}
        riders = {} if grip else {target: editor.box(target) for target in editor.carried}
        self._drag = _Drag(point, grip or _MOVING, boxes, riders, on_click)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        selected = self._editor.selected
        if len(selected) == 1 and self._editor.element(selected[0]).text:
            self._editor.words_wanted.emit()
        else:
            self.mousePressEvent(event)

    def _select_at(self, point: QPointF, adding: bool) -> list[Target]:
        """Selects what a drag from here would move. Returns what a click here selects."""
        selected = self._editor.selected
        target = self._target_at(point)
        if target in selected and adding:
            return [other for other in selected if other != target]
        if target in selected:
            return [self._target_at(point, favour_selected=False) or selected[0]]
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
            self._marquee.end = self._on_canvas(point)
            self._editor.select(self._marquee.selection)
            self.update()
        elif self._drag is None:
            self._hover(point)
        elif self._drag.has_moved or (point - self._drag.start).manhattanLength() >= _DRAG_STARTS_AFTER:
            self._drag_to(self._drag, point, event.modifiers())

    def _hover(self, point: QPointF) -> None:
        grip = self._grip_at(point)
        cursor = Qt.CursorShape.ArrowCursor
        if self._is_marquee_armed:
            cursor = Qt.CursorShape.CrossCursor
        elif grip:
            cursor = _CURSORS.get(grip) or _CURSORS[-grip[0], -grip[1]]
        self.setCursor(cursor)
        hovered = None if grip or self._is_marquee_armed else self._target_at(point)
        if hovered != self._hovered:
            self._hovered = hovered
            self.update()

    def _drag_to(self, drag: _Drag, point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        editor = self._editor
        scale = self._viewport.scale
        distance = (point.x() - drag.start.x()) / scale, (point.y() - drag.start.y()) / scale
        drag.is_alone = bool(modifiers & _ALONE)
        held = [*drag.boxes, *({} if drag.is_alone else drag.riders)]
        lines = self._snapping_lines(held) if self.snaps and not modifiers & _NO_SNAPPING else NO_LINES
        bounds = geometry.bounds_of(drag.boxes.values())
        shift = bool(modifiers & _SHIFT)
        if drag.grip == _MOVING:
            new_bounds, drag.guides = geometry.moved(bounds, distance, lines, _SNAP_REACH / scale, straight=shift)
        else:
            # A picture's corner keeps its shape, unless Shift is held. For anything else it is the other way round.
            keeps_shape = all(drag.grip) and all(map(self._has_own_shape, drag.boxes))
            new_bounds, drag.guides = geometry.resized(
                bounds, drag.grip, distance, lines, _SNAP_REACH / scale, keep_shape=keeps_shape != shift
            )
        boxes = {target: geometry.carried(box, bounds, new_bounds) for target, box in drag.boxes.items()}
        for rider, box in drag.riders.items():
            boxes[rider] = box if drag.is_alone else geometry.carried(box, bounds, new_bounds)
        verb = "move" if drag.grip == _MOVING else "resize"
        editor.draft(f"{verb} {editor.selection_label}", editor.placing(boxes))
        drag.has_moved = True

    def _has_own_shape(self, target: Target) -> bool:
        """Says whether this is a picture whose shape should be kept.

        A frame, such as a panel, is made to be stretched.
        """
        return self._editor.element(target).picture not in ("", *self._editor.open_theme.theme.design.frames)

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
            self._editor.select(drag.on_click)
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
            self._drop_promise = promise_for(paths, self._on_canvas(event.position()), self._editor)
            self.update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._drop_promise = ""
        self.update()

    def dropEvent(self, event: QDropEvent) -> None:
        accept_as_copy(event)
        self.dragLeaveEvent(QDragLeaveEvent())
        self.pressed.emit()
        paths, place = dragged_paths(event), self._on_canvas(event.position())
        if is_footage(paths, place, self._editor):
            self.footage_dropped.emit(paths[0])
        else:
            drop_on_picture(paths, place, self._editor)

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        editor = self._editor
        selected = editor.selected
        with QPainter(self) as painter:
            painter.setFont(style.font(13, 600))
            for whole in {target.whole for target in selected}:
                for section in editor.sections_of(whole):
                    paint_outline(painter, self._on_screen(editor.box(section)), DOTS)
            if self._hovered and self._hovered not in selected and not self.is_dragging:
                frame = self._on_screen(editor.box(self._hovered))
                paint_outline(painter, frame)
                paint_tag(painter, self._hovered.label, frame.topLeft(), above=True, colour=style.CONTROL)
            if self._drag:
                self._paint_guides(painter, self._drag.guides)
            for target in selected:
                line = DASHES if editor.element(target).hidden else SOLID
                paint_outline(painter, self._on_screen(editor.box(target)), line)
            if self._marquee:
                paint_marquee(painter, self._on_screen(self._marquee.box))
            elif selected:
                self._paint_frame(painter)
            if self._drop_promise:
                area = self._viewport.picture_area & QRectF(self.rect())
                painter.setPen(QPen(QColor(ACCENT), 3))
                painter.setBrush(QColor(77, 155, 255, 40))
                painter.drawRect(area)
                painter.setFont(style.font(18, 600))
                paint_tag(painter, self._drop_promise, QPointF(area.center().x(), area.top() + 8), above=False)

    def _paint_frame(self, painter: QPainter) -> None:
        left, top, width, height = bounds = self._editor.selected_bounds
        frame = self._on_screen(bounds)
        label = self._editor.selection_label
        carried = self._editor.carried
        if self._drag:
            carried = [] if self._drag.is_alone else list(self._drag.riders)
        for rider in carried:
            paint_rider(painter, self._on_screen(self._editor.box(rider)), self._editor.is_in_sight(rider))
        paint_outline(painter, frame)
        paint_grips(painter, frame)
        paint_tag(painter, f"{label} + {len(carried)} on it" if carried else label, frame.topLeft(), above=True)
        if self._drag and self._drag.has_moved:
            figures = f"{left}, {top}" if self._drag.grip == _MOVING else f"{width} × {height}"
            paint_tag(painter, figures, QPointF(frame.center().x(), frame.bottom()), above=False)

    def _paint_guides(self, painter: QPainter, guides: Lines) -> None:
        layout = self._editor.layout
        painter.setPen(QColor(GUIDE))
        upright = [QLineF(x, 0, x, layout.height) for x in guides[geometry.ACROSS]]
        level = [QLineF(0, y, layout.width, y) for y in guides[geometry.DOWN]]
        for line in (*upright, *level):
            painter.drawLine(self._elements_to_widget.map(line).toLine())


def _edge_at(position: float, start: float, end: float) -> int:
    reach_inside = min(_GRIP_REACH, (end - start) / 4)  # A small box keeps a middle by which it can be moved.
    if position <= start + reach_inside:
        return -1
    return 1 if position >= end - reach_inside else 0
