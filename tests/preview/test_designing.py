"""The preview as a design tool, worked with the mouse and the keys."""

import tomllib

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.pictures import differing, picture
from tests.preview.designer import (
    CONTROL,
    SHIFT,
    choose,
    click,
    click_tab,
    drop,
    place_of_row,
    press,
    seen,
    selected,
    text_of,
    write_theme,
)
from tests.support import studio
from ui.graphics.gallery import find_gallery_item
from ui.graphics.scenes.compose import Framing
from ui.outputs.keying import VideoSignal, signal_of
from ui.preview.controls.look import GUIDE

THEME = """\
# The brand book, page 4
format = 2
idle_motion = false

[layouts.plain]
canvas = [1920, 1080]

[layouts.plain.boardwalk]
bank = { box = [700, 440, 400, 200] }  # agreed with the director
name = { box = [600, 370, 720, 60] }
"""
BANK = (900, 540)
NAME = (960, 400)


@pytest.fixture
def theme_folder(tmp_path):
    return write_theme(tmp_path / "mine", THEME)


def saved(window):
    return tomllib.loads(text_of(window))


def bank_box(window):
    return saved(window)["layouts"]["plain"]["boardwalk"]["bank"]["box"]


def test_an_element_is_selected_dragged_to_a_guide_resized_and_put_back(window, canvas):
    canvas.click(NAME)
    canvas.click(BANK, SHIFT)
    assert selected(window) == ["name", "bank"]
    canvas.click((10, 10))
    assert (selected(window), text_of(window)) == ([], THEME)

    near_the_middle = (957, 540)
    canvas.hold(BANK, near_the_middle)
    middle = canvas.point(960, 1070)
    overlay = window.viewport.grab().toImage()
    assert GUIDE in {overlay.pixelColor(middle + QPoint(across, 0)).name() for across in (-1, 0, 1)}
    assert text_of(window) == THEME
    canvas.let_go(near_the_middle)
    assert text_of(window) == THEME.replace("[700, 440", "[760, 440")

    canvas.drag((1160, 540), (1316, 540))
    assert bank_box(window) == [760, 440, 560, 200]  # Its right edge has snapped to the name's.
    click(window.view.snap)
    canvas.drag((760, 540), (610, 540))
    assert bank_box(window) == pytest.approx([610, 440, 710, 200], abs=3)

    resized = text_of(window)
    canvas.hold(BANK, (300, 900))
    press(window, Qt.Key.Key_Escape)
    canvas.let_go((300, 900))
    assert text_of(window) == resized

    for _ in range(3):
        click(window.theme_bar.undo_button)
    assert (text_of(window), window.theme_bar.undo_button.isEnabled()) == (THEME, False)
    press(window, Qt.Key.Key_Z, CONTROL | SHIFT)
    assert bank_box(window) == [760, 440, 400, 200]


def test_colours_and_fonts_are_picked(window, canvas):
    def type_accent(typed):
        click(window.styles.colours.rows["accent"].swatch)
        picker = QApplication.activePopupWidget()
        QTest.keyClicks(picker.hex, typed)
        return picker

    canvas.click(BANK)
    click(window.inspector.fields["Edge"].swatches[0])
    picker = QApplication.activePopupWidget()
    click(picker.spectrum, QPoint(0, 165))
    click(picker.spectrum, QPoint(235, 0))
    picker.close()
    assert saved(window)["text"]["money"]["edge"] == "#ff0101"

    click_tab(window.tabs.tabBar(), "Style")
    QTest.keyClick(type_accent("plaid").hex, Qt.Key.Key_Return)
    assert "'plaid' is not a colour" in window.notice.text.text()
    window.resize(1500, 700)
    QApplication.processEvents()
    assert window.notice.geometry().center().x() == pytest.approx(window.viewport.width() / 2, abs=1)
    QTest.keyClick(type_accent("123456").hex, Qt.Key.Key_Escape)
    assert "brand" not in saved(window)
    click(type_accent("22DDAA"), QPoint(-300, 20))  # outside the picker
    assert saved(window)["brand"] == {"accent": "#22ddaa"}

    fonts = window.styles.fields["Display"]
    choose(fonts, "Bungee")
    assert saved(window)["fonts"]["display"] == {"family": "Bungee", "weight": 400}
    for row in range(fonts.count()):
        needed = QFontMetrics(fonts.itemData(row, Qt.ItemDataRole.FontRole)).horizontalAdvance(fonts.itemText(row))
        place = fonts.view().visualRect(fonts.model().index(row, 0))
        assert needed < place.width() and fonts.view().viewport().rect().contains(place)
    assert set(THEME.splitlines()) <= set(text_of(window).splitlines())


