"""The board's own window: nothing in it but the picture."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from ui.graphics.scenes.compose import Framing
from ui.graphics.sprites import Look
from ui.graphics.state import BoardState
from ui.outputs.screen import Screen


class BoardWindow(Screen):
    arrived = Signal(BoardState)  # any thread may emit this
    key_pressed = Signal(int, int)  # the key and its modifiers

    def __init__(self, name: str, look: Look, framing: Framing) -> None:
        super().__init__(look, framing)
        self.setWindowTitle(f"{name} · mmc-studio")
        self.setCursor(Qt.CursorShape.BlankCursor)
        # A click on the picture must not take the keyboard from the console.
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground, framing.transparent)
        self.resize(1280, 720)
        self.arrived.connect(self.show_state)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.key_pressed.emit(event.key(), event.modifiers().value)
