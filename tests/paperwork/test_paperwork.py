import contextlib
import csv
import json
import re
import sqlite3
import subprocess

import av
import pytest

from studio.app.running_show import RunningShow
from studio.journal.reader import Damaged, chain_hash
from studio.paperwork.audit import audit, open_live_journal
from studio.paperwork.ledger_reader import read_ledger
from studio.paperwork.sheets import game_sheet
from studio.sealing.keys import SealKeys
from studio.settings.show_settings import OscSettings, Settings
from studio.show.booking import Booking
from studio.show.commands import Press, Propose, Start, Take
from studio.show.console_commands import AppointOfficer, GiveReason, PrintLoading
from studio.show.rulings import Award, Disqualify, ThrowOut, Undo
from studio.show.sources import Source
from tests.support import ANY_PORT, Table, assert_refused, entries_in, studio, until

DIE = Source("hardware", "=Tray", control="die")
NAME = "<b>Zoë</b> Example"


@pytest.fixture
def day(live, table):
    """A stop with a demonstration; a voided game; chests that are ruled on; chests still open. And a rehearsal."""
    table.do(Start("boardwalk", "Only rehearsing"))
    table.play("6 5 continue 2")
    live.do(Start("boardwalk", booking=Booking(game="boardwalk", episode="101", contestant="=1+1", hometown="@home")))
    for commands in ([Propose(2), Press.REJECT], [Propose(1), Take()]):
        live.do(*commands, source=DIE)
    live.do(Undo(by="Pat Example"))
    live.play("6 5 stop")
    live.do(Press.DEMO)
    live.play("2")
    live.do(Start("boardwalk", "Voided Example"))
    live.play("4")
    live.do(ThrowOut(by="Pat Example"))
    live.do(GiveReason(live.view["seq"], "Pat Example", "+The die <i>split</i>"), Start("chest", NAME))
    live.play("3")
    live.do(Award(2500, by="Pat Example", why="Lights failed"), Start("chest", "Open Example"))
    live.play("1 stop")
    return live


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def text_of(path):
    return " ".join(subprocess.check_output(["pdftotext", "-layout", path, "-"], encoding="utf-8").split())


@pytest.mark.linux("pdftotext")
def test_the_report(day, tmp_path, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    result = studio("report", "--show", tmp_path, "--out", out)
    prize = day.view["winnings"]
    assert f"4 games and ${19_500 + prize:,}" in result.stdout
    assert "$17,000 of this total is not payable (game 1)." in result.stdout
    assert "(entry 7). No reason is given." in result.stdout

    as_run = rows_of(out / "as-run.csv")
    assert [row["play"] for row in as_run if row["kind"] == "take"][:9] == [
        "undone",
        *["official"] * 5,
        "demonstration",
        *["voided"] * 2,
    ]
    assert {row["entry"]: row["flag"] for row in as_run if row["flag"]} == dict.fromkeys("27", "NO REASON GIVEN")
    assert all(re.fullmatch(r"\d\d:\d\d:\d\d;\d\d", row["timecode"]) for row in as_run)
    assert [(row["contestant"], row["play"], row["winnings"]) for row in rows_of(out / "prizes.csv")] == [
        ("'=1+1", "official", "17000"),
        ("Voided Example", "voided", "0"),
        (NAME, "official", "2500"),
        ("Open Example", "official", str(prize)),
        ("", "", str(19_500 + prize)),
    ]
    assert [list(row.values()) for row in rows_of(out / "dice.csv")] == [
        ["'=Tray", "not taken", *"0100001", ""],
        ["'=Tray", "undone", *"1000001", ""],
        ["Typed at the console", "demonstration", *"0100001", ""],
        ["Typed at the console", "official", *"0000112", ""],
        ["Typed at the console", "voided", *"0001001", ""],
    ]
    cells = [cell for path in out.glob("*.csv") for row in rows_of(path) for cell in row.values()]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]

    markers = (out / "markers-avid.txt").read_text("utf-8").splitlines()
    _, timecode, _, _, comment, _ = markers[0].split("\t")
    assert (timecode, comment[:15]) == (as_run[0]["timecode"], "Game 1 in: =1+1")
    assert all("Game 4 out" in (out / name).read_text("utf-8") for name in ("markers.edl", "markers.xml"))

    sheets = {path.stem: text_of(path) for path in out.glob("*.pdf")}
    assert all(day.journal.head.hash in text for text in sheets.values())
    for words in (
        "=1+1, @home",
        "Winnings: $17,000",
        "v4, 2014-04-14",
        "NO REASON GIVEN",
        "Do not sign or pay",
    ):
        assert words in sheets["game-001"]
    assert "VOIDED" in sheets["game-002"]
    assert "+The die <i>split</i>" in sheets["game-002"]
    assert NAME in sheets["game-003"]
    assert "Contestant: name, signature" in sheets["game-003"]
    assert "Only rehearsing" not in sheets["day"]

    assert subprocess.check_output(["sha256sum", "-c", "SHA256SUMS"], cwd=out / "seals") == b"game-003-seal-1.txt: OK\n"
    assert (out / "seals/game-003-seal-1.txt").read_text().strip() in sheets["game-003"]
    assert "Not opened" in sheets["game-004"]
    assert ",".join(map(str, day.loading)) not in " ".join([*sheets.values(), *cells])


