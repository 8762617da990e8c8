import errno
import json
import os
from datetime import date

import openpyxl
import pytest

from studio.common.errors import Refused
from studio.common.resources import CONFIG
from studio.rundown.importing import import_rundown
from studio.rundown.reading import read_rundown
from studio.rundown.store import load_rundown, save_rundown
from studio.settings.show_settings import Settings, load_settings
from tests.support import assert_refused, studio

HEAD = "Episode,Game,Contestant,Hometown\n"
CLEAN = HEAD + '101,boardwalk,José Example,"Sampletown, NJ"\n102,chest,Zoë Muñoz-Example,\n'
MEANT = [("101", "boardwalk", "José Example", "Sampletown, NJ"), ("102", "chest", "Zoë Muñoz-Example", "")]


def read(path, content=None):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return [
        (booking.episode, booking.game, booking.contestant, booking.hometown) for booking in read_rundown(path).bookings
    ]


AS_SAVED = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")},
    "macintosh": CLEAN.replace("\n", "\r").encode("mac_roman"),
    "a stray zero byte": CLEAN.replace("José ", "José\0"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\r\n" + CLEAN.replace(",", ";").replace('"Sampletown; NJ"', "Sampletown, NJ"),
    "tabs": CLEAN.replace(",", "\t").replace("n\t NJ", "n, NJ"),
    "titles and gaps": "Game day,,,\n,,,\nTaping of 2 March\n\n"
    + CLEAN.replace("\n102", f"\n,,,\nLUNCH,,,\n{HEAD}102")
    + "\n\n",
    "another order": 'Seat, NAME ,home town,GAME,Ep #\n1,José Example,"Sampletown, NJ", ADVANCE TO BOARDWALK,101\n'
    '2,Zoe\u0308\u00a0 Muñoz-Example ,,Community  chest,="102"',
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_csv_as_an_office_saves_it(tmp_path, way):
    assert read(tmp_path / "day.csv", AS_SAVED[way]) == MEANT


def workbook(path, *rows, change=lambda book: None):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Monday")
    for row in (["Rundown"], [], [None, *HEAD.strip().split(",")], *([None, *row] for row in rows)):
        sheet.append(row)
    change(book)
    book.save(path)
    return path


def test_a_workbook_with_a_cover_sheet_numbers_merged_cells_and_a_name_like_a_formula(tmp_path):
    def dress(book):
        book["Monday"].merge_cells("B4:B5")
        book["Monday"]["B6"].number_format = "000"

    path = workbook(
        tmp_path / "a.xlsx", [101.0, "Boardwalk", "=1+1"], [None, "Chest", "<b>"], [7, "chest", "X"], change=dress
    )
    assert read(path) == [("101", "boardwalk", "=1+1", ""), ("101", "chest", "<b>", ""), ("007", "chest", "X", "")]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (HEAD + "101,chest,A\n\n102,bingo,B", "row 4: game: There is no game called 'bingo'"),
        (HEAD + "101,chest,A,Sampletown, NJ", "row 2: it has more cells than headings"),
        (HEAD + '101,chest,"A,Town\n102,chest,B,Town', "row 2: a quote is opened"),
        (HEAD + "101,chest,A\n,chest,B", "row 3: episode: it is empty"),
        (HEAD + "101,chest,,Town", "row 2: contestant: it is empty"),
        (HEAD + "101,chest,#N/A", "row 2: contestant: the spreadsheet made it"),
        (HEAD + f"101,chest,{'x' * 49}", "row 2: contestant: It has 49 characters"),
        ("Episode,Game,Contestant,contestant\n1,chest,A,B", "row 1: two columns are headed Contestant"),
        ("Episode,Game,Who\n1,chest,A", "no column is headed Contestant"),
        ("Episode,Game,Contestant,Rule file\n1,chest,A,gone.toml", "row 2: rules: .*gone.toml cannot be read"),
        ("101,chest,A", "no row of headings"),
        (HEAD, "lists 0 games"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "Save it as"),
        (b"PK\x03\x04 cut short", "cannot be read as a workbook"),
    ],
)
def test_what_is_unclear_is_named_with_its_row(tmp_path, content, words):
    with pytest.raises(Refused, match=words):
        read(tmp_path / "day.csv", content)


def test_a_date_for_an_episode_and_two_rundowns_in_a_workbook_are_not_guessed_at(tmp_path):
    with pytest.raises(Refused, match="row 4: episode: the spreadsheet made it '2026-01-02"):
        read(workbook(tmp_path / "a.xlsx", [date(2026, 1, 2), "chest", "A"]))
    with pytest.raises(Refused, match="sheets 'Monday' and 'Monday Copy'"):
        read(workbook(tmp_path / "a.xlsx", [1, "chest", "A"], change=lambda book: book.copy_worksheet(book["Monday"])))


def test_importing_again_keeps_who_has_played_and_brings_rule_files_along(tmp_path):
    path, show = tmp_path / "day.csv", tmp_path / "show"
    (tmp_path / "rich.toml").write_bytes((CONFIG / "rules/chest.toml").read_bytes())
    path.write_text("Episode,Game,Contestant,Rules\n1,chest,A,rich.toml\n2,chest,B")
    first = import_rundown(path, show).bookings
    path.write_text("Episode,Game,Contestant,Rules\n0,chest,New\n1,chest,a,rich.toml")
    import_rundown(path, show)
    new, kept = load_rundown(show)
    assert (kept.id, kept.rules, new.id in (booking.id for booking in first)) == (first[0].id, "rules/rich.toml", False)
    assert Settings().rule_files(show).load("chest", kept.rules).game == "chest"


def test_a_corrected_name_is_the_same_contestant_and_another_name_is_not(tmp_path):
    ids = []
    for name in ("Jon Example", "John Example", "Kim Specimen"):
        (tmp_path / "day.csv").write_text(f"{HEAD}101,chest,{name}")
        ids.append(import_rundown(tmp_path / "day.csv", tmp_path).bookings[0].id)
    assert ids[0] == ids[1] != ids[2]


def test_a_save_that_fails_leaves_the_old_rundown(tmp_path, monkeypatch):
    before = import_rundown(CONFIG / "rundown.csv", tmp_path).bookings

    def disk_is_full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", disk_is_full)
    with pytest.raises(Refused, match="cannot be saved"):
        save_rundown(tmp_path, [])
    assert list(load_rundown(tmp_path)) == before
    assert not list(tmp_path.glob(".unfinished*"))


def test_the_commands(tmp_path):
    path = tmp_path / "day.csv"
    path.write_text(CLEAN, "utf-8")
    keys = ("episode", "game", "contestant", "hometown")
    assert json.loads(studio("rundown", path, "--json").stdout) == [dict(zip(keys, row, strict=True)) for row in MEANT]
    assert studio("init", tmp_path / "show", "--rundown", path).returncode == 0
    assert (load_settings(tmp_path / "show"), len(load_rundown(tmp_path / "show"))) == (Settings(), 2)
    assert_refused(studio("init", tmp_path / "show"), "is a show already")
    assert_refused(studio("rundown", tmp_path / "none.csv"), "cannot be read")
