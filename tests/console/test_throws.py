"""Throws that come early or second, in the real window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from studio.show.booking import Booking
from studio.show.commands import Propose, Start, Take
from studio.show.for_operator.prompts import READ_SECONDS
from tests.floor_operator import TO_THE_OFFER
from tests.support import OSC, TRAY, pick, until
from ui.widgets import style


@pytest.fixture
def is_live():
    return True


@pytest.fixture
def offer(operator):
    """Alex has $17,000. A 2 would win, and a 3 would lose."""
    operator.give(Start("boardwalk", "Alex Example"), *TO_THE_OFFER, source=OSC)
    return operator


@pytest.fixture
def due(offer):
    """Alex threw a 3 early, and the continue has been taken since."""
    offer.give(Propose(3), source=TRAY)
    offer.give(Propose("continue"), Take(), source=OSC)
    return offer


def waiting(operator):
    return [throw.move for throw in operator.running_show.snapshot.state.waiting_throws]


def reasons(operator):
    return [(question.by, question.why) for question in operator.running_show.snapshot.played_index.raised.values()]


def hit_at_once(operator, names):
    for name in names.split():
        operator.hit(name)
    operator.settle()


@pytest.mark.parametrize("is_live", [False])
def test_an_early_throw_of_a_real_die_is_shown_and_is_used_only_when_due_and_read(offer, device):
    until(lambda: device.greeted)
    offer.press("P")
    device.die(3)
    line = offer.window.play.throws.line
    offer.wait(line.isVisible)
    assert line.headline.text().endswith("is waiting: LOSES EVERYTHING")
    assert (line.advice.text(), line.use.isEnabled()) == ("It is not due yet. TAKE the continue first.", False)
    offer.press("Insert Space")
    assert (pick(offer.view, "phase pending"), line.use.isEnabled()) == (("input", None), True)
    offer.press("Ctrl+F8")
    for seconds, outcome in ((READ_SECONDS - 0.01, "playing"), (0.02, "lost")):
        offer.clock.now += seconds
        hit_at_once(offer, "Space")
        assert offer.view["outcome"] == outcome
    assert (line.isVisible(), reasons(offer)) == (False, [])


@pytest.mark.parametrize("keys", ["Delete Alt+2", "Alt+2", "Insert Backspace Alt+2", "4 Space Alt+2"])
def test_however_a_throw_is_set_aside_one_key_gives_its_reason(due, keys):
    due.press(keys)
    assert (waiting(due), reasons(due)) == ([], [("the operator", "The tray misread")])
    assert not due.window.play.throws.isVisible()


@pytest.mark.parametrize("source", [TRAY, OSC])
def test_take_says_that_it_would_pass_over_the_floors_value(due, source):
    due.give(Propose(2), source=source)
    due.press("Esc")
    take = due.window.play.take_panel.take
    assert (take.headline, take.colour) == ("SETS ASIDE ROLL 3", style.ATTENTION)
    assert take.label.endswith("(WINS $100,000)")


@pytest.mark.parametrize("keys", ["5 Space M I", "3 Space M I", "O H Delete Insert Alt+1", "S Delete", "Ctrl+G Delete"])
def test_words_and_a_locked_keyboard_do_nothing_to_a_throw(due, keys):
    due.clock.now += 1
    hit_at_once(due, keys)
    assert (waiting(due), reasons(due)) == ([3], [("", "")])


def test_a_field_and_the_keypads_point_leave_a_throw_alone(due):
    due.press("F3 Delete Insert Alt+1 Esc")
    due.qtbot.keyClick(due.window, Qt.Key.Key_Delete, Qt.KeyboardModifier.KeypadModifier)
    due.settle()
    assert waiting(due) == [3]


@pytest.mark.parametrize("key", ["Delete", "Alt+1"])
def test_a_doubled_key_does_not_hit_the_next_throw(offer, key):
    offer.give(Propose(3), Propose(4), source=TRAY)
    offer.press(key)
    hit_at_once(offer, key)
    assert (waiting(offer), "only just appeared" in offer.window.header.banner.text()) == ([4], True)


def test_the_take_bar_has_the_throw_and_its_buttons(due):
    due.press("Ctrl+R Alt+1")  # The reasons are not in sight here.
    line = due.window.take_bar.throw
    assert (line.isVisible(), line.headline.text()) == (True, "Roll 3 from tray is waiting: LOSES EVERYTHING")
    due.click(line.use)
    assert (due.view["pending"], line.isVisible()) == (3, False)


@pytest.mark.parametrize("page", ["Esc", "Ctrl+U"])
def test_no_button_moves_when_a_throw_appears(operator, page):
    booking = Booking(game="boardwalk", contestant="Zoë Example", pronunciation="ZO-ee", notes="Ask about her dog")
    operator.give(Start("boardwalk", booking=booking), Propose(6), Take())
    window = operator.window

    def places():
        QApplication.processEvents()
        buttons = (button for button in window.findChildren(QAbstractButton) if button.isVisible())
        return {button: (button.mapTo(window, QPoint()), button.size()) for button in buttons}

    window.resize(window.minimumSize())
    operator.press(page)
    before = places()
    operator.give(Propose(3), source=TRAY)
    assert before.items() <= places().items()


def test_a_waiting_pick_looks_the_same_for_every_closed_chest(operator):
    operator.give(Start("chest", "Alex Example"), Propose(1), Take(), source=OSC)
    endings = set()
    for chest in (2, 6, 10):
        operator.give(Propose(chest), source=TRAY)
        endings.add(operator.window.play.throws.line.headline.text().partition(" from ")[2])
        operator.press("Delete")
    assert (len(endings), "$" in endings.pop()) == (1, False)
