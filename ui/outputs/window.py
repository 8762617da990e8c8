"""An output's own window: nothing in it but the picture, and only ever on the monitor that it was given."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QScreen

from ui.outputs.frame_clock import FrameClock
from ui.outputs.screen import Feed, Screen

_SETTLE_MS = 250


def monitor_names(screen: QScreen) -> set[str]:
    return {name.casefold() for name in (screen.name(), screen.model(), screen.serialNumber()) if name}


class OutputWindow(Screen):
    key_pressed = Signal(int, int)  # the key and its modifiers
    closed = Signal()

    def __init__(self, title: str, frame_clock: FrameClock, feed: Feed, ground: str, sets_frame_size: bool) -> None:
        super().__init__(frame_clock, feed, ground, sets_frame_size)
        self.monitor = ""
        self._on: QScreen | None = None
        self.setWindowTitle(f"{title} · mmc-studio")
        self.setCursor(Qt.CursorShape.BlankCursor)
        # A click on the picture must not take the keyboard from the console.
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.resize(1280, 720)

    @property
    def fault(self) -> str:
        if not self.monitor or self._on:
            return ""
        present = ", ".join(screen.name() for screen in QGuiApplication.screens())
        return f"Monitor {self.monitor} is not there, so its output is hidden. Plug it in, or use one of: {present}."

    def fill_monitor(self, name: str) -> None:
        self.monitor = name
        self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        # At once, before the system moves this window onto the operator's screen.
        app.screenRemoved.connect(self._on_removed)
        self._watch = QTimer(self, interval=_SETTLE_MS)
        self._watch.timeout.connect(self._place)
        self._watch.start()
        self._place()

    def _on_removed(self, screen: QScreen) -> None:
        if screen is self._on:
            self._leave()

    def _leave(self) -> None:
        self._on = None
        self.hide()

    def _place(self) -> None:
        wanted = next((s for s in QGuiApplication.screens() if self.monitor.casefold() in monitor_names(s)), None)
        if wanted is None:
            self._leave()
        elif wanted is not self._on or self.screen() is not wanted or self.geometry() != wanted.geometry():
            self.hide()
            self._on = wanted
            self.setScreen(wanted)
            self.setGeometry(wanted.geometry())
            self.showFullScreen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.key_pressed.emit(event.key(), event.modifiers().value)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
