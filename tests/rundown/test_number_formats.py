"""Each expected text is what LibreOffice Calc shows, except that Excel fills a cell with # for a negative date."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.rundown.spreadsheets.number_formats.showing import shown
from studio.rundown.spreadsheets.sheet import Kind

NUMBERS = [
    (101, "[$-409]0", "101"),
    (101, "[$-1010409]General", "101"),
    (123456789012, "General", "123456789012"),
    (7, '"Ep "General', "Ep 7"),
    (7, 'General"A"', "7A"),
    (7, '"@"0', "@7"),
    (7, '"a;b"0', "a;b7"),
    (101, r"0\/00", "1/01"),
    (101, "00-00", "01-01"),
    (7, '0 "of" 12', "7 of 12"),
    (3.105, "0.00", "3.11"),
    (3.1, "0.##", "3.1"),
    (101, '0.##"A"', "101A"),
    (0.53125, ".00", ".53"),
    (7, "000,000", "000,007"),
    (1234.5, r"#,##0.00\ [$€-407]", "1,234.50 €"),
    (12345, '0.0,"k"', "12.3k"),
    (0.5451, "0.0%", "54.5%"),
    (-4, "0.00", "-4.00"),
    (-4, "$#,##0_);[Red]($#,##0)", "($4)"),
    (0, "0;-0;;@", ""),
    (7, '[<100]"Pilot "0;0', "Pilot 7"),
    (101, '[<100]"Pilot "0;0', "101"),
    (12345, "0.00E+00", "1.23E+04"),
    (12345, "##0.0E+0", "12.3E+3"),
    (2.5, "# ?/?", "2 1/2"),
    (2.5, "# ?/8", "2 4/8"),
    (2.5, "?/?", "5/2"),
]
DATES = [
    (46083, "dd.mm.yyyy", "02.03.2026"),
    (46083, "ddd d mmm", "Mon 2 Mar"),
    (46083, 'd" de "mmmm', "2 de March"),
    (46083.5451, "yyyy-mm-dd hh:mm", "2026-03-02 13:04"),
    (0.53125, "h.mm", "12.45"),
    (0.53125, r"[$-F400]h:mm:ss\ AM/PM", "12:45:00 PM"),
    (0.5451, "h:mm:ss.00", "13:04:56.64"),
    (0.5451, "mm:ss", "04:57"),
    (2.5, "[h]:mm", "60:00"),
]


@pytest.mark.parametrize(("cases", "kind"), [(NUMBERS, Kind.NUMBER), (DATES, Kind.DATE)])
def test_values_are_shown_as_a_spreadsheet_shows_them(cases, kind):
    assert [shown(value, number_format, False) for value, number_format, _ in cases] == [
        (text, kind) for _, _, text in cases
    ]


def test_dates_may_count_from_1904_and_are_never_negative():
    assert shown(44621, "yyyy-mm-dd", True).text == "2026-03-02"
    assert shown(-4, "yyyy-mm-dd", False).is_error


@given(st.floats(), st.lists(st.sampled_from([*'0#?.,%/@;" \\_*[]18ymdhs', "E+", "General", "[h]", "[<1]", "A/P"])))
def test_no_format_stops_a_workbook_from_being_read(value, pieces):
    assert shown(value, "".join(pieces), False).kind in (Kind.NUMBER, Kind.DATE, Kind.ERROR)
