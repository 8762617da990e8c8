"""Sentences that are typed where no field has the keyboard, and TAKEs that come hard after typing."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from studio.common.resources import CONFIG
from studio.rundown.importing import import_rundown
from studio.show.booking import Booking
from studio.show.commands import LoadNextGame, Press, Propose, Start, Take, UseRundown
from studio.show.console_commands import PickUp
from studio.show.rulings import Award
from tests.support import OSC, TRAY, pick
from ui.console.places import PAGES
from ui.console.typing_guard import MOMENT_SECONDS, WARY_MOMENT_SECONDS, WARY_SECONDS

SENTENCES_IN_EACH_PHASE = 80
FIRST_WORDS = (
    "a A I ask add an Be bad cab cede Dead deface each effed Fee fade gab he Had jab no Nice pp pass she's so stop "
    "Zoë zzz's host the Wrong zz n N z s P"
)
FIRST_FIGURES = "1 2 3 4 5 6 0 10 55 101 2nd 3.5 1,000 $5 4:30 6-4 5s"
LATER_WORDS = "a 6 4 10 5s stepped on die about her dog, again. stop play no $5,000 i z n s p (boom) it's OK? F"
CHEST_OPENED = [Start("chest"), Propose(1), Take()]
PHASES = {
    "before the first game": [],
    "standing by": [LoadNextGame()],
    "waiting for a roll": [Start("boardwalk")],
    "with the floor's roll pending": [Start("boardwalk"), (Propose(6), TRAY)],
    "waiting for a pick": [Start("chest")],
    "in a reveal": CHEST_OPENED,
    "at an offer": [*CHEST_OPENED, Take()],
    "with a stop pending": [*CHEST_OPENED, Take(), (Propose("stop"), TRAY)],
    "in a demonstration": [*CHEST_OPENED, Take(), Propose("stop"), Take(), Press.DEMO],
    "with a pick-up waiting": [*CHEST_OPENED, PickUp(3, waits=True)],
    "after a game": [Start("chest"), Award(1)],
}


def sentence_from(chance):
    words = [
        chance.choice(chance.choice((FIRST_WORDS, FIRST_FIGURES)).split()),
        *chance.choices(LATER_WORDS.split(), k=chance.randint(1, 5)),
    ]
    return chance.choice((" ", " ", "  ", "\t", "\r", " \r")).join(words) + chance.choice(("", ".", "!", " ", "\r"))


def type_slowly(operator, sentence, chance):
    """The window has every chance to act between two keys."""
    for character in sentence.replace("ë", "e"):
        shift = [chance.choice((Qt.Key.Key_Shift, Qt.Key.Key_CapsLock))] if character.isupper() else []
        for key in (*shift, {"\r": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab}.get(character, character)):
            operator.qtbot.keyClick(operator.window, key)
            operator.pause(chance.choice((0.4, 0.4, chance.uniform(0.03, 0.4))))
    operator.pause(5)


@pytest.mark.parametrize("phase", PHASES)
def test_no_sentence_commits_or_airs_anything_on_any_page(operator, tmp_path, phase):
    show = operator.running_show
    show.submit(UseRundown(tuple(import_rundown(CONFIG / "rundown.csv", tmp_path).bookings)))
    for step in PHASES[phase]:
        operator.clock.now += 1
        show.submit(*step if isinstance(step, tuple) else (step,)).result()
    operator.settle()
    before = operator.view
    chance = random.Random(phase)
    other_pages = [page.key for page in PAGES if page.key not in ("Esc", "Ctrl+E")]
    for count in range(SENTENCES_IN_EACH_PHASE):
        operator.hit("Esc")
        if count % 4 == 1:
            operator.hit("Ctrl+E" if count == 1 else other_pages[count // 4 % len(other_pages)])
        sentence = sentence_from(chance)
        type_slowly(operator, sentence, chance)
        show.submit(Press.PING).result()
        assert operator.view == before, f"{sentence!r} on the page {operator.window.page.title}"


class AlwaysSlowest(random.Random):
    def choice(self, choices):
        return choices[0]


def type_at(operator, seconds, keys):
    for name in keys.split():
        operator.hit(name)
        operator.pause(seconds)


def wait_out(operator):
    operator.pause(WARY_MOMENT_SECONDS)
    operator.settle()


@pytest.mark.parametrize(
    "sentence",
    [
        "5 minute break",
        "2 mics down",
        "3  to go",
        "1 2",
        "33",
        "zz",
        "s s",
        "3 \r",
        "5 Minute break",
        "plan Z",
        "ok\rz",
        "mics\t2 ",
    ],
)
@pytest.mark.parametrize("before", ["F5 6 Space Space 5 Space Space P Space", "F6"])
def test_the_sentences_that_once_played_a_move_do_nothing_and_say_so(operator, before, sentence):
    operator.press(before)
    view = operator.view
    type_slowly(operator, sentence, AlwaysSlowest())
    operator.settle()
    assert (operator.view, "looked like words" in operator.window.header.banner.text()) == (view, True)


@pytest.mark.parametrize("gap", [0.02, 0.2, 0.4, MOMENT_SECONDS - 0.01, MOMENT_SECONDS + 0.01, 2])
@pytest.mark.parametrize(
    ("before", "value", "changes", "to"),
    [
        ("F5", "4", "position", 4),
        ("F6", "C", "opened", [3]),
        ("F5 6 Space Space 5 Space Space", "S", "winnings", 17_000),
        ("F5 6 Space Space 5 Space Space", "P", "beat", "continue"),
        ("", "N", "contestant", "Alex Example"),
    ],
)
def test_no_take_is_lost_however_soon_it_follows_its_value(operator, tmp_path, gap, before, value, changes, to):
    operator.give(UseRundown(tuple(import_rundown(CONFIG / "rundown.csv", tmp_path).bookings)))
    operator.press(before)
    type_at(operator, gap, value)
    operator.settle()
    operator.hit("Space")
    if gap < MOMENT_SECONDS:  # A later Space does not wait.
        assert operator.window.play.take_panel.take.label.endswith(", and TAKE…")
        operator.pause(MOMENT_SECONDS + 0.01)
    operator.settle()
    assert operator.view[changes] == to


def test_a_click_on_take_does_not_wait_for_the_value_that_was_just_typed(operator):
    operator.press("F5")
    operator.hit("4")
    assert operator.window.play.take_panel.take.label == "4: roll 4…"
    operator.qtbot.mouseClick(operator.window.play.take_panel.take, Qt.MouseButton.LeftButton)
    operator.settle()
    assert operator.view["position"] == 4


def test_a_clicked_move_is_not_replaced_by_one_that_was_typed_before_it(operator):
    operator.press("F5")
    operator.hit("4")
    operator.qtbot.mouseClick(operator.window.play.take_panel.moves[1], Qt.MouseButton.LeftButton)
    wait_out(operator)
    assert operator.view["pending"] == 2


@pytest.mark.parametrize(
    ("typed", "position", "said"), [("4", 4, ""), ("3", 0, "differs from what you typed"), ("9", 0, "'9'")]
)
def test_a_quick_take_commits_only_a_typed_value_that_the_floor_does_not_dispute(operator, typed, position, said):
    operator.press("F5")
    operator.give(Propose(4), source=TRAY)
    type_at(operator, 0.1, f"{typed} Space")
    wait_out(operator)
    assert (operator.view["position"], said in operator.window.header.banner.text()) == (position, True)


def test_a_hold_stops_a_take_that_is_still_waiting(operator):
    operator.press("F5")
    type_at(operator, 0.1, "4 Space F9")
    wait_out(operator)
    assert pick(operator.view, "position hold") == (0, True)


@pytest.mark.parametrize("keys", ["Z Backspace", "3 Space Backspace", "3 Backspace Backspace", "3 Backspace Space O K"])
def test_backspace_withdraws_what_was_typed_and_leaves_the_floors_roll_alone(operator, keys):
    operator.press("F5 6 Space Space")
    operator.give(Propose(4), source=TRAY)
    operator.clock.now += 1
    view = operator.view
    type_at(operator, 0.3, keys)
    wait_out(operator)
    assert operator.view == view


def test_a_sentence_that_runs_on_out_of_its_field_takes_nothing(operator):
    operator.press("F5 4 F3")
    operator.type("30 seconds")
    type_at(operator, 0.3, "Return Space T O")
    wait_out(operator)
    assert pick(operator.view, "host_text position pending") == ("30 seconds", 0, 4)


def test_a_typist_who_pauses_between_words_takes_nothing(operator):
    operator.press("F6 3")
    type_at(operator, 0.2, "T H E")
    operator.pause(4)
    type_at(operator, 1.2, "Space A Space O N E")
    wait_out(operator)
    assert pick(operator.view, "opened pending") == ([], 3)


@pytest.mark.parametrize(("wait", "then", "is_late"), [(1, "", True), (1, "Esc", False), (WARY_SECONDS, "", False)])
def test_a_take_after_a_stray_key_is_late_at_worst(operator, wait, then, is_late):
    operator.press("F5 4")
    type_at(operator, wait, f"X {then}")
    operator.hit("Space")
    operator.settle()
    assert operator.view["position"] == (0 if is_late else 4)
    wait_out(operator)
    assert (operator.view["position"], operator.window.header.banner.text()) == (4, "")


def test_a_take_that_waits_never_takes_a_value_that_came_after_it(operator):
    operator.press("F5")
    type_at(operator, 1, "X")
    operator.hit("Space")
    operator.running_show.submit(Propose(4), OSC)
    operator.settle()
    wait_out(operator)
    assert pick(operator.view, "position pending") == (0, 4)


@pytest.mark.parametrize(("before", "key", "gap"), [("F5", "4", 0.5), ("F5 4", "X", 1)])
def test_space_again_hurries_a_take_that_is_waiting_and_is_still_one_take(operator, before, key, gap):
    operator.press(before)
    type_at(operator, gap, key)
    operator.settle()
    type_at(operator, gap, "Space")
    operator.hit("Space")
    operator.settle()
    assert pick(operator.view, "position phase") == (4, "reveal")


@pytest.mark.parametrize(("then", "position"), [("", 15), ("R", 11)])
def test_a_roll_may_be_typed_behind_a_continue_that_is_still_waiting(operator, then, position):
    operator.press("F5 6 Space Space 5 Space Space")
    type_at(operator, 0.1, "P Space")
    operator.pause(0.4)
    type_at(operator, 0.1, f"4 Space {then}")
    wait_out(operator)
    operator.settle()
    assert operator.view["position"] == position


def test_the_banner_admits_keys_that_acted_before_a_slow_sentence_showed_itself(operator):
    operator.press("F6")
    type_at(operator, 0.1, "A Space")
    operator.pause(0.8)
    type_at(operator, 0.1, "M I C")
    operator.settle()
    assert (operator.view["opened"], "just before it acted" in operator.window.header.banner.text()) == ([1], True)


def test_a_letter_that_ends_a_word_after_a_pause_is_no_move(operator):
    operator.press("F5 6 Space Space 5 Space Space")
    type_at(operator, 0.1, "I T")
    operator.pause(1.3)
    type_at(operator, 0.1, "S Space")
    wait_out(operator)
    assert pick(operator.view, "phase pending") == ("offer", None)


def test_a_take_that_esc_withdraws_is_not_lost_in_silence(operator):
    operator.press("F5")
    type_at(operator, 0.1, "4 Space Esc")
    wait_out(operator)
    assert (operator.view["position"], "withdrawn" in operator.window.header.banner.text()) == (0, True)


@pytest.mark.parametrize(("before", "keys"), [([Take()], "Z Space"), ([Award(1), PickUp(3, waits=True)], "N Space")])
def test_a_quick_space_takes_nothing_but_the_typed_value(operator, before, keys):
    operator.give(UseRundown((Booking(id="a", game="chest", contestant="Alex Example"),)))
    operator.give(Start("boardwalk"), Propose(6), Take(), *before)
    type_at(operator, 0.1, keys)
    wait_out(operator)
    assert "would not have taken what you typed" in operator.window.header.banner.text()
    assert operator.view.get("waiting") or operator.view["phase"] == "reveal"


def test_pressing_backspace_does_not_keep_the_guard_wary(operator):
    operator.press("F5")
    operator.give(Propose(4), source=TRAY)
    type_at(operator, 4, "X Backspace Backspace Backspace")
    operator.settle()
    assert operator.view["pending"] is None


def test_the_function_keys_work_in_the_middle_of_words(operator):
    operator.press("F6")
    type_at(operator, 0.1, "A S K F9")
    operator.settle()
    assert operator.view["hold"]


def test_finding_the_field_frees_the_keys(operator):
    operator.press("F5 Ctrl+U H Alt+Y")
    assert QApplication.focusWidget() is operator.window.page.who_and_why.why
    assert not operator.window.keyboard.typing.is_wary
