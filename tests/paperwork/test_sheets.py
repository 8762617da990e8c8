"""What the sheets and the CSVs say of questions, throws, rulings, people and demonstrations."""

import csv
import html
import io
import re
import subprocess

import pytest

from studio.games.rule_files import rules_text
from studio.journal.replay import history_of_game
from studio.paperwork import sheets
from studio.paperwork.as_taped.airings import read_airings
from studio.paperwork.as_taped.timeline import Timeline
from studio.paperwork.editor.markers import Kind, timelines_of
from studio.paperwork.editor.selection import select
from studio.paperwork.tables import plain_files
from studio.paperwork.unplayed import read_unplayed
from studio.rundown.store import save_rundown
from studio.show.asides import Note
from studio.show.booking import Booking
from studio.show.commands import Press, Propose, Start, Take, UseRuleFiles, UseRundown
from studio.show.console_commands import GiveReason, PickUp
from studio.show.people.commands import DifferentPeople, PlayTwice, ReplaceContestant
from studio.show.rule_files import RuleFiles
from studio.show.rulings import Award, ThrowOut
from studio.show.throws import SetAside, UseThrow
from tests.support import TRAY, rules
from tests.taping import Taping
from ui.widgets.printing import pdf_of

RULED = {"by": "Pat Example", "why": "An example"}
TO_SIGN = "name, signature, date"


@pytest.fixture
def taping(tmp_path, closing):
    return closing(Taping(tmp_path))


def stop_with_17_000(taping, name, episode=""):
    taping.start("boardwalk", name, episode)
    taping.play("6 5 stop")


def words_of(sheet):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", sheet.partition("<body>")[2])).split())


def sheet_of(taping, game=1):
    return words_of(sheets.game_sheet(taping.ledger().games[game - 1]))


def day_of(taping):
    ledger = taping.ledger()
    return words_of(sheets.day_sheet(ledger, unplayed=read_unplayed(taping.path.parent, ledger.index)))


def table_of(taping, name, *columns):
    rows = csv.DictReader(io.StringIO(dict(plain_files(taping.ledger()))[name].removeprefix("\ufeff")))
    return [tuple(row[column] for column in columns) for row in rows]


def test_only_an_official_game_with_no_open_question_is_payable_and_has_lines_to_sign(taping):
    stop_with_17_000(taping, "Alex Example")
    stop_with_17_000(taping, "Bo Example")
    taping.do(Award(5000))
    ruling = taping.view["seq"]
    taping.do(Start("boardwalk", "Cy Example"), ThrowOut(**RULED), Start("boardwalk", "Di Example"))
    why = f"Awarded $5,000. Prize: $17,000 before, $5,000 after ($12,000 less) (entry {ruling}). No reason is given."
    assert table_of(taping, "prizes.csv", "winnings", "payable", "flag") == [
        ("17000", "yes", ""),
        ("5000", "no", why),
        ("0", "no", ""),
        ("", "no", ""),
        ("22000", "no", "$5,000 of this total is not payable (game 2)."),
    ]
    assert [TO_SIGN in sheet_of(taping, game) for game in (1, 2, 3, 4)] == [True, False, False, False]
    assert f"Do not sign or pay until this is settled: {why}" in sheet_of(taping, 2)
    assert "thrown out, and pays nothing" in sheet_of(taping, 3)
    assert "This game is not over" in sheet_of(taping, 4)
    assert "Payable now: $17,000" in day_of(taping)
    assert day_of(taping).endswith(f"Game 4 is not over. Game 2: {why}")

    taping.do(Award(0, **RULED), GiveReason(ruling, **RULED))
    assert table_of(taping, "prizes.csv", "payable") == [("yes",), ("yes",), ("no",), ("yes",), ("",)]
    assert f"Prizes, 2026-03-02 · $22,000 in all Producer: {TO_SIGN}" in day_of(taping)
    for words in (sheet_of(taping, 2), day_of(taping)):
        assert "Awarded $5,000 Prize: $17,000 before, $5,000 after ($12,000 less) Pat Example An example" in words


