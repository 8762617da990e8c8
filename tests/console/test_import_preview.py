"""An import shows what it would do, and changes nothing until it is confirmed."""

import os

import pytest
from PySide6.QtCore import Qt

from studio.app.service_wiring import Services
from studio.common.resources import CONFIG
from studio.rundown.importing import import_rundown
from studio.rundown.store import load_rundown
from studio.show.commands import Press, Start, UseRundown
from tests.rundown.spreadsheet_files import ANN, CY, FILES, HEADINGS, save_csv, save_workbook
from ui.console import keys


def preview_of(operator, path):
    operator.press("Ctrl+R")
    operator.window.page.import_file(path)
    operator.settle()
    return operator.window.page.preview


def choose(operator, menu, text):
    menu.setCurrentIndex(menu.findText(text))
    assert menu.currentText() == text
    menu.activated.emit(menu.currentIndex())
    operator.settle()


def marks_and_names(preview):
    return [(cells[0], cells[3]) for cells in preview.lines.rows.values()]


def sentences(listing):
    return [sentence for (sentence,) in listing.rows.values()]


def test_it_shows_what_differs_and_imports_what_it_showed(operator, tmp_path):
    old = "Episode,Game,Contestant,Hometown\n101,chest,Ann Example,Erie\n102,chest,Bob Example,\n103,chest,Cy Example,"
    before = tuple(import_rundown(save_csv(tmp_path, old), tmp_path).bookings)
    operator.running_show.submit(UseRundown(before))
    path = save_workbook(tmp_path, HEADINGS, ANN, ["Lunch"], CY, [104, "chest", "<b>Dee</b>"])
    preview = preview_of(operator, path)
    assert marks_and_names(preview) == [
        ("", "Ann Example"),
        ("changed", "Cy Example"),
        ("new", "<b>Dee</b>"),
        ("removed", "Bob Example"),
    ]
    assert sentences(preview.differences) == [
        "Bob Example is removed.",
        "Cy Example: Game was “Community Chest”. Hometown was empty.",
    ]
    assert sentences(preview.notes) == ["Row 3, 'Lunch', is not a game, and was left out."]
    assert load_rundown(tmp_path) == operator.running_show.snapshot.rundown == before
    save_workbook(tmp_path, HEADINGS, [1, "chest", "Never Seen"])
    operator.click(preview.import_button)
    assert [booking.contestant for booking in load_rundown(tmp_path)] == ["Ann Example", "Cy Example", "<b>Dee</b>"]
    assert (operator.window.page.preview, operator.window.page.note.text()) == (None, "Imported 3 games.")


def test_the_sheet_and_the_columns_can_be_chosen(operator, tmp_path):
    spanish = [["Programa", "Juego", "Concursante"], CY[:3]]
    preview = preview_of(operator, save_workbook(tmp_path, HEADINGS, ANN, Tuesday=[HEADINGS, CY], Martes=spanish))
    assert ("in the Sheet menu" in preview.summary.text(), preview.import_button.isEnabled()) == (True, False)
    choose(operator, preview.form.sheet, "Tuesday")
    choose(operator, preview.form.columns["contestant"], "D: Hometown")
    assert (marks_and_names(preview), preview.form.columns["hometown"].currentText()) == ([("new", "Waco")], "none")
    choose(operator, preview.form.sheet, "Martes")
    for key, label in {"episode": "A: Programa", "game": "B: Juego", "contestant": "C: Concursante"}.items():
        assert not preview.import_button.isEnabled()
        choose(operator, preview.form.columns[key], label)
    operator.click(preview.import_button)
    assert load_rundown(tmp_path)[0].contestant == "Cy Example"


def test_an_assumed_encoding_can_be_changed_even_after_a_wrong_choice(operator):
    preview = preview_of(operator, FILES / "windows-1250.csv")
    assert preview.form.encoding.currentText() == "Windows-1252, Western"
    choose(operator, preview.form.encoding, "Unicode, UTF-8")
    assert (preview.form.encoding.isVisible(), preview.import_button.isEnabled()) == (True, False)
    choose(operator, preview.form.encoding, "Windows-1250, Central European")
    assert marks_and_names(preview) == [("new", "Paweł Przykładowy")]


def test_only_hold_and_clear_reach_the_game_and_no_habit_imports(operator, tmp_path):
    operator.press("F5 3")
    preview = preview_of(operator, CONFIG / "rundown.csv")
    seq = operator.view["seq"]
    operator.press("Space Return 4 N F6 Down", preview)
    assert (operator.view["seq"], load_rundown(tmp_path), preview.isVisible()) == (seq, (), True)
    operator.press(keys.PRESSES[Press.HOLD], preview)
    assert operator.view["seq"] == seq + 1
    operator.hit("Esc", preview)
    assert (operator.window.page.preview, load_rundown(tmp_path)) == (None, ())


