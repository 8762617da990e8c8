"""Reads Excel's xlsx and xlsm, both ordinary and strict.

Only the parts that say what a cell shows are opened, so pivot caches, charts and macros cannot get in the way.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, time
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from studio.common.errors import Refused
from studio.rundown.spreadsheets.number_formats.showing import BUILT_IN_FORMATS, GENERAL, shown
from studio.rundown.spreadsheets.sheet import EMPTY, MAX_COLUMNS, Cell, Kind, Merged, Sheet
from studio.rundown.spreadsheets.zipped_xml import ZippedXml, attribute

_LAST_ROW = 1_048_576
_REFERENCE = re.compile(r"\$?(?P<letters>[A-Z]{0,3})\$?(?P<digits>\d*)")
_ESCAPED_CHARACTER = re.compile(r"_x([0-9A-Fa-f]{4})_")


class _Link(NamedTuple):
    kind: str  # such as "worksheet"
    part: str


@dataclass
class _Workbook:
    """What all the sheets share."""

    strings: list[str] = field(default_factory=list)
    formats: dict[int, str] = field(default_factory=dict)  # by the number of a cell's style
    striking_styles: set[int] = field(default_factory=set)  # those whose font has a line through it
    counts_from_1904: bool = False
    awaits_calculation: bool = False  # The program that wrote it left the formulas for Excel to work out.


def read_xlsx(parts: ZippedXml) -> Iterator[Sheet]:
    main_part = next((link.part for link in _links_of("", parts).values() if link.kind == "officeDocument"), "")
    if not main_part.endswith(".xml"):
        raise Refused("it is another kind of file, such as xlsb or Numbers")
    links = _links_of(main_part, parts)
    book = _Workbook()
    for link in links.values():
        if link.kind == "sharedStrings" and link.part in parts:
            book.strings = _read_strings(parts.elements(link.part))
        elif link.kind == "styles" and link.part in parts:
            _read_styles(parts.elements(link.part), book)
    listed = []
    for element in parts.elements(main_part):
        if element.tag == "workbookPr":
            book.counts_from_1904 |= _is_set(element, "date1904")
        elif element.tag == "calcPr":
            book.awaits_calculation = _is_set(element, "fullCalcOnLoad")
        elif element.tag == "sheet":
            listed.append(element)
    for element in listed:
        link = links.get(attribute(element, "id"), _Link("", ""))  # A sheet of macros may have no part.
        if link.kind == "worksheet":
            sheet = Sheet(_unescaped(element.attrib["name"]), is_hidden=element.get("state", "visible") != "visible")
            sheet.has_pivot_table = any(other.kind == "pivotTable" for other in _links_of(link.part, parts).values())
            _fill_sheet(sheet, parts.elements(link.part), book)
            yield sheet


def _links_of(part: str, parts: ZippedXml) -> dict[str, _Link]:
    """Gives the parts that this one refers to, by the id that it uses for each."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = {}
    for element in parts.elements(listing) if listing in parts else ():
        if element.tag == "Relationship":
            target = posixpath.normpath(posixpath.join(folder, unquote(element.get("Target", "")))).lstrip("/")
            links[element.attrib["Id"]] = _Link(element.attrib["Type"].rpartition("/")[2], target)
    return links


def _read_strings(elements: Iterator[Element]) -> list[str]:
    strings = []
    for element in elements:
        if element.tag == "si":
            strings.append(_rich_text(element))
            element.clear()
    return strings


def _read_styles(elements: Iterator[Element], book: _Workbook) -> None:
    codes = dict(BUILT_IN_FORMATS)
    striking_fonts = set()
    styles = []
    for element in elements:
        if element.tag == "numFmts":
            codes |= {int(code.attrib["numFmtId"]): code.get("formatCode", GENERAL) for code in element}
        elif element.tag == "fonts":
            striking_fonts = {number for number, font in enumerate(element) if _has_line_through(font)}
        elif element.tag == "cellXfs":
            styles = list(element.iter("xf"))
    for number, style in enumerate(styles):
        book.formats[number] = codes.get(int(style.get("numFmtId", 0)), GENERAL)
        if int(style.get("fontId", 0)) in striking_fonts:
            book.striking_styles.add(number)


