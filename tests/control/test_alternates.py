"""An alternate plays as themselves, and a walk-on can be stood by."""

import pytest

from studio.paperwork.ledger_reader import read_ledger
from studio.show.booking import Booking
from studio.show.cards import ShowGraphic
from studio.show.commands import AdjustOutputs, LoadNextGame, Press, Start, Take, UseRundown
from studio.show.people.commands import ChangePhoto, ReplaceContestant
from tests.support import pick

PHOTO = "0123456789ab"
ALEX = Booking(
    id="a",
    game="boardwalk",
    episode="101",
    contestant="Alex Example",
    hometown="Sampleton",
    notes="Nervous",
    photo_id=PHOTO,
)
SAM = Booking(id="s", game="boardwalk", episode="102", contestant="Sam Example")
ROBIN = Booking(id="r", game="chest", contestant="Robin Example", hometown="Mockford", alternate=True)
RUNDOWN = (ALEX, SAM, ROBIN)
AS_ROBIN = ("boardwalk", "Robin Example", "Mockford", "")


@pytest.fixture
def show(live):
    live.do(UseRundown(RUNDOWN))
    return live


def queue(show):
    return [(line.episode, line.contestant) for line in show.snapshot.still_to_play]


def on_air(show):
    return pick(show.view, "game contestant hometown photo")


def test_an_alternate_and_a_line_that_did_not_play_are_not_queued(live):
    live.do(UseRundown((ALEX.model_copy(update={"did_not_play": True}), SAM, ROBIN)))
    assert queue(live) == [("102", "Sam Example")]
    assert "replace somebody" in live.send(LoadNextGame(ROBIN)).error


def test_an_alternate_takes_the_place_through_a_restart_and_a_new_import(show):
    show.do(ReplaceContestant(ALEX, ROBIN))
    show.restart()
    show.do(UseRundown((ROBIN, ALEX, SAM)))
    assert queue(show) == [("101", "Robin Example"), ("102", "Sam Example")]
    show.do(Press.NEXT)
    assert (on_air(show), show.snapshot.present_booking.notes) == (AS_ROBIN, "")


@pytest.mark.parametrize("moved", [[], [ALEX.model_copy(update={"episode": "109"})]])
def test_an_alternate_keeps_the_place_when_the_office_drops_or_moves_the_other_person(show, moved):
    show.do(ReplaceContestant(ALEX, ROBIN), UseRundown((SAM, *moved, ROBIN)))
    assert queue(show) == [("101", "Robin Example"), ("102", "Sam Example"), *[("109", "Alex Example")] * len(moved)]


def test_replacing_whoever_stands_by_takes_their_name_and_notes_off_every_screen(show):
    show.do(LoadNextGame(), AdjustOutputs("host_text", "Nervous"), ShowGraphic("name"), ReplaceContestant(ALEX, ROBIN))
    assert pick(show.view, "card host_text") == ("", "")
    show.do(Take())
    assert on_air(show) == AS_ROBIN


@pytest.mark.parametrize(("moves", "questions"), [("", 0), ("6", 1)])
def test_replacing_whoever_is_playing_is_a_question_once_they_have_moved(show, moves, questions):
    show.do(Press.NEXT)
    show.play(moves)
    show.do(ReplaceContestant(ALEX, ROBIN, game=1))
    assert (on_air(show), queue(show)) == (AS_ROBIN, [("102", "Sam Example")])
    (game,) = read_ledger(show.journal).games
    assert (game.history.booking.hometown, game.history.booking.episode) == ("Mockford", "101")
    assert len(game.questions) == questions


def test_an_earlier_game_can_be_given_to_who_really_played_it_with_nothing_on_air(show):
    for _ in range(2):
        show.do(Press.NEXT)
        show.play("6 5 stop")
    show.do(ShowGraphic("recap"), ReplaceContestant(ALEX, ROBIN, game=1))
    assert show.view["contestant"] == "Sam Example"
    assert [game.history.booking.contestant for game in read_ledger(show.journal).games] == [
        *("Robin Example", "Sam Example")
    ]


def test_an_alternate_cannot_be_somebody_who_has_played(show):
    show.do(Press.NEXT)
    show.play("6 5 stop")
    assert "only one prize" in show.send(ReplaceContestant(SAM, ALEX)).error


def test_an_alternate_who_is_typed_in_is_found_by_name_or_is_new(show):
    for line, name in ((ALEX, "robin example"), (SAM, "Kim Example")):
        show.do(ReplaceContestant(line, Booking(game="chest", contestant=name)))
    assert queue(show) == [("101", "Robin Example"), ("102", "Kim Example")]
    show.do(LoadNextGame(show.snapshot.still_to_play[1]), Take())
    assert queue(show) == [("101", "Robin Example")]


def test_a_walk_on_stands_by_with_nothing_on_air_and_n_leaves_them_there(show):
    show.do(LoadNextGame(Booking(game="chest", contestant="Kim Example")), LoadNextGame())
    assert pick(show.view, "game standby") == (None, True)
    show.do(Take())
    assert (on_air(show), len(queue(show))) == (("chest", "Kim Example", "", ""), 2)


def test_standing_a_booked_name_by_uses_their_booking(show):
    show.do(LoadNextGame(Booking(game="boardwalk", contestant="alex example")))
    assert show.snapshot.standing_by == ALEX


def test_a_photo_is_changed_during_a_game_and_never_falls_on_the_next(live):
    live.do(Start("boardwalk", "Kim Example"), ChangePhoto(1, "kim.jpg", PHOTO))
    live.restart()
    assert live.view["photo"] == PHOTO
    live.do(Press.RESUME)
    live.play("6 5 stop")
    live.do(Start("boardwalk"))
    assert (live.send(ChangePhoto(1, "kim.jpg", PHOTO)).status, live.view["photo"]) == ("error", "")
