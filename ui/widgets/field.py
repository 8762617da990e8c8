"""A text field that takes the keyboard only when asked, and gives it back on Enter, Escape or Tab."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ui.widgets.basic import Label
from ui.widgets.controls import labelled, row

_LONG_NAME_CHARACTERS = 26


class Field(QLineEdit):
    def __init__(self, placeholder: str = "", in_form: bool = False) -> None:
        """With `in_form`, Tab can move the focus to this field. Otherwise only a click or `edit` can."""
        super().__init__(placeholderText=placeholder)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if in_form else Qt.FocusPolicy.ClickFocus)

    def edit(self) -> None:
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
        label.setFixedWidth(label_width)
        label.setBuddy(self)
        pair.setLayout(row(label, self, wide=self))
        return pair

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape, Qt.Key.Key_Tab):
            self.clearFocus()
