"""New papers and backups take the place of this show's earlier ones, and of nothing else."""

import errno
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from studio.common.errors import Refused
from studio.failover.comparing import compare_with_copies
from studio.journal.writer import create_journal
from studio.paperwork.audit import open_live_journal
from studio.paperwork.backup import back_up, restore
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.papers_folder import PREVIOUS, replace_papers
from studio.paperwork.replacing import only_writer_of
from studio.paperwork.written_papers import MANIFEST
from studio.show.commands import Start
from studio.show.comparison import NO_MIRROR
from studio.show.rulings import Award
from tests.support import CHECKOUT, Table, assert_refused, studio
from tests.taping import write_report

FIRST_RELEASE = pytest.mark.parametrize("first_release", [False, True], ids=["this release", "first release"])


def tape(folder, *names, game="chest"):
    folder.mkdir(exist_ok=True)
    table = Table(folder / "live.sqlite", live=True)
    for name in names:
        table.do(Start(game, name), Award(500))
    table.close()
    return folder


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "papers"


@pytest.fixture
def shows(tmp_path):
    """Monday, a copy of it from after its first game, and Tuesday."""
    early = shutil.copytree(tape(tmp_path / "monday", "Alex Example"), tmp_path / "early")
    return tape(tmp_path / "monday", "Bo Example", "Cy Example"), early, tape(tmp_path / "tuesday", "Di Example")


@pytest.fixture
def report(qapp, out):
    """Writes the papers, and gives their content. The first release's papers had no list of their files."""

    def write(folder, first_release=False, out=out):
        write_report(folder, out)
        if first_release:
            (out / MANIFEST).unlink()
        return contents(out)

    return write


def test_the_commands_refuse_another_shows_papers_and_backup(shows, report, out, tmp_path):
    monday, _, tuesday = shows
    report(monday)
    back_up(monday, out / "day.zip")
    before = contents(out)
    assert_refused(studio("report", "--show", tuesday, "--out", out), "another show's papers", "another --out")
    assert_refused(studio("backup", "--show", tuesday, "--out", out / "day.zip"), "another show's backup", "new name")
    assert contents(out) == before


@FIRST_RELEASE
def test_papers_are_kept_from_another_show_and_from_an_earlier_copy(shows, report, out, first_release):
    monday, early, tuesday = shows
    before = report(monday, first_release)
    with pytest.raises(Refused, match="another show's papers"):
        report(tuesday)
    with pytest.raises(Refused, match="a later record of this show, with 6 entries to this one's 2"):
        report(early)
    assert contents(out) == before


@FIRST_RELEASE
def test_a_shows_own_papers_are_replaced_and_the_users_files_stay(shows, report, out, first_release):
    monday, early, _ = shows
    report(early, first_release)
    users = {"game-001-signed.pdf": b"a scan", "seals/photo.jpg": b"a photo"}
    for name, content in users.items():
        (out / name).write_bytes(content)
    after = report(monday)
    assert b"Cy Example" in after["prizes.csv"]
    assert after.keys() == report(monday, out=out.with_name("fresh")).keys() | users.keys()
    assert users.items() <= after.items()


@FIRST_RELEASE
def test_papers_from_a_fork_are_replaced_whole_once_the_folder_keeps_that_fork(shows, report, first_release):
    monday, early, _ = shows
    report(monday, first_release)
    tape(early, "Ed Example", game="boardwalk")
    with pytest.raises(Refused, match="a later record"):
        report(early)
    with open_live_journal(monday) as other:
        create_journal(early / "live.sqlite.old1", other.show, other.rows())
    of_games = {name for name in report(early) if "game-" in name}
    assert of_games == {"game-001.pdf", "game-002.pdf", "seals/game-001-seal-1.txt"}


@FIRST_RELEASE
@pytest.mark.parametrize("is_signed_in_place", [False, True])
def test_a_signed_sheet_under_the_sheets_own_name_stops_the_report(
    shows, report, out, first_release, is_signed_in_place
):
    sheet = report(shows[1], first_release)["game-001.pdf"]
    (out / "game-001.pdf").write_bytes((sheet if is_signed_in_place else b"%PDF") + b"a signature\n%%EOF\n")
    before = contents(out)
    with pytest.raises(Refused, match=r"game-001\.pdf has the name of a paper"):
        report(shows[0])
    assert contents(out) == before


