"""An encoding is either certain, or is named with the names that depend on it."""

import json

import pytest

from studio.common.errors import Refused
from studio.rundown.store import load_rundown
from tests.rundown.spreadsheet_files import ANN, CY, FILES, HEADINGS, names_in, notes_on, save_csv, save_workbook
from tests.support import assert_refused, studio

TEXT = "Episode,Game,Contestant,Hometown\n101,chest,José Example,Española\n102,chest,Ann Example,Erie\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_needs_no_note(tmp_path, encoding):
    assert notes_on(save_csv(tmp_path, TEXT, encoding)) == ""


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_a_code_page_gets_a_note_and_can_be_given(tmp_path, encoding):
    path = save_csv(tmp_path, TEXT, encoding)
    note = notes_on(path)
    assert "assumed: Windows-1252" in note
    assert (names_in(path)[0] in note, "Ann Example" in note) == (True, False)
    assert (names_in(path, encoding=encoding)[0], notes_on(path, encoding=encoding)) == ("José Example", "")


def test_utf_16_with_no_mark_is_refused_until_it_is_named(tmp_path):
    path = save_csv(tmp_path, TEXT, "utf-16-le")
    with pytest.raises(Refused, match="UTF-16 with no byte order mark"):
        names_in(path)
    assert names_in(path, encoding="utf-16-le")[0] == "José Example"


def test_files_that_were_once_misread():
    assert names_in(FILES / "macintosh.csv") == ["María Peña", "Ann O’Example", "Zoë Müller"]
    assert "(mac_roman)" in notes_on(FILES / "macintosh.csv")
    assert "(cp1252). Check 'Pawe³ Przyk³adowy'" in notes_on(FILES / "windows-1250.csv")
    assert "garbled in 'ZoÃ« Example', 'EspaÃ±ola'," in notes_on(FILES / "mixed-encodings.csv")
    assert "lost when the file was saved, and left question marks: 'Nguy?n" in notes_on(FILES / "lost-letters.csv")


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"encoding": "klingon"}, "no encoding called 'klingon'"),
        ({"encoding": "hex"}, "no encoding called 'hex'"),
        ({"encoding": "utf-8"}, "is not in the encoding utf-8"),
        ({"sheet": "Monday"}, "has no sheets"),
    ],
)
def test_a_choice_that_cannot_apply_is_refused(choices, words):
    with pytest.raises(Refused, match=words):
        names_in(FILES / "windows-1250.csv", **choices)


def test_every_command_that_reads_a_rundown_takes_the_choices(tmp_path):
    polish = FILES / "windows-1250.csv"
    week = save_workbook(tmp_path, HEADINGS, ANN, Tuesday=[HEADINGS, CY])
    made = studio("init", tmp_path / "show", "--rundown", week, "--sheet", "Tuesday")
    assert "Note: Only the sheet 'Tuesday' was read" in made.stderr
    assert load_rundown(tmp_path / "show")[0].contestant == "Cy Example"
    imported = studio("rundown", polish, "--encoding", "cp1250", "--into", tmp_path / "show", "--json")
    assert json.loads(imported.stdout)[0]["contestant"] == "Paweł Przykładowy"
    assert load_rundown(tmp_path / "show")[0].hometown == "Łódź"
    assert_refused(studio("odds", "--rundown", week, "--sheet", "Friday"), "no sheet called 'Friday'")
