import contextlib

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.hardware.devices import DeviceSettings
from studio.settings.show_settings import OscSettings, Settings, load_settings
from tests.floor_operator import Operator
from tests.support import ANY_PORT, PATIENCE, Clock, WatchedDevice
from ui.console.window import ConsoleWindow
from ui.console.window_switcher import WindowSwitcher


def delete(window):
    """Or its monitors would go on drawing through the next test."""
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def device(closing):
    return closing(WatchedDevice())


@pytest.fixture
def is_live():
    """A test overrides this with `pytest.mark.parametrize`."""
    return False


@pytest.fixture
def operator(qtbot, styled, tmp_path, loaded_theme, device, is_live):
    """In rehearsal, chest n holds n thousand dollars."""
    settings = Settings(osc=OscSettings(listen=ANY_PORT, send=()), device=(DeviceSettings(url=device.url),))
    with RunningShow(tmp_path, settings, live=is_live, shuffle=list.sort, clock=(clock := Clock())) as running_show:
        window = ConsoleWindow(running_show, loaded_theme)
        with qtbot.waitActive(window):
            window.show()
        operator = Operator(qtbot, running_show, window, clock)
        operator.settle()
        yield operator
        window.finish()
        delete(window)


@pytest.fixture
def window_switchers():
    made = []
    yield made
    for window_switcher in made:
        delete(window_switcher.window)


@pytest.fixture
def console(qtbot, qapp, window_switchers, closing):
    def start(folder, live=None, standby=None):
        def settings_for(folder):
            settings = load_settings(folder)
            return settings.model_copy(update={"osc": settings.osc.model_copy(update={"listen": ANY_PORT, "send": ()})})

        role_switcher = closing(RoleSwitcher(settings_for, folder, live, standby))
        window_switcher = closing(WindowSwitcher(qapp, role_switcher.role, role_switcher))
        window_switchers.append(window_switcher)
        window_switcher.window.show()

        def operator():
            qtbot.waitUntil(
                lambda: window_switcher.window.activateWindow() or QApplication.activeWindow() is window_switcher.window
            )
            return Operator(qtbot, window_switcher.role, window_switcher.window, Clock())

        @contextlib.contextmanager
        def changing_role():
            before = window_switcher.window
            yield
            qtbot.waitUntil(lambda: window_switcher.window is not before, timeout=PATIENCE * 1000)

        operator.changing_role = changing_role
        return operator

    return start
