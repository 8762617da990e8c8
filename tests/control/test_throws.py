"""Every throw is in the record, and one that is not taken is a question."""

from datetime import datetime, timedelta

import pytest

from studio.paperwork.ledger_reader import read_ledger
from studio.show.asides import Note
from studio.show.booking import Booking
from studio.show.commands import LateThrow, LoadNextGame, Press, Propose, Start, Take
from studio.show.console_commands import EndPickUp, GiveReason, PickUp
from studio.show.rulings import Undo
from studio.show.sources import CONSOLE
from studio.show.throws import MAX_WAITING, SetAside, UseThrow
from tests.support import OSC, TRAY, pick

RULED = {"by": "Pat Example", "why": "An example"}


@pytest.fixture
def offer(live):
    """At this offer of $17,000, a 3 loses and a 2 wins."""
    live.do(Start("boardwalk", "Alex Example"))
    live.play("6 5")
    return live


@pytest.fixture
def due(offer):
    offer.play("continue")
    return offer


def throw(show, *values):
    show.do(*map(Propose, values), source=TRAY)


def waiting(show):
    return [one.move for one in show.snapshot.state.waiting_throws]


def questions(show):
    """Gives the subjects of the open questions, once a restarted console and the papers are seen to agree."""
    found, on_paper = show.snapshot.questions, read_ledger(show.journal).games[0].questions
    show.restart()
    assert found == show.snapshot.questions == on_paper
    return [question.subject for question in found]


def test_an_early_throw_waits_and_is_never_taken_by_itself(offer):
    throw(offer, 3)
    offer.play("continue")
    assert (waiting(offer), offer.view["pending"]) == ([3], None)
    assert "nothing to take" in offer.send(Take()).error
    assert questions(offer) == ["Roll 3 from tray came early"]
    assert waiting(offer) == [3]


def test_a_waiting_throw_is_used_only_when_it_is_due(offer):
    throw(offer, 3)
    assert "offer is open" in offer.send(UseThrow()).error
    offer.play("continue")
    offer.do(UseThrow(), Take())
    assert (offer.view["outcome"], questions(offer)) == ("lost", [])


def test_a_win_with_a_second_throw_is_not_payable_until_the_first_has_a_reason(offer):
    throw(offer, 3)
    first = offer.view["seq"]
    offer.play("continue")
    throw(offer, 2)
    offer.do(Take(), source=OSC)
    assert (offer.view["winnings"], offer.cues[-1]) == (100_000, "win")
    assert questions(offer) == ["Roll 3 from tray was set aside, for roll 2 from tray"]
    offer.do(GiveReason(first, **RULED))
    assert read_ledger(offer.journal).games[0].is_payable


def test_using_the_first_throw_leaves_the_second_waiting(offer):
    throw(offer, 3)
    offer.play("continue")
    throw(offer, 2)
    offer.do(UseThrow(), Take())
    assert (offer.view["outcome"], waiting(offer), len(questions(offer))) == ("lost", [2], 1)


def test_a_throw_that_still_waits_when_she_stops_is_a_question(offer):
    throw(offer, 3)
    offer.play("stop")
    offer.do(Start("chest", "Sam Example"))
    assert questions(offer) == ["Roll 3 from tray came early"]


@pytest.mark.parametrize("floor_is_first", [True, False])
@pytest.mark.parametrize(("source", "origin"), [(OSC, "from a remote"), (None, "typed")])
def test_taking_a_value_other_than_the_floors_is_a_question(due, source, origin, floor_is_first):
    steps = [lambda: throw(due, 3), lambda: due.do(Propose(2), **({"source": source} if source else {}))]
    for step in steps if floor_is_first else reversed(steps):
        step()
    assert "tray read roll 3" in due.snapshot.prompts.prompt
    due.do(Take())
    assert questions(due) == [f"Roll 3 from tray was set aside, for roll 2 {origin}"]
    assert read_ledger(due.journal).lines[-1].floor_read == "roll 3"


