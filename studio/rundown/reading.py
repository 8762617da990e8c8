"""Reads the rundown in a spreadsheet, or says what is unclear and why.

The steps are: open the file (spreadsheets/), find each sheet's headings and columns (tables.py), choose the sheet
(sheet_choice.py), and read its rows (rows.py). A person's `Choices` replace any of our own.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused, quoted
from studio.common.files.user_files import MAX_TOML_BYTES, decode, read_bytes, read_encoding
from studio.rundown.columns import BOOKING_COLUMNS, TITLES
from studio.rundown.letters import notes_on_letters
from studio.rundown.photos import PhotoReader, PhotosRead, read_saved_photos
from studio.rundown.rows import UnreadRow, read_rows
from studio.rundown.sheet_choice import choose_sheet, is_crew_list, note_on_other_sheets
from studio.rundown.spreadsheets.opening import Spreadsheet, open_spreadsheet
from studio.rundown.spreadsheets.sheet import column_letters
from studio.rundown.store import MAX_GAMES, read_saved, rule_file
from studio.rundown.tables import ROWS_SEARCHED_FOR_HEADINGS, Table, fault_in_columns, find_table, missing_keys
from studio.show.booking import Booking

_MAX_FAULTS_LISTED = 5
_MAX_COLUMNS_LISTED = 20


@dataclass(frozen=True)
class Choices:
    sheet: str = ""
    encoding: str = ""
    columns: Mapping[str, int] | None = None  # the sheet's column, from 1, for each key that has one
    skipped_rows: frozenset[int] = frozenset()  # In a saved rundown, these count its bookings.
    are_made_in_menus: bool = False
    wants_photos: bool = True

    def how_to_give(self, option: str) -> str:
        """Says how to give an option, for the cure in a message: in a menu of the console, or with a command's flag."""
        return f"in the {option.capitalize()} menu" if self.are_made_in_menus else f"with --{option}"


NO_CHOICES = Choices()


class RuleFileRead(NamedTuple):
    path: Path  # in full
    text: str


@dataclass
class Reading:
    """A rundown as it was read.

    It has all that an import needs, so that importing never goes back to the office's disk.
    """

    path: Path
    bookings: list[Booking] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # the number of each booking's row
    unread: dict[int, UnreadRow] = field(default_factory=dict)  # by row
    notes: list[str] = field(default_factory=list)  # what was left out or assumed, for a person to confirm
    fault: str = ""  # why it cannot be imported
    sheets: list[str] = field(default_factory=list)  # those that could be chosen
    sheet: str = ""
    encoding: str = ""  # It is empty unless it was assumed or chosen.
    headings: dict[int, str] = field(default_factory=dict)  # a label for each column that could be chosen
    columns: dict[str, int] = field(default_factory=dict)
    photos: dict[str, bytes] = field(default_factory=dict, repr=False)  # as the show would keep them, by id
    rule_files: dict[str, RuleFileRead] = field(default_factory=dict, repr=False)  # by what the bookings call them


def read_rundown(
    path: Path, show: Path | None = None, choices: Choices = NO_CHOICES, photos: PhotoReader | None = None
) -> Reading:
    """Reads a rundown, or refuses. Any rule file that it names must be beside it, or in the `show` folder."""
    reading = try_reading(path, show, choices, photos)
    if reading.fault:
        raise Refused(reading.fault)
    return reading


def try_reading(path: Path, show: Path | None, choices: Choices, photos: PhotoReader | None = None) -> Reading:
    """Reads a rundown, and gives all that was found even after a fault, so that a person can try other choices."""
    reading = Reading(path, encoding=choices.encoding)
    try:
        if choices.encoding:
            read_encoding(choices.encoding)
        if path.suffix.lower() != ".toml":
            _read_spreadsheet(reading, open_spreadsheet(path, choices.encoding), show, choices, photos or PhotoReader())
        elif choices.sheet or choices.encoding:
            raise Refused(f"{path} is a saved rundown, and not a spreadsheet. Leave out --sheet and --encoding.")
        else:
            _read_saved(reading, choices)
        reading.notes += _notes_on_alternates_and_skips(reading, choices)
        for booking in reading.bookings:
            if booking.rules and booking.rules not in reading.rule_files:
                file = rule_file(booking, [path.parent, show] if show else [path.parent])
                reading.rule_files[booking.rules] = RuleFileRead(file.resolve(), text_of_rule_file(file))
    except Refused as refusal:
        reading.fault = str(refusal)
    return reading


def text_of_rule_file(path: Path) -> str:
    return decode(read_bytes(path, MAX_TOML_BYTES), path)


def _read_spreadsheet(
    reading: Reading, spreadsheet: Spreadsheet, show: Path | None, choices: Choices, photos: PhotoReader
) -> None:
    folders = [reading.path.parent, show] if show else [reading.path.parent]
    reading.encoding = choices.encoding or spreadsheet.assumed_encoding
    try:
        table = _choose_table(reading, spreadsheet, choices)
        if table.sheet.is_too_large:
            raise Refused(table.sheet.fault)
        _settle_columns(reading, table, choices)
        rows = read_rows(table, folders, choices.skipped_rows)
        reading.rows, reading.unread = [number for number, _ in rows.photo_cells], rows.unread
        reading.bookings = rows.bookings
        if choices.wants_photos:
            _add_photos(reading, photos.read(rows.bookings, rows.photo_cells, reading.path.parent))
        letters = notes_on_letters(rows.bookings, spreadsheet.assumed_encoding, choices.how_to_give("encoding"))
        reading.notes = [*letters, *rows.notes, *_notes_on_columns(table), *reading.notes]
        faults = _faults_in_rows(rows.unread, choices)
        if table.sheet.fault:
            faults.append(table.sheet.fault)
        if faults:
            raise Refused(" ".join(faults))
        if not rows.bookings and rows.unread:
            raise Refused("every row is skipped. Keep one at least.")
        if not rows.bookings:
            unhide = ", and unhide its rows" if table.sheet.hidden_rows else ""
            raise Refused(f"it lists 0 games. List from 1 to {MAX_GAMES} under the headings{unhide}.")
    except Refused as refusal:
        sheet = f", sheet {quoted(reading.sheet)}" if reading.sheet and len(reading.sheets) > 1 else ""
        raise Refused(f"{reading.path}{sheet}: {refusal}") from None


