"""One person has at most one payable prize."""

from dataclasses import replace

import pytest

from studio.paperwork.ledger_reader import read_ledger
from studio.show.asides import CorrectName
from studio.show.booking import Booking
from studio.show.commands import Press, Start, UseRundown
from studio.show.console_commands import GiveReason
from studio.show.for_operator.confirmations import what_to_confirm
from studio.show.people.commands import DifferentPeople, PlayTwice, ReplaceContestant
from studio.show.questions import ruling_that_allows
from studio.show.rulings import Award, Rewind, ThrowOut, Undo
from studio.show.sources import CONSOLE
from tests.support import OSC, pick

ALEX = Booking(id="a1", game="boardwalk", episode="101", contestant="Alex Example")
SAM = Booking(id="s1", game="chest", episode="102", contestant="Sam Example", hometown="Sampleton", notes="Nervous")
RULED = {"by": "Pat Example", "why": "An example"}


def win(show, *start, source=CONSOLE):
    show.do(*start, source=source)
    show.play("6 5 continue 2")


def payable(show):
    """Gives the games that the papers would pay, once the console and a restarted one are seen to agree with them."""
    ledger, before = read_ledger(show.journal), show.snapshot
    show.restart()
    show.do(UseRundown(before.rundown))
    assert before.questions == show.snapshot.questions == ledger.index.questions
    return [game.history.number for game in ledger.games if game.is_payable]


@pytest.mark.parametrize("start", [Start("boardwalk", booking=ALEX), Start("boardwalk", "A walk-on")])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_thrown_out_win_cannot_come_back_beside_its_restart(live, start, restarts):
    live.do(start)
    live.play("6 5 continue 2")
    win = live.view["seq"]
    live.do(ThrowOut(restart=True))
    live.play("6 5 continue 2")
    if restarts:
        live.restart()
    for ruling in (Rewind(win, game=1), Undo(game=1)):
        assert "must first throw out game 2" in live.send(ruling).error
    live.do(ThrowOut(game=2), Rewind(win, game=1))
    assert str(read_ledger(live.journal).total) == "$100,000"


def test_a_second_game_needs_a_ruling_in_a_live_show_and_none_in_rehearsal(live, table):
    for show in (live, table):
        show.do(Start("boardwalk", booking=ALEX), Award(1))
    table.do(Start("boardwalk", booking=ALEX))
    assert "has had game 1" in live.send(Start("boardwalk", booking=ALEX)).error
    live.do(ThrowOut(), Start("boardwalk", booking=ALEX))


def test_a_restart_remembers_a_contestant_from_over_500_games_ago(live):
    live.do(Start("boardwalk", booking=ALEX), Award(1), *[Start("boardwalk"), Award(1)] * 510)
    live.restart()
    live.do(UseRundown((ALEX,)))
    assert not live.snapshot.still_to_play


@pytest.mark.parametrize("source", [CONSOLE, OSC])
@pytest.mark.parametrize("typed", ["Alex Example", " alex  EXAMPLE", "Álex Example."])
def test_starting_a_booked_person_by_name_uses_their_booking(live, source, typed):
    live.do(UseRundown((SAM, ALEX)))
    win(live, Start("boardwalk", typed), source=source)
    assert (live.snapshot.state.history.booking, live.snapshot.still_to_play) == (ALEX, (SAM,))


def test_a_booked_person_who_is_started_in_another_game_has_used_their_booking(live):
    live.do(UseRundown((SAM,)), Start("boardwalk", "Sam Example"))
    assert (pick(live.view, "game hometown"), live.snapshot.still_to_play) == (("boardwalk", "Sampleton"), ())


def test_a_name_that_two_later_bookings_share_takes_neither(live):
    other_sam = SAM.model_copy(update={"id": "s2", "hometown": "Mockford"})
    live.do(UseRundown((ALEX, SAM, other_sam)))
    assert "Several people" in what_to_confirm(Start("chest", "Sam Example"), live.snapshot)
    live.do(Start("chest", "Sam Example"), source=OSC)
    assert (live.view["hometown"], len(live.snapshot.still_to_play)) == ("", 3)


def test_a_misspelt_booked_name_takes_two_presses(live):
    live.do(UseRundown((ALEX,)))
    assert "not Alex Example, who is booked" in what_to_confirm(Start("chest", "Alex Exampel"), live.snapshot)


