"""Says where the elements are in the picture's widget, and which of them is under the mouse."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QTransform,
)

from ui.graphics.theme.layouts import Rectangle
from ui.preview.editing import geometry
from ui.preview.editing.geometry import MOVING, Grip, Lines
from ui.preview.editing.layout_editor import LayoutEditor, Target
from ui.preview.picture.guides import TITLE_SAFE
from ui.preview.picture.viewport import Viewport

_GRIP_REACH = 6  # in the widget's pixels, so that it feels the same at any zoom


class ElementMap:
    def __init__(self, viewport: Viewport, editor: LayoutEditor) -> None:
        self._viewport = viewport
        self._editor = editor

    @property
    def _offset(self) -> tuple[int, int]:
        """How far the theme's [offsets] move every element of this layout."""
        return self._editor.open_theme.theme.design.offsets.get(self._editor.layout.name, (0, 0))

    @property
    def elements_to_widget(self) -> QTransform:
        return QTransform.fromTranslate(*self._offset) * self._viewport.canvas_to_widget

    @property
    def scale(self) -> float:
        return self._viewport.scale

    def on_canvas(self, point: QPointF) -> tuple[float, float]:
        on_canvas = self.elements_to_widget.inverted()[0].map(point)
        return on_canvas.x(), on_canvas.y()

    def on_screen(self, box: Rectangle) -> QRectF:
        return self.elements_to_widget.mapRect(QRectF(*box))

    def selectable(self) -> list[Target]:
        """Lists what can be selected, from back to front. A street's sections can be, once the street has been."""
        editor = self._editor
        opened = {target.whole for target in editor.selected}
        targets = [target for target in editor.shown if target in opened or editor.is_drawn(target)]
        return targets + [section for target in opened for section in editor.sections_of(target)]

    def target_at(self, point: QPointF, favour_selected: bool = True) -> Target | None:
        """Finds the element or section under a point.

        The smallest box wins, because a large one such as the street's is mostly empty. A selected element beats others
        of about its size, so that one which is covered can still be dragged. So does a panel beat the picture that
        lines it, which a second click selects.
        """
        editor = self._editor

        def area(target: Target) -> float:
            _, _, width, height = editor.box(target)
            return width * height / (2 if favour_selected and target in editor.selected else 1)

        x, y = self.on_canvas(point)
        under = [target for target in reversed(self.selectable()) if geometry.contains(editor.box(target), x, y)]
        best = min(under, key=area, default=None)
        if best and favour_selected and best not in editor.selected and editor.element(best).picture:
            lined = (panel for panel in under if best in editor.sitting_on(panel) and area(panel) < 2 * area(best))
            return next(lined, best)
        return best

    def grip_at(self, point: QPointF) -> Grip | None:
        """Finds the selection's grip at a point, if any.

        The whole of each edge can be held, and not only its handle.
        """
        if not self._editor.selected:
            return None
        frame = self.on_screen(self._editor.selected_bounds)
        if not frame.adjusted(-_GRIP_REACH, -_GRIP_REACH, _GRIP_REACH, _GRIP_REACH).contains(point):
            return None
        grip = _edge_at(point.x(), frame.left(), frame.right()), _edge_at(point.y(), frame.top(), frame.bottom())
        return None if grip == MOVING else grip

    def snapping_lines(self, held: list[Target]) -> Lines:
        editor = self._editor
        areas = [area.box for guide in (TITLE_SAFE, *self._viewport.guides) for area in guide.areas(editor.layout)]
        areas.append((0, 0, editor.layout.width, editor.layout.height))
        areas = [geometry.shifted(area, -self._offset[0], -self._offset[1]) for area in areas]
        others = [target for target in self.selectable() if target not in held and target.whole not in held]
        return geometry.lines_of([*areas, *map(editor.box, others)])


def _edge_at(position: float, start: float, end: float) -> int:
    reach_inside = min(_GRIP_REACH, (end - start) / 4)  # A small box keeps a middle by which it can be moved.
    if position <= start + reach_inside:
        return -1
    return 1 if position >= end - reach_inside else 0