def _read_saved(reading: Reading, choices: Choices) -> None:
    bookings = dict(enumerate(read_saved(reading.path), 1))
    for number in sorted(bookings.keys() & choices.skipped_rows):
        skipped = bookings.pop(number)
        reading.unread[number] = UnreadRow({one.key: getattr(skipped, one.key) for one in BOOKING_COLUMNS}, "")
    reading.rows = list(bookings)
    _add_photos(reading, read_saved_photos(list(bookings.values()), reading.path.parent))


def _faults_in_rows(unread: Mapping[int, UnreadRow], choices: Choices) -> list[str]:
    refused = [number for number, row in unread.items() if row.fault]
    faults = [unread[number].fault for number in refused[:_MAX_FAULTS_LISTED]]
    if len(refused) > len(faults):
        faults.append(f"And {len(refused) - len(faults)} more rows.")
    if refused and choices.are_made_in_menus:
        faults.append("Or choose the row below, and skip it.")
    elif refused:
        flags = " ".join(f"--skip {row}" for row in refused[:_MAX_FAULTS_LISTED])
        faults.append(f"Or add {flags} to read the rest.")
    return faults


def _notes_on_alternates_and_skips(reading: Reading, choices: Choices) -> list[str]:
    """Names who is an alternate and who is skipped. It refuses a row to skip that has nobody, as a mistyped one may."""
    for number in sorted(choices.skipped_rows - reading.unread.keys()) if not choices.are_made_in_menus else ():
        raise Refused(f"{reading.path}: row {number} has no game to skip. Give --skip the row's number in the file.")
    notes = [f"Row {number}, {quoted(row.texts['contestant'])}, is skipped." for number, row in reading.unread.items()]
    if alternates := [quoted(booking.contestant) for booking in reading.bookings if booking.alternate]:
        notes.append(f"Read as alternates, who are not queued: {', '.join(alternates)}.")
    return notes


def _add_photos(reading: Reading, read: PhotosRead) -> None:
    reading.bookings = read.bookings
    reading.photos = read.jpegs
    reading.notes += read.notes


def _choose_table(reading: Reading, spreadsheet: Spreadsheet, choices: Choices) -> Table:
    tables = [find_table(sheet) for sheet in spreadsheet.sheets]
    if spreadsheet.is_text:
        if choices.sheet:
            raise Refused("it is a text file, which has no sheets. Leave out --sheet.")
        # There is one table for each separator. The right separator is the one that finds the most columns.
        return max(tables, key=lambda table: (len(table.columns), len(table.headings)))
    reading.sheets = [table.sheet.name for table in tables]
    table = choose_sheet(tables, choices.sheet, choices.how_to_give("sheet"))
    reading.sheet = table.sheet.name
    reading.notes += note_on_other_sheets(tables, table)
    if choices.encoding:
        reading.notes.append("A workbook says what its own encoding is, so the one that was chosen was not used.")
    return table


def _settle_columns(reading: Reading, table: Table, choices: Choices) -> None:
    if choices.columns is not None:
        table.columns = dict(choices.columns)
        table.doubt = ""
    reading.columns = table.columns
    filled = {column for row in table.rows.values() for column in row}
    for column in sorted(filled | table.headings.keys()):
        heading = " ".join(table.headings.get(column, "no heading").split())
        reading.headings[column] = f"{column_letters(column)}: {heading}"
    if choices.columns is not None:
        for key in missing_keys(set(table.columns)):
            raise Refused(f"no column is chosen for {TITLES[key]}. Choose one.")
    elif not table.has_known_headings:
        or_choose = ", or choose them in the menus" if choices.are_made_in_menus else ""
        raise Refused(
            f"it has no row of headings in its first {ROWS_SEARCHED_FOR_HEADINGS} rows. "
            f"Head its columns Episode, Game, Contestant and Hometown{or_choose}."
        )
    elif not choices.sheet and is_crew_list(table):
        raise Refused("it is a crew list, and not a rundown. A rundown is headed Episode, Game and Contestant.")
    fault = fault_in_columns(table)
    if fault:
        or_choose = " Or choose the columns in the menus." if choices.are_made_in_menus else ""
        raise Refused(f"row {table.heading_row}: {fault}{or_choose}")


def _notes_on_columns(table: Table) -> list[str]:
    notes = []
    if "hometown" not in table.columns:
        notes.append("No column is headed Hometown.")
    if "first_name" in table.columns and "last_name" not in table.columns:
        notes.append("No column is headed Last name, so the contestants have only their first names.")
    sheet = table.sheet
    filled = {column for number, row in sheet.rows.items() if number > table.heading_row for column in row}
    for reason, columns in (
        ("Hidden columns were left out", filled & sheet.hidden_columns),
        ("Other columns were not read", filled - sheet.hidden_columns - set(table.columns.values())),
    ):
        listed = [table.describe(column) for column in sorted(columns)[:_MAX_COLUMNS_LISTED]]
        if len(columns) > len(listed):
            listed.append(f"and {len(columns) - len(listed)} more")
        if listed:
            notes.append(f"{reason}: {', '.join(listed)}.")
    return notes
