"""A cell reads as its sheet shows it, in every kind of workbook."""

import zipfile
from datetime import date, time

import pytest

from studio.common.errors import Refused
from studio.rundown.reading import Choices, read_rundown
from tests.rundown.spreadsheet_files import ANN, CY, FILES, HEADINGS, names_in, notes_on, rewritten, save_workbook

STRICT = {
    "schemas.openxmlformats.org/spreadsheetml/2006/main": "purl.oclc.org/ooxml/spreadsheetml/main",
    "schemas.openxmlformats.org/officeDocument/2006/relationships": "purl.oclc.org/ooxml/officeDocument/relationships",
    't="n"><v>46083</v>': 't="d"><v>2026-03-02</v>',
}
BOTH = ["Ann Example", "Cy Example"]


@pytest.mark.parametrize("kind", ["xlsx", "strict", "xls", "ods"])
def test_one_workbook_reads_the_same_in_every_format(tmp_path, kind):
    path = rewritten(FILES / "office.xlsx", tmp_path, STRICT) if kind == "strict" else FILES / f"office.{kind}"
    reading = read_rundown(path)
    assert [(booking.episode, booking.contestant, booking.notes) for booking in reading.bookings] == [
        ("3.10", "Ann Example", "1:05 PM"),
        ("007", "Zoë Example", "€1,234.50"),
        ("007", "Cy Example", "25.6%"),
        ("Ep 9", "Dee Example", "2 Mar 2026"),
    ]
    assert reading.notes == [
        "Row 1, 'Monday', is above the headings, and was left out.",
        "Row 6, '8, chest, Bob Hidden, Troy', is hidden or filtered out, and was left out.",
        "Row 7, 'LUNCH', is not a game, and was left out.",
        "Row 9, 'Total, 5, 5', is not a game, and was left out.",
        "Hidden columns were left out: D ('Contestant').",
        "Only the sheet 'Monday' was read. Left out: 'Crew', 'Draft' (hidden).",
    ]
    with pytest.raises(Refused, match="row 2: contestant: the spreadsheet made it '#DIV/0!'"):
        names_in(path, sheet="Draft")


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("crlf-in-cell", ["101 Ann Example"]),
        ("hidden-row", ["101 Ann Example", "103 Cy Example"]),
        ("episode-decimals", ["3.09 Ann Example", "3.10 Bob Dropped", "3.20 Cy Example"]),
        ("contestant-number", ["101 Ann Example"]),
        ("first-last", ["101 Ann Example"]),
        ("crew-sheet", ["101 Ann Example", "102 Bob Dropped", "103 Cy Example"]),
        ("lunch-with-time", ["101 Ann Example", "103 Cy Example"]),
        ("merged-column", ["101 Ana", "101 Bo"]),
        ("pivot-table", ["101 Ann Example", "102 Cy Example"]),
    ],
)
def test_workbooks_that_were_once_misread(name, lines):
    bookings = read_rundown(FILES / f"{name}.xlsx").bookings
    assert [f"{booking.episode} {booking.contestant}" for booking in bookings] == lines


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_row_that_is_struck_through_is_noted(kind):
    notes = notes_on(FILES / f"struck-out.{kind}")
    assert notes == "Row 3, 'Bob Example', is struck through, but is booked. To drop it, hide the row."


