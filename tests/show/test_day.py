"""The results that a snapshot carries, and the day that is listed from them."""

import pytest

from studio.journal.results import read_results
from studio.show.booking import Booking
from studio.show.cards import ShowGraphic
from studio.show.commands import LoadNextGame, Start, Take, UseRundown
from studio.show.for_operator.day import running_day
from studio.show.for_operator.plain_words import in_plain_words
from studio.show.rulings import Award, Disqualify, ThrowOut

RULED = {"by": "Pat Example", "why": "An example"}
ALEX = Booking(id="a", episode="101", game="boardwalk", contestant="Alex Example")
SAM = Booking(id="s", episode="102", game="chest", contestant="Sam Placeholder")


def listed(table):
    return [
        (
            episode.title,
            episode.total if episode.total is None else str(episode.total),
            [(line.contestant, line.ending) for line in episode.lines],
        )
        for episode in running_day(table.snapshot)
    ]


def test_walk_ons_and_rulings_on_earlier_games_are_listed_as_a_restarted_console_reads_them(live):
    live.do(UseRundown((ALEX, SAM)), LoadNextGame(), Take(), Award(500, **RULED))
    live.do(Start("chest", "Kim Specimen"), Disqualify(**RULED), LoadNextGame(), Take(), ThrowOut(**RULED))
    live.do(Award(900, game=1, **RULED))
    assert listed(live) == [
        ("Episode 101", "$900", [("Alex Example", "$900"), ("Kim Specimen", "Disqualified")]),
        ("Episode 102", "$0", [("Sam Placeholder", "Thrown out"), ("Sam Placeholder", "")]),
    ]
    assert read_results(live.journal) == live.snapshot.results


def test_an_episode_whose_first_games_are_too_long_ago_has_no_total_rather_than_a_wrong_one(live, monkeypatch):
    for module in ("show", "journal"):
        monkeypatch.setattr(f"studio.{module}.results.GAMES_KEPT", 2)
    live.do(Start("boardwalk", booking=ALEX), Award(500), Start("boardwalk", "Kim Specimen"), Award(70))
    live.do(Start("chest", booking=SAM), Award(3))
    assert [(title, total) for title, total, _ in listed(live)] == [("Episode 101", None), ("Episode 102", "$3")]
    assert read_results(live.journal) == live.snapshot.results


def test_a_recap_of_a_game_that_never_was_is_refused(live):
    live.do(Start("boardwalk"), Award(1))
    assert "no game 7" in live.send(ShowGraphic("recap", game=7)).error


@pytest.mark.parametrize(
    ("recorded", "shown"),
    [
        ("Ruling: Undid entry 13 (Played on). Prize: $1 ($2 less)", 'Ruling: Undid "Played on". Prize: $1 ($2 less)'),
        ("A console took the show over (epoch 2)", "A console took the show over"),
        ("OSC 10.0.0.7:53211", "OSC 10.0.0.7"),
        ("Note: retake at 10:42", "Note: retake at 10:42"),
    ],
)
def test_the_operator_is_spared_the_records_numbers(recorded, shown):
    assert in_plain_words(recorded) == shown
