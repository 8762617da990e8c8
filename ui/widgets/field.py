"""A text field that has the keyboard only when it is asked for, and gives it back readily."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ui.widgets.basic import Label
from ui.widgets.controls import labelled, row

_SHORT_NAME = 26


class Field(QLineEdit):
    def __init__(self, placeholder: str = "", in_form: bool = False) -> None:
        """Tab moves between the fields of a form."""
        super().__init__(placeholderText=placeholder)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if in_form else Qt.FocusPolicy.ClickFocus)

    def edit(self) -> None:
        self.window().activateWindow()
        self.setFocus()
        self.selectAll()

    def beside(self, name: str, room: int = 150) -> QWidget:
        """This field with its name, which goes above if it is long."""
        label = Label(name, 15)
        label.setFixedWidth(room)
        label.setBuddy(self)
        pair = QWidget()
        pair.setLayout(row(label, self, wide=self) if len(name) < _SHORT_NAME else labelled(name, self))
        return pair

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape, Qt.Key.Key_Tab):
            self.clearFocus()
