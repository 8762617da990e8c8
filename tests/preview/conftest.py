import pytest

from studio.settings.theme_files import DEFAULT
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
