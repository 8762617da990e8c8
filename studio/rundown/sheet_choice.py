"""Decides which sheet of a workbook is the rundown. If several could be, it does not guess."""

import enum
import re

from studio.common.errors import Refused, quoted
from studio.games.registry import game_with_title
from studio.rundown.columns import NAME_PARTS, letters_of
from studio.rundown.spreadsheets.sheet import Row
from studio.rundown.tables import Table, keys_named_by, missing_keys

_CREW_HEADINGS = {"role", "position", "department", "dept", "job", "jobtitle"}
_CREW_SHEET = re.compile(r"\b(crew|staff)\b", re.IGNORECASE)
_CREW_JOB = re.compile(
    r"\b(camera\w*|director|producer|sound|audio|lighting|gaffer|grip|runner|floor|stage|make-?up|wardrobe|host"
    r"|graphics|vision|operator|wrangler|props)\b",
    re.IGNORECASE,
)


class _Likeness(enum.IntEnum):
    """How like a rundown a sheet is."""

    NONE = enum.auto()
    CREW_LIST = enum.auto()
    SOME_HEADINGS = enum.auto()
    NO_GAMES_YET = enum.auto()
    GAMES_BUT_A_COLUMN_MISSING = enum.auto()
    BESIDE_A_PIVOT_TABLE = enum.auto()  # It is likely to be a summary of the real one.
    RUNDOWN = enum.auto()


def choose_sheet(tables: list[Table], name: str, how_to_choose: str) -> Table:
    """Chooses the sheet called `name`, or else the one most like a rundown. The refusals do not name the file."""
    if name:
        return _sheet_named(name, tables)
    visible = [table for table in tables if not table.sheet.is_hidden]
    best = max(visible or tables, key=_likeness_of)
    likeness = _likeness_of(best)
    hidden = [table for table in tables if table.sheet.is_hidden and _likeness_of(table) is _Likeness.RUNDOWN]
    if hidden and (best.sheet.is_hidden or likeness < _Likeness.GAMES_BUT_A_COLUMN_MISSING):
        raise Refused(
            f"its rundown is on a hidden sheet, {_names_of(hidden)}. Unhide it, or choose it {how_to_choose}."
        )
    equals = [table for table in visible if _likeness_of(table) is likeness]
    if len(equals) > 1 and likeness >= _Likeness.BESIDE_A_PIVOT_TABLE:
        raise Refused(f"it has a rundown on sheets {_names_of(equals)}. Choose one {how_to_choose}.")
    return best


def note_on_other_sheets(tables: list[Table], chosen: Table) -> list[str]:
    others = [table.sheet for table in tables if table is not chosen and table.sheet.rows]
    if not others:
        return []
    names = ", ".join(quoted(sheet.name) + (" (hidden)" if sheet.is_hidden else "") for sheet in others)
    return [f"Only the sheet {quoted(chosen.sheet.name)} was read. Left out: {names}."]


def is_crew_list(table: Table) -> bool:
    """Says whether a table lists the crew.

    It does if its people are not headed as contestants, and its name or their jobs say that they are the crew.
    """
    name_headings = [table.headings.get(table.columns.get(key, 0), "") for key in ("contestant", *NAME_PARTS)]
    if not any(name_headings) or re.search("contestant|player", " ".join(name_headings), re.IGNORECASE):
        return False
    for column, heading in table.headings.items():
        if letters_of(heading) in _CREW_HEADINGS:
            jobs = table.cells_under(column)
            are_crew_jobs = 2 * sum(bool(_CREW_JOB.search(job.text)) for job in jobs) > len(jobs)
            if "game" not in table.columns or (are_crew_jobs and not letters_of(heading).startswith("job")):
                return True
    return bool(_CREW_SHEET.search(table.sheet.name))


def heads_a_crew_list(row: Row) -> bool:
    has_jobs = any(letters_of(cell.text) in _CREW_HEADINGS for cell in row.values())
    return has_jobs and bool(keys_named_by(row) & {"contestant", *NAME_PARTS})


def _sheet_named(name: str, tables: list[Table]) -> Table:
    exact = [table for table in tables if table.sheet.name == name]
    loose = [table for table in tables if table.sheet.name.strip().casefold() == name.strip().casefold()]
    if not loose:
        raise Refused(f"it has no sheet called {quoted(name)}. Choose from {_names_of(tables)}.")
    return (exact or loose)[0]


def _likeness_of(table: Table) -> _Likeness:
    if not table.has_known_headings:
        return _Likeness.NONE
    if is_crew_list(table):
        return _Likeness.CREW_LIST
    games = table.cells_under(table.columns.get("game", 0))
    names = table.cells_under(table.columns.get("contestant") or table.columns.get("first_name", 0))
    name_column = table.columns.get("contestant", 0)
    if missing_keys(set(table.columns)) or table.holds_numbers(name_column):
        has_games = any(game_with_title(cell.text) for cell in games)
        return _Likeness.GAMES_BUT_A_COLUMN_MISSING if has_games else _Likeness.SOME_HEADINGS
    if not games or not names:
        return _Likeness.NO_GAMES_YET
    return _Likeness.BESIDE_A_PIVOT_TABLE if table.sheet.has_pivot_table else _Likeness.RUNDOWN


def _names_of(tables: list[Table]) -> str:
    *others, last = [quoted(table.sheet.name) for table in tables]
    return f"{', '.join(others)} and {last}" if others else last
