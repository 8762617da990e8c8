"""What a tired operator does by mistake, in the real window."""

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from studio.common.resources import CONFIG
from studio.rundown.importing import import_rundown
from studio.show.booking import Booking
from studio.show.commands import Press, Propose, Start, Take, Unconfirmed, UseRundown
from studio.show.for_operator.prompts import READ_SECONDS
from studio.show.rulings import Award, Undo
from tests.support import OSC, TRAY, pick, until
from ui.widgets.fitted_label import FittedLabel

live_show = pytest.mark.parametrize("is_live", [True])


def give(operator, *commands, source=OSC):
    operator.give(*commands, source=source)


def press_again(operator, key):
    operator.wait(lambda: operator.window.second_press.confirmation.awaits_second_press)
    operator.press(key)


def notice(operator):
    label = operator.window.second_press.confirmation.notice
    return label.text() if label.isVisible() else ""


@pytest.mark.parametrize("source", [TRAY, OSC])
def test_a_value_from_elsewhere_is_on_screen_for_a_moment_before_space_takes_it(operator, source):
    operator.press("F5")
    give(operator, Propose(4), source=source)
    for seconds, position in ((READ_SECONDS - 0.01, 0), (0.02, 4)):
        operator.clock.now += seconds
        operator.hit("Space")
        operator.settle()
        assert operator.view["position"] == position


def test_a_bounced_space_does_not_take_a_bumped_die(operator):
    operator.press("F5 6 Space Space")
    operator.running_show.submit(Propose(1), TRAY)
    operator.settle()
    operator.clock.now += 0.05
    operator.hit("Space")
    operator.settle()
    assert pick(operator.view, "position pending") == (6, 1)


def test_a_digit_and_a_quick_space_are_taken_even_over_a_remotes_unread_value(operator):
    operator.press("F5")
    give(operator, Propose(4), source=OSC)
    for name in ("5", "Space"):
        operator.hit(name)
    operator.let_what_was_typed_act()
    operator.settle()
    assert operator.view["position"] == 5


@pytest.mark.parametrize("floor_is_first", [True, False])
def test_a_typed_value_that_differs_shows_both_and_reject_brings_the_floors_back(operator, floor_is_first):
    operator.press("F5" if floor_is_first else "F5 3")
    operator.running_show.submit(Propose(4), TRAY)
    operator.press("3")
    panel = operator.window.play.take_panel
    operator.wait(lambda: panel.prompt.text().startswith("You entered roll 3, but tray read roll 4."))
    operator.press("Backspace")
    assert (operator.view["pending"], panel.prompt.text()[:16]) == (4, "Roll 4 from tray")
    operator.press("Backspace")
    assert operator.view["pending"] is None


@live_show
@pytest.mark.parametrize(
    ("before", "key", "said", "changes"),
    [
        (
            [Start("boardwalk", "Alex Example"), Award(500)],
            "Z",
            "Alex Example, Advance to Boardwalk (Awarded $500)",
            "outcome",
        ),
        ([Start("chest", "Alex Example")], "Ctrl+D", "game 1, Alex Example", "seq"),
        ([], "F5", "NO NAME", "game"),
        ([UseRundown((Booking(id="a", game="chest"),))], "N", "NO NAME", "seq"),
    ],
)
def test_in_a_live_show_what_cannot_be_taken_back_needs_two_presses(operator, before, key, said, changes):
    for command in before:
        operator.running_show.submit(command).result()
    operator.settle()
    view = operator.view
    operator.press(key)
    assert (operator.view, said in notice(operator)) == (view, True)
    press_again(operator, key)
    assert (operator.view[changes] != view[changes], notice(operator)) == (True, "")


@live_show
@pytest.mark.parametrize("key", ["F5", "N"])
def test_a_start_during_a_live_demonstration_needs_two_presses(operator, tmp_path, key):
    operator.running_show.submit(UseRundown(tuple(import_rundown(CONFIG / "rundown.csv", tmp_path).bookings)))
    to_the_offer = [Propose(6), Take(), Take(), Propose(5), Take(), Take()]
    give(operator, Start("boardwalk"), *to_the_offer, Propose("stop"), Take(), Press.DEMO)
    operator.window.start_panel.name.setText("Sam Example")
    view = operator.view
    operator.press(f"{key} Space")
    assert (operator.view, "ends the demonstration" in notice(operator)) == (view, True)
    give(operator, Press.NEXT)  # A remote is never asked.
    assert (operator.view["contestant"], operator.view["demo"]) == ("Alex Example", False)
    operator.wait(lambda: not notice(operator))


def test_one_press_that_arrives_after_the_game_has_ended_undoes_nothing(live):
    live.do(Start("boardwalk"), Award(1))
    assert "two presses" in live.send(Unconfirmed(Undo())).error


@live_show
def test_rewinding_a_settled_live_game_needs_two_presses(operator):
    operator.running_show.submit(Start("boardwalk", "Alex Example"))
    operator.running_show.submit(Award(500))
    operator.press("Ctrl+U Up Alt+R")
    assert (operator.view["winnings"], "Alex Example" in operator.window.page.rewind.notice.text()) == (500, True)
    operator.wait(lambda: operator.window.page.rewind.awaits_second_press)
    operator.press("Alt+R")
    assert operator.view["outcome"] == "playing"


