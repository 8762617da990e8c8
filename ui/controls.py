"""Small controls. None takes the focus, so the keys of the window that it is in always work."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QComboBox, QGridLayout, QPushButton, QWidget

from ui import style
from ui.style import Label


def button(text: str, action: Callable[[], object], checkable: bool = False) -> QPushButton:
    made = QPushButton(text)
    made.setCheckable(checkable)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.clicked.connect(lambda: action())
    return made


def menu(items: Iterable[str], current: str = "") -> QComboBox:
    made = QComboBox()
    made.addItems(list(items))
    made.setCurrentText(current)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


class Switch(QWidget):
    """One of a few, all in sight."""

    chosen = Signal(str)

    def __init__(self, *names: str, columns: int = 3) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self.buttons = {name: button(name, lambda: self.chosen.emit(self.value), True) for name in names}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for index, each in enumerate(self.buttons.values()):
            self._group.addButton(each)
            grid.addWidget(each, *divmod(index, columns))
        self.buttons[names[0]].setChecked(True)

    @property
    def value(self) -> str:
        return next(name for name, each in self.buttons.items() if each.isChecked())


class Note(Label):
    """A few lines that say how something went."""

    def __init__(self) -> None:
        super().__init__(size=14, elastic=True)
        self.setWordWrap(True)

    def say(self, text: str, fault: bool = False) -> None:
        self.setText(text)
        self.setVisible(bool(text))
        self.paint(style.LOSS_TEXT if fault else style.MUTED)
