"""Small controls. None of them takes the keyboard focus, so the window's own keys always work."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QFileDialog,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ui.widgets import style
from ui.widgets.basic import Label

_ONE_LINE_CHARACTERS = 40

Choice = TypeVar("Choice", bound=Hashable)


class Button(QPushButton):
    """A push button whose shortcut is `key`, or else Alt with the letter that follows an & in its text.

    It makes the shortcut itself, because the one that Qt would make acts after a delay and repeats while it is held.
    """

    def __init__(self, text: str, action: Callable[[], object], checkable: bool = False, key: str = "") -> None:
        super().__init__()
        self.setText(text)
        self.setCheckable(checkable)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(lambda: action())
        shortcut = QShortcut(QKeySequence(key) if key else QKeySequence.mnemonic(text), self, autoRepeat=False)
        shortcut.activated.connect(self.click)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setShortcut(QKeySequence())  # Removes the shortcut that Qt has just made from the text.


class YesNo(Button):
    def __init__(self, name: str, yes: bool, action: Callable[[], object] = lambda: None) -> None:
        super().__init__(name, action, checkable=True)
        self.toggled.connect(lambda yes: self.setText(f"{name}: {'yes' if yes else 'no'}".removeprefix(": ")))
        self.setChecked(yes)
        self.toggled.emit(yes)


def menu(items: Iterable[str], current: str = "") -> QComboBox:
    combo_box = QComboBox()
    combo_box.addItems(list(items))
    combo_box.setCurrentText(current)
    combo_box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return combo_box


def row(*parts: QWidget | QLayout | None, wide: QWidget | None = None) -> QHBoxLayout:
    """Puts the parts side by side. They share the width equally, unless one is `wide`. None leaves an empty space."""
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for part in parts:
        stretch = 1 if wide is None or part is wide else 0
        if isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        elif part:
            layout.addWidget(part, stretch)
        else:
            layout.addStretch(1)
    return layout


def labelled(name: str, control: QWidget) -> QVBoxLayout:
    """Puts `name` above the control. Alt with the letter that follows an & in `name` gives the control the focus."""
    label = Label(name, 14)
    label.setWordWrap(len(name) > _ONE_LINE_CHARACTERS)
    label.setBuddy(control)
    label.set_colours(style.MUTED)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
    layout = QVBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(2)
    layout.addWidget(label)
    layout.addWidget(control)
    return layout


def ask_to_save(parent: QWidget, title: str, suggested: Path, suffix: str = "") -> Path | None:
    dialog = QFileDialog(parent, title, str(suggested), f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)  # so that it asks before replacing the file that would really be written
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None


class Switch(QWidget, Generic[Choice]):
    """A grid of buttons, one for each choice, of which exactly one is on. It starts on the first."""

    chosen = Signal(object)  # The user has clicked this choice.

    def __init__(self, labels: Mapping[Choice, str], columns: int = 3) -> None:
        super().__init__()
        self.buttons: dict[Choice, Button] = {}
        self._group = QButtonGroup(self)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for index, (choice, label) in enumerate(labels.items()):
            button = Button(label, lambda: self.chosen.emit(self.value), checkable=True)
            self.buttons[choice] = button
            self._group.addButton(button)
            grid.addWidget(button, index // columns, index % columns)
        self.select(next(iter(labels)))

    @property
    def value(self) -> Choice:
        return next(choice for choice, button in self.buttons.items() if button.isChecked())

    def select(self, choice: Choice) -> None:
        """Turns this choice on, without emitting `chosen`."""
        self.buttons[choice].setChecked(True)


class Note(Label):
    """A few lines that say how something went."""

    def __init__(self, size: int = 14) -> None:
        super().__init__(size=size, elastic=True)
        self.setWordWrap(True)

    def show_message(self, text: str, fault: bool = False) -> None:
        self.setText(text)
        self.setVisible(bool(text))
        self.set_colours(style.BAD_TEXT if fault else style.MUTED)

    def show_warning(self, text: str) -> None:
        self.show_message(text)
        self.set_colours(style.ATTENTION_TEXT)
