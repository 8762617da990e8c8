"""One booking has at most one official prize."""

import pytest

from studio.paperwork.ledger_reader import read_ledger
from studio.rundown.importing import import_rundown
from studio.rundown.store import load_rundown
from studio.show.booking import Booking
from studio.show.commands import Press, Start, UseRundown
from studio.show.for_operator.same_person import Answers, SamePersonQuestion
from studio.show.rulings import Award, Rewind, ThrowOut, Undo
from tests.support import assert_refused, studio

ALEX = Booking(id="a1", game="boardwalk", episode="101", contestant="Alex Example")
FIRST_DRAFT = ["101,boardwalk,Jon Example", "102,chest,Sam Example"]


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
    assert read_ledger(live.journal).total == 100_000


def test_a_second_game_needs_a_ruling_in_a_live_show_and_none_in_rehearsal(live, table):
    for show in (live, table):
        show.do(Start("boardwalk", booking=ALEX), Award(1))
    table.do(Start("boardwalk", booking=ALEX))
    assert "has had game 1" in live.send(Start("boardwalk", booking=ALEX)).error
    live.do(ThrowOut(), Start("boardwalk", booking=ALEX))


def test_walk_ons_of_one_name_are_not_one_booking(live):
    live.do(Start("boardwalk", "Alex Example"), Award(1), Start("boardwalk", "Alex Example"), Award(2))
    assert read_ledger(live.journal).warnings() == []


def test_a_restart_remembers_a_contestant_from_over_500_games_ago(live):
    live.do(Start("boardwalk", booking=ALEX), Award(1), *[Start("boardwalk"), Award(1)] * 510)
    live.restart()
    live.do(UseRundown((ALEX,)))
    assert not live.snapshot.still_to_play


@pytest.fixture
def office(live, tmp_path):
    """Writes the office's spreadsheet. Jon has played from its first draft."""

    def write(*lines):
        (tmp_path / "office.csv").write_text("\n".join(["Episode,Game,Contestant", *lines]))
        return tmp_path / "office.csv"

    live.do(UseRundown(tuple(import_rundown(write(*FIRST_DRAFT), tmp_path).bookings)), Press.NEXT, Award(1))
    return write


def still_to_play(live):
    live.do(UseRundown(load_rundown(live.path.parent)))
    return [booking.contestant for booking in live.snapshot.still_to_play]


@pytest.mark.parametrize(
    "lines",
    [
        ["101,chest,Sam Example", "102,boardwalk,Jon Example"],
        ["101,boardwalk,Sam Example", "102,chest,JON EXAMPLE"],
        ["102,chest,Sam Example"],
    ],
)
def test_a_rundown_that_is_rearranged_queues_nobody_again(live, office, tmp_path, lines):
    for draft in (lines, FIRST_DRAFT):
        import_rundown(office(*draft), tmp_path)
        assert still_to_play(live) == ["Sam Example"]


@pytest.mark.parametrize("name", ["John Example", "Jonathan Specimen"])
def test_a_new_name_in_place_of_one_that_has_played_is_asked_about(live, office, tmp_path, name):
    path = office(f"101,boardwalk,{name}", FIRST_DRAFT[1])
    before = load_rundown(tmp_path)
    with pytest.raises(SamePersonQuestion) as question:
        import_rundown(path, tmp_path)
    assert (question.value.dropped, question.value.added, load_rundown(tmp_path)) == (["Jon Example"], [name], before)
    import_rundown(path, tmp_path, Answers({"Jon Example": name}))
    assert still_to_play(live) == ["Sam Example"]


@pytest.mark.parametrize(
    ("answer", "queued"),
    [(["--same", "Jon Example=Joan Example"], ["Sam Example"]), (["--different"], ["Joan Example", "Sam Example"])],
)
def test_without_a_window_the_question_says_how_to_answer(live, office, tmp_path, answer, queued):
    command = ("rundown", office("101,boardwalk,Joan Example", FIRST_DRAFT[1]), "--into", tmp_path)
    assert_refused(studio(*command), '--same "Jon Example=Joan Example"', "--different")
    assert_refused(studio(*command, "--same", "Nobody=Joan Example"), "Nobody")
    assert studio(*command, *answer).returncode == 0
    assert still_to_play(live) == queued


def test_a_corrected_name_that_came_before_the_old_one_went_is_asked_about(live, office, tmp_path):
    import_rundown(office("101,boardwalk,John Example", *FIRST_DRAFT), tmp_path)
    path = office("101,boardwalk,John Example", FIRST_DRAFT[1])
    with pytest.raises(SamePersonQuestion):
        import_rundown(path, tmp_path)
    note = import_rundown(path, tmp_path, Answers({"Jon Example": "John Example"})).notes[0]
    assert ("correct the name" in note, still_to_play(live)) == (True, ["Sam Example"])
