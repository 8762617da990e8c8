"""Small controls. None takes the focus, so the keys of the window that it is in always work."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QButtonGroup,
    QComboBox,
    QFileDialog,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ui.widgets import style
from ui.widgets.basic import Label

_ARMED_MS = 5000
_ONE_LINE = 40  # characters


class Button(QPushButton):
    """Its key is `key`, or Alt and the letter after an &. Qt's own would act late, and again while it is held."""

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
        self.setShortcut(QKeySequence())


class YesNo(Button):
    def __init__(self, name: str, yes: bool, action: Callable[[], object] = lambda: None) -> None:
        super().__init__(name, action, checkable=True)
        self.toggled.connect(lambda yes: self.setText(f"{name}: {'yes' if yes else 'no'}"))
        self.setChecked(yes)
        self.toggled.emit(yes)


def menu(items: Iterable[str], current: str = "") -> QComboBox:
    made = QComboBox()
    made.addItems(list(items))
    made.setCurrentText(current)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def row(*parts: QWidget | QLayout | None, wide: QWidget | None = None) -> QHBoxLayout:
    """Side by side and equally wide, unless one is `wide`. None is an empty share."""
    made = QHBoxLayout()
    made.setContentsMargins(0, 0, 0, 0)
    made.setSpacing(6)
    for part in parts:
        share = int(wide is None or part is wide)
        if isinstance(part, QLayout):
            made.addLayout(part, share)
        elif part:
            made.addWidget(part, share)
        else:
            made.addStretch(1)
    return made


def labelled(name: str, control: QWidget) -> QVBoxLayout:
    """The letter after an & in `name`, with Alt, goes to the control."""
    label = QLabel(name)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(len(name) > _ONE_LINE)
    label.setBuddy(control)
    label.setStyleSheet(f"color: {style.MUTED}; font-size: 14px")
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
    made = QVBoxLayout()
    made.setContentsMargins(0, 0, 0, 0)
    made.setSpacing(2)
    made.addWidget(label)
    made.addWidget(control)
    return made


def ask_to_save(parent: QWidget, title: str, suggested: Path, suffix: str = "") -> Path | None:
    dialog = QFileDialog(parent, title, str(suggested), f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)  # so that it asks before replacing the file that would really be written
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None


class TwoPressButton(Button):
    """A grave action, which takes two presses and no dialog. A double click, or a held key, is one press."""

    def __init__(self, text: str, action: Callable[[], object], colour: str = "", key: str = "") -> None:
        """With a `colour` it is the large button of its page."""
        super().__init__(text, self._press, key=key)
        self._text, self._action, self._colour = text, action, colour
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(self.sizeHint().width())
        self._armed = QTimer(self, singleShot=True, interval=_ARMED_MS)
        self._armed.timeout.connect(self._disarm)
        self._too_soon = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self._disarm()

    @property
    def ready(self) -> bool:
        """For the second press."""
        return self._armed.isActive() and not self._too_soon.isActive()

    def _press(self) -> None:
        if self.ready:
            self._disarm()
            self._action()
        elif not self._armed.isActive():
            self._armed.start()
            self._too_soon.start()
            self._set_appearance("Again, to confirm", style.AMBER, style.ROOM)

    def _disarm(self) -> None:
        self._armed.stop()
        self._set_appearance(self._text, self._colour or style.CONTROL, style.TEXT)

    def _set_appearance(self, text: str, colour: str, ink: str) -> None:
        self.setText(text)
        large = "font-size: 30px; font-weight: 600; min-height: 64px;" if self._colour else ""
        self.setStyleSheet(f"QPushButton {{ {large} }} QPushButton:enabled {{ background: {colour}; color: {ink}; }}")


class Switch(QWidget):
    """One of a few, all in sight."""

    chosen = Signal(str)

    def __init__(self, *names: str, columns: int = 3) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self.buttons = {name: Button(name, lambda: self.chosen.emit(self.value), True) for name in names}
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

    def __init__(self, size: int = 14) -> None:
        super().__init__(size=size, elastic=True)
        self.setWordWrap(True)

    def say(self, text: str, fault: bool = False) -> None:
        self.setText(text)
        self.setVisible(bool(text))
        self.paint(style.LOSS_TEXT if fault else style.MUTED)
