"""Paints what lies over the picture: the selection, what is under the mouse, and what a drag or a drop would do."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPen,
)

from ui.preview.controls.look import ACCENT, GUIDE
from ui.preview.editing import geometry
from ui.preview.editing.geometry import MOVING, Lines
from ui.preview.editing.layout_editor import LayoutEditor, Target
from ui.preview.picture.box_drag import BoxDrag
from ui.preview.picture.element_map import ElementMap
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
from ui.widgets import style


@dataclass(frozen=True)
class HandlePainter:
    painter: QPainter
    editor: LayoutEditor
    places: ElementMap

    def paint(self, hovered: Target | None, drag: BoxDrag | None, marquee: Marquee | None) -> None:
        painter, editor, selected = self.painter, self.editor, self.editor.selected
        painter.setFont(style.font(13, 600))
        for whole in {target.whole for target in selected}:
            for section in editor.sections_of(whole):
                paint_outline(painter, self._frame_of(section), DOTS)
        if hovered and hovered not in selected and not (drag or marquee):
            paint_outline(painter, self._frame_of(hovered))
            paint_tag(painter, hovered.label, self._frame_of(hovered).topLeft(), above=True, colour=style.CONTROL)
        if drag:
            self._paint_guides(drag.guides)
        for target in selected:
            paint_outline(painter, self._frame_of(target), DASHES if editor.element(target).hidden else SOLID)
        if marquee:
            paint_marquee(painter, self.places.on_screen(marquee.box))
        elif selected:
            self._paint_frame(drag)

    def paint_drop_promise(self, promise: str, area: QRectF) -> None:
        painter = self.painter
        painter.setPen(QPen(QColor(ACCENT), 3))
        painter.setBrush(QColor(77, 155, 255, 40))
        painter.drawRect(area)
        painter.setFont(style.font(18, 600))
        paint_tag(painter, promise, QPointF(area.center().x(), area.top() + 8), above=False)

    def _frame_of(self, target: Target) -> QRectF:
        return self.places.on_screen(self.editor.box(target))

    def _paint_frame(self, drag: BoxDrag | None) -> None:
        painter, editor = self.painter, self.editor
        left, top, width, height = bounds = editor.selected_bounds
        frame = self.places.on_screen(bounds)
        label = editor.selection_label
        carried = editor.carried
        if drag:
            carried = [] if drag.is_alone else list(drag.riders)
        for rider in carried:
            paint_rider(painter, self._frame_of(rider), editor.is_in_sight(rider))
        paint_outline(painter, frame)
        paint_grips(painter, frame)
        paint_tag(painter, f"{label} + {len(carried)} on it" if carried else label, frame.topLeft(), above=True)
        if drag and drag.has_moved:
            figures = f"{left}, {top}" if drag.grip == MOVING else f"{width} × {height}"
            paint_tag(painter, figures, QPointF(frame.center().x(), frame.bottom()), above=False)

    def _paint_guides(self, guides: Lines) -> None:
        layout = self.editor.layout
        self.painter.setPen(QColor(GUIDE))
        upright = [QLineF(x, 0, x, layout.height) for x in guides[geometry.ACROSS]]
        level = [QLineF(0, y, layout.width, y) for y in guides[geometry.DOWN]]
        for line in (*upright, *level):
            self.painter.drawLine(self.places.elements_to_widget.map(line).toLine())
