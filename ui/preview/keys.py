"""What each key does in the preview's window, and the hint at its foot that says so."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton

from ui.preview.editing.layout_editor import LayoutEditor
from ui.preview.editing.removing import delete_selection
from ui.preview.panels.layers import LayersPanel
from ui.preview.panels.source import SourcePanel
from ui.preview.picture.transport import Transport
from ui.preview.timeline.motion_editor import MotionEditor
from ui.preview.timeline.panel import TimelinePanel

_LONG_NUDGE_PIXELS = 10
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_PLAYING_HINT = "Space plays  ·  ← → step a frame  ·  ↑ ↓ change moment  ·  Ctrl+wheel zooms"
_EDITING_HINT = "Arrows nudge, by 10 with Shift  ·  Ctrl drags without snapping  ·  Delete hides  ·  Esc deselects"
_RETIMING_HINT = "← → nudge by a frame, and its length with Alt  ·  Ctrl drags without snapping  ·  + and - zoom"
_CARRYING_HINT = (
    "What is outlined in dashes moves too  ·  Alt moves it alone  ·  M selects with a box  ·  Esc deselects"
)


class Dragger(Protocol):
    @property
    def is_dragging(self) -> bool: ...

    def cancel_drag(self) -> None: ...


@dataclass(frozen=True)
class Keys:
    editor: LayoutEditor
    motions: MotionEditor
    transport: Transport
    timeline: TimelinePanel
    source: SourcePanel
    layers: LayersPanel
    marquee: QAbstractButton
    draggers: Sequence[Dragger]  # While one of them has the mouse, the only key is Esc.

    def hint(self) -> str:
        if self.motions.has_the_keys:
            return _RETIMING_HINT
        return _CARRYING_HINT if self.editor.carried else _EDITING_HINT if self.editor.selected else _PLAYING_HINT

    def take(self, event: QKeyEvent) -> None:
        """Acts on the window's own keys. A field that is being typed in takes its keys first."""
        key = Qt.Key(event.key())
        is_command = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier)
        has_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if dragged := next((one for one in self.draggers if one.is_dragging), None):
            if key == Qt.Key.Key_Escape:
                dragged.cancel_drag()
        elif self.timeline.take_key(event):
            return
        elif is_command and key in (Qt.Key.Key_Z, Qt.Key.Key_Y):
            (self.editor.open_theme.redo if has_shift or key == Qt.Key.Key_Y else self.editor.open_theme.undo)()
        elif key in _ARROWS and self.editor.selected:
            across, down = (step * (_LONG_NUDGE_PIXELS if has_shift else 1) for step in _ARROWS[key])
            self.editor.nudge(across, down, alone=bool(event.modifiers() & Qt.KeyboardModifier.AltModifier))
        elif action := self._plain_keys().get(key):
            action()

    def _plain_keys(self) -> dict[Qt.Key, Callable[[], None]]:
        keys: dict[Qt.Key, Callable[[], None]] = {}
        for direction, frame_keys, moment_keys in (
            (-1, (Qt.Key.Key_Left, Qt.Key.Key_Comma), (Qt.Key.Key_Up, Qt.Key.Key_PageUp)),
            (1, (Qt.Key.Key_Right, Qt.Key.Key_Period), (Qt.Key.Key_Down, Qt.Key.Key_PageDown)),
        ):
            keys |= dict.fromkeys(frame_keys, partial(self.transport.step, direction))
            keys |= dict.fromkeys(moment_keys, partial(self.source.move_in_gallery, direction))
        if self.transport.isEnabled():
            keys[Qt.Key.Key_Space] = self.transport.toggle
        if self.editor.selected:
            keys |= dict.fromkeys((Qt.Key.Key_Delete, Qt.Key.Key_Backspace), partial(delete_selection, self.editor))
        return keys | {
            Qt.Key.Key_Home: partial(self.transport.pause_at_frame, 0),
            Qt.Key.Key_End: partial(self.transport.pause_at_frame, self.transport.last_frame),
            Qt.Key.Key_Escape: self.marquee.toggle if self.marquee.isChecked() else lambda: self.editor.select([]),
            Qt.Key.Key_M: self.marquee.toggle,
            Qt.Key.Key_BracketRight: partial(self.layers.restack, 1),
            Qt.Key.Key_BracketLeft: partial(self.layers.restack, -1),
        }
