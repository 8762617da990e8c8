"""What each key does in the preview's window, and the hint at its foot that says so."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from ui.preview.editing.removing import delete_selection

if TYPE_CHECKING:
    from ui.preview.window import PreviewWindow

_LONG_NUDGE = 10
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_PLAYING_HINT = "Space plays  ·  ← → step a frame  ·  ↑ ↓ change moment  ·  Ctrl+wheel zooms"
_EDITING_HINT = "Arrows nudge, by 10 with Shift  ·  Ctrl drags without snapping  ·  Delete hides  ·  Esc deselects"
_RETIMING_HINT = "← → nudge by a frame, and its length with Alt  ·  Ctrl drags without snapping  ·  + and - zoom"
_CARRYING_HINT = (
    "What is outlined in dashes moves too  ·  Alt moves it alone  ·  M selects with a box  ·  Esc deselects"
)


def hint_for(window: "PreviewWindow") -> str:
    if window.motions.has_the_keys:
        return _RETIMING_HINT
    return _CARRYING_HINT if window.editor.carried else _EDITING_HINT if window.editor.selected else _PLAYING_HINT


def take_key(window: "PreviewWindow", event: QKeyEvent) -> None:
    """Acts on the window's own keys. A field that is being typed in takes its keys first."""
    key = Qt.Key(event.key())
    is_command = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier)
    has_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
    if dragged := next((one for one in (window.handles, window.pose_outline, window.motions) if one.is_dragging), None):
        if key == Qt.Key.Key_Escape:
            dragged.cancel_drag()
    elif window.timeline.take_key(event):
        return
    elif is_command and key in (Qt.Key.Key_Z, Qt.Key.Key_Y):
        (window.theme.redo if has_shift or key == Qt.Key.Key_Y else window.theme.undo)()
    elif key in _ARROWS and window.editor.selected:
        across, down = (step * (_LONG_NUDGE if has_shift else 1) for step in _ARROWS[key])
        window.editor.nudge(across, down, alone=bool(event.modifiers() & Qt.KeyboardModifier.AltModifier))
    elif action := _plain_keys(window).get(key):
        action()


def _plain_keys(window: "PreviewWindow") -> dict[Qt.Key, Callable[[], None]]:
    keys: dict[Qt.Key, Callable[[], None]] = {}
    for direction, frame_keys, moment_keys in (
        (-1, (Qt.Key.Key_Left, Qt.Key.Key_Comma), (Qt.Key.Key_Up, Qt.Key.Key_PageUp)),
        (1, (Qt.Key.Key_Right, Qt.Key.Key_Period), (Qt.Key.Key_Down, Qt.Key.Key_PageDown)),
    ):
        keys |= dict.fromkeys(frame_keys, partial(window.transport.step, direction))
        keys |= dict.fromkeys(moment_keys, partial(window.source.move_in_gallery, direction))
    if window.transport.isEnabled():
        keys[Qt.Key.Key_Space] = window.transport.toggle
    if window.editor.selected:
        keys |= dict.fromkeys((Qt.Key.Key_Delete, Qt.Key.Key_Backspace), partial(delete_selection, window.editor))
    return keys | {
        Qt.Key.Key_Home: partial(window.transport.pause_at_frame, 0),
        Qt.Key.Key_End: partial(window.transport.pause_at_frame, window.transport.last_frame),
        Qt.Key.Key_Escape: window.view.marquee.toggle
        if window.view.marquee.isChecked()
        else lambda: window.editor.select([]),
        Qt.Key.Key_M: window.view.marquee.toggle,
        Qt.Key.Key_BracketRight: partial(window.layers.restack, 1),
        Qt.Key.Key_BracketLeft: partial(window.layers.restack, -1),
    }
