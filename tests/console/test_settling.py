"""The Settle page, and what the Rulings page says that a ruling will cost, in the real window."""

from dataclasses import astuple

import pytest

from studio.app.role_switcher import RoleSwitcher
from studio.show.asides import CheckChestCard
from studio.show.booking import Booking
from studio.show.commands import LoadNextGame, Press, Propose, Start, Take
from studio.show.console_commands import AppointOfficer, PrintLoading
from studio.show.questions import Kind
from studio.show.rulings import Award, Undo
from tests.failover.two_consoles import with_a_free_port
from tests.floor_operator import TO_THE_OFFER
from tests.support import OSC, TRAY, entries_in, pick
from ui.console.panels.alternate import AlternateDialog
from ui.console.warnings import snapshot_warnings

ALEX = Booking(game="chest", contestant="Alex Example")
EXPLAINED = {"by": "Pat Example", "why": "An example"}


@pytest.fixture
def is_live():
    return True


@pytest.fixture
def stopped(operator):
    """Alex has stopped with $17,000."""
    operator.give(Start("boardwalk", "Alex Example"), *TO_THE_OFFER, Propose("stop"), Take())
    return operator


def open_kinds(operator):
    return [question.kind for question in operator.running_show.snapshot.questions]


def type_who_and_why(operator, why="An example"):
    operator.press("Alt+W")
    operator.type(f"Pat Example\t{why}")


def first_press(operator, button):
    operator.click(button)
    return button.notice.text()


def test_a_reason_is_given_off_air_and_can_be_corrected(console, tmp_path):
    yesterday = RoleSwitcher(with_a_free_port, tmp_path, live=True)
    for command in (Start("boardwalk", "<b>Alex</b>"), Award(500)):
        yesterday.role.submit(command).result()
    yesterday.end_and_close()
    operator = console(tmp_path)()
    operator.press("Ctrl+I")
    page = operator.window.page
    whose, _, needs = page.rows.rows["entry 2"]
    assert (whose, needs) == ("1. <b>Alex</b>, $500", "A reason")
    for why in ("The lihgts", "The lights"):
        type_who_and_why(operator, why)
        operator.press("Alt+V")
        assert page.rows.rows["entry 2"][1].endswith(f"Settled by Pat Example: {why}")
    assert (page.summary.text(), operator.tab_of("Settle").label) == (
        "There is nothing to settle.",
        "Settle",
    )


def test_all_of_its_game_leaves_other_games_and_other_kinds_open(operator):
    operator.give(Start("boardwalk", "Sam Example"), Award(1), Start("boardwalk", "Alex Example"), Propose(6), Take())
    operator.give(Propose(3), source=TRAY)
    operator.give(Undo(), Award(2))
    operator.press("Ctrl+I")
    type_who_and_why(operator)
    operator.press("Alt+L")
    assert open_kinds(operator) == [Kind.RULING, Kind.THROW]


def test_a_doubled_ready_reason_settles_one_line(operator):
    operator.give(Start("boardwalk", "Alex Example"), *TO_THE_OFFER)
    operator.give(Propose(3), Propose(4), source=TRAY)
    operator.press("Ctrl+I Alt+1")
    operator.hit("Alt+1")
    operator.settle()
    assert open_kinds(operator) == [Kind.THROW]


@pytest.mark.parametrize("answer", ["allow", "apart"])
def test_the_producer_rules_on_a_second_prize(stopped, answer):
    stopped.give(Start("boardwalk", "Alex Example"), source=OSC)
    stopped.press("Ctrl+I")
    page = stopped.window.page
    assert page.rows.rows["second prize in game 1"][0] == "1. Alex Example, $17,000\n2. Alex Example, in play"
    type_who_and_why(stopped)
    stopped.confirm(getattr(page.second_prize, answer))
    stopped.settle()
    assert open_kinds(stopped) == []


def test_a_card_that_differs_needs_a_name_for_its_reason_and_leads_to_a_ruling(console, tmp_path):
    (tmp_path / "show.toml").write_text("physical_chests = true")
    operator = console(tmp_path, live=True)()
    operator.give(
        AppointOfficer("Lee Example", "a hash"), PrintLoading(ahead=True, booking=ALEX), Start("chest", booking=ALEX)
    )
    operator.give(Propose(1), Take(), CheckChestCard(False))
    operator.press("Ctrl+I Alt+R")
    assert operator.window.page.standing.text().startswith("Game 1, Alex Example")
    operator.press("Ctrl+I Alt+1")
    assert open_kinds(operator) == [Kind.CHEST_CARD]
    operator.type("Pat Example")
    operator.press("Return Alt+1 F10")
    assert (open_kinds(operator), operator.view["hold"]) == ([], False)


