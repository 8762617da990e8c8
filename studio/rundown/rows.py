"""Reads the rows under a table's headings. Each is a booking, or is left out with a note, or is a fault.

When it is unclear whether a row is a break or a person whose game is missing, it is a fault.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused, quoted
from studio.common.files.user_files import check_model
from studio.common.text import counted
from studio.games.registry import game_with_title
from studio.games.rule_files import load_rules
from studio.rundown.alternates import AlternatesList, heading_of_alternates, is_marked_alternate, without_the_mark
from studio.rundown.columns import NAME_PARTS, letters_of
from studio.rundown.sheet_choice import heads_a_crew_list
from studio.rundown.spreadsheets.sheet import EMPTY, Cell, Kind, Row
from studio.rundown.store import MAX_GAMES, rule_file
from studio.rundown.tables import Table, is_number, keys_named_by, missing_keys
from studio.show.booking import Booking

_MAX_ROWS_NOTED = 100
_TOTAL = re.compile(r"\b(sub-?|grand )?totals?\b|\b(sum|count)\b", re.IGNORECASE)
_BREAK = re.compile(
    r"\b(lunch|dinner|breakfast|supper|meal|tea|coffee|breaks?|interval|intermission|recess|reset|turnaround|changeover"
    r"|wrap|strike|rehearsals?|warm[- ]?up|pick-?ups|commercials?|promos?|bumpers?"
    r"|morning|afternoon|evening|session|end of)\b",
    re.IGNORECASE,
)
# These may stand beside a word for a break or a total, or beside a number, without making it a person's name.
_NOT_A_NAME = re.compile(
    r"\b(games?|contestants?|players?|episodes?|shows?|day|hours?|hrs?|minutes?|mins?|[ap]\.?m|crew|all|for|and|the"
    r"|camera|audience|set|n/a)\b",
    re.IGNORECASE,
)
_REFERS_TO_A_CELL = re.compile(r"\b[A-Z]{1,3}\$?\d+\b|[\[!:]|^=$")  # A formula that was filled down is saved as "=".


class UnreadRow(NamedTuple):
    """A row that should be a booking, and is skipped or refused."""

    texts: dict[str, str]  # by the column's key
    fault: str  # It is empty if the row is skipped.


@dataclass
class RowsRead:
    bookings: list[Booking] = field(default_factory=list)
    photo_cells: list[tuple[int, Cell]] = field(default_factory=list)  # one for each booking, with its row
    unread: dict[int, UnreadRow] = field(default_factory=dict)  # by row
    notes: list[str] = field(default_factory=list)


def read_rows(table: Table, rule_folders: list[Path], skipped: Collection[int]) -> RowsRead:
    people, left_out = _sort_rows(table)
    read = RowsRead(notes=_notes_on_left_out(table, left_out))
    count = len(people.keys() - skipped)
    if count > MAX_GAMES:
        raise Refused(f"it lists {count:,} games. List from 1 to {MAX_GAMES} under the headings.")
    heading_length = table.sheet.row_lengths.get(table.heading_row)
    for number, is_alternate in people.items():
        row = table.rows[number]
        cells = _cells_by_key(table, row)
        texts = {key: " ".join(cell.text.split()) for key, cell in cells.items()}
        if number in skipped:
            read.unread[number] = UnreadRow(texts, "")
            continue
        photo_cell = cells.pop("photo", EMPTY)
        cells.pop("status", None)
        try:
            if heading_length and max(row) > heading_length:
                raise Refused(f"row {number}: it has more cells than headings. Put quotes round any that has a comma.")
            read.bookings.append(_read_booking(cells, is_alternate, f"row {number}", rule_folders))
        except Refused as fault:
            read.unread[number] = UnreadRow(texts, str(fault))
        else:
            read.photo_cells.append((number, photo_cell))
            read.notes += _notes_on_cells(cells, number)
            if _is_struck_out(table, number):
                name = quoted(read.bookings[-1].contestant)
                read.notes.append(f"Row {number}, {name}, is struck through, but is booked. To drop it, hide the row.")
    return read


def _sort_rows(table: Table) -> tuple[dict[int, bool], dict[int, str]]:
    """Sorts the rows into people, each with whether they are an alternate, and others, each with why it is left out."""
    sheet = table.sheet
    people = {}
    left_out = {}
    is_in_crew_list = False
    alternates: AlternatesList | None = None  # the list that the rows are in
    for number in sorted(sheet.rows):
        row = table.rows.get(number, {})
        cells = _cells_by_key(table, row)
        has_game = bool(game_with_title(cells["game"].text))
        if number < table.first_heading_row:
            left_out[number] = "is above the headings"
        elif number <= table.heading_row:
            continue
        elif number in sheet.hidden_rows or not row:
            left_out[number] = "is hidden or filtered out" if number in sheet.hidden_rows else "has only hidden cells"
            if alternates:
                alternates.pass_over(number)
        elif new_list := heading_of_alternates(row, cells):
            alternates, is_in_crew_list = new_list, False
        elif not has_game and _repeats_headings(table, row):  # as at the top of each page
            is_in_crew_list = False
        elif not has_game and (is_in_crew_list or heads_a_crew_list(row)):
            alternates, is_in_crew_list = None, True
            left_out[number] = "is in a crew list"
        elif alternates and len(keys_named_by(row)) == len(row):
            continue  # The list has headings of its own.
        elif _is_break_or_total(cells, row, has_game) or (is_marked_alternate(cells) and not cells["contestant"].text):
            alternates = None
            left_out[number] = "is not a game"
        else:
            alternates = alternates if alternates and alternates.takes(number, cells) else None
            people[number] = bool(alternates) or is_marked_alternate(cells)
    return people, left_out


def _cells_by_key(table: Table, row: Row) -> dict[str, Cell]:
    """Gives a row's cells by their columns' keys.

    First and last names are joined, unless one of them is not what a name should be and must be reported.
    """
    cells = {key: row.get(column, EMPTY) for key, column in table.columns.items()}
    parts = [cells.pop(key) for key in NAME_PARTS if key in cells]
    if parts:
        joined = Cell(" ".join(part.text for part in parts).strip())
        cells["contestant"] = next((part for part in parts if part.kind is not Kind.TEXT or part.is_error), joined)
    return cells


def _repeats_headings(table: Table, row: Row) -> bool:
    in_place = {key for key, column in table.columns.items() if _is_heading_of(table, key, row.get(column, EMPTY))}
    return not missing_keys(in_place)


def _is_heading_of(table: Table, key: str, cell: Cell) -> bool:
    column = table.columns[key]
    return bool(cell.text) and (cell.text == table.headings.get(column) or key in keys_named_by({column: cell}))


def _is_break_or_total(cells: dict[str, Cell], row: Row, has_game: bool) -> bool:
    episode, game, contestant = (cells[key].text for key in ("episode", "game", "contestant"))
    other_words = _NOT_A_NAME.sub("", _BREAK.sub("", _TOTAL.sub("", contestant)))
    names_someone = bool(letters_of(other_words)) and cells["contestant"].kind is not Kind.UNCALCULATED
    if has_game:  # It may be a total for that game.
        return not names_someone and any(_TOTAL.search(cell.text) for cell in (cells["episode"], cells["contestant"]))
    label = game if letters_of(game) and cells["game"].kind is not Kind.UNCALCULATED else episode
    if len(row) == 1:
        (label,) = (cell.text for cell in row.values())
    if _BREAK.search(label) or _TOTAL.search(label):
        return True
    if names_someone:
        return False
    # With an episode and some other word for its game, it is more likely a slot whose game is misspelt.
    return not (is_number(cells["episode"]) and ":" not in episode and letters_of(game))


def _notes_on_left_out(table: Table, left_out: dict[int, str]) -> list[str]:
    numbers = list(left_out)
    notes = []
    for number in numbers[:_MAX_ROWS_NOTED]:
        row = table.sheet.rows[number]
        texts = [" ".join(row[column].text.split()) for column in sorted(row)]
        notes.append(f"Row {number}, {quoted(', '.join(texts), 80)}, {left_out[number]}, and was left out.")
    rest = numbers[_MAX_ROWS_NOTED:]
    for reason in dict.fromkeys(left_out[number] for number in rest):
        alike = [number for number in rest if left_out[number] == reason]
        rows = counted(len(alike), "more row")
        notes.append(f"Left out too: {rows}, from row {alike[0]} to row {alike[-1]}. Each {reason}.")
    return notes


def _is_struck_out(table: Table, number: int) -> bool:
    """Says whether a row's game or name is struck through.

    Some offices strike out who has withdrawn, and others who has been called, so it is only noted.
    """
    columns = (column for key, column in table.columns.items() if key in ("game", "contestant", *NAME_PARTS))
    return any((number, column) in table.sheet.struck_out for column in columns)


def _notes_on_cells(cells: dict[str, Cell], number: int) -> list[str]:
    notes = [
        f"Row {number}: {key}: {quoted(cell.text)} is a formula with no saved result, and was read as it is typed."
        for key, cell in cells.items()
        if cell.kind is Kind.UNCALCULATED
    ]
    if is_number(cells["contestant"]):
        notes.append(f"Row {number}: the contestant is a number, {quoted(cells['contestant'].text)}. Check the name.")
    return notes


def _read_booking(cells: dict[str, Cell], is_alternate: bool, where: str, folders: list[Path]) -> Booking:
    filled = {key for key, cell in cells.items() if cell.text}
    for key in missing_keys(filled | {"episode", "game"} if is_alternate else filled):
        raise Refused(f"{where}: {key}: it is empty. Fill it in, or delete the row.")
    for key, cell in cells.items():
        if key != "notes":
            _check_cell(cell, f"{where}: {key}")
    texts = {key: cell.text for key, cell in (without_the_mark(cells) if is_alternate else cells).items()}
    booking = check_model(Booking, texts | {"alternate": is_alternate}, where)
    try:
        if booking.rules:
            load_rules(booking.game, rule_file(booking, folders))
    except Refused as fault:
        raise Refused(f"{where}: rules: {fault}") from None
    return booking


def _check_cell(cell: Cell, where: str) -> None:
    if cell.is_error:
        raise Refused(f"{where}: the spreadsheet made it {quoted(cell.text)}. Mend its formula, or type over it.")
    if cell.kind is Kind.DATE:
        raise Refused(f"{where}: the spreadsheet made it {quoted(cell.text)}. Format it as text, and retype it.")
    if cell.kind is Kind.UNCALCULATED and _REFERS_TO_A_CELL.search(cell.text):
        raise Refused(f"{where}: its formula has no saved result. Open the file in a spreadsheet program, and save it.")
    if "\ufffd" in cell.text:
        raise Refused(f"{where}: {quoted(cell.text)} has lost a letter. Retype it, and save as CSV UTF-8.")