@pytest.mark.parametrize("floor_is_first", [True, False])
def test_typing_what_the_floor_read_is_no_question_and_one_roll(due, floor_is_first):
    steps = [lambda: throw(due, 2), lambda: due.do(Propose(2))]
    for step in steps if floor_is_first else reversed(steps):
        step()
    due.do(Take())
    dice = read_ledger(due.journal).dice
    assert (questions(due), dice["tray", "official"], ("tray", "not taken") in dice) == ([], {2: 1}, False)


def test_playing_on_when_she_pressed_stop_is_a_question(offer):
    throw(offer, "stop")
    offer.do(Propose("continue"), Take())
    assert questions(offer) == ["Stop from tray was set aside, for continue typed"]


@pytest.mark.parametrize("way", [[Press.REJECT], [Undo(**RULED)], [Propose(2), Propose(4), Take()]])
def test_the_floors_pending_throw_never_just_vanishes(due, way):
    throw(due, 3)
    due.do(*way)
    assert [subject[:6] for subject in questions(due)] == ["Roll 3"]


def test_rejecting_a_remotes_roll_brings_the_dies_back(due):
    throw(due, 3)
    due.do(Propose(2), source=OSC)
    due.do(Press.REJECT)
    assert (due.view["pending"], questions(due)) == (3, [])


@pytest.mark.parametrize(("stop", "go_on"), [(Press.HOLD, Press.RESUME), (PickUp(3), EndPickUp())])
def test_a_throw_during_a_hold_or_a_pick_up_waits(due, stop, go_on):
    due.do(stop)
    throw(due, 3)
    assert due.send(UseThrow()).status == "error"
    due.do(go_on)
    assert (waiting(due), due.view["pending"]) == ([3], None)


def test_a_throw_that_was_held_up_only_waits(due):
    due.do(LateThrow(Propose(3, "roll")), source=TRAY)
    assert (waiting(due), due.view["pending"]) == ([3], None)


@pytest.mark.parametrize("use", [[UseThrow()], [Propose(3), Take()]])
def test_a_demonstration_cannot_use_up_a_throw_that_is_in_question(offer, use):
    throw(offer, 3)
    offer.play("stop")
    for command in (Press.DEMO, *use):
        offer.send(command)
    assert questions(offer) == ["Roll 3 from tray came early"]


@pytest.mark.parametrize(("then", "status"), [([UseThrow(), Take()], "official"), ([SetAside()], "not taken")])
def test_a_throw_during_the_stand_by_waits_in_that_game_and_doubts_no_other(offer, then, status):
    offer.play("stop")
    offer.do(LoadNextGame(Booking(game="boardwalk", contestant="Sam Example")))
    throw(offer, 3)
    offer.restart()
    offer.do(LoadNextGame(), Take())
    assert (offer.cues, waiting(offer), offer.view["pending"]) == (["start"], [3], None)
    offer.do(*then)
    ledger = read_ledger(offer.journal)
    assert (ledger.games[0].is_payable, ledger.dice["tray", status]) == (True, {3: 1})
    assert len(ledger.games[1].questions) == (status == "not taken")


def test_a_reason_sets_a_waiting_throw_aside_in_one_step(offer):
    throw(offer, 3)
    offer.do(GiveReason(offer.view["seq"], "the operator", "The die was being handled"))
    assert (waiting(offer), questions(offer)) == ([], [])


def test_a_second_press_on_a_throw_that_has_gone_does_not_fall_on_the_next(offer):
    throw(offer, 3, 4)
    shown = offer.snapshot.state.waiting_throws[0]
    offer.do(SetAside(shown))
    assert (offer.send(SetAside(shown)).status, waiting(offer)) == ("error", [4])


def test_a_waiting_throw_neither_blocks_a_take_nor_lets_a_double_press_through(offer):
    offer.do(Propose("continue"))
    seen = offer.view["seq"]
    throw(offer, 3)
    offer.do(Take(seen))
    offer.send(Propose(2))
    offer.do(Take(), Start("boardwalk", "Sam Example"), Propose(6), Take())
    offer.send(Propose(1), TRAY, after=0.1)
    assert "double press" in offer.send(Take(), after=0.1).error


