"""The keyboard. It works in all of our windows, never types into a game from a field, and ignores repeats."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from studio.games.interface import MAX_CHOICES
from studio.games.registry import GAMES
from studio.show.commands import Press
from studio.show.prompts import OperatorPrompts

TAKE = "Space"
STOP = "S"
CONTINUE = "P"
UNDOS = ("Z", "Ctrl+Z")
REDRAW = "Ctrl+D"
LOCK = "Ctrl+B"
NAME = "F2"
HOST = "F3"
MUTE = "F4"
LINEUP = "Ctrl+L"
QUIETER = "PgDown"
LOUDER = "PgUp"
PRESSES = {
    Press.NEXT: "N",
    Press.REJECT: "Backspace",
    Press.DEMO: "F7",
    Press.HOLD: "F9",
    Press.RESUME: "F10",
    Press.SHOW: "F11",
    Press.CLEAR: "F12",
}
MOVES = {move: str(move % 10) if move <= 10 else f"Ctrl+{move - 10}" for move in range(1, MAX_CHOICES + 1)}
"""The digit 0 is move 10, and Ctrl+1 is move 11."""

_STARTS = ("F5", "F6", "Ctrl+F5", "Ctrl+F6")


def start_keys() -> dict[str, str]:
    """By game, in the order of the registry. A fifth game would have a button and no key."""
    return dict(zip(GAMES, _STARTS, strict=False))


def letter_keys(prompts: OperatorPrompts) -> dict[str, int]:
    """A move whose label is one letter, such as a chest, answers to that key too."""
    moves = {choice.label.upper(): choice.move for choice in prompts.choices}
    in_use = (STOP, CONTINUE, *UNDOS, *PRESSES.values())
    return {key: move for key, move in moves.items() if len(key) == 1 and key.isalpha() and key not in in_use}


def name_of(key: int, modifiers: int) -> str:
    """Shift is ignored, because some keyboards need it for the digits."""
    kept = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
    return QKeySequence(QKeyCombination(Qt.KeyboardModifier(modifiers) & kept, Qt.Key(key))).toString()


class KeyMap(QObject):
    def __init__(self, action_for: Callable[[str], Callable[[], object] | None], parent: QObject) -> None:
        super().__init__(parent)
        self._action_for = action_for

    def press(self, key: int, modifiers: int) -> None:
        """A key that was pressed in another of our processes."""
        action = self._action_for(name_of(key, modifiers))
        if action:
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
