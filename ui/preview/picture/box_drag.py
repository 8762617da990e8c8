"""One drag of the selection in the picture, which moves it or resizes it."""

from PySide6.QtCore import QPointF, Qt

from ui.preview.editing import geometry
from ui.preview.editing.geometry import MOVING, NO_LINES, Grip
from ui.preview.editing.layout_editor import LayoutEditor, Target
from ui.preview.picture.element_map import ElementMap

_SNAP_REACH = 6  # in the widget's pixels, so that it feels the same at any zoom


class BoxDrag:
    def __init__(self, editor: LayoutEditor, places: ElementMap, start: QPointF, grip: Grip) -> None:
        self.start = start
        self.grip = grip
        self.boxes = {target: editor.box(target) for target in editor.selected}  # as they were at the start
        self.riders = {target: editor.box(target) for target in editor.carried} if grip == MOVING else {}
        self.has_moved = False
        self.is_alone = False  # whether the riders are left behind
        self.guides = NO_LINES
        self._editor = editor
        self._places = places

    def move_to(self, point: QPointF, modifiers: Qt.KeyboardModifier, snaps: bool) -> None:
        """Puts the boxes that the mouse now gives into the editor's draft."""
        editor = self._editor
        scale = self._places.scale
        distance = (point.x() - self.start.x()) / scale, (point.y() - self.start.y()) / scale
        self.is_alone = bool(modifiers & Qt.KeyboardModifier.AltModifier)
        held = [*self.boxes, *({} if self.is_alone else self.riders)]
        lines = self._places.snapping_lines(held) if snaps else NO_LINES
        bounds = geometry.bounds_of(self.boxes.values())
        shift = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        if self.grip == MOVING:
            new_bounds, self.guides = geometry.moved(bounds, distance, lines, _SNAP_REACH / scale, straight=shift)
        else:
            # A picture's corner keeps its shape, unless Shift is held. For anything else it is the other way round.
            keeps_shape = all(self.grip) and all(map(self._has_own_shape, self.boxes))
            new_bounds, self.guides = geometry.resized(
                bounds, self.grip, distance, lines, _SNAP_REACH / scale, keep_shape=keeps_shape != shift
            )
        boxes = {target: geometry.carried(box, bounds, new_bounds) for target, box in self.boxes.items()}
        for rider, box in self.riders.items():
            boxes[rider] = box if self.is_alone else geometry.carried(box, bounds, new_bounds)
        verb = "move" if self.grip == MOVING else "resize"
        editor.draft(f"{verb} {editor.selection_label}", editor.placing(boxes))
        self.has_moved = True

    def _has_own_shape(self, target: Target) -> bool:
        """Says whether this is a picture whose shape should be kept.

        A frame, such as a panel, is made to be stretched.
        """
        return self._editor.element(target).picture not in ("", *self._editor.open_theme.theme.design.frames)
