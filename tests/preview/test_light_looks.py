"""What gets in the way of designing a light look in the window."""

import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication

from tests.preview.designer import click, click_tab
from ui.preview.controls.fields import ChoiceField
from ui.preview.picture.selection_marks import paint_outline, paint_rider


@pytest.fixture
def theme_folder(tmp_path):
    (tmp_path / "theme.toml").write_text('brand.background = "#fff4e0"')
    return tmp_path


def test_the_swatches_keep_their_places_when_the_first_is_set(window):
    def top_of_the_swatches():
        QApplication.processEvents()
        return colours.groups["Backdrop"].mapTo(colours, QPoint()).y()

    click_tab(window.tabs.tabBar(), "Style")
    colours = window.styles.colours
    before = top_of_the_swatches()
    assert not colours.derive_all.isEnabled()
    window.theme.change("change the sky", {("roles", "backdrop", "top"): "#8fd8f0"})
    assert top_of_the_swatches() == before
    assert colours.derive_all.isEnabled()


def test_the_menu_of_text_styles_shows_all_of_its_last_row(window):
    click_tab(window.tabs.tabBar(), "Style")
    (menu,) = (field for field in window.styles.findChildren(ChoiceField) if field.findText("Prompt lit") >= 0)
    click(menu)
    view = menu.view()
    assert view.viewport().rect().contains(view.visualRect(view.model().index(menu.count() - 1, 0)))
    menu.hidePopup()


def test_dashes_have_gaps_on_white_and_a_selection_has_none(qapp):
    def has_gaps(paint):
        image = QImage(60, 60, QImage.Format.Format_RGB32)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            paint(painter, QRectF(10, 10, 40, 40))
        return any(image.pixelColor(x, 10) == QColor("white") for x in range(12, 48))

    assert has_gaps(lambda painter, frame: paint_rider(painter, frame, is_in_sight=True))
    assert not has_gaps(paint_outline)
