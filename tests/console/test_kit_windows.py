"""What the two windows say while a kit is written and installed."""

import threading

import pytest
from PySide6.QtWidgets import QWidget

from studio.app.role_switcher import RoleSwitcher
from studio.app.service_wiring import Services
from studio.common.progress import Progress
from studio.failover.kits import kit_file
from studio.settings.show_settings import load_settings
from tests.support import PATIENCE, Clock
from ui.console.panels.studio.kit import KitPanel
from ui.front_door.spare_dialog import SpareDialog
from ui.widgets.progress_note import STILL_SECONDS, ProgressNote

PASSPHRASE = "an example phrase"
SETTINGS = 'theme = "brand"\nmirror = "../mirror"\n[osc]\nlisten = "127.0.0.1:0"\nsend = []\n[[device]]\nurl = "COM3"'


@pytest.fixture
def editor(tmp_path, closing):
    (tmp_path / "monday/brand").mkdir(parents=True)
    (tmp_path / "monday/brand/theme.toml").write_text("# Our own")
    (tmp_path / "monday/show.toml").write_text(SETTINGS)
    main = closing(RoleSwitcher(load_settings, tmp_path / "monday"))
    return Services(main.role).setup_editor(main)


@pytest.fixture
def hold(monkeypatch):
    """Makes a step wait until the event that this gives is set."""
    let_go = threading.Event()

    def hold(name):
        step = getattr(kit_file, name)
        monkeypatch.setattr(kit_file, name, lambda *arguments: let_go.wait() and step(*arguments))
        return let_go

    yield hold
    let_go.set()


@pytest.fixture
def dialog(qtbot, editor, tmp_path):
    """It has opened the kit, and its one question has been answered."""
    editor.write_kit(tmp_path / "kit", PASSPHRASE).result(PATIENCE)
    qtbot.addWidget(door := QWidget())
    dialog = SpareDialog(tmp_path / "shows", [], door)
    dialog.open()
    dialog.kit_file.choose(str(tmp_path / "kit"))
    dialog.passphrase.setText(PASSPHRASE)
    dialog.go_on.click()
    until_it_says(qtbot, dialog, "Everything else")
    (answer,) = dialog.answers.values()
    answer.choose("COM5")
    yield dialog  # A return would let go of the door, and Qt would delete the dialog with it.


def until_it_says(qtbot, window, words):
    qtbot.waitUntil(lambda: words in window.note.text(), timeout=PATIENCE * 1000)


def test_a_long_copy_is_warned_of_only_while_it_stands_still(qtbot):
    progress = Progress(clock := Clock())
    progress.total_bytes = 2000 * 2**20
    qtbot.addWidget(note := ProgressNote(16))
    note.follow("Writing the kit", progress)
    clock.now += STILL_SECONDS + 1
    qtbot.waitUntil(lambda: "Nothing has moved for 21 s" in note.text())
    progress.advance(1500 * 2**20)
    qtbot.waitUntil(lambda: note.text() == "Writing the kit: 1,500 of 2,000 MB. Leave the stick in.")


def test_a_panel_that_is_opened_while_a_kit_is_written_says_how_that_goes(qtbot, editor, hold, tmp_path):
    let_go = hold("pack_theme")
    editor.write_kit(tmp_path / "kit", PASSPHRASE)
    qtbot.addWidget(panel := KitPanel(editor.write_kit, "monday"))
    assert "Writing the kit" in panel.note.text()
    let_go.set()
    until_it_says(qtbot, panel, f"Wrote {tmp_path / 'kit'}")


def test_cancel_stops_an_install(qtbot, dialog, hold, tmp_path):
    let_go = hold("unpack_main_consoles_theme")
    dialog.go_on.click()
    assert "Setting the spare up" in dialog.note.text()
    dialog.reject()
    let_go.set()
    until_it_says(qtbot, dialog, "cancelled")
    assert not (tmp_path / "shows").exists()


def test_after_a_damaged_kit_another_is_opened_with_the_same_answers(qtbot, dialog, tmp_path):
    stored = (tmp_path / "kit").read_bytes()
    (tmp_path / "kit").write_bytes(stored[:150])
    dialog.go_on.click()
    until_it_says(qtbot, dialog, "cut short")
    assert dialog.kit_file.isEnabled()
    (tmp_path / "kit").write_bytes(stored)
    dialog.go_on.click()
    until_it_says(qtbot, dialog, "Everything else")
    with qtbot.waitSignal(dialog.installed, timeout=PATIENCE * 1000) as installed:
        dialog.go_on.click()
    assert load_settings(installed.args[0]).device[0].url == "COM5"
