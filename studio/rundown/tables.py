"""Finds the row of headings on a sheet, and decides which column is which.

A heading only makes a column a candidate. What is under it decides between candidates, so that "Contestant #" loses to
"Name", and "Game #" to "Game".
"""

import functools
import re
from collections import defaultdict
from dataclasses import dataclass, field

from studio.common.errors import quoted
from studio.games.registry import game_with_title
from studio.rundown.alternates import says_alternate
from studio.rundown.columns import NAME_PARTS, TITLES, letters_of, meaning_of
from studio.rundown.spreadsheets.sheet import EMPTY, Cell, Kind, Row, Sheet, column_letters

ROWS_SEARCHED_FOR_HEADINGS = 200
_ROWS_SAMPLED = 1000
_NUMBER = re.compile(r"(#|no\.?)?[\s$€£(+-]*\d[\d\s.,:/%)-]*", re.IGNORECASE)


@dataclass
class Table:
    sheet: Sheet
    heading_row: int  # the last, if the headings take two rows. It is 0 if the games begin at the very top.
    headings: dict[int, str]  # of the columns that can be seen
    first_heading_row: int
    columns: dict[str, int] = field(default_factory=dict)  # by key
    has_known_headings: bool = True
    doubt: str = ""  # why the headings do not settle the columns

    @functools.cached_property
    def rows(self) -> dict[int, Row]:
        """Gives the rows under the headings that have something in a visible column. Hidden rows are among them."""
        rows = {number: self.sheet.visible_cells(number) for number in self._numbers_below}
        return {number: row for number, row in rows.items() if row}

    @functools.cached_property
    def game_rows(self) -> list[Row]:
        """Gives a sample of rows to judge the columns by.

        Breaks and totals would mislead, so it has only the rows that name a game, if any do.
        """
        visible = [number for number in self._numbers_below if number not in self.sheet.hidden_rows]
        rows = [self.sheet.visible_cells(number) for number in visible[:_ROWS_SAMPLED]]
        return [row for row in rows if _names_a_game(row)] or rows

    @property
    def _numbers_below(self) -> list[int]:
        return [number for number in sorted(self.sheet.rows) if number > self.heading_row]

    def cells_under(self, column: int) -> list[Cell]:
        return [row[column] for row in self.game_rows if column in row]

    def holds_numbers(self, column: int) -> bool:
        cells = self.cells_under(column)
        return 2 * sum(map(is_number, cells)) > len(cells)

    def describe(self, column: int) -> str:
        cell = self.sheet.rows.get(self.heading_row, {}).get(column, EMPTY)
        heading = " ".join(self.headings.get(column, cell.text).split())
        return f"{column_letters(column)} ({quoted(heading)})" if heading else column_letters(column)


def find_table(sheet: Sheet) -> Table:
    """Finds a sheet's headings, and which column is which.

    With no headings that we know, the table begins at the first game, so that a person can name its columns.
    """
    numbers = sorted(sheet.rows)[:ROWS_SEARCHED_FOR_HEADINGS]
    number = _find_heading_row(sheet, numbers)
    if number is None:
        first_game = next((number for number in numbers if _names_a_game(sheet.rows[number])), None)
        above = [number for number in numbers if number < first_game] if first_game else numbers[:1]
        number = max(above, default=0)
        return Table(sheet, number, _texts_of(sheet.visible_cells(number)), number, has_known_headings=False)
    table = Table(sheet, number, _texts_of(sheet.visible_cells(number)), number)
    under = sheet.visible_cells(number + 1)
    if set(NAME_PARTS) <= keys_named_by(under) and not _names_a_game(under):  # "First" and "Last" under "Contestant"
        table.heading_row += 1
        table.headings |= _texts_of(under)
    _choose_columns(table)
    return table


def fault_in_columns(table: Table) -> str:
    if table.doubt:
        return table.doubt
    columns = table.columns
    if "contestant" in columns and columns.keys() & NAME_PARTS:
        return "the name is in Contestant, or in First name and Last name, and not in both. Set one to none."
    for key in ("contestant", *NAME_PARTS):
        if key in columns and table.holds_numbers(columns[key]):
            return (
                f"column {table.describe(columns[key])} holds numbers, so it is not the contestant. "
                "Head the column of names Contestant."
            )
    for key in missing_keys(set(columns)):
        for column, cell in table.sheet.rows.get(table.heading_row, {}).items():
            if column in table.sheet.hidden_columns and key in keys_named_by({column: cell}):
                return f"the {TITLES[key]} column, {column_letters(column)}, is hidden. Unhide it, and save the file."
        return f"no column is headed {TITLES[key]}. Add one, or rename it."
    return ""


