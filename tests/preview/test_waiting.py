"""While a theme is copied or read, the window goes on working and says what it is waiting for."""

import threading

import pytest

from studio.common.errors import Refused
from studio.common.progress import Progress
from tests.preview.designer import write_theme
from tests.support import PATIENCE
from ui.graphics import theme_reloader
from ui.preview import theme_bar
from ui.preview.editing.copying import copy_theme


@pytest.fixture
def theme_folder(tmp_path):
    return write_theme(tmp_path / "mine", "format = 2\n")


@pytest.fixture
def hold_reading(monkeypatch):
    """Makes a module's reading of themes wait, as on a slow share. Gives the function that lets it go on."""
    gate = threading.Event()

    def hold(module):
        read = module.read_theme
        monkeypatch.setattr(module, "read_theme", lambda folder: gate.wait(PATIENCE) and read(folder))
        return gate.set

    yield hold
    gate.set()


def doing(window):
    return window.status.work.text() if window.status.progress.isVisible() else ""


def test_a_slow_opening_and_a_slow_loading_are_shown(window, wait, hold_reading, tmp_path):
    wait(lambda: window.viewport.loaded_theme.theme.folder == window.theme.folder)
    hold_reading(theme_bar)
    go_on = hold_reading(theme_reloader)
    window.theme.change("slow the title", {("timings", "title_card"): 3})
    wait(lambda: doing(window) == "Loading the theme")
    window.theme_bar.copy_to(tmp_path / "copy")
    assert (doing(window), window.theme.folder.name) == ("Making copy", "mine")
    go_on()
    wait(lambda: window.viewport.loaded_theme.theme.folder.name == "copy" and not doing(window))
    assert window.theme.theme.design.timings.title_card == 3


def test_a_copy_counts_its_bytes_and_a_cancelled_one_leaves_nothing(theme_folder, tmp_path):
    progress = Progress()
    copy_theme(theme_folder, tmp_path / "whole", progress)
    assert progress.done_bytes == progress.total_bytes == (theme_folder / "theme.toml").stat().st_size
    progress.cancel()
    before = set(tmp_path.iterdir())
    with pytest.raises(Refused, match="cancelled"):
        copy_theme(theme_folder, tmp_path / "cancelled", progress)
    assert set(tmp_path.iterdir()) == before