def test_a_file_is_dropped_on_a_slot_or_on_the_picture(window, canvas, wait, tmp_path):
    art = window.theme.folder / "art"
    logo = QImage(200, 100, QImage.Format.Format_RGB32)
    logo.fill(QColor("#e03060"))
    logo.save(str(tmp_path / "Acme.png"))
    (tmp_path / "broken.png").write_text("not a picture")
    click_tab(window.tabs.tabBar(), "Files")
    slots = window.files.slots

    drop(slots.viewport(), place_of_row(slots, "sponsor"), tmp_path / "broken.png")
    wait(lambda: window.notice.text.text().startswith("broken.png is not a picture"))
    drop(slots.viewport(), place_of_row(slots, "sponsor"), tmp_path / "Acme.png")
    wait((art / "sponsor.png").exists)
    click(window.theme_bar.undo_button)
    assert not (art / "sponsor.png").exists()

    drop(window.viewport, canvas.point(500, 500), tmp_path / "Acme.png")
    wait(lambda: selected(window) == ["acme"])
    assert window.editor.selected_bounds == pytest.approx((320, 410, 360, 180), abs=3)
    wait(lambda: window.viewport.grab().toImage().pixelColor(canvas.point(500, 500)).name() == "#e03060")
    assert (tmp_path / "Acme.png").exists()

    click_tab(window.tabs.tabBar(), "Element")
    click(window.inspector.stretches)
    assert saved(window)["frames"] == {"acme": {"corner": 32}}
    press(window, Qt.Key.Key_Delete)
    assert "acme" not in text_of(window)


def test_every_layout_is_shown_and_a_fault_on_the_hosts_is_found(window, canvas, wait):
    view = find_gallery_item("boardwalk-title").played[-1]
    for name in ("strip", "wall", "tall", "host"):
        click_tab(window.layouts.tabs, name.capitalize())
        image = seen(window)
        wanted = picture(window.viewport.loaded_theme, view, framing=Framing(name), height=image.height())
        assert differing(image, wanted) == 0, name

    left, top, width, height = window.editor.layout.elements_of("boardwalk")["name"].box
    canvas.drag((left + width / 2, top + height / 2), (left + width / 2, 0))
    wait(lambda: window.tabs.tabText(window.tabs.indexOf(window.checks)) == "Check (1)")
    click_tab(window.tabs.tabBar(), "Check")
    click(window.checks.this_layout)
    wait(lambda: "in the host layout. Click one to see it" in window.checks.verdict.text())
    click_tab(window.layouts.tabs, "Full")
    findings = window.checks.findings
    click(findings.viewport(), findings.visualItemRect(findings.item(0)).center())
    assert window.viewport.framing.layout == "host"
    assert "outside the screen" in findings.item(0).text()
    click(window.theme_bar.undo_button)
    wait(lambda: window.checks.verdict.text().startswith("The theme has changed"))


def test_the_key_view_exports_the_key(window, wait, tmp_path):
    click(window.source.name)
    QTest.keyClicks(window.source.name, "Wilhelmina Longname\r")
    click_tab(window.layouts.tabs, "Strip")
    click(window.source.gallery.viewport(), place_of_row(window.source.gallery, "Name"))
    press(window, Qt.Key.Key_End)
    click(window.view.signals.buttons[VideoSignal.KEY])
    click_tab(window.tabs.tabBar(), "Export")
    choose(window.exports.sizes, "720p")
    window.exports.export(tmp_path / "key.png")
    wait(lambda: window.exports.job.note.text() == "Wrote key.png")

    view = find_gallery_item("name").played[-1]
    view = view | {"name_card": view["name_card"] | {"name": "Wilhelmina Longname"}}
    wanted = picture(window.viewport.loaded_theme, view, framing=Framing("strip", True), height=720)
    assert differing(QImage(str(tmp_path / "key.png")), signal_of(wanted, VideoSignal.KEY, None)) == 0


def test_a_moment_and_its_cards_have_the_contestant_that_is_given(loaded_theme, tmp_path):
    out = tmp_path / "name.png"
    assert (
        studio("render", "--moment", "name", "--contestant", "Ana", "--size", "640x360", "--out", out).returncode == 0
    )
    item = find_gallery_item("name").played_by("Ana")
    clock = item.clip(loaded_theme.theme.design.timings).length
    assert differing(QImage(str(out)), picture(loaded_theme, item.played[-1], clock=clock)) == 0
    assert item.played[-1]["contestant"] == item.played[-1]["name_card"]["name"] == "Ana"
    assert find_gallery_item("recap").played_by("Ana").played[-1]["recap"]["winners"][0]["name"] == "Ana"
