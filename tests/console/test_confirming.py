"""What is confirmed is what was armed, and the questions that the console asks."""

import shutil
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from studio.common.log import Log
from studio.common.resources import CONFIG
from studio.paperwork.audit import open_live_journal
from studio.paperwork.ledger_reader import read_ledger
from studio.rundown.importing import import_rundown
from studio.show.commands import Confirmed, Start
from studio.show.rulings import Award
from tests.support import Clock, pick
from ui.console.stale_input import StaleInputFilter


def arm(operator, button):
    operator.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    operator.wait(lambda: button.awaits_second_press)


def test_an_award_names_its_game_person_and_amount_and_a_remotes_start_disarms_it(console, tmp_path, peer):
    import_rundown(CONFIG / "rundown.csv", tmp_path)
    operator = console(tmp_path, live=True)()
    show = operator.running_show
    for name in ("First Example", "Second Example"):
        show.submit(Start("boardwalk", name))
        show.submit(Award(1))
    operator.press("Ctrl+U")
    page = operator.window.page
    page.games.setCurrentIndex(page.games.findData(1))
    page.games.activated.emit(page.games.currentIndex())
    operator.settle()
    page.amount.setText("$50,000")
    arm(operator, page.award)
    assert page.award.notice.text().startswith("Award $50,000 in game 1, First Example, Advance to Boardwalk")
    assert peer.ask(show.address, "/studio/next")["status"] == "ok"
    operator.settle()
    operator.click(page.award)
    assert pick(operator.view, "contestant outcome") == ("Alex Example", "playing")


def test_a_changed_amount_must_be_confirmed_afresh(operator):
    operator.press("F5 Ctrl+U")
    page = operator.window.page
    page.amount.setText("500")
    arm(operator, page.award)
    page.amount.setText("5000")
    operator.click(page.award)
    assert (operator.view["outcome"], page.award.notice.text()[:12]) == ("playing", "Award $5,000")


def test_the_show_refuses_a_confirmation_that_the_window_was_too_late_to_disarm(live):
    live.do(Start("boardwalk"), Award(1))
    armed_on = live.snapshot.state.beat_id
    live.do(Start("boardwalk"))
    assert "moved on" in live.send(Confirmed(Award(50_000), armed_on)).error


def test_an_import_asks_whether_a_new_name_is_someone_who_has_played(console, tmp_path):
    import_rundown(CONFIG / "rundown.csv", tmp_path)
    operator = console(tmp_path, live=True)()
    operator.running_show.submit(Start("boardwalk", booking=operator.running_show.snapshot.rundown[0]))
    operator.running_show.submit(Award(1))
    corrected = tmp_path / "corrected.csv"
    corrected.write_text((CONFIG / "rundown.csv").read_text("utf-8").replace("Alex Ex", "Alexa Ex"), "utf-8")
    operator.press("Ctrl+R")
    page = operator.window.page
    page.import_file(corrected)
    operator.settle()
    operator.click(page.preview.import_button)
    question = page.preview.question
    assert question.menus["Alex Example"].currentText() == "is the same person as Alexa Example"
    question.accept()
    operator.wait(lambda: operator.running_show.snapshot.rundown[0].contestant == "Alexa Example")
    assert operator.running_show.snapshot.still_to_play[0].contestant != "Alexa Example"


def test_the_producer_settles_a_fork_on_the_settle_page(console, tmp_path):
    show = shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1-forked/spare", tmp_path / "show")
    operator = console(show, live=True)()
    operator.wait(lambda: operator.tab_of("Settle").label == "Settle (2)")
    operator.press("Ctrl+I")
    page = operator.window.page
    assert page.summary.text() == "There are no papers at all until the magenta lines are settled."
    operator.confirm(page.doubt.adopt)
    assert page.note.text() == "Type who decides this, and why."
    page.who_and_why.by.setText("Pat Example")
    for button, label in ((page.doubt.adopt, "Settle (1)"), (page.doubt.keep, "Settle")):
        page.who_and_why.why.setText("It was taped")
        operator.confirm(button)
        operator.wait(lambda label=label: operator.tab_of("Settle").label == label)
        operator.settle()
    with open_live_journal(show) as journal:
        assert str(read_ledger(journal).total) == "$17,000"


def test_a_broken_rule_file_at_go_live_is_refused_and_the_rehearsal_goes_on(console, tmp_path):
    shutil.copy(CONFIG / "rules/boardwalk.toml", tmp_path / "mine.toml")
    (tmp_path / "show.toml").write_text('[rules]\nboardwalk = "mine.toml"')
    operator = console(tmp_path)()
    operator.press("F5 Ctrl+O")
    (tmp_path / "mine.toml").write_text("top_prize = = 5")
    page = operator.window.page
    operator.wait(
        lambda: "Rules for boardwalk" in page.ready.readiness.unproved
    )  # A change to that list cancels a first press.
    operator.confirm(page.ready.switch)
    operator.wait(lambda: "mine.toml" in page.note.text())
    operator.press("Esc 6 Space")
    assert pick(operator.view, "mode bank") == ("rehearsal", 6000)


def test_keys_that_waited_on_a_frozen_window_are_dropped(qtbot):
    qtbot.addWidget(window := QWidget())
    clock, log = Clock(), Log()
    stale_input = StaleInputFilter(True, log, window, clock)
    space = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier)
    space.setTimestamp(1)
    dropped = []
    for seconds in (1.9, 2.1, 0.1, 0.5):
        clock.now += seconds
        dropped.append(stale_input.eventFilter(window, space))
    assert (dropped, len(log.after(0))) == ([False, True, True, False], 1)
