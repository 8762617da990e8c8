"""Turns what a keyboard sends into what the operator meant, before any key binding or shortcut sees it.

- A held key acts once. Qt flags most repeats, but on a busy X11 machine it misses some. X11 sends a repeat as a release
  and a press with the same time, which no finger can do.
- With a layout that has no Latin letters, such as Russian, a key stands for the letter in its place on an English one.
- With Num Lock off, the keypad still gives its digits, and its point is not Delete.

What is typed in a field or a dialog is left alone.
"""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease)
_SAME_INSTANT_MS = 2
_LAST_LATIN_CHARACTER = 0x24F
_KEYPAD_DIGITS = ("Insert", "End", "Down", "PageDown", "Left", "Clear", "Right", "Home", "Up", "PageUp")


def _letters_by_place() -> dict[int, str]:
    if sys.platform == "darwin":  # by virtual key code
        return dict(enumerate("ASDFHGZXCV BQWERYT")) | dict(enumerate("OU IP LJ K    NM", 31))
    first_scan_codes = {"QWERTYUIOP": 16, "ASDFGHJKL": 30, "ZXCVBNM": 44}
    offset = 0 if sys.platform == "win32" else 8
    return {code: letter for row, first in first_scan_codes.items() for code, letter in enumerate(row, first + offset)}


_LETTERS_BY_PLACE = _letters_by_place()
# macOS calls its arrow keys part of the keypad, and has no Num Lock.
_DIGITS_BY_KEY = {} if sys.platform == "darwin" else {Qt.Key[f"Key_{name}"]: n for n, name in enumerate(_KEYPAD_DIGITS)}


def is_function_key(key: int) -> bool:
    return Qt.Key.Key_F1 <= key <= Qt.Key.Key_F35


def is_for_a_field_or_dialog(target: QObject, key: int) -> bool:
    if QApplication.activeModalWidget() or QApplication.activePopupWidget():
        return True
    in_field = isinstance(target, QLineEdit) or isinstance(QApplication.focusWidget(), QLineEdit)
    return in_field and not is_function_key(key)


class KeyCleaner(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._released_at: dict[int, int] = {}  # in milliseconds, by key

    def eventFilter(self, target: QObject, event: QEvent) -> bool:
        if event.type() not in _KEY_EVENTS or not isinstance(target, QWidget):
            return False
        assert isinstance(event, QKeyEvent)
        if event.type() == QEvent.Type.KeyRelease:
            self._released_at[event.key()] = event.timestamp()
            return False
        has_alt_alone = event.modifiers() == Qt.KeyboardModifier.AltModifier
        if is_for_a_field_or_dialog(target, event.key()) and not has_alt_alone:
            return False
        is_repeat = self._is_repeat(event)
        meant = _key_meant_by(event)
        if not is_repeat and meant == event.key():
            return False
        event.accept()  # For a ShortcutOverride, that stops any shortcut.
        if event.type() == QEvent.Type.KeyPress and not is_repeat:
            QApplication.sendEvent(target, QKeyEvent(QEvent.Type.KeyPress, meant, event.modifiers()))
        return True

    def _is_repeat(self, event: QKeyEvent) -> bool:
        released_at = self._released_at.get(event.key())
        follows_at_once = bool(released_at and 0 <= event.timestamp() - released_at <= _SAME_INSTANT_MS)
        return event.isAutoRepeat() or follows_at_once


def _key_meant_by(event: QKeyEvent) -> int:
    key = event.key()
    if event.modifiers() & Qt.KeyboardModifier.KeypadModifier:
        if key in _DIGITS_BY_KEY:
            return Qt.Key.Key_0 + _DIGITS_BY_KEY[Qt.Key(key)]
        if key == Qt.Key.Key_Delete:
            return Qt.Key.Key_Period
    if _LAST_LATIN_CHARACTER < key <= sys.maxunicode:
        place = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
        letter = _LETTERS_BY_PLACE.get(place, " ")
        return ord(letter) if letter.isalpha() else key
    return key
