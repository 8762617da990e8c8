"""What every reader gives: the cells that hold something, and which of them can be seen.

Only filled cells are kept, and ranges are never expanded. So the cost of a sheet follows what is written in it, however
large it says that it is. Rows and columns are numbered from 1, as a spreadsheet numbers them.
"""

import bisect
import enum
import re
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_CELLS = 200_000
MAX_COLUMNS = 16_384  # as in Excel and LibreOffice
_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!|SPILL!|CALC!|ERROR!|##+)|Err:\d{3}")


class Kind(enum.Enum):
    TEXT = enum.auto()
    NUMBER = enum.auto()
    DATE = enum.auto()  # or a time
    ERROR = enum.auto()
    UNCALCULATED = enum.auto()  # A formula that was saved without its result. The cell's text is the formula.


class Cell(NamedTuple):
    text: str
    kind: Kind = Kind.TEXT

    @property
    def is_error(self) -> bool:
        """Says whether the cell is an error, such as #REF!, by its kind or by its text.

        A text file has only the words of an error, and so has a cell whose value was pasted from one.
        """
        return self.kind is Kind.ERROR or bool(_ERROR.fullmatch(self.text.strip()))


EMPTY = Cell("")
Row = dict[int, Cell]  # by column


class Merged(NamedTuple):
    rows: range
    columns: range


@dataclass
class Sheet:
    name: str  # It is empty for a text file.
    is_hidden: bool = False
    has_pivot_table: bool = False
    rows: dict[int, Row] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    struck_out: set[tuple[int, int]] = field(default_factory=set)  # the row and column of each such cell
    merged: list[Merged] = field(default_factory=list)
    row_lengths: dict[int, int] = field(default_factory=dict)  # only of a text file, with the empty cells counted
    cell_count: int = 0
    fault: str = ""  # why the rest of the sheet could not be read

    @property
    def is_too_large(self) -> bool:
        return self.cell_count > MAX_CELLS

    def put(self, row: int, column: int, cell: Cell) -> None:
        """Keeps a cell, unless it is blank or the sheet is too large.

        A reader should stop once the sheet has a fault.
        """
        if cell.text.strip() and self._has_room_for(1):
            self.rows.setdefault(row, {})[column] = cell

    def hide_columns(self, first: int, last: int) -> None:
        self.hidden_columns.update(range(first, min(last, MAX_COLUMNS) + 1))

    def visible_cells(self, row: int) -> Row:
        cells = self.rows.get(row, {})
        return {column: cells[column] for column in sorted(cells) if column not in self.hidden_columns}

    def apply_merges(self) -> None:
        """Gives a cell that is merged down several rows, such as an episode beside its games, to all of them.

        It is given only to rows that have something of their own. What lies under a merged cell cannot be seen.
        """
        numbers = sorted(self.rows)
        to_fill = []
        for rows, columns in self.merged:
            covered = numbers[bisect.bisect_left(numbers, rows.start) : bisect.bisect_left(numbers, rows.stop)]
            if not self._has_room_for(len(covered)):
                return
            shown = self.rows.get(rows.start, {}).get(columns.start)
            for number in covered:
                self._clear(number, columns)
            if shown:
                shown_in = next((column for column in columns if column not in self.hidden_columns), columns.start)
                self.rows[rows.start][shown_in] = shown
                to_fill.append((covered, shown_in, shown))
        self.rows = {number: self.rows[number] for number in numbers if self.rows[number]}
        for covered, column, shown in to_fill:
            for number in covered:
                if number in self.rows:
                    self.rows[number][column] = shown

    def _clear(self, row: int, columns: range) -> None:
        cells = self.rows[row]
        for column in columns if len(columns) < len(cells) else list(cells):
            if column in columns:
                cells.pop(column, None)

    def _has_room_for(self, cells: int) -> bool:
        self.cell_count += cells
        if self.is_too_large:
            self.fault = f"it has more than {MAX_CELLS:,} filled cells. Copy the rundown to a sheet of its own."
        return not self.is_too_large


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, remainder = divmod(column - 1, 26)
        letters = chr(ord("A") + remainder) + letters
    return letters