SECOND_GAMES = {
    "by name": [Start("boardwalk", "alex example")],
    "by a misspelt name": [UseRundown((ALEX,)), Start("boardwalk", "Alex Exampel")],
    "a doubled row": [UseRundown((ALEX, ALEX.model_copy(update={"id": "a2"}))), Press.NEXT],
    "a second booking under another name": [
        UseRundown((ALEX, ALEX.model_copy(update={"id": "a2", "person": "a1", "contestant": "Lexi Example"}))),
        Press.NEXT,
    ],
    "a name that is corrected to theirs": [Start("boardwalk", "Somebody"), CorrectName(2, "Alex Example")],
    "a name that is corrected away": [Start("boardwalk", "Alex Example"), CorrectName(2, "Somebody")],
}


@pytest.mark.parametrize("route", SECOND_GAMES)
def test_a_second_prize_is_played_and_neither_is_payable(live, route):
    win(live, Start("boardwalk", booking=ALEX))
    win(live, *SECOND_GAMES[route])
    assert (payable(live), str(read_ledger(live.journal).total)) == ([], "$200,000")


def test_a_remote_is_never_refused_for_who_it_names_and_the_operator_is_asked(live):
    win(live, Start("boardwalk", booking=ALEX))
    assert "had game 1 already" in what_to_confirm(Start("boardwalk", "Alex Example"), live.snapshot)
    win(live, Start("boardwalk", "Alex Example"), source=OSC)
    assert [question.games for question in live.snapshot.questions] == [(1, 2)]


@pytest.mark.parametrize(
    ("first", "again"), [("Jo Example", "Jo Example"), ("Jon Example", "John Example"), ("", "Jo Example")]
)
def test_a_walk_on_who_was_started_again_is_not_paid_for_both_games(live, first, again):
    win(live, Start("boardwalk", first))
    won_at = live.view["seq"]
    live.do(ThrowOut(**RULED))
    win(live, Start("boardwalk", again))
    assert payable(live) == [2]
    live.do(Rewind(won_at, game=1, **RULED))
    assert payable(live) == []


@pytest.mark.parametrize(("typed", "paid"), [("Alex Exmaple", []), ("Alex Example 2", [1, 2]), ("Al Example", [1, 2])])
def test_a_walk_on_whose_name_is_a_slip_for_a_booked_one_is_not_paid_beside_them(live, typed, paid):
    live.do(UseRundown((ALEX,)))
    win(live, Start("boardwalk", typed), source=OSC)
    win(live, Press.NEXT)
    assert payable(live) == paid


def test_a_loss_that_is_wiped_with_no_reason_holds_the_prize_of_the_game_after_it(live):
    live.do(Start("boardwalk", booking=ALEX))
    live.play("6 5 continue 3")
    win(live, ThrowOut(restart=True))
    assert payable(live) == []
    live.do(GiveReason(live.snapshot.questions[0].entries[0], **RULED))
    assert payable(live) == [2]


@pytest.mark.parametrize(
    ("towns", "paid"),
    [
        (("Erie", "Erie, PA"), []),
        (("Cary, NC", "Cary, North Carolina"), []),
        (("St. Louis, Missouri", "Saint Louis, MO"), []),
        (("Cary, NC", "Cary, NC 27511"), []),
        (("Sampleton", "Sampelton"), []),
        (("Springfield, IL", "Springfield, MA"), [1, 2]),
    ],
)
def test_a_town_that_is_spelt_two_ways_is_one_town(live, towns, paid):
    for number, town in enumerate(towns):
        win(live, Start("boardwalk", booking=ALEX.model_copy(update={"id": str(number), "hometown": town})))
    assert payable(live) == paid


@pytest.mark.parametrize("town", ["", "Sampleton"])
@pytest.mark.parametrize(
    ("first", "second", "paid"),
    [
        ("Jonathan Example", "Jonathon Example", []),
        ("Dan Example", "Daniel Example", []),
        ("Dan Example", "Example, Dan J.", []),
        ("Edward Example", "Ed Example", []),
        ("Bob Example", "Robbie Example", []),
        ("D. Example", "Dan Example", []),
        ("Dan J. Example", "Dan James Example", []),
        ("E. Example", "Ann Example", [1, 2]),
        ("Jose Nunes", "José Núñez", []),
        ("Ann Example-Sample", "Ann Example", []),
        ("Mary Example", "Mark Example", [1, 2]),
        ("Dan J. Example", "Dan K. Example", [1, 2]),
        ("Example", "Ann Example", [1, 2]),
        ("Example 1", "Example 11", [1, 2]),
    ],
)
def test_names_that_are_written_two_ways_may_be_one_person(live, town, first, second, paid):
    for number, name in enumerate((first, second)):
        booking = Booking(game="boardwalk", contestant=name, hometown=town, id=str(number) if town else "")
        win(live, Start("boardwalk", booking=booking))
    assert payable(live) == paid


