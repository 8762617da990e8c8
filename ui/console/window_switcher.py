"""Keeps the right window in front of the operator as the station's role changes."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from studio.app.role_switcher import Role, RoleSwitcher
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from ui.console.pages.show import ShowPage
from ui.console.standby_window import StandbyWindow
from ui.console.window import ConsoleWindow
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.reading import find_theme
from ui.outputs.keep_awake import KeepAwake
from ui.widgets.garbage_collector import GarbageCollector
from ui.widgets.style import apply_style

_LOOK_MS = 100


def theme_for(role: Role) -> LoadedTheme:
    try:
        return LoadedTheme(find_theme(role.settings.theme, role.folder))
    except Refused as fault:  # no reason to keep the operator from a game
        role.log.write("warning", f"The monitor is using the default theme. {fault}", "theme")
        return LoadedTheme()


class WindowSwitcher(QObject):
    """With no station, it shows one rig for good."""

    key_pressed_elsewhere = Signal(int, int)  # in a board's window; any thread may emit this

    def __init__(self, app: QApplication, role: Role, role_switcher: RoleSwitcher | None = None) -> None:
        super().__init__()
        self._app, self._role, self._role_switcher = app, role, role_switcher
        apply_style(app)
        self._awake, self._collector = KeepAwake(lambda text: None), GarbageCollector()
        self.window = self._window_for(role)
        self.key_pressed_elsewhere.connect(self._press)
        sys.excepthook = lambda kind, error, trace: self._role.log.failed("Part of the console", error)
        self._watch = QTimer(self, interval=_LOOK_MS)
        if role_switcher:
            role_switcher.on_change.append(self._change)
            self._watch.timeout.connect(role_switcher.demote_if_ousted)
            self._watch.start()

    def close(self) -> None:
        self.window.finish()
        self._watch.stop()
        self._awake.close()
        self._collector.close()
        sys.excepthook = sys.__excepthook__

    def _window_for(self, role: Role) -> ConsoleWindow | StandbyWindow:
        window: ConsoleWindow | StandbyWindow
        if isinstance(role, RunningShow):
            window = ConsoleWindow(role, theme_for(role), self._role_switcher)
        else:
            assert self._role_switcher
            window = StandbyWindow(role, theme_for(role), self._role_switcher)
        window.closed.connect(self._app.exit)
        return window

    def _change(self, role: Role) -> None:
        before, was_live, self._role = self.window, self._role.live, role
        self.window = self._window_for(role)
        self.window.restoreGeometry(before.saveGeometry())
        if isinstance(before, ConsoleWindow) and isinstance(self.window, ConsoleWindow) and role.live == was_live:
            self.window.turn_to(ShowPage.title)
        self.window.show()
        self.window.activateWindow()
        for page in before.pages.values() if isinstance(before, ConsoleWindow) else ():
            if page.busy_with:
                role.log.write("warning", f"{page.busy_with} was cut short by this change. Start it again.", "console")
        before.finish()
        before.deleteLater()
        gc.unfreeze()  # the first window was frozen with all that had been imported

    def _press(self, key: int, modifiers: int) -> None:
        if isinstance(self.window, ConsoleWindow):
            self.window.keys.press(key, modifiers)