def test_sheets_that_the_first_release_left_among_another_shows_are_not_deleted(shows, report, out, tmp_path):
    monday, _, tuesday = shows
    report(monday, first_release=True)
    report(tuesday, first_release=True, out=tmp_path / "second")
    shutil.copytree(tmp_path / "second", out, dirs_exist_ok=True)
    before = contents(out)
    with pytest.raises(Refused, match=r"game-002\.pdf \(like 3 more"):
        report(tuesday)
    assert contents(out) == before


def test_papers_can_go_in_the_show_folder_but_not_over_a_file_or_a_package(shows, report, out):
    monday = shows[0]
    record = (monday / "live.sqlite").read_bytes()
    for _ in range(2):
        assert report(monday, out=monday)["live.sqlite"] == record
    with pytest.raises(Refused, match="is a file"):
        report(monday, out=monday / "live.sqlite")
    out.mkdir()
    (out / "contents.txt").write_text("The editor's package for episode 101")
    shutil.copy(monday / "as-run.csv", out)
    with pytest.raises(Refused, match="an editor's package"):
        report(monday)


def test_a_second_report_at_the_same_time_is_refused(shows, report, out):
    with open_live_journal(shows[0]) as journal:
        ledger = read_ledger(journal)

    def papers_with_a_report_halfway():
        yield "prizes.csv", b"the first"
        with pytest.raises(Refused, match="Another command is writing"):
            report(shows[0])
        yield "dice.csv", b"the first"

    replace_papers(out, papers_with_a_report_halfway(), ledger, NO_MIRROR)
    assert contents(out).keys() == {"prizes.csv", "dice.csv", MANIFEST}


@pytest.mark.parametrize("stuck", ["day.pdf", "game-001.pdf", "seals/SHA256SUMS"])
def test_a_paper_that_is_open_in_a_viewer_leaves_the_old_set_whole(shows, report, out, monkeypatch, stuck):
    before = report(shows[1])
    unlink = os.unlink

    def unlink_as_windows_does(path, **options):
        if path == out / stuck:
            raise PermissionError(errno.EACCES, "The file is in use")
        unlink(path, **options)

    monkeypatch.setattr(os, "unlink", unlink_as_windows_does)
    with pytest.raises(Refused, match="Close any that are open"):
        report(shows[0])
    assert contents(out) == before


@pytest.mark.posix("a limit on the size of files")
def test_a_disk_that_fills_halfway_leaves_the_old_set_whole(shows, report, out):
    import resource

    before = report(shows[1])
    with open_live_journal(shows[0]) as journal:
        ledger = read_ledger(journal)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    too_large = [("prizes.csv", b"new"), ("day.pdf", bytes(2**24 + 1))]
    resource.setrlimit(resource.RLIMIT_FSIZE, (2**24, limits[1]))
    try:
        with pytest.raises(Refused, match="disk's space"):
            replace_papers(out, too_large, ledger, NO_MIRROR)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(out) == before


# Writes a show's tables over copies of a folder. Each try dies one renaming or removal later than the last.
_DIE_AT_EACH_STEP = """
import itertools, os, shutil, sys
from pathlib import Path
from studio.paperwork.audit import open_live_journal
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.papers_folder import replace_papers
from studio.paperwork.tables import plain_files
from studio.show.comparison import NO_MIRROR

with open_live_journal(Path(sys.argv[1])) as journal:
    ledger = read_ledger(journal)
for last_step in itertools.count():
    out = Path(shutil.copytree(sys.argv[2], f"{sys.argv[2]}-{last_step}"))
    if os.fork() == 0:
        steps = itertools.count()
        changes = ("os.rename", "os.remove")
        sys.addaudithook(lambda event, _: event in changes and next(steps) == last_step and os._exit(9))
        replace_papers(out, [(name, text.encode()) for name, text in plain_files(ledger)], ledger, NO_MIRROR)
        os._exit(0)
    if os.wait()[1] == 0:
        break
"""


@pytest.mark.posix("fork")
@FIRST_RELEASE
def test_a_crash_at_any_step_leaves_a_whole_set_and_never_a_mix(shows, report, out, first_release):
    monday, early, tuesday = shows
    old = report(early, first_release)
    subprocess.run([sys.executable, "-c", _DIE_AT_EACH_STEP, monday, out], check=True, timeout=120)
    *crashed, finished = sorted(out.parent.glob("papers-*"), key=lambda path: int(path.name.split("-")[1]))
    new = contents(finished)
    assert len(crashed) > len(old) + len(new)
    for folder in crashed:
        seen = {name: content for name, content in contents(folder).items() if not name.startswith((".", PREVIOUS))}
        assert seen.items() <= old.items() or seen.items() <= new.items()
        assert seen in (old, new) or contents(folder / PREVIOUS) == old
        with pytest.raises(Refused, match="another show's papers"):
            report(tuesday, out=folder)
        assert contents(folder) in (old, new)


