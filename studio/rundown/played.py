"""Reads who has played in a show's live record, whether or not a console is running it."""

import contextlib
from pathlib import Path

from studio.journal.played import read_played_bookings
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.show_folder import journal_path
from studio.show.booking import Booking


def played_in(show: Path) -> list[Booking]:
    path = journal_path(show, live=True)
    if not journal_exists(path):
        return []
    with contextlib.closing(JournalReader(path)) as journal:
        return read_played_bookings(journal)
