"""The real window on a real show, played with key presses and clicks."""

import random

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel

from studio.show.commands import Press
from tests.support import pick, until, write_locked
from ui.simulator.window import SimulatorWindow
from ui.widgets.basic import KeyButton

TO_THE_OFFER = "F5 6 Space Space 5 Space Space"
FOUR_CHESTS = "F6 A Space Space P Space 2 Space Space P Space C Space Space P Space 4 Space Space"


@pytest.mark.parametrize(
    ("keys", "ending", "prompt"),
    [
        (f"{TO_THE_OFFER} P Space 2 Space", ("won", 100_000), "Won $100,000."),
        (f"{TO_THE_OFFER} P Space 3 Space", ("lost", 0), "Lost."),
        (f"{TO_THE_OFFER} S Space", ("stopped", 17_000), "Stopped with $17,000."),
        (f"{TO_THE_OFFER} S Space F7 3 Space", ("stopped", 17_000), "Stopped with $17,000."),
        (f"{FOUR_CHESTS} P Space 0 Space", ("won", 100_000), "Won $100,000."),
        ("F6 J Space Space P Space D Space", ("lost", 0), "Lost."),
        (f"{FOUR_CHESTS} S Space", ("stopped", 16_000), "Stopped with $16,000."),
    ],
)
def test_whole_games_by_keyboard(operator, keys, ending, prompt):
    operator.press(keys)
    assert pick(operator.view, "phase outcome winnings") == ("over", *ending)
    assert operator.window.play.take_panel.prompt.text().startswith(prompt)


def test_everything_by_mouse(operator):
    window = operator.window
    panel, floor = window.play.take_panel, window.floor.buttons
    operator.click(window.start_panel.starts["chest"], panel.moves[0], panel.reject)
    assert operator.view["pending"] is None
    operator.click(panel.moves[6], floor[Press.HOLD], floor[Press.CLEAR], panel.take)
    assert pick(operator.view, "hold visible pending") == (True, False, 7)
    operator.click(floor[Press.RESUME], floor[Press.SHOW], panel.take, panel.take, panel.go_on, panel.stop, panel.take)
    operator.click(window.start_panel.demo)
    assert pick(operator.view, "visible winnings demo") == (True, 7000, True)


def test_the_floor_keys(operator):
    operator.press("F5 4 Backspace F9 F12")
    assert pick(operator.view, "pending hold visible") == (None, True, False)
    assert operator.window.flags.raised == ["ON HOLD", "GRAPHICS CLEARED"]
    operator.press("F10 F11")
    assert pick(operator.view, "hold visible") == (False, True)


def test_take_says_what_it_will_do_and_the_next_roll_is_explained(operator):
    said = []
    for keys in ("F5", "6", "Space", "Space 5 Space Space S"):
        operator.press(keys)
        said.append(operator.window.play.take_panel.take.label)
    assert said == ["TAKE", "TAKE: roll 6, land on $6,000", "TAKE: remove $12,500", "TAKE: stop with $17,000"]
    assert [row[2] for row in operator.window.side.prospects.rows[:4]] == [
        "loses everything",
        "wins $100,000",
        "loses everything",
        "+$11,500",
    ]


def test_fast_fingers_take_what_they_typed_and_a_double_press_acts_once(operator):
    for name in ("F5", "4", "Space", "Space"):
        operator.hit(name)
    operator.let_what_was_typed_act()
    operator.settle()
    assert pick(operator.view, "position phase") == (4, "reveal")
    operator.hit("Space")
    operator.wait(lambda: "double press" in operator.window.header.banner.text())


def test_a_roll_that_the_window_has_not_shown_yet_cannot_be_taken(operator, device):
    operator.press("F5")
    until(lambda: device.greeted)
    device.die(4)
    until(lambda: operator.view["pending"] == 4)  # with the window's events not running
    operator.press("Space")
    assert pick(operator.view, "pending position") == (4, 0)


def test_a_held_key_acts_once(operator):
    operator.press("F5 4 Space")
    operator.clock.now += 1
    QApplication.sendEvent(
        operator.window, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier, " ", True)
    )
    operator.settle()
    assert operator.view["phase"] == "reveal"


