"""Writes a date or a time. A workbook keeps one as a number of days, with the time of day as its fraction."""

from datetime import datetime, time, timedelta
from decimal import Decimal

from studio.rundown.spreadsheets.number_formats.numbers import rounded
from studio.rundown.spreadsheets.number_formats.sections import Section

_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_SECONDS_IN = {"d": 86_400, "h": 3600, "m": 60, "s": 1}
_DAY_ZERO = {False: datetime(1899, 12, 30), True: datetime(1904, 1, 1)}  # by whether the workbook counts from 1904


def days_of(moment: datetime | time, counts_from_1904: bool) -> float:
    day_zero = _DAY_ZERO[counts_from_1904]
    if isinstance(moment, time):
        moment = datetime.combine(day_zero, moment)
    return (moment - day_zero) / timedelta(days=1)


def date_as_text(days: Decimal, section: Section, counts_from_1904: bool) -> str:
    """Writes a number of days in a section's date format. Raises OverflowError for a date beyond the calendar."""
    codes = [piece.code for piece in section.pieces]
    decimals = codes.count("0")
    seconds = rounded(days * _SECONDS_IN["d"], decimals)
    moment = _DAY_ZERO[counts_from_1904] + timedelta(seconds=int(seconds))
    parts_of_a_second = iter(f"{seconds:.{decimals}f}".partition(".")[2])
    hour = (moment.hour % 12 or 12) if section.has("am/pm", "a/p") else moment.hour
    texts = []
    for index, (text, code) in enumerate(section.pieces):
        letter = code[:1]
        width = min(len(code), 2)
        if letter == "[":  # a length of time, which may be over a day
            text = f"{int(seconds) // _SECONDS_IN[code[1]]:0{len(code) - 2}}"
        elif letter == "y":
            text = str(moment.year) if len(code) > 2 else f"{moment.year % 100:02}"
        elif letter == "m" and len(code) > 2:
            text = _MONTHS.split()[moment.month - 1][: {3: 3, 5: 1}.get(len(code))]
        elif letter == "m":
            text = f"{moment.minute if _means_minutes(codes, index) else moment.month:0{width}}"
        elif letter == "d" and len(code) > 2:
            text = _WEEKDAYS.split()[moment.weekday()][: 3 if len(code) == 3 else None]
        elif letter in ("d", "h", "s"):
            value = {"d": moment.day, "h": hour, "s": moment.second}[letter]
            text = f"{value:0{width}}"
        elif letter == "a":
            text = text.split("/")[moment.hour >= 12]
        elif letter == "0":
            text = next(parts_of_a_second)
        texts.append(text)
    return "".join(texts)


def _means_minutes(codes: list[str], index: int) -> bool:
    """Says whether the m at `index` means minutes. It is a month, unless it follows hours or comes before seconds."""
    units = [code.strip("[")[:1] for code in codes]
    before = [unit for unit in units[:index] if unit.isalpha()]
    after = [unit for unit in units[index + 1 :] if unit.isalpha()]
    return before[-1:] == ["h"] or after[:1] == ["s"]