def rewrite(path, n, change, rechain):
    """As somebody with an SQL tool would."""
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("DROP TRIGGER no_update")
        entry = json.loads(db.execute("SELECT body FROM entries WHERE n = ?", (n,)).fetchone()[0])
        change(entry)
        db.execute("UPDATE entries SET body = ? WHERE n = ?", (json.dumps(entry), n))
        (head,) = db.execute("SELECT value FROM meta WHERE key = 'show'").fetchone()
        for number, body in db.execute("SELECT n, body FROM entries ORDER BY n").fetchall() if rechain else ():
            db.execute("UPDATE entries SET hash = ? WHERE n = ?", (head := chain_hash(head, body), number))


def test_verify_passes_then_names_an_altered_entry_and_the_report_is_refused(day, tmp_path):
    assert "1 of 2 seals" in studio("verify", "--show", tmp_path).stdout
    rewrite(day.path, 9, lambda entry: entry.update(text="Something else"), rechain=False)
    result = studio("verify", "--show", tmp_path)
    assert (result.returncode, result.stdout) == (1, "MISMATCH: entry 9 was altered.\n")
    assert_refused(studio("report", "--show", tmp_path, "--out", tmp_path / "out"), "entry 9")


def test_a_forger_who_mends_the_chain_is_caught_by_the_rules_or_the_seal(day, tmp_path):
    rewrite(day.path, 14, lambda entry: entry["result"].update(winnings=71_000), rechain=True)
    with open_live_journal(tmp_path) as record, pytest.raises(Damaged, match="entry 14 does not replay"):
        audit(record)


def test_a_chest_that_differs_from_its_seal_is_caught(tmp_path, closing, monkeypatch):
    crooked = closing(Table(tmp_path / "live.sqlite", live=True))
    crooked.do(Start("chest"))
    monkeypatch.setattr(crooked.dealer, "value_behind", lambda seal, move: crooked.loading[1])
    crooked.do(Propose(1), Take(), ThrowOut())
    with pytest.raises(Damaged, match="entry 3 finds a value that was not sealed"):
        audit(crooked.journal)


def test_an_opening_that_is_not_the_seals_is_caught(day):
    (n,) = (entry["result"]["seq"] for entry in entries_in(day.path) if "opens" in entry)
    rewrite(day.path, n, lambda entry: entry.update(opens=["salt=0 loading=1,2"]), rechain=True)
    with pytest.raises(Damaged, match=f"entry {n} opens a seal"):
        audit(day.journal)


def test_a_sheets_head_exposes_a_shortened_record(day, tmp_path):
    flags = ("verify", "--show", tmp_path, "--head", day.journal.head.hash)
    assert studio(*flags).returncode == 0
    with contextlib.closing(sqlite3.connect(day.path)) as db:
        db.executescript("DROP TRIGGER no_delete; DELETE FROM entries WHERE n > 20")
    assert (studio(*flags).returncode, studio(*flags[:3]).returncode) == (1, 0)


