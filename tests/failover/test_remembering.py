"""What a folder has learnt from the mirror still counts when the share is unplugged, and what it has not is said."""

import contextlib
import csv
import json
import os
import shutil
import sqlite3
import subprocess
import zipfile
from dataclasses import replace

import pytest

from studio.app.running_show import RunningShow
from studio.common.errors import Refused
from studio.failover import comparing
from studio.failover.comparing import compare_with_copies
from studio.failover.copy_notes import add_to_notes, read_notes
from studio.failover.kept_copies import keep_beside_mirror
from studio.failover.spare.spare_console import SpareConsole
from studio.paperwork.audit import open_live_journal
from studio.paperwork.backup import back_up, restore
from studio.show.commands import Propose, Start, Take
from studio.show.console_commands import TakeOver
from studio.show.doubts import Sighting
from studio.show.rulings import Award
from tests.failover.test_forks import RULED, do, doubts_in, ledger_of, settings
from tests.support import AS_A_PLAIN_USER, CHECKOUT, STUDIO, studio, until
from ui.cli.shared import whole_record

A_WIN = (Start("boardwalk", "Bo Example"), Award(100_000))


class Studio:
    """A main console that has taped one game, and a spare that has followed it."""

    def __init__(self, root):
        self.main, self.spare, self.mirror = root / "main", root / "spare", root / "share/mirror"
        self.mirror.parent.mkdir()
        self.tape(self.main, Start("boardwalk", "Alex Example"), Propose(6), Take(), Award(500))
        shutil.copytree(self.main, self.spare)

    def tape(self, folder, *commands, mirrored=True, take_over=None):
        with RunningShow(folder, settings(self.mirror if mirrored else None), True, take_over=take_over) as show:
            do(show, *commands)
            last = f'"n":{show.snapshot.state.seq},'.encode()
            until(
                lambda: not mirrored or (read_notes(folder / "live.sqlite").mirror and last in self.mirror.read_bytes())
            )

    def win_on_the_spare(self):
        self.tape(self.spare, *A_WIN, take_over=TakeOver(missing=()))

    @contextlib.contextmanager
    def unplugged(self):
        away = self.mirror.parent.rename(self.mirror.parent.with_name("away"))
        yield
        away.rename(self.mirror.parent)


@pytest.fixture
def day(tmp_path):
    return Studio(tmp_path)


def compare(folder):
    with open_live_journal(folder) as journal:
        return compare_with_copies(folder, journal)


def test_a_mirror_that_was_ahead_stops_the_papers_until_the_console_has_caught_up(day, tmp_path):
    day.win_on_the_spare()
    assert studio("verify", "--show", day.main).returncode == 1
    with day.unplugged():
        for command in ("report", "deliver"):
            refused = studio(command, "--show", day.main, "--out", tmp_path / "out")
            assert (refused.returncode, "up to entry 7" in refused.stderr) == (1, True)
    assert not (tmp_path / "out").exists()
    with contextlib.closing(SpareConsole(day.main, settings(), day.mirror)):
        until(lambda: not compare(day.main).doubts)
    with day.unplugged():
        assert (doubts_in(day.main), str(ledger_of(day.main).total)) == ([], "$100,500")


@pytest.mark.parametrize("where", ["a kept copy", "the notes", "a copy in the same epoch", "lines after damage"])
def test_whatever_shows_a_missing_game_beside_the_mirror_is_remembered(day, where):
    if where == "a kept copy":
        day.tape(day.spare, *A_WIN, mirrored=False)
        with open_live_journal(day.spare) as other:
            keep_beside_mirror(day.mirror, other.show, other.rows(), other.last())
        day.mirror.unlink()
    elif where == "the notes":
        add_to_notes(day.mirror, ledger_of(day.main).show, [Sighting("Wall", 2, 9)])
    elif where == "a copy in the same epoch":
        day.tape(day.main, Start("boardwalk", "Cy Example"), Propose(6), Take(), Award(1), mirrored=False)
        day.tape(day.spare, *A_WIN)
    else:
        day.win_on_the_spare()
        day.mirror.write_bytes(day.mirror.read_bytes().replace(b'{"n":5,', bytes(7)))
    assert compare(day.main).doubts
    with day.unplugged():
        assert compare(day.main).doubts


def test_a_kept_copy_that_cannot_be_read_does_not_hide_a_mirror_that_is_ahead(day):
    day.mirror.with_name("mirror.old1").mkdir()
    assert compare(day.main).is_uncompared
    day.win_on_the_spare()
    assert [doubt.id for doubt in compare(day.main).doubts] == ["behind the mirror"]


def test_a_running_console_hears_what_was_learnt_and_its_ruling_settles_it(day):
    with RunningShow(day.main, settings(), live=True) as show:
        day.win_on_the_spare()
        assert compare(day.main).doubts
        with day.unplugged():
            (doubt,) = until(lambda: show.doubts)
            do(show, replace(doubt.settle, **RULED))
            assert not compare(day.main).doubts


def test_a_console_that_catches_up_during_the_audit_does_not_leave_the_papers_short(day, monkeypatch):
    day.win_on_the_spare()

    def catch_up_and_compare(folder, journal):
        with contextlib.closing(SpareConsole(day.main, settings(), day.mirror)):
            until(lambda: journal.last().n == 7)
        return compare_with_copies(folder, journal)

    monkeypatch.setattr(whole_record, "compare_with_copies", catch_up_and_compare)
    with open_live_journal(day.main) as journal:
        ledger, comparison = whole_record.audit_and_compare(day.main, journal)
    assert (str(ledger.total), comparison.doubts) == ("$100,500", [])


