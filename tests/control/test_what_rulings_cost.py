"""A ruling says what it does to the prize, and one on an earlier game does not cut that game to air."""

import contextlib
from dataclasses import replace

import pytest

from studio.journal.writer import create_journal
from studio.paperwork.ledger_reader import read_ledger
from studio.show.booking import Booking
from studio.show.cards import ShowGraphic
from studio.show.commands import LoadNextGame, Press, Propose, Start
from studio.show.console_commands import EndPickUp, PickUp
from studio.show.rulings import Award, Disqualify, Rewind, SetPieces, ThrowOut, Undo
from tests.support import Table, pick


@pytest.fixture
def stopped(live):
    live.do(Start("boardwalk", "Alex Example"))
    live.play("6 5 stop")
    return live


@pytest.fixture
def later(stopped):
    """A game of chests has been stopped since, and its demonstration may yet follow."""
    stopped.do(Start("chest", "Sam Example"))
    stopped.play("1 stop")
    return stopped


@pytest.mark.parametrize(
    ("ruling", "cost"),
    [
        (Award(5000), "$17,000 before, $5,000 after ($12,000 less)"),
        (Award(5000, adds=True), "$17,000 before, $22,000 after ($5,000 more)"),
        (Award(17_000), "$17,000 before and after"),
        (Disqualify(), "$17,000 before, $0 after ($17,000 less)"),
        (Undo(), "$17,000 before, $17,000 at stake after"),
    ],
)
def test_the_log_and_the_papers_have_the_prize_before_and_after(stopped, ruling, cost):
    stopped.do(ruling)
    assert stopped.log.after(0)[-1].text.endswith(f"Prize: {cost}")
    assert read_ledger(stopped.journal).lines[-1].cost == f"Prize: {cost}"


@pytest.mark.parametrize("amount", [83_001, -1])
def test_an_award_cannot_add_more_than_the_game_can_pay_or_take_away(stopped, amount):
    assert "Add from $0 to $83,000" in stopped.send(Award(amount, adds=True)).error


@pytest.mark.parametrize(
    "meanwhile",
    [
        [],
        [Press.DEMO, Propose(2)],
        [LoadNextGame(Booking(game="chest", contestant="Kim Example")), ShowGraphic("name")],
        [PickUp(3)],
    ],
)
@pytest.mark.parametrize("rulings", [[Award(5000)], [ThrowOut()], [Disqualify(), Undo()]])
def test_a_ruling_that_leaves_an_earlier_game_over_changes_nothing_on_air(later, meanwhile, rulings):
    later.do(*meanwhile)
    before, published = later.snapshot.state, len(later.published)
    later.do(*(replace(ruling, game=1) for ruling in rulings))
    assert {replace(snapshot.state, seq=before.seq) == before for snapshot in later.published[published:]} == {True}
    assert read_ledger(later.journal).games[1].seals[0].text == ""
    if before.pickup:
        later.do(EndPickUp())
    after = later.snapshot.state
    later.restart()
    assert later.snapshot.state == after


def test_a_recap_that_is_on_air_follows_a_ruling_on_an_earlier_game(later):
    later.do(ShowGraphic("recap"))
    before = later.view["recap"]["total"]
    later.do(Award(5000, game=1))
    assert later.view["recap"]["total"] == before - 12_000


@pytest.mark.parametrize("ruling", [Undo(), Rewind(3), SetPieces({"position": "7"}), ThrowOut(restart=True)])
def test_an_earlier_game_that_is_put_back_in_play_waits_off_air(later, ruling):
    later.do(replace(ruling, game=1))
    assert pick(later.view, "contestant outcome visible") == ("Alex Example", "playing", False)
    assert "Show the graphics" in later.snapshot.prompts.prompt


@pytest.mark.parametrize("entries_kept", [1, 2])
def test_a_copy_that_was_cut_in_the_middle_of_a_visit_comes_back_with_the_right_game(later, tmp_path, entries_kept):
    before = later.snapshot.state
    later.do(Award(5000, game=1))
    (tmp_path / "copy").mkdir()
    path = tmp_path / "copy" / "live.sqlite"
    create_journal(path, later.journal.show, later.journal.rows(limit=before.seq + entries_kept))
    with contextlib.closing(Table(path, live=True)) as copy:
        assert copy.snapshot.state.history == before.history
        assert read_ledger(copy.journal).games[0].prize == (5000 if entries_kept == 2 else 17_000)


def test_a_pick_up_needs_no_reason(stopped):
    stopped.do(PickUp(3), EndPickUp())
    assert read_ledger(stopped.journal).games[0].is_payable


def test_a_ruling_on_the_last_game_leaves_the_next_standing_by(stopped):
    stopped.do(LoadNextGame(Booking(game="chest", contestant="Kim Example")), Award(5000))
    assert stopped.snapshot.standing_by.contestant == "Kim Example"