def test_a_show_that_has_only_rehearsed_has_no_paperwork(table, tmp_path):
    assert_refused(studio("verify", "--show", tmp_path), "no live record")


def test_a_taped_game_is_rendered_as_it_stands(day, tmp_path):
    typed, taped = tmp_path / "typed.png", tmp_path / "taped.png"
    studio("render", "boardwalk", 6, 5, "stop", 2, "--contestant", "=1+1", "--size", "720p", "--out", typed)
    studio("render", "--show", tmp_path, "--taped", 1, "--size", "720p", "--out", taped)
    assert taped.read_bytes() == typed.read_bytes()
    studio("render", "--show", tmp_path, "--taped", 2, "--size", "320x180", "--fps", 25, "--out", tmp_path / "void.mov")
    with av.open(tmp_path / "void.mov") as clip:
        assert clip.streams.video[0].frames > 100
    assert_refused(studio("render", "--show", tmp_path, "--taped", 9, "--out", taped), "no game 9")


def test_a_name_that_holds_the_word_seal_is_printed_whole(live):
    live.do(Start("chest", "Dr. Seal Example"), Award(1))
    (game,) = read_ledger(live.journal).games
    assert "Community Chest started for Dr. Seal Example, rules v3, 2014-04-10</td>" in game_sheet(game)


def test_a_printed_loading_carries_no_figure_of_the_game_before(tmp_path, closing):
    live = closing(Table(tmp_path / "live.sqlite", live=True, physical=True))
    live.do(AppointOfficer("Lee Example", "a hash"), Start("boardwalk"))
    live.play("6 5 stop")
    live.do(Press.DEMO)
    live.play("2")
    live.do(PrintLoading(ahead=True), Start("chest"), Disqualify())
    taped = read_ledger(live.journal).games[1]
    assert [(line.kind, line.bank, line.winnings) for line in taped.lines[:1]] == [("disclose", None, None)]
    assert not re.search(r'align="right">\$(100|17),000', game_sheet(taped))


def test_a_sheet_says_which_moves_were_typed_and_what_the_floor_had_read(live):
    live.do(Start("boardwalk"))
    live.do(Propose(2), source=DIE)
    live.do(Press.REJECT)
    live.do(Propose(4), source=DIE)
    live.do(Propose(6), Take(), Take())
    live.do(Propose(5), source=DIE)
    live.do(Take())
    (taped,) = read_ledger(live.journal).games
    assert [line.status for line in taped.lines if line.kind == "propose"] == [*["not taken"] * 2, *["official"] * 2]
    assert [(line.entered, line.floor_read) for line in taped.lines if line.entered] == [
        ("typed", "roll 2, roll 4"),
        ("floor", ""),
    ]
    assert "The floor had read roll 2, roll 4." in game_sheet(taped)


def test_a_seal_whose_key_was_missing_is_named_and_is_opened_when_the_key_is_back(tmp_path, closing):
    keys = SealKeys()
    show = closing(RunningShow(tmp_path, Settings(osc=OscSettings(listen=ANY_PORT, send=())), live=True))
    show.submit(Start("chest", "Alex Example")).result()
    keys.path.rename(tmp_path / "carried")
    show.submit(Award(1)).result()
    until(lambda: [row for row in show.health() if row.detail == "1 unopened"])
    assert "Game 1, of Alex Example, has an unopened seal" in studio("verify", "--show", tmp_path).stdout
    keys.adopt(tmp_path / "carried")
    until(lambda: entries_in(tmp_path / "live.sqlite")[-1]["kind"] == "unseal")
    assert "1 of 1 seal opened" in studio("verify", "--show", tmp_path).stdout


def test_the_report_warns_of_a_name_that_no_font_can_draw(live, tmp_path):
    live.do(Start("boardwalk", "\U00030001 Example"))
    result = studio("report", "--show", tmp_path, "--out", tmp_path / "papers")
    assert (result.returncode, "No font here can draw \U00030001 Example" in result.stderr) == (0, True)
