"""Lists every line of an imported rundown, and how it differs from the present one."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView

from studio.app.services.rundown_importer import BOOKING_COLUMNS, ImportPreview, shown_text
from studio.common.text import counted
from studio.show.booking import Booking
from ui.widgets import style
from ui.widgets.row_list import RowList

_ALWAYS_SHOWN = ("episode", "game", "contestant")
_COLOURS = {"new": style.SAFE_TEXT, "changed": style.AMBER, "removed": style.LOSS_TEXT}


class LineList(RowList[int]):
    """The lines of the rundown, each marked if it is new, changed or removed.

    It does not wrap, because measuring 500 wrapped lines would hold up Qt's thread for a second.
    """

    def __init__(self) -> None:
        super().__init__("", *(column.title for column in BOOKING_COLUMNS), wraps=False)
        self.setSelectionMode(RowList.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setStretchLastSection(True)
        self._hide_empty_columns([])

    def present(self, preview: ImportPreview) -> None:
        lines = _marked_lines(preview)
        rows = {
            place: (mark, *(shown_text(booking, column.key) for column in BOOKING_COLUMNS))
            for place, (mark, booking) in enumerate(lines)
        }
        self.fill(rows, {place: _COLOURS[mark] for place, (mark, _) in enumerate(lines) if mark})
        self._hide_empty_columns([booking for _, booking in lines])

    def _hide_empty_columns(self, bookings: list[Booking]) -> None:
        for index, column in enumerate(BOOKING_COLUMNS, 1):
            is_filled = any(getattr(booking, column.key) for booking in bookings)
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
    games = counted(len(preview.bookings), "game")
    if not preview.present:
        return f"{games}. The present rundown is empty."
    counts = Counter(mark for mark, _ in _marked_lines(preview))
    differences = [f"{counts[mark]} {mark}" for mark in _COLOURS if counts[mark]]
    if not differences:
        return f"{games}, the same as the present rundown."
    return f"{games} in place of the present {len(preview.present)}: {', '.join(differences)}."


def _marked_lines(preview: ImportPreview) -> list[tuple[str, Booking]]:
    """Pairs each line with its mark: "new", "changed", "removed" or none.

    If the file has a fault, it gives the lines that could be read, and nothing is compared.
    """
    if preview.reading.fault:
        return [("", booking) for booking in preview.reading.bookings]
    present_ids = {booking.id for booking in preview.present}
    lines = []
    for booking in preview.bookings:
        if booking.id not in present_ids:
            lines.append(("new", booking))
        else:
            lines.append(("changed" if booking.id in preview.changes else "", booking))
    return [*lines, *(("removed", booking) for booking in preview.removed)]
