"""The Wording and Timing pages, worked with the mouse and the keys."""

import tomllib

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.preview.designer import CONTROL, choose, click, click_tab, press, text_of
from ui.graphics.gallery import gallery_items
from ui.graphics.theme.captions import CAPTIONS
from ui.graphics.theme.model import Timings
from ui.preview.editing.wording import fault_in, meaning_of
from ui.preview.panels.timing import TIMING_MOMENTS
from ui.preview.picture.caption_finder import CaptionFinder

THEME = """\
# For the German edition

[currency]
pattern = "{amount} €"
thousands = "."

[captions]
roll = "Würfeln"  # agreed with the host
"""


@pytest.fixture
def theme_folder(tmp_path):
    (tmp_path / "theme.toml").write_text(THEME, "utf-8")
    return tmp_path


def open_page(window, page):
    click_tab(window.tabs.tabBar(), "Style")
    click(window.style_pages.switch.buttons[page])
    return page


def type_over(window, field, text):
    click(field)
    press(window, Qt.Key.Key_A, CONTROL)
    assert field.hasFocus()
    QTest.keyClicks(field, text)
    press(window, Qt.Key.Key_Return)


def saved(window):
    return tomllib.loads(text_of(window))


def test_a_theme_is_put_into_another_language(window):
    page = open_page(window, window.wording)
    assert not page.rows["to_go"].mark.isVisible()
    choose(page.fields["Language"], "German")
    assert saved(window)["language"] == "de"
    assert [page.rows[key].mark.isVisible() for key in ("to_go", "start", "roll")] == [True, True, False]

    click(page.only_english)
    type_over(window, page.rows["to_go"].words, "Noch {count}")
    click(page.rows["start"].words)
    click(page.rows["start"].keep)
    assert saved(window)["captions"] == {"roll": "Würfeln", "to_go": "Noch {count}", "start": "Start"}
    assert [page.rows[key].mark.isVisible() for key in ("to_go", "start")] == [False, False]
    assert [page.rows[key].isVisible() for key in ("to_go", "roll")] == [True, False]

    assert "17.000 €" in page.currency.text()
    click(page.take_out_currency)
    assert "currency" not in saved(window)
    assert not page.currency.isVisible()
    assert "# agreed with the host" in text_of(window)
    for _ in range(4):
        window.theme.undo()
    assert text_of(window) == THEME


def test_a_bad_blank_is_explained_and_the_words_are_kept(window):
    page = open_page(window, window.wording)
    row = page.rows["to_go"]
    type_over(window, row.words, "Noch {zahl}")
    assert row.fault.text() == "Not saved. {zahl} cannot be filled in here. Use only {count}."
    type_over(window, page.rows["start"].words, "Los")
    assert (row.words.text(), row.fault.isVisible()) == ("Noch {zahl}", True)
    assert "to_go" not in saved(window)["captions"]
    click(row.words)
    press(window, Qt.Key.Key_Escape)
    assert (row.words.text(), row.fault.isVisible()) == ("To go", False)


@pytest.mark.parametrize(
    ("words", "fault"),
    [("Noch {count", "a { on its own"), ("{count} {count}", "twice"), ("{}", "{} cannot"), ("x" * 61, "most is 60")],
)
def test_words_that_a_theme_could_not_have_are_named(words, fault):
    assert fault in fault_in("to_go", words)


def test_going_to_a_caption_shows_it(window):
    page = open_page(window, window.wording)
    for key, layout in (("traded_up", "full"), ("rehearsal", "full"), ("host_back", "host")):
        finder = CaptionFinder(window.theme.theme, key)
        assert not finder.is_in(window.viewport.moment, layout)
        click(page.rows[key].words)
        assert window.editor.layout.name == layout
        assert finder.is_in(window.viewport.moment, layout)


def test_the_gallery_shows_every_caption_and_each_blank_is_explained(loaded_theme):
    assert [key for key in CAPTIONS if not CaptionFinder(loaded_theme.theme, key).find("full")] == []
    assert all(meaning_of(key, blank) for key, caption in CAPTIONS.items() for blank in caption.blanks)


def test_a_timing_is_typed_kept_within_its_limits_and_played(window):
    page = open_page(window, window.timing)
    type_over(window, page.fields["Climb"], "2,5")
    type_over(window, page.fields["Count"], "45")
    type_over(window, page.fields["Confetti"], "37")
    assert saved(window)["timings"] == {"climb": 2.5, "count": 20}
    assert page.fields["Count"].value() == 20
    assert "confetti = 37\n" in text_of(window)
    click(page.play["climb"])
    assert (window.source.arguments[1], window.transport.playing) == ("chest-jump", True)
    assert TIMING_MOMENTS.keys() == Timings.model_fields.keys()
    assert set(TIMING_MOMENTS.values()) <= {item.name for item in gallery_items()}


def test_sections_are_given_place_names(window):
    names = open_page(window, window.wording).place_names
    click(names.button)
    assert window.editor.scene == "boardwalk"
    type_over(window, names.fields[2], " Pier Head ")
    assert saved(window)["street"] == {"names": ["", "", "Pier Head"]}
    type_over(window, names.fields[0], "Kurhaus")
    assert saved(window)["street"] == {"names": ["Kurhaus", "", "Pier Head"]}
    type_over(window, names.fields[2], " ")
    assert saved(window)["street"] == {"names": ["Kurhaus"]}
    press(window, Qt.Key.Key_Z, CONTROL)
    assert names.fields[2].text() == "Pier Head"