def _has_line_through(font: Element) -> bool:
    return any(strike.get("val", "1") in ("1", "true") for strike in font.iter("strike"))


def _fill_sheet(sheet: Sheet, elements: Iterator[Element], book: _Workbook) -> None:
    row = 0
    for element in elements:
        if element.tag == "row":
            row = int(element.get("r", row + 1))
            column = 0
            for cell in element.findall("c"):
                column = _place_of(cell.get("r", ""))[1] or column + 1
                sheet.put(row, column, _read_cell(cell, book))
                if len(cell) and int(cell.get("s", 0)) in book.striking_styles:
                    sheet.struck_out.add((row, column))
            if row in sheet.rows and _is_out_of_sight(element, "ht"):
                sheet.hidden_rows.add(row)
            element.clear()
            if sheet.fault:
                return
        elif element.tag == "col" and _is_out_of_sight(element, "width"):
            sheet.hide_columns(int(element.attrib["min"]), int(element.attrib["max"]))
        elif element.tag == "mergeCell":
            first, _, last = element.attrib["ref"].partition(":")
            top, left = _place_of(first)
            bottom, right = _place_of(last or first)
            rows = range(top or 1, (bottom or _LAST_ROW) + 1)
            sheet.merged.append(Merged(rows, range(left or 1, (right or MAX_COLUMNS) + 1)))


def _read_cell(cell: Element, book: _Workbook) -> Cell:
    if not len(cell):
        return EMPTY
    kind = cell.get("t", "n")
    saved = cell.findtext("v", "")
    formula = cell.findtext("f")
    inline = cell.find("is")
    if formula is not None and inline is None:
        has_no_result = not saved and (kind != "str" or cell.find("v") is None)
        if has_no_result or (saved == "0" and book.awaits_calculation):
            return Cell(f"={formula}", Kind.UNCALCULATED)
    value: str | float | datetime | time
    if inline is not None:
        value = _rich_text(inline)
    elif not saved.strip():
        return EMPTY
    elif kind == "e":
        return Cell(saved, Kind.ERROR)
    elif kind == "b":
        return Cell("TRUE" if saved in ("1", "true") else "FALSE")
    elif kind == "s":
        value = book.strings[int(saved)]
    elif kind == "d":
        moment = datetime.fromisoformat(saved) if "-" in saved else time.fromisoformat(saved)
        value = moment.replace(tzinfo=None)
    elif kind == "n":
        value = float(saved)
    else:
        value = _unescaped(saved)
    return shown(value, book.formats.get(int(cell.get("s", 0)), GENERAL), book.counts_from_1904)


def _rich_text(element: Element) -> str:
    """Joins a string's runs of text, without the guides to pronunciation that Japanese Excel keeps beside them."""
    runs = [element, *element.findall("r")]
    return _unescaped("".join(run.findtext("t", "") for run in runs))


def _unescaped(text: str) -> str:
    """Undoes Excel's escapes, such as _x000D_ for a carriage return. A character beyond U+FFFF may be two of them."""
    if "_x" not in text:
        return text
    unescaped = _ESCAPED_CHARACTER.sub(lambda found: chr(int(found[1], 16)), text)
    return unescaped.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _place_of(reference: str) -> tuple[int, int]:
    """Gives the row and the column of a reference such as B7. One that it leaves out is 0."""
    found = _REFERENCE.fullmatch(reference.upper())
    if not found:
        raise ValueError(reference)
    column = 0
    for letter in found["letters"]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found["digits"] or 0), column


def _is_set(element: Element, name: str) -> bool:
    return element.get(name) in ("1", "true")


def _is_out_of_sight(element: Element, size: str) -> bool:
    return _is_set(element, "hidden") or float(element.get(size) or 1) == 0
