"""Lists every line of an imported rundown, and how it differs from the present one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView

from studio.app.services.rundown_importer import BOOKING_COLUMNS, ImportPreview, shown_text
from studio.common.text import counted
from studio.show.booking import Booking
from studio.show.people.names import name_key
from ui.widgets import style
from ui.widgets.row_list import RowList

_ALWAYS_SHOWN = ("episode", "game", "contestant")
_COLOURS = {
    "new": style.GOOD_TEXT,
    "changed": style.ATTENTION,
    "second line": style.ATTENTION,
    "removed": style.BAD_TEXT,
    "refused": style.BAD_TEXT,
    "skipped": style.MUTED,
    "left out": style.MUTED,
    "kept": style.MUTED,
}


class _Line(NamedTuple):
    mark: str  # one of `_COLOURS`, or none
    texts: Mapping[str, str]  # by the column's key


class LineList(RowList[int | str]):
    """The lines of the rundown, each with its mark. One is known by its row in the file, or else by its id."""

    def __init__(self) -> None:
        super().__init__("", *(column.title for column in BOOKING_COLUMNS), "Row", wraps=False)
        self.header().moveSection(self.columnCount() - 1, 0)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setStretchLastSection(True)
        self._lines: dict[int | str, _Line] = {}
        self._hide_empty_columns()

    @property
    def chosen_row(self) -> int | None:
        """Gives the chosen line's row, if it is in the file."""
        return self.chosen if isinstance(self.chosen, int) else None

    def name_in(self, row: int) -> str | None:
        """Gives the key of a row's name, which is the same whether the row is read or skipped."""
        return name_key(self._lines[row].texts["contestant"]) if row in self._lines else None

    def present(self, preview: ImportPreview) -> None:
        self._lines = lines = _marked_lines(preview)
        rows = {
            key: (mark, *(texts.get(one.key, "") for one in BOOKING_COLUMNS), str(key) if isinstance(key, int) else "")
            for key, (mark, texts) in lines.items()
        }
        self.fill(rows, {key: _COLOURS[line.mark] for key, line in lines.items() if line.mark})
        self._hide_empty_columns()
        if self.chosen is None:
            self.choose(next((key for key, line in lines.items() if line.mark == "refused"), None))

    def _hide_empty_columns(self) -> None:
        for index, column in enumerate(BOOKING_COLUMNS, 1):
            is_filled = any(line.texts.get(column.key) for line in self._lines.values())
            self.setColumnHidden(index, not is_filled and column.key not in _ALWAYS_SHOWN)


class SentenceList(RowList[int]):
    """A list of sentences under a heading. It is hidden while it is empty."""

    def __init__(self, heading: str) -> None:
        super().__init__(heading)
        self.setSelectionMode(RowList.SelectionMode.NoSelection)
        self.hide()

    def present(self, sentences: list[str]) -> None:
        self.fill({place: (sentence,) for place, sentence in enumerate(sentences)})
        self.setVisible(bool(sentences))


def differences_in(preview: ImportPreview) -> list[str]:
    """Describes each removed or changed line, to say what its mark cannot.

    Those who are removed come first, since they are easiest to miss.
    """
    if preview.reading.fault:
        return []

    def who(booking: Booking) -> str:
        name = booking.contestant or "A line with no name"
        return f"{name} (has played)" if booking.id in preview.played_ids else name

    removed = [f"{who(booking)} is removed." for booking in preview.removed]
    changed = [booking for booking in preview.bookings if booking.id in preview.changes]
    return [*removed, *(f"{who(booking)}: {preview.changes[booking.id]}" for booking in changed)]


def summary_of(preview: ImportPreview) -> str:
    games = games_and_alternates(preview.bookings)
    if not preview.present:
        return f"{games}. The present rundown is empty."
    counts = Counter(line.mark for line in _marked_lines(preview).values())
    counts["new"] += counts["second line"]
    differences = [f"{counts[mark]} {mark}" for mark in ("new", "changed", "removed") if counts[mark]]
    if not differences:
        return f"{games}, the same as the present rundown."
    games_now = sum(booking.is_in_the_order for booking in preview.present)
    return f"{games} in place of the present {games_now}: {', '.join(differences)}."


def games_and_alternates(bookings: Sequence[Booking]) -> str:
    games = counted(sum(booking.is_in_the_order for booking in bookings), "game")
    alternates = sum(booking.alternate for booking in bookings)
    return f"{games} and {counted(alternates, 'alternate')}" if alternates else games


def _marked_lines(preview: ImportPreview) -> dict[int | str, _Line]:
    """Gives the file's rows in their order, and then the present lines that it lacks.

    If the file has a fault, nothing is compared.
    """
    reading = preview.reading
    in_file = {
        row: _line("" if reading.fault else "left out", booking)
        for row, booking in zip(reading.rows, reading.bookings, strict=True)
    }
    in_file |= {row: _Line("refused" if one.fault else "skipped", one.texts) for row, one in reading.unread.items()}
    others = {} if reading.fault else {booking.id: _line("removed", booking) for booking in preview.removed}
    present_ids = {booking.id for booking in preview.present}
    for booking in preview.bookings:
        row = preview.rows.get(booking.id)
        if row is None:
            others[booking.id] = _line("kept", booking)
        elif booking.id in present_ids:
            in_file[row] = _line("changed" if booking.id in preview.changes else "", booking)
        else:
            in_file[row] = _line("second line" if row in preview.second_rows else "new", booking)
    return dict([*sorted(in_file.items()), *others.items()])


def _line(mark: str, booking: Booking) -> _Line:
    return _Line(mark, {column.key: shown_text(booking, column.key) for column in BOOKING_COLUMNS})
