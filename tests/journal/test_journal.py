import contextlib
import sqlite3
from dataclasses import replace
from pathlib import PureWindowsPath

import pytest

from studio.common.errors import Refused
from studio.journal import reader
from studio.journal.reader import Damaged
from studio.journal.replay import replay
from studio.journal.show_folder import ShowFolder
from studio.journal.writer import JournalWriter
from studio.paperwork.audit import audit
from studio.show.commands import Press, Propose, Start, Take
from studio.show.rulings import SetPieces
from tests.support import entries_in, pick, write_locked


def edit(path, script):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_an_entry_is_on_disk_before_anyone_hears_of_it(table):
    on_disk = []
    table.controller.listen(lambda snapshot, cues: on_disk.append(entries_in(table.path)[-1]["result"]["seq"]))
    table.do(Start("boardwalk"))
    table.play("6")
    assert on_disk == [1, 2, 3, 4]


def test_a_live_game_resumes_on_hold_with_its_chests_its_pending_pick_and_no_cue(live):
    live.do(Start("chest", "Sam Example"))
    live.play("3 continue")
    live.do(Propose(5))
    before, loading = live.view, live.loading
    live.restart()
    assert live.view == before | {"hold": True, "seq": before["seq"] + 1}
    assert live.loading == loading
    assert live.cues == []
    assert "Sam Example" in live.log.after(0)[0].text


def test_a_restart_reads_only_the_end_of_a_long_journal(table, monkeypatch):
    monkeypatch.setattr(reader, "CHECKED_AT_OPEN", 3)
    for _ in range(3):
        table.do(Start("boardwalk"))
        table.play("6 5")
    before = table.view
    edit(table.path, "DROP TRIGGER no_update; UPDATE entries SET hash = 'wrong' WHERE n = 5")
    table.restart()
    assert table.view == before
    monkeypatch.undo()
    with pytest.raises(Damaged, match="entry 5 was altered"):
        table.restart()


def test_a_journal_that_cannot_be_written_refuses_play_and_raises_the_alarm(table):
    table.do(Start("boardwalk"), Propose(6))
    before = table.view
    with write_locked(table.path):
        assert "cannot be written" in table.send(Take()).error
        assert table.view == before
        assert "cannot be written" in table.snapshot.journal_fault
    table.controller.retry_journal()
    assert table.snapshot.journal_fault == ""
    table.do(Take())


def test_hold_and_clear_work_without_the_journal_and_are_saved_when_it_returns(table):
    table.do(Start("boardwalk"))
    with write_locked(table.path):
        for press in (Press.HOLD, Press.CLEAR):
            assert "not on disk" in table.send(press).error
        assert table.send(Press.RESUME).status == "error"
        assert pick(table.view, "hold visible seq unsaved") == (True, False, 3, 2)
    table.controller.retry_journal()
    table.restart()
    assert pick(table.view, "hold visible seq") == (True, False, 3)


@pytest.mark.posix("deleting a file that is open")
def test_a_journal_deleted_under_the_show_refuses_play(table):
    table.path.unlink()
    assert "cannot be written" in table.send(Start("chest")).error


def test_entries_cannot_be_changed_or_deleted(table):
    table.do(Start("chest"))
    for script in ("UPDATE entries SET body = ''", "DELETE FROM entries"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            edit(table.path, script)


DAMAGE = {
    "garbage": lambda path: path.write_bytes(b"not a database " * 500),
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:9000]),
    "altered": lambda path: path.write_bytes(path.read_bytes().replace(b'"bank":17000', b'"bank":71000')),
    "entry removed": lambda path: edit(path, "DROP TRIGGER no_delete; DELETE FROM entries WHERE n = 3"),
    "another program's": lambda path: edit(path, "DROP TABLE meta"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_journal_is_refused_and_left_as_it_is(table, damage):
    table.do(Start("boardwalk"))
    table.play("6 5 stop")
    table.close()
    DAMAGE[damage](table.path)
    before = table.path.read_bytes()
    with pytest.raises(Damaged, match="left as it is"):
        table.open()
    assert table.path.read_bytes() == before


def test_a_recorded_result_that_the_rules_no_longer_give_is_refused(table):
    table.do(Start("boardwalk"), Propose(6))
    table.journal.append(
        [entries_in(table.path)[-1] | {"kind": "take", "detail": {}, "result": {"seq": 3, "bank": 9999}}]
    )
    with pytest.raises(Damaged, match="entry 3 does not replay"):
        table.restart()


def test_a_journal_from_a_later_release_is_not_touched(table):
    table.close()
    edit(table.path, "PRAGMA user_version = 99")
    with pytest.raises(Refused, match="later release"):
        JournalWriter(table.path)


def test_a_second_console_on_one_folder_is_refused_until_the_first_has_gone(tmp_path):
    first = ShowFolder(tmp_path)
    with pytest.raises(Refused, match="Another console"):
        ShowFolder(tmp_path)
    first.close()
    ShowFolder(tmp_path).close()


def test_a_windows_share_is_named_as_sqlite_wants_it():
    paths = (PureWindowsPath(r"\\server\shows\live.sqlite"), PureWindowsPath("C:/a b/live.sqlite"))
    assert list(map(reader.uri_of, paths)) == ["file:////server/shows/live.sqlite", "file:///C:/a%20b/live.sqlite"]


@pytest.mark.parametrize("fault", [TypeError, KeyError, ValueError])
def test_a_fault_in_our_own_code_is_never_reported_as_damage(table, monkeypatch, fault):
    table.do(Start("boardwalk"))

    def broken_reducer(*arguments):
        raise fault

    monkeypatch.setattr("studio.journal.replay.reduce", broken_reducer)
    for read in (replay, audit):
        with pytest.raises(fault):
            read(table.journal)


def test_rewording_a_label_of_set_the_pieces_leaves_a_stored_show_whole(table, monkeypatch):
    table.do(Start("boardwalk"), SetPieces({"position": "4", "bank": "4000"}))
    before = table.view
    pieces = type(table.snapshot.state.game.pieces)
    fields_of = pieces.position_fields
    monkeypatch.setattr(
        pieces, "position_fields", lambda self: [replace(field, name="Reworded") for field in fields_of(self)]
    )
    table.restart()
    assert (table.view, audit(table.journal).head.n) == (before, 2)