def test_hold_and_clear_work_with_a_dialog_open_and_nothing_else_does(operator):
    operator.press("F5 6")
    dialog = QFileDialog(operator.window)

    def press_keys():
        for name in ("F9", "F12", "F10"):
            operator.hit(name, dialog)
        dialog.reject()

    QTimer.singleShot(0, press_keys)
    dialog.exec()
    operator.settle()
    assert pick(operator.view, "hold visible") == (True, False)


def test_a_locked_keyboard_does_nothing_but_hold_and_clear(operator):
    operator.press("F5 6 Ctrl+U Ctrl+G Space Backspace Esc F6 Alt+O Alt+P Ctrl+Z F1 F9 F12 F10")
    assert pick(operator.view, "seq pending hold visible") == (4, 6, True, False)
    assert ("KEYBOARD LOCKED" in operator.window.flags.raised, operator.window.page.title) == (True, "Rulings")
    operator.press("Ctrl+G F10 Space")
    assert operator.view["position"] == 6


@pytest.mark.parametrize(
    ("keys", "headline"),
    [
        ("F5 6", ""),
        ("F5 6 Space Space 5 Space Space P Space 2", "★  WINS $100,000  ★"),
        ("F5 6 Space Space 5 Space Space P Space 3", "✗  LOSES EVERYTHING  ✗"),
        ("F5 6 Space Space 5 Space Space S Space F7 3", "✗  WOULD HAVE LOST  ✗"),
    ],
)
def test_take_says_when_it_wins_or_loses(operator, keys, headline):
    operator.press(keys)
    assert operator.window.play.take_panel.take.headline == headline


def test_take_looks_the_same_for_every_closed_chest(operator):
    operator.press("F6 0 Space Space P Space")
    looks = set()
    for key in "123456789":
        operator.press(key)
        take = operator.window.play.take_panel.take
        looks.add((take.colour, take.headline, take.label.partition("(")[2]))
    assert [odds for _, _, odds in looks] == ["4 of 9 lose)"]


def test_the_advice_on_a_cocked_die_goes_with_the_next_roll_and_hides_no_name(operator, device):
    give(operator, Start("boardwalk", "Alex Example"))
    until(lambda: device.greeted)
    device.die("cocked")
    header = operator.window.header
    operator.wait(lambda: "rolled again" in header.banner.text() and operator.view["seq"] == 2)
    assert (header.title.isVisible(), header.title.text()) == (True, "Advance to Boardwalk · Alex Example")
    device.die(4)
    operator.wait(lambda: operator.view["pending"])
    operator.settle()
    assert header.banner.text() == ""


def test_an_amount_does_not_stay_for_the_next_contestant(operator):
    operator.press("F5 Ctrl+U")
    operator.window.page.amount.setText("5000")
    operator.press("F6")
    assert operator.window.page.amount.text() == ""


def test_a_larger_window_shows_more_before_it_magnifies_and_the_longest_notes_are_shown_whole(operator):
    longest = {"contestant": "W" * 48, "hometown": "Town " * 16, "pronunciation": "ZO-ee " * 8, "notes": "word " * 100}
    operator.running_show.submit(Start("chest", booking=Booking(game="chest", episode="1" * 40, **longest)))
    operator.settle()
    window = operator.window
    sizes, rows_in_sight = [], []
    for width, height in ((1366, 740), (1920, 1080), (3840, 2160)):
        window.resize(width, height)
        operator.wait(lambda height=height: window.floor.geometry().bottom() > height - 20)
        QApplication.processEvents()
        for label in window.play.contestant.findChildren(FittedLabel):
            face, _ = label.fitted()
            assert face.pixelSize() >= 11, label.text()
        sizes.append((window.header.title.fitted()[0].pixelSize(), window.start_panel.name.font().pixelSize()))
        order = window.start_panel.order
        rows_in_sight.append(order.viewport().height() // order.sizeHintForRow(0))
    assert rows_in_sight[1] >= rows_in_sight[0] * 1.4
    assert [field for _, field in sizes] == [16, 19, 38]
    assert sizes[0][0] < sizes[1][0] < sizes[2][0]


def test_a_repeat_that_qt_does_not_flag_acts_once(operator):
    def send(kind, milliseconds):
        event = QKeyEvent(kind, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier, " ")
        event.setTimestamp(milliseconds)
        operator.clock.now += 1
        QApplication.sendEvent(operator.window, event)
        operator.settle()

    operator.press("F5 6")
    send(QEvent.Type.KeyPress, 1000)
    for released_at, pressed_at, phase in ((1660, 1660, "reveal"), (1700, 1800, "input")):
        send(QEvent.Type.KeyRelease, released_at)
        send(QEvent.Type.KeyPress, pressed_at)
        assert operator.view["phase"] == phase


def test_award_with_no_amount_asks_for_one(operator):
    operator.press("F5 Ctrl+U Alt+A")
    page = operator.window.page
    assert (page.amount.hasFocus(), page.award.notice.isVisible()) == (True, False)
