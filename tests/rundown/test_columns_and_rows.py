"""Which column is the contestant, and which rows are games."""

import pytest

from studio.common.errors import Refused
from tests.rundown.spreadsheet_files import names_in, notes_on, save_csv, save_workbook

START = "Episode,Game,Contestant,Hometown,Time\n101,chest,Ann Example\n"


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Last Name,First Name", "Example,Ann"),
        ("Forename,Surname", "Ann,Example"),
        ("Given name,Family name", "Ann,Example"),
        ("Contestant first,Contestant last", "Ann,Example"),
        ("Name (last),Name (first)", "Example,Ann"),
        ("Name,Surname", "Ann,Example"),
        ("Name,First name", "Example,Ann"),
        ("Contestant,Last name", "Ann Example,Example"),
        ("Contestant,First,Last", "Ann Example,Annabel,Example"),
        ("Contestant,First,Last", ",Ann,Example"),
        ("Contestant,First,Last", "17,Ann,Example"),
        ("Contestant,\n,,First,Last", "Ann,Example"),
        ("Contestant,Name", "17,Ann Example"),
        ("Contestant #,Contestant", "17,Ann Example"),
        ("Contestant #,Name", "C-17,Ann Example"),
        ("Game #,Player,Name", "1,#2,Ann Example"),
    ],
)
def test_the_contestants_name_is_found(tmp_path, headings, cells):
    assert names_in(save_csv(tmp_path, f"Episode,Game,{headings}\n101,chest,{cells}")) == ["Ann Example"]


def test_numbers_with_gaps_to_be_filled_lose_to_a_column_of_names(tmp_path):
    text = "Episode,Game,Contestant,Name\n101,chest,17,Ann Example\n102,chest,TBC,Bob Example"
    assert names_in(save_csv(tmp_path, text)) == ["Ann Example", "Bob Example"]


def test_one_heading_merged_over_both_halves_of_a_name(tmp_path):
    rows = (["Episode", "Game", "Contestant"], [101, "chest", "Ann", "Example"])
    assert names_in(save_workbook(tmp_path, *rows, change=lambda sheet: sheet.merge_cells("C1:D1"))) == ["Ann Example"]


def test_numbers_are_never_the_contestant_even_if_they_are_chosen(tmp_path):
    with pytest.raises(Refused, match=r"column C \('Contestant'\) holds numbers"):
        names_in(save_csv(tmp_path, "Episode,Game,Contestant\n101,chest,17"))
    with pytest.raises(Refused, match="holds numbers"):
        names_in(save_csv(tmp_path, START), columns={"episode": 3, "game": 2, "contestant": 1})


@pytest.mark.parametrize(
    "row",
    [
        "LUNCH,,,,12:00",
        ",Lunch break,,,12:00",
        ",,LUNCH (1 hour),,12:00",
        "12:00,Lunch,All crew",
        "101,Commercial",
        "102,Reset set,,,12:00",
        ",,Lunch in the green room",
        ",Audience loads in,,,12:00",
        "Total,2,2",
        "Total,chest,1",
        ",,2 contestants",
        "Grand total,,2 games",
    ],
)
def test_a_break_or_a_total_is_left_out_with_a_note(tmp_path, row):
    path = save_csv(tmp_path, f"{START}{row}\n103,chest,Tea Break-Example")
    assert names_in(path) == ["Ann Example", "Tea Break-Example"]
    assert "is not a game, and was left out" in notes_on(path)


@pytest.mark.parametrize("row", ["102,,Bob Example,,after lunch", "102,,Tea Example", ",,Bob Example", "102,chset,"])
def test_a_person_or_a_slot_is_not_mistaken_for_a_break(tmp_path, row):
    with pytest.raises(Refused, match="row 3"):
        names_in(save_csv(tmp_path, START + row))


def test_a_crew_list_under_the_games_is_left_out(tmp_path):
    path = save_csv(tmp_path, f"{START}\nName,Role,City\nDee Example,Camera,Erie")
    assert names_in(path) == ["Ann Example"]
    assert "Row 5, 'Dee Example, Camera, Erie', is in a crew list" in notes_on(path)


def test_games_under_the_first_headings_are_read_though_later_headings_are_fuller(tmp_path):
    text = "Episode,Game,Contestant\n101,chest,Ann Example\nEpisode,Game,Contestant,Notes\n103,chest,Cy Example"
    assert names_in(save_csv(tmp_path, text)) == ["Ann Example", "Cy Example"]


def test_every_row_and_column_that_is_left_out_is_accounted_for(tmp_path):
    notes = notes_on(save_csv(tmp_path, START + "Break,,,,12:00\n" * 150))
    assert "Row 102, " in notes
    assert "50 more rows, from row 103 to row 152" in notes
    assert "not read: E ('Time')" in notes


def test_too_many_games_are_counted(tmp_path):
    with pytest.raises(Refused, match="lists 5,001 games"):
        names_in(save_csv(tmp_path, START + "102,chest,Bob Example\n" * 5000))
