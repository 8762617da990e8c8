"""Finds the rundown in a spreadsheet, or says which row is unclear and why."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from studio.common.errors import Refused, quoted
from studio.common.user_files import check_model
from studio.games.rule_files import load_rules
from studio.rundown.spreadsheets import Date, Grid, grids_in
from studio.rundown.store import MAX_GAMES, read_saved
from studio.show.booking import Booking

_HEADINGS = {  # each column's names, best first, in letters alone
    "episode": ("episode", "episodenumber", "episodeno", "episodenum", "ep", "epno", "eps", "show", "shownumber"),
    "game": ("game", "gamename", "gametitle", "gametype", "games"),
    "contestant": ("contestant", "contestantname", "contestants", "player", "playername", "fullname", "name"),
    "hometown": ("hometown", "homecity", "town", "city", "citystate", "from"),
    "rules": ("rules", "rulefile", "rulesfile"),
    "notes": ("notes", "note", "comments", "comment", "remarks"),
}
_NEEDED = ("episode", "game", "contestant")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!)")
_TOLD_AT_ONCE = 5


@dataclass
class Reading:
    bookings: list[Booking] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was left out, for a person to confirm


def read_rundown(path: Path, show: Path | None = None) -> Reading:
    """A rule file that it names must be beside it, or in the `show` folder."""
    if path.suffix.lower() == ".toml":
        return Reading(list(read_saved(path)))
    tables = [(grid, top) for grid in grids_in(path) if (top := _heading_row(grid)) is not None]
    if not tables:
        raise Refused(f"{path} has no row of headings. Head its columns Episode, Game, Contestant and Hometown.")
    if len(tables) > 1 and tables[0][0].name:
        names = " and ".join(quoted(grid.name) for grid, _ in tables)
        raise Refused(f"{path} has a rundown on sheets {names}. Hide all but one, or save that one as CSV.")
    grid, top = max(tables, key=lambda table: len(_columns(table[0].rows[table[1]])))
    return _read(grid, top, path, [path.parent, *([show] if show else [])])


def rule_file(booking: Booking, folders: list[Path]) -> Path:
    paths = [folder / booking.rules.replace("\\", "/") for folder in folders]
    return next((path for path in paths if path.is_file()), paths[0])


def _columns(row: list[str]) -> dict[str, list[int]]:
    letters = ["".join(filter(str.isalpha, re.sub(r"\(.*\)", "", cell))).casefold() for cell in row]
    best = {key: next((name for name in names if name in letters), None) for key, names in _HEADINGS.items()}
    return {key: [at for at, each in enumerate(letters) if each == name] for key, name in best.items() if name}


def _heading_row(grid: Grid) -> int | None:
    """The row that names the most columns. A title above it may happen to name one or two."""
    counts = [len(found) if found.keys() & {"game", "contestant"} else 0 for found in map(_columns, grid.rows[:200])]
    return counts.index(max(counts)) if max(counts, default=0) >= 2 else None


def _read(grid: Grid, top: int, path: Path, folders: list[Path]) -> Reading:
    headings, found = grid.rows[top], _columns(grid.rows[top])
    for key in _NEEDED:
        if key not in found:
            raise Refused(f"{path}: row {top + 1}: no column is headed {key.capitalize()}. Add one, or rename it.")
    for key, (_, *others) in found.items():
        if others:
            raise Refused(f"{path}: row {top + 1}: two columns are headed {key.capitalize()}. Rename one.")
    reading, faults = Reading(), []
    if "hometown" not in found:
        reading.notes.append("No column is headed Hometown.")
    for number, row in enumerate(grid.rows[top + 1 :], top + 2):
        cells = {key: row[at] if at < len(row) else "" for key, (at,) in found.items()}
        filled = [cell for cell in row if cell.strip()]
        if not filled or _columns(row) == found:  # the headings come again at the top of each page
            continue
        if len(filled) == 1 and not cells["game"].strip() and not cells["contestant"].strip():
            reading.notes.append(f"Row {number}, {quoted(filled[0])}, is not a game, and was left out.")
            continue
        try:
            if not grid.name and any(cell.strip() for cell in row[len(headings) :]):
                raise Refused(f"row {number}: it has more cells than headings. Put quotes round any that has a comma.")
            reading.bookings.append(_booking(cells, f"row {number}", folders))
        except Refused as fault:
            faults.append(str(fault))
    if grid.fault:
        faults.append(f"row {len(grid.rows) + 1}: {grid.fault}")
    if faults:
        more = f" And {len(faults) - _TOLD_AT_ONCE} more rows." if len(faults) > _TOLD_AT_ONCE else ""
        raise Refused(f"{path}: {' '.join(faults[:_TOLD_AT_ONCE])}{more}")
    if not 0 < len(reading.bookings) <= MAX_GAMES:
        raise Refused(f"{path} lists {len(reading.bookings)} games. List from 1 to {MAX_GAMES} under the headings.")
    return reading


def _booking(cells: dict[str, str], where: str, folders: list[Path]) -> Booking:
    for key, cell in cells.items():
        if key in _NEEDED and not cell.strip():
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
