"""Reads OpenDocument spreadsheets, which keep each cell's text as it was shown, beside its value."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from studio.rundown.spreadsheets.sheet import MAX_COLUMNS, Cell, Kind, Merged, Sheet
from studio.rundown.spreadsheets.zipped_xml import ZippedXml, attribute

CONTENT = "content.xml"
_CELL_TAGS = ("table-cell", "covered-table-cell")
_WHITE_SPACE = {"s": " ", "tab": "\t", "line-break": "\n"}
_VALUE_ATTRIBUTES = ("string-value", "value", "date-value", "time-value", "boolean-value")
_KINDS = {
    **dict.fromkeys(("float", "percentage", "currency"), Kind.NUMBER),
    **dict.fromkeys(("date", "time"), Kind.DATE),
    "error": Kind.ERROR,
}
_NO_SIZE = re.compile(r"0+(\.0*)?[a-z]*")


def read_ods(parts: ZippedXml) -> Iterator[Sheet]:
    hiding_styles = set()
    striking_styles = set()
    sheet = Sheet("")
    row = column = 1  # the next of each
    for element in parts.elements(CONTENT):
        if element.tag == "style" and any(map(_hides, element)):
            hiding_styles.add(attribute(element, "name"))
        elif element.tag == "style" and any(map(_strikes_out, element)):
            striking_styles.add(attribute(element, "name"))
        elif element.tag == "table-column":
            count = _count(element, "number-columns-repeated")
            if _is_hidden(element, hiding_styles):
                sheet.hide_columns(column, column + count - 1)
            column += count
        elif element.tag == "table-row":
            count = _count(element, "number-rows-repeated")
            _add_rows(sheet, element, range(row, row + count), _is_hidden(element, hiding_styles), striking_styles)
            row += count
            element.clear()
        elif element.tag == "table":
            sheet.name = attribute(element, "name") or "Unnamed"
            sheet.is_hidden = _is_hidden(element, hiding_styles)
            yield sheet
            sheet = Sheet("")
            row = column = 1
            element.clear()


def _add_rows(sheet: Sheet, element: Element, rows: range, is_hidden: bool, striking_styles: set[str]) -> None:
    """Adds the cells of one row element to the sheet.

    One element stands for any number of equal rows, or of equal cells. Most often they are a million empty ones.
    """
    filled: list[tuple[int, Cell, bool]] = []
    column = 1
    for child in element:
        if child.tag not in _CELL_TAGS:
            continue
        count = _count(child, "number-columns-repeated")
        cell = _read_cell(child)
        if cell.text.strip():
            is_struck_out = attribute(child, "style-name") in striking_styles
            numbers = range(column, min(column + count, MAX_COLUMNS + 1))
            filled += [(number, cell, is_struck_out) for number in numbers]
        height = _count(child, "number-rows-spanned")
        width = min(_count(child, "number-columns-spanned"), MAX_COLUMNS)
        if height > 1 or width > 1:
            sheet.merged.append(Merged(range(rows.start, rows.start + height), range(column, column + width)))
        column += count
    for row in rows:
        if sheet.fault or not filled:
            return
        for column, cell, is_struck_out in filled:
            sheet.put(row, column, cell)
            if is_struck_out:
                sheet.struck_out.add((row, column))
        if is_hidden:
            sheet.hidden_rows.add(row)


def _read_cell(element: Element) -> Cell:
    # LibreOffice gives a second type, in its own namespace, and only that one can say "error".
    kinds = {_KINDS.get(value, Kind.TEXT) for key, value in element.items() if key.endswith("}value-type")}
    kind = Kind.ERROR if Kind.ERROR in kinds else next(iter(kinds), Kind.TEXT)
    paragraphs = element.findall("p")  # A comment's paragraphs lie deeper.
    if paragraphs:
        return Cell("\n".join(map(_text_of, paragraphs)), kind)
    formula = attribute(element, "formula")
    if formula and not kinds:
        return Cell(formula.removeprefix("of:"), Kind.UNCALCULATED)
    values = (attribute(element, name) for name in _VALUE_ATTRIBUTES)
    return Cell(next(filter(None, values), ""), kind)


def _text_of(element: Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        if child.tag != "annotation":
            pieces.append(_WHITE_SPACE.get(child.tag) or _text_of(child))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _count(element: Element, name: str) -> int:
    return max(1, int(attribute(element, name, "1")))


def _hides(properties: Element) -> bool:
    """Says whether these properties of a style put its sheet, row or column out of sight."""
    if properties.tag == "table-properties":
        return attribute(properties, "display") == "false"
    return bool(_NO_SIZE.fullmatch(attribute(properties, "row-height") or attribute(properties, "column-width")))


def _strikes_out(properties: Element) -> bool:
    return attribute(properties, "text-line-through-style", "none") != "none"


def _is_hidden(element: Element, hiding_styles: set[str]) -> bool:
    return attribute(element, "visibility", "visible") != "visible" or attribute(element, "style-name") in hiding_styles
