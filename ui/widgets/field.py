"""A text field that takes the keyboard only when asked, and gives it back on Enter, Escape or Tab."""

import sys

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ui.widgets.basic import Label
from ui.widgets.controls import labelled, row

_LEAVING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape, Qt.Key.Key_Tab)
_LONG_NAME_CHARACTERS = 26
_LABEL_LINE_HEIGHT = 18


def _is_meant_for_the_window(event: QKeyEvent) -> bool:
    """Says whether a key is one of the window's shortcuts, which a field must ignore.

    Qt would type the letter of a disabled button's Alt key, and on Linux it deletes text for some of our Ctrl keys. On
    a Mac, Alt is left to the field, because it is how accents are typed.
    """
    if event.modifiers() == Qt.KeyboardModifier.AltModifier:
        return sys.platform != "darwin"
    deleting_keys = (Qt.Key.Key_D, Qt.Key.Key_K, Qt.Key.Key_U)
    return event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in deleting_keys


class Field(QLineEdit):
    left = Signal()  # The operator has gone on to something else in this window.

    def __init__(self, placeholder: str = "", in_form: bool = False) -> None:
        """Makes an empty field. With `in_form`, Tab can move the focus to it. Otherwise only a click or `edit` can."""
        super().__init__(placeholderText=placeholder)
        self._was_asked_for = False  # What Enter does may give the keyboard straight back to it.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if in_form else Qt.FocusPolicy.ClickFocus)

    def edit(self) -> None:
        self._was_asked_for = True
        self.window().activateWindow()
        self.setFocus()
        self.selectAll()

    def beside(self, name: str, label_width: int = 150) -> QWidget:
        """Returns a widget that has this field with its name to the left, or above if the name is long."""
        pair = QWidget()
        if len(name) >= _LONG_NAME_CHARACTERS:
            pair.setLayout(labelled(name, self))
            return pair
        label = Label(name, 15)
        label.setStyleSheet(f"min-width: {label_width / _LABEL_LINE_HEIGHT:.1f}em")  # so that it grows with the type
        label.setBuddy(self)
        pair.setLayout(row(label, self, wide=self))
        return pair

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_meant_for_the_window(event):
            return
        self._was_asked_for = False
        super().keyPressEvent(event)
        if event.key() in _LEAVING_KEYS and not self._was_asked_for:
            self.clearFocus()


def secret_field() -> Field:
    field = Field(in_form=True)
    field.setEchoMode(QLineEdit.EchoMode.Password)
    return field
