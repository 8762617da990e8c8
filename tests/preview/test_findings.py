"""Clicking what the theme check has found."""

import json
from dataclasses import asdict

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ui.graphics.checks.theme_check import audit
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.gallery import find_gallery_item
from ui.preview.editing.layout_editor import Target


@pytest.fixture
def theme_folder(tmp_path):
    (tmp_path / "theme.toml").write_text("[layouts.strip.title]\nname = { box = [360, 850, 1200, 76] }", "utf-8")
    return tmp_path


def test_a_click_opens_the_frame_of_a_finding_with_its_element_selected(window, theme_folder):
    (faults,) = audit(LoadedTheme(theme_folder), [find_gallery_item("chest-title")], "strip")
    window.tabs.setCurrentWidget(window.checks)
    window.checks.job.reported.emit(json.dumps({"faults": list(map(asdict, faults)), "warnings": []}))
    findings = window.checks.findings
    window.source.show_moment("recap")
    QTest.mouseClick(
        findings.viewport(), Qt.MouseButton.LeftButton, pos=findings.visualItemRect(findings.item(0)).center()
    )
    assert window.viewport.framing.layout == "strip"
    assert window.viewport.moment.state.game == "chest"
    assert window.editor.selected == [Target("title", "name")]
    assert not window.transport.playing
    assert 0.8 < window.transport.time < 1.6  # while the title card holds
