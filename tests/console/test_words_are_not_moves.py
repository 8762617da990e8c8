"""Sentences that are typed where no field has the keyboard, as key events on the real window."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from studio.common.resources import CONFIG
from studio.rundown.importing import import_rundown
from studio.show.commands import LoadNextGame, Press, Propose, Start, Take, UseRundown
from studio.show.console_commands import PickUp
from studio.show.rulings import Award
from tests.support import TRAY, pick

SENTENCES_IN_EACH_PHASE = 50
FIRST_WORDS = (
    "a A I ask add an Be bad cab cede Dead deface each effed Fee fade gab he Had jab no Nice pp pass she's so stop "
    "Zoë zzz's host the Wrong"
)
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
    words = [chance.choice(FIRST_WORDS.split()), *chance.choices(LATER_WORDS.split(), k=chance.randint(1, 5))]
    return chance.choice((" ", " ", "  ")).join(words) + chance.choice(("", ".", "!", " ", "\r"))


def type_slowly(operator, sentence, chance):
    """The window has every chance to act between two keys."""
    for character in sentence.replace("ë", "e"):
        operator.qtbot.keyClick(operator.window, Qt.Key.Key_Return if character == "\r" else character)
        operator.clock.now += chance.choice((0.4, 0.4, chance.uniform(0.03, 0.4)))
        for _ in range(2):
            operator.window.keyboard.typing.act_if_due()
    operator.clock.now += 5
    for _ in range(2):
        operator.window.keyboard.typing.act_if_due()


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
    other_pages = [page.key for page in operator.window.tabs.tabs if page.key not in ("Esc", "Ctrl+E")]
    for count in range(SENTENCES_IN_EACH_PHASE):
        operator.hit("Esc")
        if count % 2:
            operator.hit("Ctrl+E" if count == 1 else other_pages[count // 2 % len(other_pages)])
        sentence = sentence_from(chance)
        type_slowly(operator, sentence, chance)
        show.submit(Press.PING).result()
        assert operator.view == before, f"{sentence!r} on the page {operator.window.page.title}"


def test_words_lock_the_keys_until_esc_and_say_so_but_the_function_keys_still_work(operator):
    operator.press("F6")
    operator.qtbot.keyClicks(operator.window, "ask")
    operator.press("3 Space F9")
    assert pick(operator.view, "pending opened hold") == (None, [], True)
    operator.wait(lambda: "Press Esc" in operator.window.header.banner.text())
    operator.press("F10 Esc 3 Space")
    assert (operator.view["opened"], operator.window.header.banner.text()) == ([3], "")


def test_a_letter_is_shown_first_and_a_space_that_comes_too_soon_takes_nothing(operator):
    operator.press("F6")
    operator.running_show.submit(Propose(1), TRAY)
    operator.settle()
    operator.clock.now += 1
    for name in ("C", "Space"):
        operator.hit(name)
    take = operator.window.play.take_panel.take
    assert (take.label, take.isEnabled(), operator.view["pending"]) == ("C: pick C…", False, 1)
    operator.let_a_letter_act()
    operator.settle()
    assert pick(operator.view, "pending opened") == (3, [])


def test_backspace_withdraws_a_letter_and_z_z_undoes_twice(operator):
    operator.press("F5 6 Space Space 5 Space")
    for names in (("Z", "Backspace"), ("Z", "Z")):
        for name in names:
            operator.hit(name)
        operator.let_a_letter_act()
    operator.settle()
    assert pick(operator.view, "position phase") == (6, "reveal")


def test_finding_the_field_unlocks_the_keys(operator):
    operator.press("F5 Ctrl+U H Alt+Y")
    assert QApplication.focusWidget() is operator.window.page.who_and_why.why
    assert not operator.window.keyboard.typing.is_locked


def test_words_that_began_with_a_digit_are_not_said_to_have_done_nothing(operator):
    operator.press("F5")
    operator.qtbot.keyClicks(operator.window, "5 minute break")
    operator.wait(lambda: "a digit or a space before them acted" in operator.window.header.banner.text())
