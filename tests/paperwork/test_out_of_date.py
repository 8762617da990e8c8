"""Papers on disk never disagree with the record in silence."""

import csv
import shutil
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner

from studio.app import papers_watch
from studio.app.role_switcher import RoleSwitcher
from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.failover.comparing import compare_with_copies
from studio.journal.writer import create_journal
from studio.paperwork.audit import open_live_journal
from studio.paperwork.written_papers import MANIFEST, NOTICE
from studio.settings.show_settings import OscSettings, Settings
from studio.show.asides import CorrectName, Note
from studio.show.commands import Press, Start
from studio.show.console_commands import GiveReason
from studio.show.people.commands import PlayTwice
from studio.show.rulings import Award
from tests.support import ANY_PORT, Table, until
from tests.taping import write_report
from ui.cli.shared.stale_papers import mark_stale_papers
from ui.cli.verify import verify

RULED = {"by": "Pat Example", "why": "An example"}
SETTINGS = Settings(osc=OscSettings(listen=ANY_PORT, send=()))
LATE_RULING = Award(5000, game=1, **RULED)
AS_WRITTEN = [("17000", "yes"), ("2000", "yes"), ("19000", "")]
MARKED = [("", "no"), ("2000", "yes"), ("", "no")]

pytestmark = pytest.mark.usefixtures("qapp")


def tape(folder, *commands):
    table = Table(folder / "live.sqlite", live=True)
    table.do(*commands)
    table.close()


def game(name, prize):
    return Start("boardwalk", f"{name} Example"), Award(prize, **RULED)


def prizes_in(folder):
    with (folder / "prizes.csv").open(encoding="utf-8-sig", newline="") as file:
        return [(row["winnings"], row["payable"]) for row in csv.DictReader(file)]


def set_apart_in(folder):
    return {path.name.removeprefix("OUT-OF-DATE-") for path in folder.glob("OUT-OF-DATE-*")}


def mark(folder):
    with open_live_journal(folder) as journal:
        return mark_stale_papers(folder, compare_with_copies(folder, journal))


def papers_row(show):
    return next((row for row in show.health() if row.name == "Papers"), None)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "anywhere"


@pytest.fixture
def monday(tmp_path, out):
    """Two games, whose papers have been written outside the show folder."""
    folder = tmp_path / "monday"
    folder.mkdir()
    tape(folder, *game("Alex", 17_000), *game("Bo", 2000))
    write_report(folder, out)
    return folder


def test_a_console_marks_the_papers_after_a_late_ruling_and_the_next_report_replaces_them(monday, out, closing):
    written = sorted(out.iterdir())
    show = closing(RunningShow(monday, SETTINGS, live=True))
    show.submit(LATE_RULING).result()
    assert "marked so" in until(lambda: papers_row(show)).advice
    assert prizes_in(out) == MARKED
    assert set_apart_in(out) == {"game-001.pdf", "day.pdf", "as-run.csv", "dice.csv"}
    assert show.unsettled == "The papers are out of date."

    write_report(monday, out)
    show.papers.look_now()
    until(lambda: papers_row(show) is None)
    assert (sorted(out.iterdir()), prizes_in(out)[0]) == (written, ("5000", "yes"))


def test_a_ruling_just_before_the_console_closes_is_marked(monday, out):
    with RunningShow(monday, SETTINGS, live=True) as show:
        show.submit(LATE_RULING).result()
    until(lambda: prizes_in(out) == MARKED)


@pytest.mark.parametrize("live", [True, False], ids=["live", "rehearsing"])
def test_after_a_crash_the_next_console_marks_them(monday, out, closing, live):
    tape(monday, LATE_RULING)
    show = closing(RunningShow(monday, SETTINGS, live=live))
    until(lambda: papers_row(show))
    assert prizes_in(out) == MARKED


def test_after_a_crash_verify_marks_them(monday, out):
    tape(monday, LATE_RULING)
    result = CliRunner().invoke(verify, [f"--show={monday}"])
    assert ("The papers are out of date" in result.stderr, prizes_in(out)) == (True, MARKED)


@pytest.mark.parametrize(
    ("since", "prizes", "sheets"),
    [
        ([Note("Good take"), Press.HOLD, Press.RESUME], AS_WRITTEN, set()),
        (game("Cy", 1), [*AS_WRITTEN[:2], ("", "no")], {"day.pdf"}),
        ([PlayTwice("somebody", "Cy Example", **RULED)], AS_WRITTEN, {"day.pdf"}),
        (game("Alex", 1), MARKED, {"day.pdf", "game-001.pdf"}),
        ([CorrectName(1, "Alec Example")], MARKED, {"day.pdf", "game-001.pdf"}),
        ([GiveReason(2, "Lee Example", "Another")], MARKED, {"day.pdf", "game-001.pdf"}),
    ],
    ids=["a note and a hold", "a later game", "a ruling on the show", "a second prize", "a name", "a reason"],
)
def test_only_what_has_become_wrong_is_marked(monday, out, since, prizes, sheets):
    tape(monday, *since)
    assert bool(mark(monday)) == bool(sheets)
    assert (prizes_in(out), {name for name in set_apart_in(out) if name.endswith(".pdf")}) == (prizes, sheets)


def test_papers_from_the_middle_of_a_game_are_marked_when_it_ends(monday, out, closing):
    table = closing(Table(monday / "live.sqlite", live=True))
    table.do(Start("boardwalk", "Cy Example"))
    write_report(monday, out)
    table.play("6 5")
    assert mark(monday) == ""
    table.play("stop")
    assert (bool(mark(monday)), prizes_in(out)[-1]) == (True, ("", "no"))