def test_typing_a_name_plays_nothing_and_markup_stays_text(operator):
    operator.press("F5 F2")
    operator.qtbot.keyClicks(QApplication.focusWidget(), "<b>4 s p</b>")
    operator.settle()
    assert operator.view["seq"] == 1
    operator.press("Return F6")
    assert operator.window.header.title.text() == "Community Chest · <b>4 s p</b>"
    assert {label.textFormat() for label in operator.window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    operator.wait(lambda: "for <b>4 s p</b>" in operator.window.side.log.lines.toPlainText())
    assert operator.window.start_panel.name.text() == ""


def test_the_simulator_plays_through_the_driver_and_keys_work_in_its_window(operator, device, loaded_theme):
    simulator = SimulatorWindow(device, loaded_theme, random.Random(1), operator.window)
    simulator.show()
    operator.press("F5", simulator)
    operator.wait(lambda: [row for row in operator.window.side.line_check.rows if row[2] == "simulated"])
    operator.click(simulator.throws[6])
    operator.wait(lambda: operator.window.play.take_panel.take.isEnabled())
    operator.press("Backspace 6 Space Space 5 Space Space", simulator)
    operator.click(simulator.buttons[11])
    operator.wait(lambda: "button 11" in operator.window.play.take_panel.prompt.text())
    assert operator.view["pending"] == "stop"


def test_a_stopped_journal_is_a_banner_and_no_dialog(operator, tmp_path):
    with write_locked(tmp_path / "rehearsal.sqlite"):
        operator.press("F5")
        operator.wait(lambda: "Play is stopped" in operator.window.header.banner.text())
        assert QApplication.activeModalWidget() is None
    operator.wait(lambda: "saved" in [row[2] for row in operator.window.side.line_check.rows])


def test_it_fits_a_laptop_and_no_control_moves_during_a_game(operator):
    window = operator.window
    window.resize(1366, 700)
    operator.press("F2")
    operator.qtbot.keyClicks(QApplication.focusWidget(), "W" * 48)
    operator.press("F5")

    def places():
        QApplication.processEvents()
        return [
            (key.mapTo(window, key.rect().topLeft()), key.size())
            for key in window.findChildren(KeyButton)
            if key.isVisible()
        ]

    before = places()
    for name in ("6", "Space", "Space", "5", "Space", "Space", "F9", "F12", "S", "F10", "S", "Space"):
        operator.press(name)
        assert places() == before
    assert (window.width(), window.height()) == (1366, 700)
    assert all(at.y() + size.height() <= 700 and size.height() >= 44 for at, size in before)


def test_the_hosts_line_the_sound_and_the_line_up_by_keyboard(operator):
    operator.press("F3")
    operator.qtbot.keyClicks(QApplication.focusWidget(), "30 seconds")
    operator.press("Return F4 PgDown PgDown PgUp Ctrl+L")
    assert pick(operator.view, "host_text mute level lineup seq") == ("30 seconds", True, -3, True, 6)
    assert "LINE-UP ON AIR" in operator.window.flags.raised


def test_the_line_check_ticks_off_every_face_button_and_lamp_and_keeps_its_ticks(operator, device):
    operator.press("F6 Ctrl+K")
    page = operator.window.page
    panel = page.part
    for index in range(1, 13):
        operator.wait(lambda index=index: device.lamps == {index})
        device.press(index)
    for face in range(1, 6):
        device.die(face)
    operator.wait(lambda: [name for name, key in panel.ticks.boxes.items() if "✓" not in key.label] == ["die 6"])
    assert (len(panel.ticks.boxes), operator.view["seq"]) == (30, 1)
    operator.click(panel.switch)
    operator.wait(lambda: "Switched off" in panel.status.text())
    operator.click(panel.switch)
    operator.press("Ctrl+K")
    operator.click(page.part.ticks.boxes["win"])
    assert operator.view["audition"] == "win"
    assert "✓" not in page.part.ticks.boxes["win"].label  # no board has played it
    operator.press("Ctrl+K Esc Ctrl+S")
    assert [name for name, key in page.part.ticks.boxes.items() if "✓" not in key.label] == ["die 6"]
    operator.press("Esc")
    device.press(3)
    operator.wait(lambda: operator.view["pending"] == 3)