def missing_keys(keys: set[str]) -> list[str]:
    if "first_name" in keys:
        keys = keys | {"contestant"}
    return [key for key in ("episode", "game", "contestant") if key not in keys]


def keys_named_by(row: Row) -> set[str]:
    meanings = (meaning_of(cell.text) for cell in row.values())
    return {meaning.key for meaning in meanings if meaning}


def is_number(cell: Cell) -> bool:
    return cell.kind is Kind.NUMBER or bool(_NUMBER.fullmatch(cell.text.strip()))


def _names_a_game(row: Row) -> bool:
    return any(cell.kind is Kind.TEXT and game_with_title(cell.text) for cell in row.values())


def _texts_of(row: Row) -> dict[int, str]:
    return {column: cell.text for column, cell in row.items()}


def _find_heading_row(sheet: Sheet, numbers: list[int]) -> int | None:
    """Finds the row above the first game that names the most columns. A title may happen to name a few."""
    best = None
    best_rank = (False, False, 0)
    for number in numbers:
        is_complete = best_rank[0]
        if is_complete and _names_a_game(sheet.rows[number]):
            break
        keys = keys_named_by(sheet.rows[number])
        if len(keys) >= 2 and keys & {"game", "contestant", *NAME_PARTS}:
            rank = (not missing_keys(keys), number not in sheet.hidden_rows, len(keys - {"last_name"}))
            if best is None or rank > best_rank:
                best = number
                best_rank = rank
    return best


def _choose_columns(table: Table) -> None:
    candidates: dict[str, dict[int, int]] = defaultdict(dict)  # by key, the preference for each column's heading
    for column, heading in table.headings.items():
        meaning = meaning_of(heading)
        if meaning and (meaning.key != "status" or _marks_an_alternate(table, column)):
            candidates[meaning.key][column] = meaning.preference
    ties = {}
    for key, preferences in candidates.items():
        ranks = {column: (_unfitness(table, key, column), preference) for column, preference in preferences.items()}
        best_rank = min(ranks.values())
        best = [column for column, rank in ranks.items() if rank == best_rank]
        table.columns[key] = best[0]
        if len(best) > 1:
            ties[key] = f"two columns are headed {TITLES[key]}. Rename one."
    _choose_whole_name_or_parts(table)
    table.doubt = next((doubt for key, doubt in ties.items() if key in table.columns), "")


def _marks_an_alternate(table: Table, column: int) -> bool:
    return any(says_alternate(row[column]) for row in table.rows.values() if column in row)


def _unfitness(table: Table, key: str, column: int) -> int:
    """Scores how unlike a game or a name the column's cells are. It is 0 if nothing speaks against them."""
    if key not in ("game", "contestant", *NAME_PARTS):
        return 0
    cells = table.cells_under(column)
    if table.holds_numbers(column):
        return 3
    if not cells:
        return 2
    are_codes = 2 * sum(bool(re.search(r"\d", cell.text)) for cell in cells) >= len(cells)  # such as C-17
    return 1 if are_codes or "#" in table.headings[column] else 0


def _choose_whole_name_or_parts(table: Table) -> None:
    columns = table.columns
    whole = columns.get("contestant")
    if whole is None:
        return
    parts = [key for key in NAME_PARTS if key in columns]
    if not parts:
        if _is_headed_with_next_column(table, whole):
            columns |= {"first_name": columns.pop("contestant"), "last_name": whole + 1}
    elif "first_name" in parts and _unfitness(table, "contestant", whole) > 0:
        del columns["contestant"]
    elif len(parts) == 1 and _is_the_other_half(table, whole, columns[parts[0]]):  # "Name" beside "Surname"
        (other_part,) = set(NAME_PARTS) - set(parts)
        columns[other_part] = columns.pop("contestant")
    else:
        for key in parts:
            del columns[key]


def _is_headed_with_next_column(table: Table, column: int) -> bool:
    """Says whether one heading is merged over this column and the next, and the next holds words too."""
    is_merged = any(
        table.heading_row in rows and columns == range(column, column + 2) for rows, columns in table.sheet.merged
    )
    return is_merged and bool(table.cells_under(column + 1)) and not table.holds_numbers(column + 1)


def _is_the_other_half(table: Table, whole: int, part: int) -> bool:
    """Says whether the column that is headed like a whole name lacks the part that is beside it."""
    rows = [row for row in table.game_rows if whole in row and part in row]
    holding = [row for row in rows if _words_of(row[part].text) <= _words_of(row[whole].text)]
    return 2 * len(holding) < len(rows) and not table.holds_numbers(part)


def _words_of(text: str) -> set[str]:
    return {letters_of(word) for word in text.split()}
