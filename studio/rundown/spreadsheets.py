"""A spreadsheet file as rows of text, in each way that it could be meant."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, time
from pathlib import Path
from typing import Any

from studio.common.errors import Refused
from studio.common.user_files import decode, read_bytes

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS, MAX_COLUMNS = 5000, 200
_MAX_UNZIPPED = 50 * 1024 * 1024
_RESAVE = "Save it as an Excel workbook (.xlsx) or as CSV UTF-8."


class Date(str):
    """A cell that the spreadsheet holds as a date, whatever was typed."""


@dataclass
class Grid:
    name: str  # of the sheet, if the file has sheets
    rows: list[list[str]] = field(default_factory=list)
    fault: str = ""  # why the row after the last could not be read


def grids_in(path: Path) -> Iterator[Grid]:
    raw = read_bytes(path, MAX_BYTES)
    if raw.startswith(b"PK\x03\x04"):
        return iter(_sheets(raw, path))
    if raw.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise Refused(f"{path} is not a kind of file that can be read, or it has a password. {_RESAVE}")
    text = decode(raw)
    return (_split(text, separator) for separator in ",;\t|")


def _split(text: str, separator: str) -> Grid:
    grid = Grid("")
    # A quote that is never closed would swallow all that follows, and so would swallow this mark too.
    mark = "\x03"
    try:
        for row in csv.reader(io.StringIO(f"{text}\n{mark}"), delimiter=separator, skipinitialspace=True):
            grid.rows.append([re.sub(r'^="(.*)"$', r"\1", cell) for cell in row])
    except csv.Error:
        grid.rows.append([])
    if grid.rows.pop() != [mark]:
        grid.fault = "a quote is opened and never closed. Close it, or take it out."
    return grid


def _sheets(raw: bytes, path: Path) -> list[Grid]:
    import openpyxl  # slow to load, and seldom wanted

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist()) > _MAX_UNZIPPED:
            raise ValueError("it is too large once unpacked")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (openpyxl.load_workbook(io.BytesIO(raw), data_only=only) for only in (True, False))
        return [_sheet(each, formulas[each.title]) for each in values.worksheets if each.sheet_state == "visible"]
    except Exception as error:  # a broken workbook raises whatever its XML happens to
        raise Refused(f"{path} cannot be read as a workbook: {error}. {_RESAVE}") from None


def _sheet(sheet: Any, formulas: Any) -> Grid:
    bounds = {"max_row": min(sheet.max_row, MAX_ROWS), "max_col": min(sheet.max_column, MAX_COLUMNS)}
    pairs = zip(sheet.iter_rows(**bounds), formulas.iter_rows(values_only=True, **bounds), strict=True)
    rows = [[_text(cell, formula) for cell, formula in zip(*pair, strict=True)] for pair in pairs]
    for merged in sheet.merged_cells.ranges:  # an episode that spans its games belongs to each of them
        for row in rows[merged.min_row : merged.max_row] if merged.min_col <= bounds["max_col"] else ():
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    return Grid(sheet.title, rows)


def _text(cell: Any, formula: object) -> str:
    value = formula if cell.value is None and cell.data_type != "str" else cell.value  # one never worked out is text
    if isinstance(value, date | time):
        return Date(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        return str(int(value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return "" if value is None else str(value)
