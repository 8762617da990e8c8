"""The contact sheet names the theme that it shows."""

import os
from datetime import datetime

import pytest
from PySide6.QtGui import QImage

from studio.common.errors import Refused
from studio.looks.store import looks_of
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import gallery_items
from ui.graphics.renderer import Renderer
from ui.graphics.scenes.compose import Framing
from ui.outputs.export import contact_sheet
from ui.outputs.export.pictures import export_sheet


@pytest.fixture
def theme(tmp_path, qapp, monkeypatch):
    monkeypatch.setattr(contact_sheet, "gallery_items", lambda: gallery_items()[:1])
    (tmp_path / "brand/sounds").mkdir(parents=True)
    for name, day in (("theme.toml", 1), ("sounds/unused.wav", 2)):
        (tmp_path / "brand" / name).touch()
        os.utime(tmp_path / "brand" / name, (0, datetime(2026, 3, day, 14, 5).timestamp()))
    return tmp_path / "brand"


def sheet_of(theme, progress=lambda done, total: None):
    export_sheet(Renderer(LoadedTheme(theme), Framing("full", False), 360), theme / "sheet.png", progress)
    return QImage(str(theme / "sheet.png"))


def test_it_has_the_themes_name_its_date_and_the_hash_of_the_look_that_it_makes(theme, tmp_path):
    sheet = sheet_of(theme)
    look = looks_of(tmp_path).freeze(theme)
    assert sheet.text("Title") == "brand"
    assert sheet.text("Description") == f"Last changed 2 March 2026, 14:05  ·  Hash {look}"


def test_the_heading_is_drawn(theme):
    before = sheet_of(theme)
    (theme / "theme.toml").write_text("# Only the date and the hash change.")
    after = sheet_of(theme)
    rows = [y for y in range(before.height()) if before.constScanLine(y) != after.constScanLine(y)]
    assert 0 < rows[0] < rows[-1] < before.width() // 12


def test_upright_pictures_make_a_sheet_that_is_not_a_ribbon(theme, monkeypatch):
    monkeypatch.setattr(contact_sheet, "gallery_items", lambda: gallery_items()[:1] * len(gallery_items()))
    sheet = contact_sheet.contact_sheet(Renderer(LoadedTheme(theme), Framing("tall"), 320), lambda done, total: None)
    assert 0.7 < sheet.width() / sheet.height() < 1.5


def test_a_theme_that_changes_meanwhile_gets_no_sheet(theme):
    with pytest.raises(Refused, match="changed while its contact sheet was being drawn"):
        sheet_of(theme, lambda done, total: (theme / "sounds/unused.wav").write_bytes(b"other"))
    assert not (theme / "sheet.png").exists()
