import threading

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit

from studio.games.rule_files import load_rules
from studio.settings.show_settings import load_settings
from tests.support import entries_in, pick
from ui.console.panels.side import prospects
from ui.widgets.row_list import RowList


def retype(operator, field, text):
    field.edit()
    operator.hit("Backspace")
    operator.type(text)
    operator.hit("Return")


def test_a_draft_redraws_the_board_and_the_odds_and_applies_from_the_next_game(operator, tmp_path):
    operator.press("F5 6 Space Space Ctrl+E")
    page = operator.window.page
    retype(operator, page.form.fields["top_prize"], "$250,000")
    retype(operator, page.form.lists["street"][18], "7500")
    operator.press("Alt+P")
    assert (page.preview.frame_clock.player.state.top_prize, len(page.preview.frame_clock.player.state.street)) == (
        250_000,
        19,
    )
    operator.wait(lambda: page.method.text() == "These are exact.")
    assert page.figures.rows[0][1] == "$29,294"
    assert int(page.figures.rows[1][1][1:].replace(",", "")) > 60_000
    assert [round(sum(bar[side] for bar in page.chart.bars), 9) for side in (1, 2)] == [1, 1]
    operator.confirm(page.save)
    operator.settle()
    saved = load_rules("boardwalk", tmp_path / load_settings(tmp_path).rules["boardwalk"])
    assert (saved.version[:4], saved.revisit_pays, saved.street[-1]) == ("v5, ", False, 7500)
    operator.press("Esc 5 Space Space P Space 2 Space")
    assert operator.view["winnings"] == 100_000
    operator.press("F5")
    assert operator.view["top_prize"] == 250_000


def test_a_bad_draft_says_why_and_cannot_be_saved_nor_can_the_same_version(operator, tmp_path):
    operator.press("Ctrl+E Alt+G")
    page = operator.window.page
    retype(operator, page.form.lists["values"][0], "2000")
    assert ("$2,000 is there twice" in page.fault.text(), page.save.isEnabled()) == (True, False)
    retype(operator, page.form.lists["values"][0], "")
    retype(operator, page.form.fields["version"], "v3, 2014-04-10")
    operator.confirm(page.save)
    operator.settle()
    assert ("another version" in page.note.text(), (tmp_path / "rules").exists()) == (True, False)


@pytest.mark.parametrize("is_live", [True])
def test_a_live_show_lists_the_changes_and_asks_who_and_why_before_saving(operator, tmp_path):
    operator.press("Ctrl+E")
    page = operator.window.page
    retype(operator, page.form.fields["top_prize"], "$250,000")
    assert "Top prize from $100,000 to $250,000" in page.ruling.changes.text()
    for answer in ("Pat Example", "Sweeps week"):
        operator.press("Alt+S")
        assert ("who makes it" in page.note.text(), (tmp_path / "rules").exists()) == (True, False)
        operator.type(answer)
    operator.confirm(page.save)
    operator.settle()
    (ruling,) = entries_in(tmp_path / "live.sqlite")
    assert (pick(ruling["detail"], "by why"), page.ruling.who_and_why.why.text()) == (
        ("Pat Example", "Sweeps week"),
        "",
    )


def test_the_operator_sees_the_chances_and_the_worth_of_playing_on(operator):
    panel = operator.window.side.prospects
    operator.press("F5")
    operator.wait(lambda: panel.worth.text() == "Playing on is worth $29,294")
    operator.press("6 Space Space 5 Space")
    assert panel.chances.text() == "Win 17% · Survive 50% · Lose 33%"


def test_odds_that_take_for_ever_hold_up_no_take(operator, monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(prospects, "worth_of_playing_on", lambda *_: release.wait())
    operator.press("F5 6 Space Space")
    assert (pick(operator.view, "bank removed"), operator.window.side.prospects.worth.text()) == ((6000, [14]), "")
    operator.window.close()
    release.set()


def choose_euros(page):
    choices = page.form.currency_row.choices
    choices.activated.emit(choices.findText("12.500 €"))


def texts_in(window):
    labels = [label.text() for kind in (QLabel, QLineEdit, QAbstractButton) for label in window.findChildren(kind)]
    return [*labels, *(str(rows.rows) for rows in window.findChildren(RowList))]


def test_a_currency_is_chosen_once_for_every_game_and_no_page_is_left_with_a_dollar(operator, tmp_path):
    operator.press("Ctrl+E")
    page = operator.window.page
    choose_euros(page)
    assert (page.form.fields["top_prize"].text(), page.form.lists["street"][12].text()) == ("100.000 €", "BOARDWALK")
    assert "Currency from amounts like $12,500 to amounts like 12.500 €" in page.ruling.changes.text()
    operator.confirm(page.save)
    operator.settle()
    assert "also in new rules for Community Chest" in page.note.text()
    files = load_settings(tmp_path).rule_files(tmp_path)
    assert [files.load(game).currency.write(17_000) for game in ("boardwalk", "chest")] == ["17.000 €"] * 2
    operator.wait(lambda: page.figures.rows and page.figures.rows[0][1] == "29.294 €")
    assert page.chart.bars[1][0] == "to 10k €"

    operator.press("Esc F5 6 Space Space 5 Space Space")
    assert operator.window.side.prospects.bank.text() == "17.000 €"
    operator.press("Ctrl+U")
    retype(operator, operator.window.page.amount, "5.000")
    assert "17.000 € at stake before, 5.000 € after" in operator.window.page.cost_of_award.text()
    assert [text for text in texts_in(operator.window) if "$" in text and "Currency from" not in text] == []


def test_a_currency_that_is_typed_shows_its_example_or_its_mistake(operator):
    operator.press("Ctrl+E")
    page = operator.window.page
    row = page.form.currency_row
    turn = (QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(row.choices, QWheelEvent(QPointF(), QPointF(), *turn, Qt.ScrollPhase.NoScrollPhase, False))
    assert row.pattern.text() == "${amount}"
    retype(operator, row.pattern, "Kc")
    assert ("must have {amount} once" in page.fault.text(), page.save.isEnabled()) == (True, False)
    retype(operator, row.pattern, "{amount} Kc")
    assert (row.choices.currentIndex(), row.choices.placeholderText()) == (-1, "12,500 Kc")
    assert page.form.fields["top_prize"].text() == "100,000 Kc"


def test_another_games_draft_takes_the_new_currency_and_keeps_its_changes(operator):
    operator.press("Ctrl+E")
    page = operator.window.page
    retype(operator, page.form.fields["top_prize"], "$250,000")
    operator.press("Alt+G")
    choose_euros(page)
    operator.confirm(page.save)
    operator.settle()
    operator.press("Alt+G")
    assert (page.form.fields["top_prize"].text(), page.draft.version[:2]) == ("250.000 €", "v6")
