"""Gives the cell that a value and its number format make."""

import math
from datetime import datetime, time
from decimal import Decimal

from xlrd.formatting import std_format_strings

from studio.rundown.spreadsheets.number_formats.dates import date_as_text, days_of
from studio.rundown.spreadsheets.number_formats.numbers import number_as_text
from studio.rundown.spreadsheets.number_formats.sections import section_for_number, section_for_text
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
_CANNOT_BE_SHOWN = Cell("########", Kind.ERROR)


def shown(value: str | float | datetime | time, number_format: str, counts_from_1904: bool) -> Cell:
    if len(number_format) > _MAX_FORMAT_LENGTH:
        return _CANNOT_BE_SHOWN
    if isinstance(value, str):
        return Cell(_text_as_shown(value, number_format))
    if isinstance(value, datetime | time):
        value = days_of(value, counts_from_1904)
    if not math.isfinite(value):
        return _CANNOT_BE_SHOWN
    number = Decimal(f"{value:.15g}")  # Excel works to 15 digits, so that 1.005 is not taken for 1.00499…
    section, sign = section_for_number(number_format or GENERAL, number)
    if not section.is_for_dates:
        text = number_as_text(abs(number), section)
        shows_zero = not any(digit in text for digit in "123456789")
        return Cell(text if shows_zero else sign + text, Kind.NUMBER)
    if number < 0:
        return _CANNOT_BE_SHOWN
    try:
        return Cell(date_as_text(number, section, counts_from_1904), Kind.DATE)
    except OverflowError:
        return _CANNOT_BE_SHOWN


def _text_as_shown(text: str, number_format: str) -> str:
    section = section_for_text(number_format)
    if section is None:
        return text
    return "".join(text if piece.code in ("@", "general") else piece.text for piece in section.pieces)