def test_a_restarted_game_says_which_thrown_out_game_holds_it_up(taping):
    taping.do(Start("boardwalk", "Alex Example"), ThrowOut(restart=True))
    taping.play("6 5 stop")
    assert "In game 1, which was thrown out: Game thrown out" in sheet_of(taping, 2)


def test_every_throw_is_on_paper_with_what_became_of_it(taping):
    taping.start("boardwalk", "Alex Example")
    taping.play("6 5")
    taping.do(Propose(3), Propose(2), source=TRAY)
    early = taping.view["seq"] - 1
    taping.do(SetAside(), Propose("continue"), Take(), UseThrow(), Take())
    assert [row for row in table_of(taping, "as-run.csv", "kind", "play", "flag") if "throw" in row[0]] == [
        ("throw", "not taken", "NO REASON GIVEN"),
        ("throw", "official", ""),
        ("use-throw", "official", ""),
    ]
    assert table_of(taping, "dice.csv", "die", "play", "face_2", "face_3")[1:] == [
        ("tray", "not taken", "0", "1"),
        ("tray", "official", "1", "0"),
    ]
    assert TO_SIGN not in sheet_of(taping)

    taping.do(GiveReason(early, "the operator", "The die was being handled"))
    sheet = sheet_of(taping)
    assert "Roll 3 from tray came early" in sheet
    assert "Roll 3 from tray was set aside the operator The die was being handled" in sheet
    assert ("None." in sheet, TO_SIGN in sheet) == (False, True)
    ledger = taping.ledger()
    markers = timelines_of(ledger.lines, ledger.games)[0].markers
    assert [marker.name for marker in markers if marker.kind is Kind.INCIDENT] == [
        "Roll 3 from tray came early",
        "Roll 2 from tray came early",
        "Roll 3 from tray was set aside",
    ]


def test_a_throw_that_was_used_and_then_rejected_is_nowhere_official(taping):
    taping.start("boardwalk", "Alex Example")
    taping.do(Propose(3), Propose(2), source=TRAY)
    taping.do(UseThrow(), Press.REJECT)
    assert {play for (play,) in table_of(taping, "as-run.csv", "play")[1:]} == {"not taken"}


def test_a_pick_up_is_no_ruling_but_keeps_any_who_and_why(taping):
    stop_with_17_000(taping, "Alex Example")
    taping.do(PickUp(1, "Pat Example", "Boom in shot"))
    sheet = sheet_of(taping)
    assert ("Pat Example: Boom in shot" in sheet, "Rulings None." in sheet, TO_SIGN in sheet) == (True, True, True)


def test_a_ruling_on_a_second_prize_is_on_the_sheets_that_it_concerns(taping):
    for name in ("Alex Example", "Bo Example", "Alex Example", "Bo Example", "Cy Example"):
        stop_with_17_000(taping, name)
    assert "DOUBLE PAYMENT" in sheet_of(taping, 1)
    alex = taping.snapshot.played_index.people.players[3]
    taping.do(PlayTwice(alex.person, alex.name, **RULED), DifferentPeople((2, 4), **RULED))
    words = [sheet_of(taping, game) for game in range(1, 6)]
    assert ["may have 2 prizes Pat Example" in sheet for sheet in words] == [True, False, True, False, False]
    assert ["different people Pat Example" in sheet for sheet in words] == [False, True, False, True, False]
    assert all(TO_SIGN in sheet for sheet in words)


def test_a_change_of_rules_is_on_the_day_sheet_and_on_the_sheet_that_it_held_up(taping, tmp_path):
    stop_with_17_000(taping, "Alex Example")
    (tmp_path / "own.toml").write_text(rules_text(rules("boardwalk", top_prize=250_000)))
    taping.do(UseRuleFiles(RuleFiles(tmp_path, {"boardwalk": "own.toml"})))
    stop_with_17_000(taping, "Bo Example")
    (question,) = taping.snapshot.questions
    taping.do(GiveReason(question.entries[0], **RULED))
    sheets_with_it = [
        "to $250,000 Pat Example" in words for words in (sheet_of(taping), sheet_of(taping, 2), day_of(taping))
    ]
    assert sheets_with_it == [False, True, True]


