"""An import knows who is who, asks when it cannot, and keeps what was done in the console."""

import pytest
from click.testing import CliRunner

from studio.common.errors import Refused
from studio.rundown import alike, matching
from studio.rundown.differences import changes_by_id
from studio.rundown.importing import import_rundown
from studio.rundown.store import load_rundown, save_rundown
from studio.show.booking import Booking
from studio.show.commands import Press, Start, UseRundown
from studio.show.for_operator.same_person import NO_ANSWERS, Answers, SamePersonQuestion
from studio.show.rulings import Award
from tests.support import assert_refused, studio
from ui.cli.main import studio as studio_command

JON, SAM = FIRST_DRAFT = ["101,boardwalk,Jon Example,Erie", "102,chest,Sam Example,Waco"]


@pytest.fixture
def office(live, tmp_path):
    """Writes the office's spreadsheet. Jon has played from its first draft."""

    def write(*lines):
        (tmp_path / "office.csv").write_text("\n".join(["Episode,Game,Contestant,Hometown", *lines]), "utf-8")
        return tmp_path / "office.csv"

    live.do(UseRundown(tuple(import_rundown(write(*FIRST_DRAFT), tmp_path).bookings)), Press.NEXT, Award(1))
    return write


def still_to_play(live):
    live.do(UseRundown(load_rundown(live.path.parent)))
    return [booking.contestant for booking in live.snapshot.still_to_play]


def run(*arguments):
    """Runs a command in this process, and lets its refusal be raised."""
    return CliRunner().invoke(studio_command, map(str, arguments), standalone_mode=False, catch_exceptions=False)


def change_line(show, name, **changes):
    lines = load_rundown(show)
    save_rundown(show, [line.model_copy(update=changes) if line.contestant == name else line for line in lines])


@pytest.mark.parametrize(
    "lines",
    [
        ["101,chest,Sam Example", "102,boardwalk,Jon Example"],
        ["101,boardwalk,Sam Example", "102,chest,JON EXAMPLE"],
        ["102,chest,Sam Example"],
        ["103,chest,Jón  Example.,ERIE", SAM],
        ["101,boardwalk,Jon Example,Eire", SAM],
        ['101,boardwalk,Jon Example,"Erie, PA"', SAM],
    ],
)
def test_a_rundown_that_is_rearranged_or_retyped_queues_nobody_again(live, office, tmp_path, lines):
    for draft in (lines, FIRST_DRAFT):
        import_rundown(office(*draft), tmp_path)
        assert still_to_play(live) == ["Sam Example"]


@pytest.mark.parametrize(
    "line",
    [
        "101,boardwalk,John Example,",
        "101,boardwalk,Jonathan Specimen,",
        "101,boardwalk,Jon Example,Pittsburgh",
        "103,chest,Jon Example,Eire",
    ],
)
def test_a_line_that_may_be_that_of_someone_who_has_played_is_asked_about(live, office, tmp_path, line):
    path, name = office(line, SAM), line.split(",")[2]
    before = load_rundown(tmp_path)
    with pytest.raises(SamePersonQuestion) as question:
        import_rundown(path, tmp_path)
    assert (question.value.dropped, question.value.added, load_rundown(tmp_path)) == (["Jon Example"], [name], before)
    for answers in (Answers({"Jon Example": name}), NO_ANSWERS):
        import_rundown(path, tmp_path, answers)
        assert still_to_play(live) == ["Sam Example"]


@pytest.mark.parametrize(
    ("answer", "queued"),
    [(["--same", "Jon Example=Joan Example"], ["Sam Example"]), (["--different"], ["Joan Example", "Sam Example"])],
)
def test_without_a_window_the_question_says_how_to_answer(live, office, tmp_path, answer, queued):
    command = ("rundown", office("101,boardwalk,Joan Example", SAM), "--into", tmp_path)
    with pytest.raises(Refused, match=r'--same "Jon Example=Joan Example".*--different'):
        run(*command)
    with pytest.raises(Refused, match="Nobody"):
        run(*command, "--same", "Nobody=Joan Example")
    run(*command, *answer)
    assert still_to_play(live) == queued


def test_a_corrected_name_that_came_before_the_old_one_went_is_asked_about(live, office, tmp_path):
    import_rundown(office("101,boardwalk,John Example", *FIRST_DRAFT), tmp_path)
    path = office("101,boardwalk,John Example", SAM)
    with pytest.raises(SamePersonQuestion):
        import_rundown(path, tmp_path)
    note = import_rundown(path, tmp_path, Answers({"Jon Example": "John Example"})).notes[0]
    assert ("correct the name" in note, still_to_play(live)) == (True, ["Sam Example"])


