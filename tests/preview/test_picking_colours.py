"""Brand colours and roles in the Style tab, on a theme that was stored in the old names."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.preview.designer import CONTROL, click, click_tab, press, text_of
from ui.graphics.theme.brand import Brand, derived_roles
from ui.graphics.theme.roles import ROLES

STORED = Path(__file__).parents[1] / "fixtures" / "themes" / "light-in-old-names"


@pytest.fixture
def theme_folder(tmp_path):
    return shutil.copytree(STORED, tmp_path / "theme")


def test_a_stored_theme_takes_a_brand_role_by_role_or_all_at_once(window):
    def roles():
        return {role: window.theme.theme.colour(role) for role in ROLES}

    def pick(name, colour):
        click(window.styles.colours.rows[name].swatch)
        QTest.keyClicks(QApplication.activePopupWidget().hex, colour + "\r")

    stored = roles()
    click_tab(window.tabs.tabBar(), "Style")
    click(window.styles.colours.groups["Die"])
    pick("die.face", "#abcdef")
    assert roles() == stored | {"die.face": "#abcdef"}

    pick("background", "#fff4e0")
    derived = derived_roles(Brand(background="#fff4e0"))
    before = roles()
    assert before["die.highlight"] == "#123"
    click(window.styles.colours.rows["die.highlight"].reset)
    assert roles() == before | {"die.highlight": derived["die.highlight"]}
    assert window.theme.theme.colour("white") == "#123"
    assert window.styles.colours.rows["die.highlight"].source.text() == "derived"
    assert window.styles.colours.groups["Die"].isChecked()

    click(window.styles.colours.derive_all)
    assert roles() == derived
    assert window.theme.editor.own["colours"] == {"panel": "#8844aa", "text": "#006655"}

    for _ in range(4):
        press(window, Qt.Key.Key_Z, CONTROL)
    assert text_of(window) == (STORED / "theme.toml").read_text()