def test_the_day_sheet_has_episode_totals_and_the_bookings_that_were_not_played(taping, tmp_path):
    def booked(name, episode="101", **more):
        return Booking(game="boardwalk", contestant=f"{name} Example", episode=episode, **more)

    lines = [booked("Alex"), booked("Bo", "102"), booked("Cy", did_not_play=True), booked("Di", "102"), booked("Ed")]
    lines += [Booking(contestant=f"{name} Example", alternate=True) for name in ("Flo", "Gus")]
    alex, bo, _, _, ed, flo, _ = rundown = save_rundown(tmp_path, lines)
    taping.do(UseRundown(rundown), ReplaceContestant(bo, flo), Start("boardwalk", booking=alex), Award(1, **RULED))
    taping.do(Start("boardwalk", "Walk-on Example"), Award(20, **RULED), Start("boardwalk", booking=ed))
    taping.do(ThrowOut(**RULED), Start("boardwalk", "Flo Example"), Award(300, **RULED))
    day = day_of(taping)
    assert "101 1, 2, 3 $21 102 4 $300" in day
    assert re.findall(r"(\w+) Example Advance to Boardwalk ([A-Z][\w ]+?) (?=10\d|Notes)", day) == [
        ("Bo", "Replaced by Flo Example"),
        ("Cy", "Marked as did not play"),
        ("Di", "Not played"),
        ("Ed", "Game 3 was thrown out"),
    ]
    assert "Gus" not in day
    assert ["takes the place of Bo" in sheet_of(taping, game) for game in (1, 4)] == [False, True]

    (tmp_path / "rundown.toml").write_text("[[booking")
    assert "The rundown cannot be read" in day_of(taping)
    assert "Replaced by Flo Example" in day_of(taping)


def test_a_demonstration_comes_after_the_signature_and_wins_nothing(taping):
    stop_with_17_000(taping, "Alex Example")
    taping.do(Press.DEMO)
    taping.play("2")
    signed, _, after = sheet_of(taping).rpartition(TO_SIGN)
    assert "emonstration" not in signed
    assert "landed on Boardwalk. That would have won" in after
    assert "$100,000" not in after
    assert after.endswith("Winnings: $17,000")


@pytest.mark.linux("pdftotext")
def test_wherever_the_page_breaks_the_lines_to_sign_have_the_name_and_the_amount_beside_them(taping, qapp):
    stop_with_17_000(taping, "Alex Example")
    taping.do(*[Note("An example")] * 10)
    pages_signed = set()
    for _ in range(12):
        taping.do(Note("An example"))
        (game,) = taping.ledger().games
        pdf = pdf_of(sheets.game_sheet(game), "", "", sheets.game_heading(game))
        pages = subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=pdf).decode().split("\f")[:-1]
        headings = [page.count("Alex Example · Game 1, 2026-03-02 · $17,000") for page in pages]
        assert headings == [2 if TO_SIGN in page else 1 for page in pages]
        pages_signed.add(len(pages))
    assert pages_signed == {1, 2}


def test_a_ruling_on_an_earlier_game_disturbs_no_clip_marker_or_package(taping):
    stop_with_17_000(taping, "Alex Example", "101")
    stop_with_17_000(taping, "Bo Example", "102")

    def for_the_editor():
        ledger = taping.ledger()
        timelines = [Timeline(read_airings(taping.journal, history_of_game(taping.journal, n), 1)) for n in (1, 2)]
        clips = [(timeline.views, timeline.frames) for timeline in timelines]
        return clips, [line.n for line in select(ledger, "102").lines], timelines_of(ledger.lines, ledger.games)

    clips, lines, (timeline,) = for_the_editor()
    taping.do(Award(5000, game=1, **RULED))
    clips_after, lines_after, (timeline_after,) = for_the_editor()
    assert (clips_after, lines_after) == (clips, lines)
    assert timeline_after.markers[:-1] == timeline.markers
    assert timeline_after.markers[-1].name == "Ruling: Awarded $5,000"
