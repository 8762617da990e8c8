"""Keeps the right window in front of the operator as the console's role changes."""

import gc
import sys

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from studio.app.role_switcher import Role, RoleSwitcher
from studio.app.running_show import RunningShow
from studio.app.services.readiness import READY
from ui.console import keys
from ui.console.pages.rules import RulesPage
from ui.console.pages.studio import StudioPage
from ui.console.panels.monitor import Monitor
from ui.console.spare_window import SpareWindow
from ui.console.typing_guard import Action
from ui.console.window import ConsoleWindow
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme_follower import ThemeFollower
from ui.outputs.keep_awake import KeepAwake
from ui.widgets.style import apply_style
from ui.widgets.threads.background import wait_with_windows_alive, when_done
from ui.widgets.threads.garbage_collector import GarbageCollector


def _restyle(window: ConsoleWindow | SpareWindow, loaded_theme: LoadedTheme) -> None:
    if isinstance(window, ConsoleWindow):
        window.theme = loaded_theme
    for monitor in window.findChildren(Monitor):
        monitor.frame_clock.change_theme_or_size(loaded_theme)


def _follower_for(role: Role) -> ThemeFollower:
    follower = ThemeFollower(lambda: role.settings.theme, role.folder)
    follower.converts, follower.is_held = False, role.console_state.is_on_air
    return follower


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
        self._latest_role = role  # Its window may still be waiting for its theme.
        follower = _follower_for(role)
        wait_with_windows_alive(follower.read_first())
        self.window = self._window_for(role, follower)
        self.key_pressed_elsewhere.connect(self._press)
        self._role_changed.connect(self._read_theme_for, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = lambda kind, error, trace: self.role.log.failed("Part of the console", error)
        role_switcher.listen(self._hear_role)

    def close(self) -> None:
        self._closed = True
        self.window.finish()
        self._keep_awake.close()
        self._garbage_collector.close()
        sys.excepthook = sys.__excepthook__

    def _window_for(self, role: Role, follower: ThemeFollower) -> ConsoleWindow | SpareWindow:
        window: ConsoleWindow | SpareWindow
        theme = follower.load_first()  # A theme that is broken, or does not answer, must not keep anybody from a game.
        if follower.first_fault and isinstance(role, RunningShow):  # A spare's look may only be on its way.
            role.log.write("warning", f"The monitor: {follower.first_fault}", "theme")
        if isinstance(role, RunningShow):
            window = ConsoleWindow(role, theme, self._role_switcher if self._may_change_show else None)
            window.more_keys = self.more_keys
            window.real_show_wanted.connect(self._leave_for_front_door)
        else:
            window = SpareWindow(role, theme, self._role_switcher)
            window.another_show.setVisible(self._may_change_show)
            window.another_show_wanted.connect(self._leave_for_front_door)
        window.closed.connect(self._leave)
        follower.setParent(window)
        follower.loaded.connect(lambda loaded_theme: _restyle(window, loaded_theme))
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

    def _read_theme_for(self, role: Role) -> None:
        """Leaves the old window alive while the new one's theme is read, which can take seconds."""
        if self._closed or role is self._latest_role:
            return
        self._latest_role = role
        follower = _follower_for(role)
        follower.setParent(self)
        when_done(follower.read_first(), self, lambda _: self._change_window(role, follower))

    def _change_window(self, role: Role, follower: ThemeFollower) -> None:
        if self._closed or role is not self._latest_role:
            follower.deleteLater()
            return
        old_window = self.window
        same_mode = self._state_shown is role.console_state
        self._state_shown = role.console_state
        self.role = role
        self.window = self._window_for(role, follower)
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
