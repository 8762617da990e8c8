"""Finds the rundown in a spreadsheet, or says which row is unclear and why."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused, quoted
from studio.common.user_files import check_model
from studio.games.rule_files import load_rules
from studio.rundown.spreadsheets import Date, Grid, grids_in
from studio.rundown.store import MAX_GAMES, read_saved
from studio.show.booking import Booking

# The headings that each column may have, reduced to their letters. If a sheet has several, the earliest here is used.
_HEADINGS = {
    "episode": ("episode", "episodenumber", "episodeno", "episodenum", "ep", "epno", "eps", "show", "shownumber"),
    "game": ("game", "gamename", "gametitle", "gametype", "games"),
    "contestant": ("contestant", "contestantname", "contestants", "player", "playername", "fullname", "name"),
    "hometown": ("hometown", "homecity", "town", "city", "citystate", "from"),
    "pronunciation": ("pronunciation", "pronounced", "pronounce", "sayit", "phonetic"),
    "rules": ("rules", "rulefile", "rulesfile"),
    "notes": ("notes", "note", "comments", "comment", "remarks"),
}
_REQUIRED_COLUMNS = ("episode", "game", "contestant")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!)")
_MAX_FAULTS_LISTED = 5
_ROWS_SEARCHED_FOR_HEADINGS = 200


@dataclass
class Reading:
    bookings: list[Booking] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was left out, for a person to confirm


class _Table(NamedTuple):
    grid: Grid
    heading_index: int

    @property
    def headings(self) -> list[str]:
        return self.grid.rows[self.heading_index]


def read_rundown(path: Path, show: Path | None = None) -> Reading:
    """Any rule file that the rundown names must be beside it, or in the `show` folder."""
    if path.suffix.lower() == ".toml":
        return Reading(list(read_saved(path)))
    tables = []
    for grid in grids_in(path):
        heading_index = _find_heading_row(grid)
        if heading_index is not None:
            tables.append(_Table(grid, heading_index))
    if not tables:
        raise Refused(f"{path} has no row of headings. Head its columns Episode, Game, Contestant and Hometown.")
    if len(tables) > 1 and tables[0].grid.name:
        names = " and ".join(quoted(table.grid.name) for table in tables)
        raise Refused(f"{path} has a rundown on sheets {names}. Hide all but one, or save that one as CSV.")
    # A text file gives one table for each separator. The right separator is the one that finds the most columns.
    table = max(tables, key=lambda table: len(_find_columns(table.headings)))
    rule_folders = [path.parent, show] if show else [path.parent]
    return _read_table(table, path, rule_folders)


def rule_file(booking: Booking, folders: list[Path]) -> Path:
    """The booking's rule file in the first of `folders` that has it, or else where it should be in the first."""
    paths = [folder / booking.rules.replace("\\", "/") for folder in folders]
    return next((path for path in paths if path.is_file()), paths[0])


def _heading_letters(cell: str) -> str:
    without_brackets = re.sub(r"\(.*\)", "", cell)
    return "".join(filter(str.isalpha, without_brackets)).casefold()


def _find_columns(row: list[str]) -> dict[str, list[int]]:
    """Reads `row` as headings. For each column that it names, gives the index of every cell with that heading."""
    headings = [_heading_letters(cell) for cell in row]
    columns = {}
    for column, names in _HEADINGS.items():
        for name in names:
            if name in headings:
                columns[column] = [index for index, heading in enumerate(headings) if heading == name]
                break
    return columns


def _find_heading_row(grid: Grid) -> int | None:
    """The index of the row that names the most columns. A title above it may happen to name one or two."""
    counts = []
    for row in grid.rows[:_ROWS_SEARCHED_FOR_HEADINGS]:
        columns = _find_columns(row)
        counts.append(len(columns) if "game" in columns or "contestant" in columns else 0)
    most = max(counts, default=0)
    return counts.index(most) if most >= 2 else None


def _check_columns(columns: dict[str, list[int]], where: str) -> None:
    for column in _REQUIRED_COLUMNS:
        if column not in columns:
            raise Refused(f"{where}: no column is headed {column.capitalize()}. Add one, or rename it.")
    for column, indexes in columns.items():
        if len(indexes) > 1:
            raise Refused(f"{where}: two columns are headed {column.capitalize()}. Rename one.")


def _read_table(table: _Table, path: Path, rule_folders: list[Path]) -> Reading:
    grid = table.grid
    heading_number = table.heading_index + 1  # as a spreadsheet numbers its rows
    columns = _find_columns(table.headings)
    _check_columns(columns, f"{path}: row {heading_number}")
    reading = Reading()
    faults = []
    if "hometown" not in columns:
        reading.notes.append("No column is headed Hometown.")
    for number, row in enumerate(grid.rows[table.heading_index + 1 :], heading_number + 1):
        cells = {column: row[index] if index < len(row) else "" for column, (index,) in columns.items()}
        filled = [cell for cell in row if cell.strip()]
        if not filled or _find_columns(row) == columns:  # The headings may be repeated at the top of each page.
            continue
        if len(filled) == 1 and not cells["game"].strip() and not cells["contestant"].strip():
            reading.notes.append(f"Row {number}, {quoted(filled[0])}, is not a game, and was left out.")
            continue
        try:
            if not grid.name and any(cell.strip() for cell in row[len(table.headings) :]):
                raise Refused(f"row {number}: it has more cells than headings. Put quotes round any that has a comma.")
            reading.bookings.append(_read_booking(cells, f"row {number}", rule_folders))
        except Refused as fault:
            faults.append(str(fault))
    if grid.fault:
        faults.append(f"row {len(grid.rows) + 1}: {grid.fault}")
    if faults:
        listed = faults[:_MAX_FAULTS_LISTED]
        if len(faults) > len(listed):
            listed.append(f"And {len(faults) - len(listed)} more rows.")
        raise Refused(f"{path}: {' '.join(listed)}")
    if not 0 < len(reading.bookings) <= MAX_GAMES:
        raise Refused(f"{path} lists {len(reading.bookings)} games. List from 1 to {MAX_GAMES} under the headings.")
    return reading


def _read_booking(cells: dict[str, str], where: str, folders: list[Path]) -> Booking:
    for key, cell in cells.items():
        if key in _REQUIRED_COLUMNS and not cell.strip():
            raise Refused(f"{where}: {key}: it is empty. Fill it in, or delete the row.")
        if key != "notes" and (isinstance(cell, Date) or _SPREADSHEET_ERROR.fullmatch(cell.strip())):
            raise Refused(f"{where}: {key}: the spreadsheet made it {quoted(cell)}. Format it as text, and retype it.")
        if key != "notes" and "\ufffd" in cell:
            raise Refused(f"{where}: {key}: {quoted(cell)} has lost a letter. Retype it, and save as CSV UTF-8.")
    booking = check_model(Booking, cells, where)
    try:
        if booking.rules:
            load_rules(booking.game, rule_file(booking, folders))
    except Refused as fault:
        raise Refused(f"{where}: rules: {fault}") from None
    return booking