@pytest.mark.parametrize("first_jon", [[JON], []])
def test_a_namesake_from_another_town_is_queued_without_a_question(live, office, tmp_path, first_jon):
    import_rundown(office("103,boardwalk,Jon Example,Mock Falls", *first_jon, SAM), tmp_path)
    assert still_to_play(live) == ["Jon Example", "Sam Example"]
    assert load_rundown(tmp_path)[0].person == ""


@pytest.mark.parametrize(
    "lines",
    [
        [JON, JON, SAM],
        [JON, SAM, "103,chest,jon example,"],
        [JON, SAM, "103,chest,Jon Example,Eire"],
        [JON, "102,chest,Jon Example,Erie"],
        [JON, SAM, "103,chest,Jon B. Example,Erie"],
        [JON, SAM, '103,chest,"Example, Samantha","Waco, Texas"'],
        [JON, SAM, "103,boardwalk,Sam Example,Waco"],
        [JON, SAM, "103,chest,Kim Example,", "104,chest,Kim Example,"],
    ],
)
def test_a_second_line_is_asked_about_whether_or_not_they_have_played(office, tmp_path, lines):
    before = load_rundown(tmp_path)
    with pytest.raises(SamePersonQuestion, match="gives a second line"):
        import_rundown(office(*lines), tmp_path, Answers(others_differ=True))
    assert load_rundown(tmp_path) == before


def test_a_name_that_was_corrected_has_a_second_line_under_the_old_spelling(office, tmp_path):
    import_rundown(office("101,boardwalk,Jonny Example,Erie", SAM), tmp_path, Answers({"Jon Example": "Jonny Example"}))
    with pytest.raises(SamePersonQuestion, match="gives a second line"):
        import_rundown(office("101,boardwalk,Jonny Example,Erie", SAM, "103,chest,Jon Example,Erie"), tmp_path)


def test_a_second_line_under_a_like_name_says_whose_it_may_be(office, tmp_path):
    with pytest.raises(SamePersonQuestion, match=r"Jonathan Example. may be .Jon Example"):
        import_rundown(office(*FIRST_DRAFT, "103,chest,Jonathan Example,Erie"), tmp_path)
    assert len(import_rundown(office(*FIRST_DRAFT, "103,chest,Jonathan Example,Waco"), tmp_path).bookings) == 3


def test_slots_that_are_still_to_be_filled_are_not_one_person(office, tmp_path):
    assert len(import_rundown(office(*FIRST_DRAFT, "103,chest,TBD", "104,chest,TBD"), tmp_path).bookings) == 4


@pytest.mark.parametrize("extra", [JON, "103,chest,Jon Example,Erie"])
@pytest.mark.parametrize(
    ("flag", "lines", "people"), [("--leave-out", 2, 2), ("--two-people", 3, 3), ("--twice", 3, 2)]
)
def test_an_answer_about_a_second_line_is_followed_and_remembered(live, office, tmp_path, extra, flag, lines, people):
    command = ("rundown", office(*FIRST_DRAFT, extra), "--into", tmp_path)
    run(*command, flag, "jon example")
    rundown = load_rundown(tmp_path)
    assert (len({line.id for line in rundown}), len({line.person_id for line in rundown})) == (lines, people)
    assert rundown[0].id in live.snapshot.played_index.played
    run(*command)
    assert load_rundown(tmp_path) == rundown


def test_leaving_a_line_out_answers_for_no_other_line_and_can_be_taken_back(office, tmp_path):
    run("rundown", office(*FIRST_DRAFT, JON, SAM), "--into", tmp_path, "--leave-out", "all")
    with pytest.raises(SamePersonQuestion):
        import_rundown(office(*FIRST_DRAFT, JON, "103,chest,Jon Example,Erie"), tmp_path)
    run("rundown", office(*FIRST_DRAFT, JON, SAM), "--into", tmp_path, "--twice", "Jon Example")
    assert [line.contestant for line in load_rundown(tmp_path)] == ["Jon Example", "Sam Example", "Jon Example"]


