"""Reads CSV and its like."""

import csv
import io
import re

from studio.rundown.spreadsheets.sheet import Cell, Sheet

SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r"\Asep=.?$", re.MULTILINE | re.IGNORECASE)  # Excel obeys this, and does not show it.
_KEPT_AS_TEXT = re.compile(r'^="(.*)"$')  # Excel reads ="007" as text.
# We add a last row of our own. If it does not come back as a row, an unclosed quote has taken it in.
_LAST_ROW = "\0"


def read_delimited(text: str, separator: str) -> Sheet:
    sheet = Sheet("")
    text = _SEPARATOR_LINE.sub("", text).replace(_LAST_ROW, " ")
    lines = io.StringIO(f"{text}\n{_LAST_ROW}")
    number = 0
    try:
        for number, row in enumerate(csv.reader(lines, delimiter=separator, skipinitialspace=True), 1):
            if row and row[-1].endswith(_LAST_ROW):
                if row == [_LAST_ROW]:
                    return sheet
                break
            for column, typed in enumerate(row, 1):
                if typed:
                    sheet.put(number, column, Cell(_KEPT_AS_TEXT.sub(r"\1", typed)))
            if sheet.fault:
                return sheet
            if number in sheet.rows:
                sheet.row_lengths[number] = len(row)
    except csv.Error:  # A cell has run on for more than 128 KB.
        number += 1
    sheet.fault = f"row {number}: a quote is opened and never closed. Close it, or take it out."
    return sheet