def test_a_game_with_no_name_is_held_until_it_is_named(operator):
    operator.give(Start("boardwalk"), source=OSC)
    operator.give(Award(500, **EXPLAINED))
    operator.press("Ctrl+P")
    operator.wait(lambda: operator.window.page.rows.rows.get(1, [""] * 4)[3] == "not payable")
    operator.press("Ctrl+I Alt+R Alt+M")
    operator.type("Alex Example")
    operator.press("Return")
    assert open_kinds(operator) == []


def test_a_second_prize_is_no_warning_about_chests(stopped):
    stopped.give(LoadNextGame(Booking(game="boardwalk", contestant="Alex Example")))
    assert [warning[:3] for warning in map(astuple, snapshot_warnings(stopped.window.snapshot))] == [
        ("Contestant", "warning", "has played")
    ]


def test_an_award_replaces_or_adds_and_says_each_result_first(stopped, tmp_path):
    stopped.press("Ctrl+U")
    page = stopped.window.page
    type_who_and_why(stopped)
    page.amount.setText("5000")
    assert page.cost_of_award.text() == "Prize: $17,000 before, $5,000 after ($12,000 less)"
    assert page.cost_of_adding.text() == "Prize: $17,000 before, $22,000 after ($5,000 more)"
    for button in (page.award, page.restart, page.throw_out, page.disqualify, page.set_pieces):
        assert "Prize: $17,000 before, " in first_press(stopped, button)
    stopped.confirm(page.add_award)
    stopped.settle()
    assert (stopped.view["winnings"], open_kinds(stopped)) == (22_000, [])
    stopped.press("Alt+P")
    assert pick(entries_in(tmp_path / "live.sqlite")[-1]["detail"], "by why") == ("", "")


def test_the_page_stays_on_an_earlier_game_and_says_when_it_would_go_back_into_play(stopped):
    stopped.give(Start("boardwalk", "Sam Example"), Award(1, **EXPLAINED))
    stopped.press("Ctrl+U Alt+G")
    page = stopped.window.page
    page.amount.setText("1000")
    stopped.confirm(page.add_award)
    assert not page.add_award.isEnabled()
    stopped.wait(lambda: "Awarded $18,000" in page.standing.text())
    assert pick(stopped.view, "contestant winnings") == ("Sam Example", 1)
    assert first_press(stopped, page.throw_out).endswith("$0 after ($18,000 less). The boards do not change.")
    stopped.press("Up Up")
    assert page.cost_of_rewinding.text().endswith("Game 1 goes back into play, and the graphics are cleared.")
    stopped.confirm(page.rewind)
    stopped.settle()
    assert pick(stopped.view, "contestant phase visible") == ("Alex Example", "offer", False)


def test_the_person_of_an_earlier_game_is_replaced(stopped):
    stopped.give(Start("boardwalk", "Sam Example"), Award(1, **EXPLAINED))
    stopped.press("Ctrl+U Alt+G Alt+L")
    dialog = stopped.window.findChild(AlternateDialog)
    stopped.qtbot.keyClicks(dialog.name, "Kim Example")
    stopped.click(dialog.replace)
    stopped.wait(lambda: stopped.window.page.standing.text().startswith("Game 1, Kim Example"))


def test_a_throw_does_not_wipe_the_pieces_that_are_being_typed(operator):
    operator.give(Start("boardwalk", "Alex Example"), Press.HOLD)
    operator.press("Ctrl+U Alt+E")
    operator.type("9")
    operator.give(Propose(3), source=TRAY)
    assert operator.window.page.position.typed()["position"] == "9"


def test_an_undo_shows_its_cost_on_its_button_or_else_at_a_first_press(operator):
    operator.give(Start("boardwalk", "Alex Example"), Propose(6), Take())
    assert operator.window.play.take_panel.undo.hint == "$6,000 → $0"
    operator.press("Ctrl+R Ctrl+Z")
    assert operator.view["bank"] == 6000
    assert "($6,000 less)" in operator.window.second_press.confirmation.notice.text()
