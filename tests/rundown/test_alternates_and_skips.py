"""Alternates as offices write them, and rows that are skipped."""

import json

import pytest

from studio.common.errors import Refused
from studio.rundown.importing import import_rundown
from studio.rundown.reading import Choices, read_rundown
from studio.rundown.store import load_rundown
from tests.rundown.spreadsheet_files import ANN, CY, HEADINGS, names_in, notes_on, save_csv, save_workbook
from tests.rundown.test_matching import run

HEAD = "Episode,Game,Contestant,Status,Role\n101,chest,Ann Example,Confirmed,Contestant\n"


def alternates_in(path):
    bookings = read_rundown(path).bookings
    return [(booking.contestant, booking.episode, booking.game) for booking in bookings if booking.alternate]


@pytest.mark.parametrize(
    ("rows", "episode", "game"),
    [
        (",Alternate,Bob", "", ""),
        ("101,ALT. 2,Bob", "101", ""),
        ("Stand-by,,Bob", "", ""),
        ("1st Reserve,chest,Bob", "", "chest"),
        ("101,Community Chest (alt),Bob", "101", "chest"),
        ("TBD,Any,Bob,Backup", "", ""),
        ("101,chest,Bob,,Standby contestant", "101", "chest"),
        ("ALTERNATES:\n,,Bob", "", ""),
        ("\n,,Alternates\nEpisode,Game,Contestant\n101,chest,Bob", "101", "chest"),
        ("Alternates,,,call at nine\n,,Bob", "", ""),
        ("Standby\n,,Name\n,,Bob", "", ""),
        ("Alternates\n,,Bob\n102,chest,Cy", "", ""),
        ("Alternates\n101,chest,Bob\n\n102,chest,Cy", "101", "chest"),
        ("Alternates\n101,chest,Bob\nLunch\n102,chest,Cy", "101", "chest"),
        (",Alt,Bob\n,Alt,\n102,chest,Cy\n102,Alt,", "", ""),
    ],
)
def test_an_alternate_is_read_as_offices_write_it(tmp_path, rows, episode, game):
    assert alternates_in(save_csv(tmp_path, HEAD + rows)) == [("Bob", episode, game)]


def test_a_heading_that_is_merged_across_a_workbook_begins_the_alternates(tmp_path):
    rows = (HEADINGS, ANN, ["Alternates"], [None, None, "Bob"], [None, None, "Hidden"], [None, None, "Dee"])

    def change(sheet):
        sheet.merge_cells("A3:D3")
        sheet.row_dimensions[5].hidden = True

    path = save_workbook(tmp_path, *rows, change=change)
    assert "Read as alternates, who are not queued: 'Bob', 'Dee'." in notes_on(path)


def test_other_words_that_look_like_one_make_no_alternate(tmp_path):
    assert alternates_in(save_csv(tmp_path, HEAD + "Backup Special,chest,Al T.,Reserved")) == []


@pytest.mark.parametrize("rows", ["102,,Bob", "Alternates\n,,Cy\n\n102,,Bob", "102,,Bob,Confirmed"])
def test_a_row_that_merely_lacks_its_game_is_a_fault(tmp_path, rows):
    with pytest.raises(Refused, match="game: it is empty"):
        read_rundown(save_csv(tmp_path, HEAD + rows))


def test_every_command_takes_an_alternate_who_has_no_game(tmp_path):
    path, show = save_csv(tmp_path, HEAD + ",Alt,Bob Example"), tmp_path / "show"
    assert "Alternate" in run("rundown", path).stdout
    assert [line.get("alternate") for line in json.loads(run("rundown", path, "--json").stdout)] == [None, True]
    assert len(json.loads(run("odds", "--rundown", path, "--json").stdout)["games"]) == 1
    run("init", show, "--rundown", path)
    run("backup", "--show", show, "--out", tmp_path / "show.zip")
    assert import_rundown(show / "rundown.toml", tmp_path / "next").bookings == list(load_rundown(show))


def test_a_refused_row_says_how_to_skip_it_and_the_rest_is_then_imported(tmp_path):
    path = save_workbook(tmp_path, HEADINGS, ANN, [102, "bingo", "Bob Example"], CY)
    with pytest.raises(Refused, match="Or add --skip 3 to read the rest"):
        run("rundown", path, "--into", tmp_path)
    assert "Row 3, 'Bob Example', is skipped." in run("rundown", path, "--into", tmp_path, "--skip", 3).stderr
    assert [line.contestant for line in load_rundown(tmp_path)] == ["Ann Example", "Cy Example"]
    assert names_in(tmp_path / "rundown.toml", skipped_rows=frozenset({1})) == ["Cy Example"]


@pytest.mark.parametrize(("rows", "cause"), [({1}, "row 1 has no game to skip"), ({2, 3}, "every row is skipped")])
def test_skipping_what_cannot_be_skipped_is_refused(tmp_path, rows, cause):
    with pytest.raises(Refused, match=cause):
        read_rundown(save_workbook(tmp_path, HEADINGS, ANN, CY), choices=Choices(skipped_rows=frozenset(rows)))
