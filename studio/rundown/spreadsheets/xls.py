"""Reads the xls of Excel 2003 and earlier."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd

from studio.rundown.spreadsheets.number_formats.showing import BUILT_IN_FORMATS, GENERAL, shown
from studio.rundown.spreadsheets.sheet import EMPTY, Cell, Kind, Merged, Sheet

_REGIONAL_DATE_FORMATS = (14, 22)


def read_xls(raw: bytes) -> Iterator[Sheet]:
    book = xlrd.open_workbook(
        file_contents=raw, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )
    for index in range(book.nsheets):
        yield _read_sheet(book.sheet_by_index(index), book)
        book.unload_sheet(index)


def _read_sheet(saved: Any, book: Any) -> Sheet:
    """Turns one of xlrd's sheets into ours. xlrd counts rows and columns from 0, and we count from 1."""
    sheet = Sheet(saved.name, is_hidden=bool(saved.visibility))
    sheet.hidden_rows = {row + 1 for row, info in saved.rowinfo_map.items() if info.hidden or not info.height}
    sheet.hidden_columns = {column + 1 for column, info in saved.colinfo_map.items() if info.hidden or not info.width}
    for top, below, left, beyond in saved.merged_cells:
        sheet.merged.append(Merged(range(top + 1, below + 1), range(left + 1, beyond + 1)))
    for row in range(saved.nrows):
        for column, kind in enumerate(saved.row_types(row)):
            if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                sheet.put(row + 1, column + 1, _read_cell(saved.cell(row, column), book))
                if book.font_list[book.xf_list[saved.cell_xf_index(row, column)].font_index].struck_out:
                    sheet.struck_out.add((row + 1, column + 1))
        if sheet.fault:
            break
    return sheet


def _read_cell(cell: Any, book: Any) -> Cell:
    if cell.value == "":
        return EMPTY
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return Cell(xlrd.error_text_from_code.get(cell.value, "#N/A"), Kind.ERROR)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return Cell("TRUE" if cell.value else "FALSE")
    format_id = book.xf_list[cell.xf_index].format_key
    number_format = book.format_map[format_id].format_str
    if not number_format or format_id in _REGIONAL_DATE_FORMATS:
        number_format = BUILT_IN_FORMATS.get(format_id, GENERAL)
    return shown(cell.value, number_format, bool(book.datemode))
