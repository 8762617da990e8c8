"""An output's own window, which holds nothing but the picture.

A window that is given a monitor fills that monitor and never appears on another. It hides while the monitor is
unplugged, and comes back when the monitor does.
"""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QScreen

from ui.outputs.frame_clock import FrameClock
from ui.outputs.pane import Feed
from ui.outputs.screen import Screen
from ui.widgets.key_cleaner import KeyCleaner
from ui.widgets.monitors.monitor_names import find_monitor, monitors_by_name

_CHECK_MONITOR_MS = 250


class OutputWindow(Screen):
    key_pressed = Signal(int, int)  # the key and its modifiers
    closed = Signal()

    def __init__(
        self, title: str, frame_clock: FrameClock, feeds: Sequence[Feed], background: str, sets_frame_size: bool
    ) -> None:
        super().__init__(frame_clock, feeds, background, sets_frame_size)
        self.monitor = ""
        self._filled_screen: QScreen | None = None
        self._filled_ratio = 0.0  # On Wayland, Qt takes up a monitor's new scale only when the window is shown again.
        self.setWindowTitle(f"{title} · mmc-studio")
        self.setCursor(Qt.CursorShape.BlankCursor)
        # A click on the picture must not take the keyboard from the console.
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.installEventFilter(KeyCleaner(self))
        aspect = frame_clock.renderer.aspect * len(feeds)
        self.resize(QSize(round(aspect * 720), 720).scaled(1280, 720, Qt.AspectRatioMode.KeepAspectRatio))

    @property
    def fault(self) -> str:
        screens = QGuiApplication.screens()
        if not self.monitor or find_monitor(self.monitor, screens):
            return ""
        present = ", ".join(monitors_by_name(screens))
        return f"Monitor {self.monitor} is not there, so its output is hidden. Plug it in, or use one of: {present}."

    def fill_monitor(self, name: str) -> None:
        self.monitor = name
        self.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        # Waiting for the timer would give the system time to move this window onto the operator's screen.
        app.screenRemoved.connect(self._on_screen_removed)
        self._monitor_timer = QTimer(self, interval=_CHECK_MONITOR_MS)
        self._monitor_timer.timeout.connect(self._follow_monitor)
        self._monitor_timer.start()
        self._follow_monitor()

    def _on_screen_removed(self, screen: QScreen) -> None:
        if screen is self._filled_screen:
            self._hide_until_monitor_returns()

    def _hide_until_monitor_returns(self) -> None:
        self._filled_screen = None
        self.hide()

    def _follow_monitor(self) -> None:
        wanted = find_monitor(self.monitor, QGuiApplication.screens())
        if wanted is None:
            self._hide_until_monitor_returns()
        elif not self._fills(wanted):
            self.hide()
            self._filled_screen = wanted
            self._filled_ratio = wanted.devicePixelRatio()
            self.setScreen(wanted)
            self.setGeometry(wanted.geometry())
            self.showFullScreen()

    def _fills(self, screen: QScreen) -> bool:
        is_on_it = screen is self._filled_screen and screen is self.screen()
        return is_on_it and self.geometry() == screen.geometry() and self._filled_ratio == screen.devicePixelRatio()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.key_pressed.emit(event.key(), event.modifiers().value)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