def test_number_formats(tmp_path):
    cases = [
        (0.1 + 0.2, "General", "0.3"),
        (100.99999999999, "General", "101"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (307, '"S"0"E"00', "S3E07"),
        (1234.5, '_("$"* #,##0.00_)', "$1,234.50"),
        (7, "@", "7"),
        ("Ann", '@" (guest)"', "Ann (guest)"),
        ("Secret", ";;;", ""),
        (True, "General", "TRUE"),
        (date(2026, 3, 2), "mm-dd-yy", "3/2/2026"),  # That is the code of Excel's ordinary short date.
        (time(9, 5), "h:mm", "9:05"),
        (1e300, "yyyy", "########"),
    ]

    def set_formats(sheet):
        for row, (_, number_format, _) in enumerate(cases, 2):
            sheet.cell(row, 5).number_format = number_format

    path = save_workbook(tmp_path, [*HEADINGS, "Notes"], *([*ANN, case[0]] for case in cases), change=set_formats)
    assert [booking.notes for booking in read_rundown(path).bookings] == [case[2] for case in cases]


def test_escapes_and_guides_to_pronunciation_are_not_part_of_a_name(tmp_path):
    runs = "<r><t>Ann_x000A_</t></r><r><t>_xD842__xDFB7_ _x005F_x0041_</t></r><rPh><t>アン</t></rPh>"
    path = rewritten(save_workbook(tmp_path, HEADINGS, ANN), tmp_path, {"<t>Ann Example</t>": runs})
    assert names_in(path) == ["Ann 𠮷 _x0041_"]


def test_a_formula_with_no_saved_result_is_never_read_in_silence(tmp_path):
    with pytest.raises(Refused, match="row 3: episode: its formula has no saved result"):
        names_in(save_workbook(tmp_path, HEADINGS, ANN, ["=A2+1", "chest", "Cy Example"]))
    assert "'=1+1' is a formula" in notes_on(save_workbook(tmp_path, HEADINGS, [101, "chest", "=1+1"]))


def test_a_row_or_a_column_of_no_size_is_hidden(tmp_path):
    path = save_workbook(tmp_path, HEADINGS, ANN, CY)
    no_size = {
        '<row r="3"': '<row r="3" ht="0"',
        "<sheetData>": '<cols><col min="4" max="9" width="0"/></cols><sheetData>',
    }
    reading = read_rundown(rewritten(path, tmp_path, no_size))
    assert [(booking.contestant, booking.hometown) for booking in reading.bookings] == [("Ann Example", "")]


def test_a_column_that_is_needed_and_hidden_is_named(tmp_path):
    path = save_workbook(tmp_path, HEADINGS, ANN, change=lambda sheet: sheet.column_dimensions.group("A", hidden=True))
    with pytest.raises(Refused, match="the Episode column, A, is hidden"):
        names_in(path)


def test_the_last_row_of_a_sheet_is_read_and_its_size_costs_nothing(tmp_path):
    def add_far_row(sheet):
        for column, value in enumerate(CY, 1):
            sheet.cell(5001, column, value)

    path = save_workbook(tmp_path, HEADINGS, ANN, change=add_far_row)
    assert names_in(path) == BOTH
    merged = '</sheetData><mergeCells><mergeCell ref="F1:XFD1048576"/></mergeCells>'
    assert names_in(rewritten(path, tmp_path, {'5001"': '1048576"', "</sheetData>": merged})) == BOTH


def test_a_line_that_is_merged_over_two_rows_is_one_game(tmp_path):
    def merge(sheet):
        for column in "ABCD":
            sheet.merge_cells(f"{column}2:{column}3")

    assert names_in(save_workbook(tmp_path, HEADINGS, ANN, [], CY, change=merge)) == BOTH


def test_a_sheet_beyond_the_limit_is_refused_and_not_cut_short(tmp_path):
    cell = '<table:table-cell table:number-columns-repeated="50"><text:p>x</text:p></table:table-cell>'
    rows = f'<table:table-row table:number-rows-repeated="999999999">{cell}</table:table-row>'
    endless = {'</table:table><table:table table:name="Crew"': f'{rows}</table:table><table:table table:name="Crew"'}
    with pytest.raises(Refused, match="more than 200,000 filled cells"):
        names_in(rewritten(FILES / "office.ods", tmp_path, endless))


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_damaged_workbook_is_refused_in_plain_words(tmp_path, kind):
    (path := tmp_path / f"day.{kind}").write_bytes((FILES / f"office.{kind}").read_bytes()[:3000])
    with pytest.raises(Refused, match=r"workbook: it is damaged, or it has a password\. Save it as"):
        names_in(path)


def test_other_kinds_of_file_are_named(tmp_path):
    (path := tmp_path / "day.xls").write_text("<html><table><tr><td>Episode")
    with pytest.raises(Refused, match="a web page"):
        names_in(path)
    with zipfile.ZipFile(path, "w") as numbers:
        numbers.writestr("Index/Document.iwa", "")
    with pytest.raises(Refused, match="such as xlsb or Numbers"):
        names_in(path)


def test_the_sheet_is_chosen_only_when_one_is_plainly_the_rundown(tmp_path):
    crew = [["Episode", "Game", "Name", "Role"], [101, "chest", "Dee Example", "Camera 2"]]
    assert names_in(save_workbook(tmp_path, *crew, Blank=[HEADINGS], Games=[HEADINGS, ANN])) == ["Ann Example"]
    with pytest.raises(Refused, match="it is a crew list"):
        names_in(save_workbook(tmp_path, *crew))
    path = save_workbook(tmp_path, HEADINGS, ANN, Tuesday=[HEADINGS, CY], Crew=crew)
    with pytest.raises(Refused, match=r"sheets 'Monday' and 'Tuesday'\. Choose one with --sheet"):
        names_in(path)
    assert names_in(path, sheet="tuesday") == ["Cy Example"]
    with pytest.raises(Refused, match=r"no sheet called 'Friday'\. Choose from 'Monday', 'Tuesday' and 'Crew'"):
        read_rundown(path, choices=Choices(sheet="Friday"))


def test_a_hidden_rundown_is_read_only_when_it_is_chosen(tmp_path):
    def hide(sheet):
        sheet.parent["Old"].sheet_state = "hidden"

    path = save_workbook(tmp_path, ["A cover"], Old=[HEADINGS, ANN], change=hide)
    with pytest.raises(Refused, match="on a hidden sheet, 'Old'"):
        names_in(path)
    assert names_in(path, sheet="Old") == ["Ann Example"]


def test_a_pivot_table_with_a_rundowns_headings_is_not_a_second_rundown(tmp_path):
    def as_row(values):
        return "<row>" + "".join(f'<c t="inlineStr"><is><t>{value}</t></is></c>' for value in values) + "</row>"

    summary = {"<sheetData/>": f"<sheetData>{as_row(HEADINGS)}{as_row(ANN)}</sheetData>"}
    assert names_in(rewritten(FILES / "pivot-table.xlsx", tmp_path, summary)) == BOTH
