"""The keyboard. It works in all of our windows, never types into a game from a field, and ignores repeats."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from studio.show.commands import Press
from studio.show.prompts import OperatorPrompts

TAKE, STOP, CONTINUE, NAME = "Space", "S", "P", "F2"
HOST, MUTE, LINEUP, QUIETER, LOUDER = "F3", "F4", "Ctrl+L", "PgDown", "PgUp"
UNDOS, REDRAW, LOCK = ("Z", "Ctrl+Z"), "Ctrl+D", "Ctrl+B"
STARTS = ("F5", "F6")  # in the order of the games' registry
PRESSES = {
    Press.NEXT: "N",
    Press.REJECT: "Backspace",
    Press.DEMO: "F7",
    Press.HOLD: "F9",
    Press.RESUME: "F10",
    Press.SHOW: "F11",
    Press.CLEAR: "F12",
}
NUMBERS = {
    **{str(number % 10): number for number in range(1, 11)},
    **{f"Ctrl+{number - 10}": number for number in range(11, 17)},
}


def letters_of(prompts: OperatorPrompts) -> dict[str, int]:
    """A chest whose label is one letter answers to that key too."""
    labels = {choice.label.upper(): choice.move for choice in prompts.choices}
    taken = (STOP, CONTINUE, *UNDOS, *PRESSES.values())
    return {key: move for key, move in labels.items() if len(key) == 1 and key.isalpha() and key not in taken}


def name_of(key: int, modifiers: int) -> str:
    """Shift is ignored, because some keyboards need it for the digits."""
    kept = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
    return QKeySequence(QKeyCombination(Qt.KeyboardModifier(modifiers) & kept, Qt.Key(key))).toString()


class KeyMap(QObject):
    def __init__(self, action_for: Callable[[str], Callable[[], None] | None], parent: QObject) -> None:
        super().__init__(parent)
        self._action_for = action_for

    def press(self, key: int, modifiers: int) -> None:
        """A key that was pressed in another of our processes."""
        if action := self._action_for(name_of(key, modifiers)):
            action()

    def eventFilter(self, target: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(target, QWidget):
            return False
        assert isinstance(event, QKeyEvent)
        types_nothing = Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F35
        in_field = isinstance(target, QLineEdit) or isinstance(QApplication.focusWidget(), QLineEdit)
        if QApplication.activeModalWidget() or QApplication.activePopupWidget() or (in_field and not types_nothing):
            return False
        action = self._action_for(name_of(event.key(), event.modifiers().value))
        if action and not event.isAutoRepeat():
            action()
        return action is not None
