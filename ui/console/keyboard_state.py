"""What the window knows of the operator's keys, and the show does not. The TAKE button says it."""

from PySide6.QtWidgets import QApplication

from studio.show.snapshot import Snapshot
from ui.console import keys
from ui.console.key_bindings import meaning_of_value
from ui.console.keyboard import Keyboard
from ui.console.panels.play.take import KeyboardState
from ui.console.reading_time import ReadingTime
from ui.widgets.field import Field


def keyboard_state(keyboard: Keyboard, reading_time: ReadingTime, snapshot: Snapshot) -> KeyboardState:
    held = keyboard.typing.held
    typed = f"{held.key}: {meaning_of_value(held.key, snapshot)}" if held.key else ""
    if held.take:
        typed = f"{typed}, and TAKE" if typed else "TAKE"
    return KeyboardState(_hint(keyboard), typed, reading_time.is_being_read)


def _hint(keyboard: Keyboard) -> str:
    if keyboard.is_locked:
        return f"The keyboard is locked: {keys.LOCK_KEYBOARD}, then Space"
    if keyboard.typing.is_holding:
        return f"In a moment. {keys.REJECT} or Esc withdraws it"
    if isinstance(QApplication.focusWidget(), Field):
        return "Press Esc to leave the field, then Space"
    return "After words Space waits a moment, unless you press Esc first" if keyboard.typing.is_wary else keys.TAKE