@pytest.mark.parametrize(("name", "paid"), [("Sam Exampel", [1]), ("Samantha Example", [1]), ("Robin Other", [])])
def test_a_prize_that_is_renamed_to_somebody_else_needs_a_reason(live, name, paid):
    win(live, Start("boardwalk", booking=SAM.model_copy(update={"game": "boardwalk"})))
    live.do(CorrectName(1, name))
    assert payable(live) == paid
    live.do(*(GiveReason(question.entries[0], **RULED) for question in live.snapshot.questions))
    assert payable(live) == [1]


def test_a_prize_that_is_renamed_to_somebody_from_another_town_is_their_second(live):
    win(live, Start("boardwalk", booking=ALEX.model_copy(update={"hometown": "Mockford"})))
    win(live, Start("boardwalk", booking=SAM.model_copy(update={"game": "boardwalk"})))
    live.do(CorrectName(2, "Alex Example"))
    live.do(GiveReason(live.view["seq"], **RULED))
    assert payable(live) == []


def test_a_name_that_is_changed_back_needs_no_reason(live):
    win(live, Start("boardwalk", booking=ALEX))
    live.do(CorrectName(1, "Robin Other"), CorrectName(1, "Alex Example"))
    assert payable(live) == [1]


@pytest.mark.parametrize("blank", ["", "TBD"])
@pytest.mark.parametrize(("name", "paid"), [("Jo Other", [1, 2]), ("Alex Example", [])])
def test_a_game_with_no_name_is_not_payable_until_it_has_one(live, blank, name, paid):
    win(live, Start("boardwalk", blank), source=OSC)
    win(live, Start("boardwalk", booking=ALEX))
    assert payable(live) == [2]
    live.do(CorrectName(1, name))
    assert payable(live) == paid


@pytest.mark.parametrize(
    ("loser", "taken_away"),
    [("Alex Example", ReplaceContestant(ALEX, SAM, game=1)), ("", ThrowOut())],
)
def test_a_loss_that_is_given_away_or_had_no_name_holds_the_next_prize_until_it_is_explained(live, loser, taken_away):
    live.do(UseRundown((ALEX, SAM)), Start("boardwalk", loser))
    live.play("6 5 continue 3")
    win(live, taken_away, Start("boardwalk", booking=ALEX))
    assert payable(live) == []


def test_namesakes_from_different_towns_are_each_paid(live):
    for town in ("Sampleton", "Mockford"):
        win(live, Start("boardwalk", booking=ALEX.model_copy(update={"id": town, "hometown": town})))
    assert payable(live) == [1, 2]


@pytest.mark.parametrize("ruling", ["twice", "apart"])
def test_a_ruling_settles_the_games_that_it_was_made_in_sight_of_and_no_more(live, ruling):
    for _ in range(2):
        win(live, Start("boardwalk", "Alex Example"))
    (question,) = live.snapshot.questions
    allowed = ruling_that_allows(question, live.snapshot.played_index.people, **RULED)
    settlement = allowed if ruling == "twice" else DifferentPeople(question.games, **RULED)
    assert "its reason now" in live.send(replace(settlement, why=" ")).error
    live.do(settlement, settlement)
    assert payable(live) == [1, 2]
    win(live, Start("boardwalk", "Alex Example"))
    assert payable(live) == []


def test_somebody_who_was_ruled_to_play_twice_may_play_their_line_again_and_only_once(live):
    win(live, Start("boardwalk", booking=ALEX))
    win(live, PlayTwice(ALEX.person_id, ALEX.contestant, **RULED), Start("boardwalk", booking=ALEX))
    assert payable(live) == [1, 2]
    assert "only one prize" in live.send(Start("boardwalk", booking=ALEX)).error


def test_a_rehearsal_asks_nothing_about_who_is_paid(table):
    for name in ("Alex Example", "Alex Example", ""):
        win(table, Start("boardwalk", name))
    table.do(CorrectName(1, "Somebody Else"))
    assert table.snapshot.questions == []