def test_a_bouncing_chest_button_is_one_pick_and_another_chest_waits(live):
    live.do(Start("chest"))
    replies = [live.send(Propose(chest, "pick"), TRAY).status for chest in (3, 3, 4, 4)]
    assert (replies, live.view["pending"], waiting(live)) == (["ok", "error", "ok", "error"], 3, [4])


def test_nothing_waits_in_a_demonstration_or_between_games(offer):
    offer.play("stop")
    assert offer.send(Propose(3), TRAY).status == "error"
    offer.do(Press.DEMO)
    throw(offer, 3)
    assert offer.send(Propose(2), TRAY).status == "error"
    offer.do(Press.REJECT)
    assert questions(offer) == []


def test_a_noisy_die_floods_neither_the_journal_nor_the_list(offer):
    before = offer.view["seq"]
    for count in range(500):
        offer.send(Propose(count % 6 + 1), TRAY, after=0.001)
    assert offer.view["seq"] == before + MAX_WAITING
    offer.do(Press.HOLD, Press.RESUME)
    assert offer.view["seq"] == before + MAX_WAITING + 3
    assert "495 more throws, of which the last were roll 3, roll 4" in read_ledger(offer.journal).lines[-2].text
    assert questions(offer) == [f"{MAX_WAITING} throws were not taken"]
    assert pick(offer.view, "phase pending") == ("offer", None)


@pytest.mark.parametrize("command", [UseThrow(), SetAside()])
def test_only_the_console_deals_with_a_throw(offer, command):
    throw(offer, 3)
    assert offer.send(command, OSC).status == "denied"


def test_a_real_throw_that_comes_after_the_noise_is_on_paper(offer):
    throw(offer, *[1] * MAX_WAITING)
    offer.send(Propose(3), TRAY)
    offer.do(Propose("stop"))
    offer.do(Take(offer.view["seq"] - 1))
    assert "the floor gave 1 more throw: roll 3" in read_ledger(offer.journal).lines[-2].text


@pytest.mark.parametrize(
    ("entered_by", "tray_reads", "seconds_later", "doubted"),
    [(CONSOLE, 3, 1, True), (OSC, 3, 9, True), (CONSOLE, 2, 1, False), (TRAY, 3, 1, False), (CONSOLE, 3, 11, False)],
)
def test_a_tray_that_contradicts_a_win_just_after_it_was_taken(due, entered_by, tray_reads, seconds_later, doubted):
    due.do(Propose(2), source=entered_by)
    due.do(Take())
    won_at = datetime.fromisoformat(due.journal.latest(1)[0]["at"])
    due.log.now = lambda: won_at + timedelta(seconds=seconds_later)
    for face in (tray_reads, 5):  # The second is the die being picked up.
        due.send(Propose(face), TRAY)
    doubt = "Roll 3 from tray came just after the game had ended on roll 2, which was not the floor's"
    assert questions(due) == [doubt] * doubted


@pytest.mark.parametrize("reading", [Propose(3), LateThrow(Propose(3, "roll"))])
@pytest.mark.parametrize("meanwhile", [Press.HOLD, Note("Boom"), LoadNextGame(Booking(game="boardwalk"))])
def test_nothing_that_the_operator_does_meanwhile_hides_that_contradiction(due, meanwhile, reading):
    due.do(Propose(2), Take(), meanwhile)
    due.do(reading, source=TRAY)
    assert len(questions(due)) == 1


def test_throws_that_cannot_wait_are_listed_with_no_other_entry_but_not_too_often(offer):
    throw(offer, *[1] * MAX_WAITING)
    before = offer.view["seq"]
    for second in range(15):
        offer.send(Propose(3), TRAY)
        offer.controller.list_overflow_if_due(second)
    listed = [line.text for line in read_ledger(offer.journal).lines[before:]]
    assert [text.count("roll 3") for text in listed] == [1, 10]
