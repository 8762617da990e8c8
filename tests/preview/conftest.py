import pytest
from PySide6.QtCore import Qt

from studio.settings.theme_files import DEFAULT
from tests.preview.designer import Canvas, click_tab, press
from tests.support import PATIENCE, Clock
from ui.preview.window import PreviewWindow


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def theme_folder():
    """A test file overrides this to open a theme of its own."""
    return DEFAULT


@pytest.fixture
def window(qtbot, styled, clock, theme_folder):
    window = PreviewWindow(theme_folder, clock)
    qtbot.addWidget(window)
    window.resize(1366, 700)
    with qtbot.waitActive(window):
        window.show()
    return window


@pytest.fixture
def wait(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE * 1000)


@pytest.fixture
def canvas(window, wait):
    """The mouse over the start of a game, in the layout called plain that the test's theme has."""
    wait(lambda: window.viewport.loaded_theme.theme.folder == window.theme.folder)
    click_tab(window.layouts.tabs, "Plain")
    press(window, Qt.Key.Key_End)
    return Canvas(window)
