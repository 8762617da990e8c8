"""The Studio page opens a packed theme wherever a theme is chosen."""

import zipfile

import pytest
from PySide6.QtWidgets import QFileDialog, QMenu

from studio.app.services.setup_editor import Item
from studio.settings.show_settings import load_settings


def packed_theme(tmp_path, text):
    with zipfile.ZipFile(tmp_path / "brand.mmctheme", "w") as archive:
        archive.writestr("theme.toml", text)
    return str(tmp_path / "brand.mmctheme")


@pytest.fixture
def show(tmp_path):
    (tmp_path / "monday").mkdir()
    (tmp_path / "monday/show.toml").write_text("")
    return tmp_path / "monday"


@pytest.fixture
def operator(console, show):
    operator = console(show)()
    operator.press("Ctrl+S")
    operator.wait(lambda: operator.window.page.editor.form)
    return operator


def open_from_menu(operator, monkeypatch, packed):
    editor = operator.window.page.editor
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *arguments: (packed, ""))
    editor.form.controls["theme"].button.click()
    menu = editor.form.controls["theme"].findChild(QMenu)
    next(action for action in menu.actions() if action.text() == "Open a packed theme…").trigger()
    menu.close()
    operator.wait(lambda: not editor.unpacking.text().startswith("Unpacking"))
    return editor


def test_a_packed_theme_is_unpacked_into_the_show_and_chosen(operator, show, monkeypatch, tmp_path):
    editor = open_from_menu(operator, monkeypatch, packed_theme(tmp_path, "idle_motion = false"))
    assert editor.unpacking.text() == "brand.mmctheme is in this show as themes/brand. Save to use it."
    editor.save.click()
    operator.wait(lambda: load_settings(show).theme == "themes/brand")
    assert (show / "themes/brand/theme.toml").read_text() == "idle_motion = false"


def test_a_board_takes_one_whose_path_is_typed_but_not_one_that_does_not_load(operator, show, monkeypatch, tmp_path):
    operator.window.page.choose(Item("board", None))
    editor = open_from_menu(operator, monkeypatch, packed_theme(tmp_path, "idle_notion = false"))
    assert editor.unpacking.text().startswith("The theme in brand.mmctheme does not load. theme.toml")
    assert (editor.form.typed()["theme"], list((show / "themes").iterdir())) == ("default", [])

    editor.form.set_text("theme", f'"{packed_theme(tmp_path, "idle_motion = false")}"')
    operator.wait(editor.save.isEnabled)
    editor.save.click()
    operator.wait(lambda: editor.form.typed()["theme"] == "themes/brand")
