"""Tells a spreadsheet's kind from its first bytes, whatever it is named, and gives it to that kind's reader."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.files.user_files import decode_with_guess, read_bytes
from studio.rundown.spreadsheets.delimited import SEPARATORS, read_delimited
from studio.rundown.spreadsheets.sheet import Sheet

MAX_BYTES = 5 * 1024 * 1024
_MAX_WORKBOOK_CELLS = 1_000_000
_ZIP_SIGNATURE = b"PK\x03\x04"
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"  # An xlsx file with a password begins so too.
_OTHER_DOCUMENT = re.compile(rb"(\xef\xbb\xbf)?\s*(%PDF|\{\\rtf|<\?xml|<html|<!doctype|<table)", re.IGNORECASE)
_RESAVE_ADVICE = "Save it as an Excel workbook (.xlsx) or as CSV UTF-8."


class Spreadsheet(NamedTuple):
    sheets: list[Sheet]  # A text file gives one for each separator that it might have.
    is_text: bool = False
    assumed_encoding: str = ""


def open_spreadsheet(path: Path, encoding: str = "") -> Spreadsheet:
    raw = read_bytes(path, MAX_BYTES)
    if raw.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE)):
        return Spreadsheet(_read_workbook(raw, path))
    if _OTHER_DOCUMENT.match(raw):
        raise Refused(f"{path} is a PDF, a web page or another document, and not a spreadsheet. {_RESAVE_ADVICE}")
    text, assumed_encoding = decode_with_guess(raw, path, encoding)
    return Spreadsheet([read_delimited(text, separator) for separator in SEPARATORS], True, assumed_encoding)


def _read_workbook(raw: bytes, path: Path) -> list[Sheet]:
    sheets = []
    cell_count = 0
    try:
        for sheet in _sheets_of(raw):
            sheet.apply_merges()
            sheets.append(sheet)
            cell_count += sheet.cell_count
            if cell_count > _MAX_WORKBOOK_CELLS:
                raise Refused(f"it has more than {_MAX_WORKBOOK_CELLS:,} filled cells")
    except Refused as refusal:
        advice = "Copy the rundown to a new Excel workbook (.xlsx), or save it as CSV UTF-8."
        raise Refused(f"{path} cannot be read as a workbook: {refusal}. {advice}") from None
    except Exception:  # A damaged workbook can raise almost any exception, and none of them is meant for people.
        cause = "it is damaged, or it has a password"
        raise Refused(f"{path} cannot be read as a workbook: {cause}. {_RESAVE_ADVICE}") from None
    if not sheets:
        raise Refused(f"{path} has no sheets of cells, so it may be another kind of document. {_RESAVE_ADVICE}")
    return sheets


def _sheets_of(raw: bytes) -> Iterator[Sheet]:
    # These are imported only now, so that loading xlrd and the other readers does not delay a console's start.
    from studio.rundown.spreadsheets import ods, xls, xlsx, zipped_xml

    if raw.startswith(_XLS_SIGNATURE):
        return xls.read_xls(raw)
    parts = zipped_xml.ZippedXml(raw)
    return ods.read_ods(parts) if ods.CONTENT in parts else xlsx.read_xlsx(parts)
