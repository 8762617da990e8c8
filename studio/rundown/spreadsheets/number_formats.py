"""Shows a value as Excel does under a number format, with the separators and month names of American English."""

import re
from datetime import datetime, time

import xlfmt
from xlrd.formatting import std_format_strings

from studio.rundown.spreadsheets.sheet import Cell, Kind

GENERAL = "General"
_MAX_FORMAT_LENGTH = 255  # Excel's own limit
_SHORT_DATE = "m/d/yyyy"
# A workbook gives these formats only by number. Those that we replace follow the computer's region.
BUILT_IN_FORMATS: dict[int, str] = {
    **std_format_strings,
    **dict.fromkeys([14, *range(27, 37), *range(50, 59)], _SHORT_DATE),
    22: f"{_SHORT_DATE} h:mm",
}
_NOT_A_DATE_CODE = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general', re.IGNORECASE)
_DATE_CODE = re.compile("[dmyhs]", re.IGNORECASE)
_CANNOT_BE_SHOWN = Cell("########", Kind.ERROR)


def shown(value: str | float | datetime | time, number_format: str, counts_from_1904: bool) -> Cell:
    is_text = isinstance(value, str)
    if isinstance(value, str) and number_format == GENERAL:
        return Cell(value)
    if len(number_format) > _MAX_FORMAT_LENGTH:
        return _CANNOT_BE_SHOWN
    try:
        text = str(xlfmt.format_value(value, number_format, counts_from_1904))
    except (ArithmeticError, LookupError, ValueError):  # It is infinite, or is a date beyond the calendar.
        return _CANNOT_BE_SHOWN
    if is_text:
        return Cell(text)
    is_date = _DATE_CODE.search(_NOT_A_DATE_CODE.sub("", number_format))
    return Cell(text, Kind.DATE if is_date else Kind.NUMBER)