def test_a_preview_that_the_show_has_overtaken_is_made_again_and_cannot_be_imported(operator, tmp_path):
    show = operator.running_show
    bookings = tuple(import_rundown(CONFIG / "rundown.csv", tmp_path).bookings)
    show.submit(UseRundown(bookings))
    path = save_workbook(tmp_path, HEADINGS, ANN)
    preview = preview_of(operator, path)
    importer = Services(show).rundown_editor().importer
    stale = importer.preview(path).result()
    show.submit(Start("boardwalk", booking=bookings[0]))
    operator.wait(lambda: "Alex Example (has played) is removed." in sentences(preview.differences))
    assert "moved on" in preview.message.text()
    assert "moved on" in str(importer.confirm(stale).exception())
    assert load_rundown(tmp_path) == bookings


def test_a_refused_row_is_skipped_by_key_and_any_row_by_mouse(operator, tmp_path):
    rows = (ANN, [102, "bingo", "Bob Example"], CY, [None, "Alt", "Dee Example"])
    preview = preview_of(operator, save_workbook(tmp_path, HEADINGS, *rows))
    assert (marks_and_names(preview)[1], preview.import_button.isEnabled()) == (("refused", "Bob Example"), False)
    operator.press("Alt+S Down Alt+S Alt+S", preview)
    first_row = preview.lines.visualItemRect(preview.lines.topLevelItem(0)).center()
    for click in (operator.qtbot.mouseClick, operator.qtbot.mouseDClick):
        click(preview.lines.viewport(), Qt.MouseButton.LeftButton, pos=first_row)
    operator.settle()
    assert [mark for mark, _ in marks_and_names(preview)] == ["skipped", "skipped", "new", "new"]
    operator.click(preview.import_button)
    assert [booking.contestant for booking in load_rundown(tmp_path)] == ["Cy Example", "Dee Example"]
    assert operator.window.page.note.text() == "Imported 1 game and 1 alternate."


def test_a_skip_does_not_fall_on_someone_who_has_moved_into_that_row(operator, tmp_path):
    preview = preview_of(operator, save_workbook(tmp_path, HEADINGS, ANN, CY))
    operator.press("Down Alt+S", preview)
    save_workbook(tmp_path, HEADINGS, CY, ANN)
    operator.press("Alt+R", preview)
    operator.wait(lambda: marks_and_names(preview) == [("new", "Cy Example"), ("new", "Ann Example")])


@pytest.mark.parametrize("is_live", [True])
def test_second_lines_are_marked_and_asked_about(operator, tmp_path):
    operator.running_show.submit(Start("chest", "Bob Example")).result()
    preview = preview_of(operator, save_workbook(tmp_path, HEADINGS, ANN, ANN, CY, CY, [104, "chest", "Bob Example"]))
    assert [mark for mark, _ in marks_and_names(preview)] == ["new", "second line", "new", "second line", "second line"]
    operator.click(preview.import_button)
    assert load_rundown(tmp_path) == ()
    choose(operator, preview.question.second_line_menus["Cy Example"], "the same person plays twice")
    preview.question.accept()
    operator.settle()
    _ann, cy, cy_again, bob = load_rundown(tmp_path)
    assert (cy_again.person, bob.id in operator.running_show.snapshot.played_index.played) == (cy.id, True)


def test_names_that_no_font_can_draw_head_the_notes(operator, tmp_path):
    rows = ([101, "chest", "\U00030001 Example", "Erie"], ["Lunch"], [102, "chest", "Zoë Example", "\U00030002"])
    name, hometown, lunch = sentences(preview_of(operator, save_workbook(tmp_path, HEADINGS, *rows)).notes)
    assert name.startswith("No font here can draw \U00030001 Example: ")
    assert hometown.startswith("No font here can draw \U00030002: ")
    assert "Lunch" in lunch


@pytest.mark.posix("a named pipe, which stands for a file on a dead share")
def test_a_file_that_does_not_answer_is_said_to_be_slow_and_can_be_cancelled(operator, tmp_path):
    os.mkfifo(tmp_path / "day.csv")
    operator.press("Ctrl+R")
    operator.window.page.import_file(tmp_path / "day.csv")
    preview = operator.window.page.preview
    preview.slow_timer.start(0)
    operator.wait(lambda: "safe to cancel" in preview.summary.text())
    preview.reject()
    assert not preview.isVisible()
    (tmp_path / "day.csv").write_text("")
