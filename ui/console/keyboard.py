"""Decides whether a key acts on the show. It hears the keys of all our windows.

Hold and Clear always act. The other keys do nothing while the operator has locked the keyboard, and are left to a
dialog or a field if one has them. Printable keys then go through the typing guard.
"""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from studio.show.commands import Press
from ui.console import keys
from ui.console.typing_guard import Action, TypingGuard
from ui.widgets.key_cleaner import is_for_a_field_or_dialog

_ALWAYS = (keys.PRESSES[Press.HOLD], keys.PRESSES[Press.CLEAR])
_PRESSED_IN_TYPING = (keys.USE_THROWS[0], keys.SET_THROW_ASIDE, *keys.READY_REASONS)  # Alt and digits type accents.
_ENDS_A_LINE = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)
_SILENT_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_CapsLock, Qt.Key.Key_AltGr, Qt.Key.Key_Alt, Qt.Key.Key_Control)
_FULL_NAMES = {"Ins": "Insert", "Del": "Delete"}
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


def name_of(key: int, modifiers: int) -> str:
    """Names a key as keys.py does, such as "Ctrl+Z".

    Shift is ignored unless keys.py has a use for it, because some keyboards need it for digits.
    """

    def name_with(counted: Qt.KeyboardModifier) -> str:
        name = QKeySequence(QKeyCombination(Qt.KeyboardModifier(modifiers) & counted, Qt.Key(key))).toString()
        return _FULL_NAMES.get(name, name)

    shifted = name_with(_COMMAND_MODIFIERS | Qt.KeyboardModifier.ShiftModifier)
    return shifted if shifted in keys.shifted_keys() else name_with(_COMMAND_MODIFIERS)


def is_printable(name: str) -> bool:
    """Says whether a key types a character. Windows gives AltGr as Ctrl with Alt."""
    return len(name.removeprefix("Ctrl+Alt+")) == 1 or name == keys.TAKE


def _is_part_of_a_text(key: int) -> bool:
    """Says whether a key that is not printable is still one that people press as they type."""
    return key in _ENDS_A_LINE or Qt.Key.Key_Dead_Grave <= key <= Qt.Key.Key_Dead_Longsolidusoverlay


class Keyboard(QObject):
    changed = Signal()

    def __init__(self, action_for: Callable[[str], Action | None], typing: TypingGuard, parent: QObject) -> None:
        super().__init__(parent)
        self.is_locked = False
        self.typing = typing
        self.typing.changed.connect(self.changed)
        self._action_for = action_for

    def toggle_lock(self) -> None:
        self.is_locked = not self.is_locked
        self.typing.reset()

    def press(self, key: int, modifiers: int) -> bool:
        """Acts on a key, and returns whether it was dealt with. It may come from another of our processes."""
        name = name_of(key, modifiers)
        if name == keys.LOCK_KEYBOARD:
            self.toggle_lock()
            return True
        if self.is_locked and name not in _ALWAYS:
            return True
        action = self._action_for(name)
        is_part_of_words = self.typing.is_typing and _is_part_of_a_text(key)
        may_be_part_of_words = action is not None and name in _PRESSED_IN_TYPING
        if is_printable(name) or name == keys.REJECT or is_part_of_words or may_be_part_of_words:
            self.typing.press(name, action)
            return True
        if key in _SILENT_KEYS:
            self.typing.note_silent_key()
        if name == "Esc":
            self.typing.reset()
        if action:
            action()
        return action is not None

    def eventFilter(self, target: QObject, event: QEvent) -> bool:
        if event.type() not in _KEY_EVENTS or not isinstance(target, QWidget):
            return False
        assert isinstance(event, QKeyEvent)
        if event.type() == QEvent.Type.ShortcutOverride:
            if self.is_locked:
                event.accept()  # That stops the pages' own shortcuts.
            return self.is_locked
        is_ours = self.is_locked or name_of(event.key(), event.modifiers().value) in (*_ALWAYS, keys.LOCK_KEYBOARD)
        if not is_ours and is_for_a_field_or_dialog(target, event.key()):
            if event.key() in _ENDS_A_LINE:
                self.typing.note_leaving_a_field()
            return False
        return self.press(event.key(), event.modifiers().value)