@pytest.mark.posix("file permissions")
def test_a_read_only_folder_is_remembered_for_and_its_backup_remembers_too(day, tmp_path):
    def as_a_plain_user(*arguments):
        return subprocess.run([*AS_A_PLAIN_USER, *STUDIO, *arguments, "--show", day.main], capture_output=True)

    day.win_on_the_spare()
    for path in (*day.main.rglob("*"), day.main):
        path.chmod(0o555)
    before = {path: path.read_bytes() for path in day.main.rglob("*") if path.is_file()}
    assert as_a_plain_user("verify").returncode == 1
    with day.unplugged():
        assert b"up to entry 7" in as_a_plain_user("backup", "--out", tmp_path / "backup.zip").stderr
        restore(tmp_path / "backup.zip", tmp_path / "again")
        assert "up to entry 7" in doubts_in(tmp_path / "again")[0]
    assert {path: path.read_bytes() for path in day.main.rglob("*") if path.is_file()} == before


@pytest.mark.linux("pdftotext")
def test_papers_and_a_package_that_were_not_compared_say_so_on_their_face(day, tmp_path):
    no_clips = ("--without=clip", "--without=review", "--without=sound")
    with day.unplugged():
        assert studio("report", "--show", day.main, "--out", tmp_path / "papers").returncode == 0
        assert studio("deliver", "--show", day.main, "--out", tmp_path / "edit", *no_clips).returncode == 0
    for name in ("day.pdf", "game-001.pdf"):
        text = subprocess.check_output(["pdftotext", tmp_path / "papers" / name, "-"], encoding="utf-8")
        assert text.count("NOT COMPARED WITH THE MIRROR") == 1 + text.count("\f")  # at the top, and at each page's foot
    for name in ("papers/as-run.csv", "papers/prizes.csv", "papers/dice.csv", "edit/as-run.csv"):
        heading, *rows = csv.reader((tmp_path / name).read_text("utf-8-sig").splitlines())
        assert {row[heading.index("mirror")] for row in rows} == {"NOT COMPARED"}
    assert "NOT COMPARED WITH THE MIRROR" in (tmp_path / "edit/contents.txt").read_text()


def test_a_comparison_counts_later_only_for_that_very_record_and_not_in_mid_game(day):
    def is_uncompared_when_unplugged():
        with day.unplugged():
            return compare(day.main).is_uncompared

    compare(day.main)
    assert not is_uncompared_when_unplugged()
    day.tape(day.main, Start("boardwalk", "Bo Example"))
    assert is_uncompared_when_unplugged()
    compare(day.main)
    assert is_uncompared_when_unplugged()


@pytest.mark.parametrize("mirror", ["blank", "another show's", "damaged"])
def test_a_mirror_that_tells_nothing_is_no_comparison(day, mirror):
    others = (CHECKOUT / "tests/fixtures/format-1/mirror.jsonl").read_bytes()
    day.mirror.write_bytes(
        {"blank": b"", "another show's": others, "damaged": day.mirror.read_bytes() + b"\0\n"}[mirror]
    )
    comparison = compare(day.main)
    assert (comparison.is_uncompared, mirror in comparison.fault) == (True, True)
    assert "NOT COMPARED" in back_up(day.main, day.main / "backup.zip", comparison).warnings[0]


@pytest.mark.posix("a named pipe, which stands for a share that hangs")
def test_a_mirror_that_hangs_is_given_up(day, monkeypatch):
    monkeypatch.setattr(comparing, "_ANSWER_SECONDS", 0.05)
    day.mirror.unlink()
    os.mkfifo(day.mirror)
    comparison = compare(day.main)
    day.mirror.write_bytes(b"")  # This frees the thread that is waiting for it.
    assert (comparison.is_uncompared, comparison.fault) == (True, "it does not answer")


def test_a_backup_in_doubt_says_so_when_it_is_made_inside_itself_and_when_it_is_restored(day, tmp_path):
    unaware = shutil.copytree(day.main, tmp_path / "unaware")
    day.win_on_the_spare()
    archive = tmp_path / "backup.zip"
    made = studio("backup", "--show", day.main, "--out", archive)
    assert (made.returncode, "not whole" in made.stdout, "IN DOUBT" in made.stderr) == (1, True, True)
    with zipfile.ZipFile(archive) as opened:
        assert b"IN DOUBT" in opened.read("mmc-studio-backup-WARNING.txt")
        assert json.loads(opened.read("mmc-studio-backup.json"))["doubts"]
    with day.unplugged():
        restored = studio("restore", archive, tmp_path / "again")
        assert (restored.returncode, "IN DOUBT" in restored.stderr) == (0, True)
        assert doubts_in(tmp_path / "again")
        with pytest.raises(Refused, match="had a doubt"):
            back_up(unaware, archive, compare(unaware))


def test_restore_finds_a_doubt_that_the_backup_does_not_declare(tmp_path):
    show = shutil.copytree(CHECKOUT / "tests/fixtures/format-1-forked/spare", tmp_path / "show")
    back_up(show, tmp_path / "backup.zip")
    assert "IN DOUBT" in studio("restore", tmp_path / "backup.zip", tmp_path / "again").stderr


def test_the_backup_of_a_journal_that_was_cut_short_stays_in_doubt(day, tmp_path):
    with contextlib.closing(sqlite3.connect(day.main / "live.sqlite")) as db:
        db.executescript("DROP TRIGGER no_delete; DELETE FROM entries WHERE n > 2")
    with day.unplugged():
        back_up(day.main, tmp_path / "backup.zip", compare(day.main))
        restore(tmp_path / "backup.zip", tmp_path / "again")
        assert "up to entry 4" in doubts_in(tmp_path / "again")[0]