def test_files_that_somebody_has_changed_are_left_alone_and_the_warning_names_them(monday, out):
    theirs = {"prizes.csv": b"paid", "game-001.pdf": b"a scan", "game-001-signed.pdf": b"a scan"}
    for name, content in theirs.items():
        (out / name).write_bytes(content)
    tape(monday, LATE_RULING)
    write_report(monday, monday / "paperwork")
    assert "somebody has changed prizes.csv and game-001.pdf" in mark(monday)
    assert {name: (out / name).read_bytes() for name in theirs} == theirs
    assert (out / NOTICE).exists()


def test_whichever_step_of_marking_fails_the_set_is_still_known(monday, out, monkeypatch):
    tape(monday, LATE_RULING)
    as_written = shutil.copytree(out, out.with_name("as written"))
    replace = Path.replace
    for steps in range(4):
        allowed = iter(range(steps))

        def replace_until_it_dies(path, target, allowed=allowed):
            if next(allowed, None) is None:
                raise OSError("The disk has gone")
            return replace(path, target)

        with monkeypatch.context() as dying:
            dying.setattr(Path, "replace", replace_until_it_dies)
            assert "not all say so" in mark(monday)
        write_report(monday, shutil.copytree(out, out.with_name(f"died at {steps}")))
        assert (mark(monday), prizes_in(out)) == ("", MARKED)
        shutil.rmtree(out)
        shutil.copytree(as_written, out)


def test_a_stick_that_was_pulled_is_warned_of_and_marked_when_it_is_back(monday, out):
    pulled = out.rename(out.with_name("pulled"))
    assert mark(monday) == ""
    tape(monday, LATE_RULING)
    assert ("out of reach" in mark(monday), out.exists()) == (True, False)
    write_report(monday, monday / "paperwork")
    assert mark(monday) == ""
    pulled.rename(out)
    assert (mark(monday), prizes_in(out)) == ("", MARKED)


def test_a_folder_that_hangs_holds_up_neither_the_others_nor_closing(monday, out, monkeypatch):
    write_report(monday, monday / "paperwork")
    check_and_mark, is_back = papers_watch.check_and_mark, threading.Event()
    monkeypatch.setattr(papers_watch, "_HUNG_SECONDS", 0.05)
    monkeypatch.setattr(
        papers_watch,
        "check_and_mark",
        lambda place, *more: is_back.wait() and None if place == out else check_and_mark(place, *more),
    )
    with RunningShow(monday, SETTINGS, live=True) as show:
        show.submit(LATE_RULING).result()
        until(lambda: prizes_in(monday / "paperwork") == MARKED)
        until(lambda: [papers for papers in show.papers.sets if papers.is_out_of_date and not papers.is_within_reach])
    is_back.set()


@pytest.mark.parametrize("added", [b"", b"paid,Zo\xeb\r\n"])
def test_the_first_releases_papers_are_marked_in_their_usual_place_and_never_rewritten(monday, out, added):
    usual = out.rename(monday / "paperwork")
    (usual / "prizes.csv").write_bytes(prizes := (usual / "prizes.csv").read_bytes() + added)
    (usual / MANIFEST).unlink()
    (monday / "live.sqlite-reports").unlink()
    tape(monday, LATE_RULING)
    assert (bool(mark(monday)), (usual / "prizes.csv").exists()) == (True, False)
    assert (usual / "OUT-OF-DATE-prizes.csv").read_bytes() == prizes
    write_report(monday, usual)
    assert set_apart_in(usual) == set()


def test_an_old_copy_leaves_later_papers_alone_unless_it_keeps_their_fork(monday, out, tmp_path):
    early = shutil.copytree(monday, tmp_path / "early")
    tape(monday, *game("Cy", 300))
    write_report(monday, out)
    tape(early, Note("Elsewhere"))
    assert (mark(early), set_apart_in(out)) == ("", set())
    with pytest.raises(Refused, match="a later record"):
        write_report(early, out)
    with open_live_journal(monday) as other:
        create_journal(early / "live.sqlite.old1", other.show, other.rows())
    assert (bool(mark(early)), set(prizes_in(out))) == (True, {("", "no")})


def test_a_copy_of_the_show_marks_its_own_papers_and_not_the_originals(monday, out, tmp_path, closing):
    write_report(monday, monday / "paperwork")
    copy = shutil.copytree(monday, tmp_path / "copy")
    tape(copy, LATE_RULING)
    show = closing(RunningShow(copy, SETTINGS, live=None))
    until(lambda: papers_row(show))
    assert [prizes_in(place) for place in (copy / "paperwork", monday / "paperwork", out)] == [
        MARKED,
        *[AS_WRITTEN] * 2,
    ]


def test_a_spare_learns_where_the_papers_are_and_marks_them_as_it_catches_up(
    monday, out, tmp_path, closing, monkeypatch
):
    monkeypatch.setattr(papers_watch, "_PASS_SECONDS", 0.05)
    mirror = tmp_path / "mirror"
    with RunningShow(monday, SETTINGS.model_copy(update={"mirror": mirror}), live=True) as main:
        until(lambda: (tmp_path / "mirror-reports").exists())
        main.papers.close()  # so that only the spare can mark them
        main.submit(LATE_RULING).result()
    assert prizes_in(out) == AS_WRITTEN
    closing(RoleSwitcher(lambda folder: SETTINGS, tmp_path / "spare", mirror_to_follow=mirror))
    until(lambda: prizes_in(out) == MARKED)
