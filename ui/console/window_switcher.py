"""Keeps the right window in front of the operator as the console's role changes."""

import contextlib
import gc
import sys
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from studio.app.role_switcher import Role, RoleSwitcher
from studio.app.running_show import RunningShow
from studio.app.services.readiness import READY
from studio.common.errors import Refused
from studio.common.processes.in_time import read_in_time
from studio.settings.theme_files import files_of_theme, find_theme
from ui.console import keys
from ui.console.pages.rules import RulesPage
from ui.console.pages.studio import StudioPage
from ui.console.spare_window import SpareWindow
from ui.console.typing_guard import Action
from ui.console.window import ConsoleWindow
from ui.graphics.engine.sprites import LoadedTheme
from ui.outputs.keep_awake import KeepAwake
from ui.widgets.style import apply_style
from ui.widgets.threads.garbage_collector import GarbageCollector

_THEME_SECONDS = 3.0  # for its folder to answer. Loading new art may rightly take longer.


def theme_for(role: Role) -> LoadedTheme:
    def find_and_look_over() -> Path:
        folder = find_theme(role.settings.theme, role.folder)
        with contextlib.suppress(OSError):  # Loading it then says what is wrong.
            files_of_theme(folder)
        return folder

    try:
        return LoadedTheme(read_in_time(role.folder / role.settings.theme, find_and_look_over, _THEME_SECONDS))
    except Refused as fault:  # A broken theme must not keep the operator from a game.
        role.log.write("warning", f"The monitor is using the default theme. {fault}", "theme")
        return LoadedTheme()


class WindowSwitcher(QObject):
    key_pressed_elsewhere = Signal(int, int)  # in a board's window. Any thread may emit this.
    _role_changed = Signal(object)

    def __init__(
        self, app: QApplication, role: Role, role_switcher: RoleSwitcher, may_change_show: bool = True
    ) -> None:
        """Makes the window for `role`. Without `may_change_show`, it can neither go live nor open another show."""
        super().__init__()
        self.more_keys: dict[str, Action] = {}  # for every console window, such as the simulator's key to roll
        self.wants_front_door = False  # The operator has left this show, to choose another.
        self._may_change_show = may_change_show
        self._app = app
        self.role = role  # the one that the window is showing
        self._state_shown = role.console_state
        self.was_closed = False  # by the operator, and not by a signal
        self._role_switcher = role_switcher
        self._closed = False
        apply_style(app)
        self._keep_awake = KeepAwake(lambda text: None)
        self._garbage_collector = GarbageCollector()
        self.window = self._window_for(role)
        self.key_pressed_elsewhere.connect(self._press)
        self._role_changed.connect(self._change_window, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = lambda kind, error, trace: self.role.log.failed("Part of the console", error)
        role_switcher.listen(self._hear_role)

    def close(self) -> None:
        self._closed = True
        self.window.finish()
        self._keep_awake.close()
        self._garbage_collector.close()
        sys.excepthook = sys.__excepthook__

    def _window_for(self, role: Role) -> ConsoleWindow | SpareWindow:
        window: ConsoleWindow | SpareWindow
        if isinstance(role, RunningShow):
            window = ConsoleWindow(role, theme_for(role), self._role_switcher if self._may_change_show else None)
            window.more_keys = self.more_keys
            window.real_show_wanted.connect(self._leave_for_front_door)
        else:
            window = SpareWindow(role, theme_for(role), self._role_switcher)
            window.another_show.setVisible(self._may_change_show)
            window.another_show_wanted.connect(self._leave_for_front_door)
        window.closed.connect(self._leave)
        return window

    def _leave_for_front_door(self) -> None:
        self.wants_front_door = True
        self._leave()

    def _leave(self) -> None:
        self.was_closed = True
        self._app.exit()

    def _hear_role(self, role: Role) -> None:
        """Passes a new role from the role switcher's thread to Qt's."""
        self._role_changed.emit(role)

    def _change_window(self, role: Role) -> None:
        if self._closed or role is self.role:
            return
        old_window = self.window
        same_mode = self._state_shown is role.console_state
        self._state_shown = role.console_state
        self.role = role
        self.window = self._window_for(role)
        self.window.restoreGeometry(old_window.saveGeometry())
        if isinstance(old_window, ConsoleWindow):
            self._take_over_from(old_window, was_being_set_up=same_mode and self._may_change_show)
        self.window.show()
        self.window.activateWindow()
        old_window.finish()
        old_window.deleteLater()
        gc.unfreeze()  # This undoes the gc.freeze() of start-up, so that the old window can be collected.

    def _take_over_from(self, old_window: ConsoleWindow, was_being_set_up: bool) -> None:
        """Carries on in the new window where the operator was in the old one, and says what could not be carried."""
        for page in old_window.pages.made.values():
            if page.busy_with:
                self.role.log.write(
                    "warning", f"{page.busy_with} was cut short by this change. Start it again.", "console"
                )
        if not isinstance(self.window, ConsoleWindow):
            return
        old_rules = old_window.pages.made.get(RulesPage)
        if isinstance(old_rules, RulesPage) and old_rules.drafts:
            rules = self.window.pages.make(RulesPage)
            assert isinstance(rules, RulesPage)
            rules.go_on_with(old_rules.drafts)
        if was_being_set_up:
            was_in_a_form = isinstance(old_window.page, StudioPage) and old_window.page.item != READY
            self.window.press_tab(StudioPage, StudioPage.key if was_in_a_form else keys.READY)

    def _press(self, key: int, modifiers: int) -> None:
        if isinstance(self.window, ConsoleWindow):
            self.window.keyboard.press(key, modifiers)
