import shutil
import zipfile

import pytest

from studio.games.rule_files import load_rules, rules_text
from studio.looks.source import theme_or_its_look
from studio.paperwork.backup import back_up, restore
from studio.sealing.keys import SealKeys
from studio.settings.show_settings import load_settings
from studio.show.commands import Start
from studio.show.rulings import Award
from tests.support import Table, assert_refused, studio


@pytest.fixture
def show(tmp_path, closing):
    """Its console is still running, so its last entries are not yet in the journal's main file."""
    (tmp_path / "show/paperwork").mkdir(parents=True)
    live = closing(Table(tmp_path / "show/live.sqlite", live=True))
    live.do(Start("chest", "Alex Example"), Award(500), Start("chest"))
    (tmp_path / "show/paperwork/day.pdf").write_bytes(b"%PDF")
    return live


def test_a_backup_restores_to_the_same_record_and_never_holds_the_key(show, tmp_path):
    SealKeys().export(tmp_path / "show/notes.doc")
    archive = tmp_path / "show/backup.zip"
    for _ in range(2):
        made = studio("backup", "--show", tmp_path / "show", "--out", archive)
    assert (made.returncode, "backup.zip, notes.doc" in made.stdout) == (0, True)
    with zipfile.ZipFile(archive) as opened:
        assert not [name for name in opened.namelist() if SealKeys().own().encode() in opened.read(name)]

    assert show.journal.head.hash in studio("restore", archive, tmp_path / "again").stdout
    assert studio("verify", "--show", tmp_path / "again", "--head", show.journal.head.hash).returncode == 0
    assert (tmp_path / "again/paperwork/day.pdf").read_bytes() == b"%PDF"
    assert_refused(studio("restore", archive, tmp_path / "again"), "not empty")


def test_a_damaged_backup_restores_nothing_and_another_file_is_not_replaced(show, tmp_path):
    archive = tmp_path / "backup.zip"
    studio("backup", "--show", tmp_path / "show", "--out", archive)
    whole = archive.read_bytes()
    for damaged in (whole[: len(whole) // 2], whole[:300] + bytes(50) + whole[350:]):
        archive.write_bytes(damaged)
        assert_refused(studio("restore", archive, tmp_path / "again"), "damaged")
    assert not (tmp_path / "again").exists()
    (tmp_path / "letter.zip").write_text("Dear producer")
    assert_refused(studio("backup", "--show", tmp_path / "show", "--out", tmp_path / "letter.zip"), "another file")


def test_a_theme_and_rules_that_are_kept_outside_the_show_come_back_with_it(show, tmp_path):
    brand = tmp_path / "brand"
    (brand / "art").mkdir(parents=True)
    (brand / "theme.toml").write_text("# ours")
    (brand / "art/die.svg").write_text("<svg/>")
    (brand / "chest.toml").write_text(rules_text(load_rules("chest").model_copy(update={"version": "ours"})))
    settings = f"theme = '{brand}'  # new\n[rules]\nchest = '../brand/chest.toml'\n[[board]]\ntheme = '{brand}'"
    (tmp_path / "show/show.toml").write_text(settings)
    back_up(tmp_path / "show", tmp_path / "backup.zip")
    shutil.rmtree(brand)

    again = tmp_path / "again"
    restore(tmp_path / "backup.zip", again)
    restored = load_settings(again)
    assert (theme_or_its_look(restored.board[0].theme, again) / "art/die.svg").exists()
    assert (theme_or_its_look(restored.theme, again) / "theme.toml").read_text() == "# ours"
    assert restored.rule_files(again).load("chest").version == "ours"
    assert "# new" in (again / "show.toml").read_text()
    assert (tmp_path / "show/show.toml").read_text() == settings