def as_the_first_release_wrote_it(archive):
    with zipfile.ZipFile(archive) as opened:
        files = {name: opened.read(name) for name in opened.namelist()}
    files["mmc-studio-backup.json"] = json.dumps({"backup": "mmc-studio", "format": 1})
    with zipfile.ZipFile(archive, "w") as rewritten:
        for name, content in files.items():
            rewritten.writestr(name, content)


@FIRST_RELEASE
def test_a_backup_is_replaced_only_from_the_same_record_or_a_later_one(shows, tmp_path, first_release):
    monday, early, tuesday = shows
    archive = tmp_path / "backup.zip"
    back_up(early, archive)
    if first_release:
        as_the_first_release_wrote_it(archive)
    head = back_up(monday, archive).head
    if first_release:
        as_the_first_release_wrote_it(archive)
    (tmp_path / "new").mkdir()
    (tmp_path / "new/show.toml").touch()
    for folder, cause in ((tuesday, "another show's"), (early, "a later record"), (tmp_path / "new", "a live record")):
        with pytest.raises(Refused, match=cause):
            back_up(folder, archive)
    assert restore(archive, tmp_path / "again").head == head


def test_a_stored_backup_is_kept_from_another_show_and_replaced_by_its_own(shows, tmp_path):
    archive = Path(shutil.copy(CHECKOUT / "tests/fixtures/format-1-backup-and-kit/monday.zip", tmp_path))
    with pytest.raises(Refused, match="another show's backup"):
        back_up(shows[2], archive)
    head = restore(archive, tmp_path / "again").head
    assert back_up(tmp_path / "again", archive).head == head


def test_a_backup_that_has_a_fork_is_replaced_only_by_a_folder_that_keeps_it(shows, tmp_path):
    monday, early, _ = shows
    without = shutil.copytree(monday, tmp_path / "without")
    with open_live_journal(tape(early, "Ed Example")) as other:
        create_journal(monday / "live.sqlite.old1", other.show, other.rows())
    archive = tmp_path / "backup.zip"
    back_up(early, archive)
    with open_live_journal(monday) as journal:
        comparison = compare_with_copies(monday, journal)
    back_up(monday, archive, comparison)
    with pytest.raises(Refused, match="whose entry 4 this folder lacks"):
        back_up(without, archive)


def test_a_show_that_has_never_been_live_replaces_only_its_own_backup(tmp_path):
    archive = tmp_path / "backup.zip"
    for name in ("monday", "tuesday"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "show.toml").write_text(f"# {name}")
    back_up(tmp_path / "monday", archive)
    with pytest.raises(Refused, match="another show's backup"):
        back_up(tmp_path / "tuesday", archive)
    (tmp_path / "monday/show.toml").write_text("# changed")
    assert back_up(tape(tmp_path / "monday", "Alex Example"), archive).head


def test_a_backup_that_lacks_a_theme_does_not_replace_one_that_has_it(shows, tmp_path):
    (tmp_path / "brand").mkdir()
    (tmp_path / "brand/theme.toml").write_text("# ours")
    (shows[0] / "show.toml").write_text("theme = '../brand'")
    back_up(shows[0], tmp_path / "backup.zip")
    shutil.rmtree(tmp_path / "brand")
    with pytest.raises(Refused, match=r"looks/.*, which a new backup would lack"):
        back_up(shows[0], tmp_path / "backup.zip")


def test_a_backup_replaces_no_other_zip_or_folder_and_clears_only_its_own_draft(shows, tmp_path):
    monday = shows[0]
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as photos:
        photos.writestr("photo.jpg", "a photo")
    for other in (tmp_path / "photos.zip", monday, monday / "live.sqlite"):
        with pytest.raises(Refused, match="another file"):
            back_up(monday, other)
    archive = tmp_path / "backup.zip"
    with only_writer_of(archive, tmp_path / ".unfinished-backup.zip.lock"), pytest.raises(Refused, match="Another"):
        back_up(monday, archive)
    for name in ("backup.zip", "friday.zip"):
        (tmp_path / f".unfinished-0a1b2c3d-{name}").touch()
    back_up(monday, archive)
    assert [path.name for path in tmp_path.glob(".*")] == [".unfinished-0a1b2c3d-friday.zip"]
