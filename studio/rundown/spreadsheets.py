"""A spreadsheet file as grids of text: one for each sheet of a workbook, or for each separator of a text file."""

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
MAX_ROWS = 5000
MAX_COLUMNS = 200
_MAX_UNZIPPED_BYTES = 50 * 1024 * 1024
_ZIP_SIGNATURE = b"PK\x03\x04"  # An .xlsx file is a zip file.
_UNREADABLE_SIGNATURES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")  # The first is old or encrypted Office.
_RESAVE_ADVICE = "Save it as an Excel workbook (.xlsx) or as CSV UTF-8."


class Date(str):
    """A cell that the spreadsheet holds as a date, whatever was typed."""


@dataclass
class Grid:
    name: str  # of the sheet, if the file has sheets
    rows: list[list[str]] = field(default_factory=list)
    fault: str = ""  # why the row after the last could not be read


def grids_in(path: Path) -> Iterator[Grid]:
    raw = read_bytes(path, MAX_BYTES)
    if raw.startswith(_ZIP_SIGNATURE):
        return iter(_read_workbook(raw, path))
    if raw.startswith(_UNREADABLE_SIGNATURES):
        raise Refused(f"{path} is not a kind of file that can be read, or it has a password. {_RESAVE_ADVICE}")
    text = decode(raw)
    return (_read_delimited(text, separator) for separator in ",;\t|")


def _read_delimited(text: str, separator: str) -> Grid:
    grid = Grid("")
    # We add a last row of our own. If it does not come back as a row, an unclosed quote has taken it in.
    sentinel = "\x03"
    try:
        for row in csv.reader(io.StringIO(f"{text}\n{sentinel}"), delimiter=separator, skipinitialspace=True):
            grid.rows.append([re.sub(r'^="(.*)"$', r"\1", cell) for cell in row])  # Excel reads ="007" as text.
    except csv.Error:
        grid.rows.append([])
    if grid.rows.pop() != [sentinel]:
        grid.fault = "a quote is opened and never closed. Close it, or take it out."
    return grid


def _read_workbook(raw: bytes, path: Path) -> list[Grid]:
    # This takes a quarter of a second to load, and a restarted console must have its window up within two seconds.
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist()) > _MAX_UNZIPPED_BYTES:
            raise ValueError("it is too large once unpacked")
        with warnings.catch_warnings(action="ignore"):
            values = openpyxl.load_workbook(io.BytesIO(raw), data_only=True)
            formulas = openpyxl.load_workbook(io.BytesIO(raw), data_only=False)
        visible_sheets = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
        return [_read_sheet(sheet, formulas[sheet.title]) for sheet in visible_sheets]
    except Exception as error:  # A damaged workbook can raise almost any exception.
        raise Refused(f"{path} cannot be read as a workbook: {error}. {_RESAVE_ADVICE}") from None


def _read_sheet(sheet: Any, formulas: Any) -> Grid:
    bounds = {"max_row": min(sheet.max_row, MAX_ROWS), "max_col": min(sheet.max_column, MAX_COLUMNS)}
    formula_rows = formulas.iter_rows(values_only=True, **bounds)
    rows = []
    for cell_row, formula_row in zip(sheet.iter_rows(**bounds), formula_rows, strict=True):
        rows.append([_cell_text(cell, formula) for cell, formula in zip(cell_row, formula_row, strict=True)])
    # A cell that is merged down several rows, such as an episode beside its games, belongs to all of them.
    for merged in sheet.merged_cells.ranges:
        if merged.min_col > bounds["max_col"]:
            continue
        top = merged.min_row - 1  # openpyxl counts from 1.
        column = merged.min_col - 1
        for row in rows[top + 1 : merged.max_row]:
            row[column] = rows[top][column]
    return Grid(sheet.title, rows)


def _cell_text(cell: Any, formula: object) -> str:
    value = cell.value
    if value is None and cell.data_type != "str":  # A formula that was never calculated is read as its own text.
        value = formula
    if value is None:
        return ""
    if isinstance(value, date | time):
        return Date(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        has_leading_zeros = set(cell.number_format) == {"0"}  # The format "000" shows 7 as 007.
        return str(int(value)).zfill(len(cell.number_format) if has_leading_zeros else 0)
    return str(value)