@pytest.mark.parametrize(
    ("flag", "has_line", "is_that_game", "is_that_person"),
    [
        ("--played", True, True, True),
        ("--twice", True, False, True),
        ("--two-people", True, False, False),
        ("--leave-out", False, False, False),
    ],
)
def test_a_line_for_a_walk_on_is_asked_about(live, office, tmp_path, flag, has_line, is_that_game, is_that_person):
    live.do(Start("chest", "Kim Example"), Award(1))
    command = ("rundown", office(*FIRST_DRAFT, "103,chest,Kim Example,Testville"), "--into", tmp_path)
    with pytest.raises(SamePersonQuestion, match=f'played as a walk-on.*{flag} "Kim Example"'):
        run(*command)
    run(*command, flag, "Kim Example")
    run(*command)
    played, kim = live.snapshot.played_index.played, load_rundown(tmp_path)[2:]
    assert bool(kim) == has_line
    assert any(line.id in played for line in kim) == is_that_game
    assert any(line.person_id in played for line in kim) == is_that_person


def test_the_command_exits_2_for_a_second_line_and_only_notes_it_without_a_show(office, tmp_path):
    path = office(JON, JON)
    flags = (f'{flag} "Jon Example"' for flag in ("--leave-out", "--two-people", "--twice"))
    assert_refused(studio("rundown", path, "--into", tmp_path), *flags)
    assert "Note: Jon Example has a second line" in run("rundown", path).stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--twice", "Nobody"], "Nobody called"), (["--twice", "Jon Example", "--leave-out", "JON EXAMPLE"], "both name")],
)
def test_an_answer_that_makes_no_sense_is_refused(office, tmp_path, flags, cause):
    with pytest.raises(Refused, match=cause):
        run("rundown", office(JON, JON), "--into", tmp_path, *flags)


def test_a_new_show_is_not_made_until_its_second_lines_are_answered(office, tmp_path):
    command = ("init", tmp_path / "new", "--rundown", office(JON, JON))
    with pytest.raises(SamePersonQuestion):
        run(*command)
    assert not (tmp_path / "new").exists()
    run(*command, "--leave-out", "Jon Example")
    assert len(load_rundown(tmp_path / "new")) == 1


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        ([SAM], "Sam Example stays marked “did not play”."),
        (["105,boardwalk,Sam Example,Waco"], "although the file now says Advance to Boardwalk, episode 105"),
        ([], "Sam Example did not play, so that line is kept"),
    ],
)
def test_did_not_play_stays_so_through_an_import(live, office, tmp_path, lines, note):
    change_line(tmp_path, "Sam Example", did_not_play=True)
    assert note in import_rundown(office(JON, *lines), tmp_path).notes[0]
    assert [line.did_not_play for line in load_rundown(tmp_path)] == [False, True]
    assert still_to_play(live) == []


@pytest.mark.parametrize(("named_by_the_office", "is_kept"), [("", True), ("sam.jpg", False)])
def test_a_photo_from_the_console_is_kept_and_one_that_the_office_took_out_is_not(
    office, tmp_path, named_by_the_office, is_kept
):
    change_line(tmp_path, "Sam Example", photo=named_by_the_office, photo_id="0123456789ab")
    assert bool(import_rundown(office(*FIRST_DRAFT), tmp_path).bookings[1].photo_id) == is_kept


def test_an_alternate_keeps_the_game_that_they_took_over(live, office, tmp_path):
    path = office(*FIRST_DRAFT, ",Alternate,Kim Example,")
    jon, sam, kim = import_rundown(path, tmp_path).bookings
    replaced = save_rundown(tmp_path, [jon, sam.model_copy(update={"did_not_play": True}), kim.in_place_of(sam)])
    assert tuple(import_rundown(path, tmp_path).bookings) == replaced


@pytest.mark.parametrize("spelling", ["Contestant {} Example", "Contestent {} Example", "Other {} Specimen"])
def test_each_name_is_compared_with_only_a_few_others(monkeypatch, spelling):
    played = [Booking(id=str(n), episode="1", game="chest", contestant=f"Contestant {n} Example") for n in range(200)]
    lines = [Booking(episode="1", game="chest", contestant=spelling.format(n)) for n in range(200)]
    nearest, compared = alike.NameIndex.nearest, []
    monkeypatch.setattr(alike.NameIndex, "nearest", lambda *given: compared.extend(found := nearest(*given)) or found)
    question = matching.give_ids(lines, played, played, NO_ANSWERS).question
    assert len(compared) < 20 * len(lines)
    if spelling.startswith("Contestent"):
        assert question.likely == {old.contestant: new.contestant for old, new in zip(played, lines, strict=True)}


def test_only_the_line_that_moved_is_said_to_have_moved():
    old = [Booking(id=letter, game="chest") for letter in "abcde"]
    assert changes_by_id(old, [old[3], *old[:3], old[4]]) == {"d": "Moved."}
