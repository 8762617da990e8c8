"""Imports an office's rundown into a show folder, in place of the one that is there.

Each line gets the id of the booking that it is, as matching.py decides.

Any rule file that a booking names is copied into the show folder, so that the show does not depend on the office's
disk.
"""

import contextlib
from pathlib import Path

from studio.common.errors import Refused
from studio.common.saving import save_text
from studio.common.user_files import MAX_TOML_BYTES, decode, read_bytes
from studio.journal.played import read_played_bookings
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.show_folder import journal_path
from studio.rundown.matching import give_ids
from studio.rundown.reading import Reading, read_rundown, rule_file
from studio.rundown.store import load_rundown, save_rundown
from studio.show.booking import Booking
from studio.show.same_person import NO_ANSWERS, Answers


def import_rundown(path: Path, show: Path, answers: Answers = NO_ANSWERS) -> Reading:
    """Raises SamePersonQuestion, with nothing changed, unless `answers` settle who is who."""
    reading = read_rundown(path, show)
    try:
        old = load_rundown(show)
    except Refused:  # A damaged rundown must not prevent the import that would replace it.
        old = ()
    with_ids, notes = give_ids(reading.bookings, old, _played_bookings(show), answers)
    bookings = []
    for booking in with_ids:
        rules = _copy_rule_file_into_show(rule_file(booking, [path.parent, show]), show) if booking.rules else ""
        bookings.append(booking.model_copy(update={"rules": rules}))
    return Reading(list(save_rundown(show, bookings)), [*notes, *reading.notes])


def _played_bookings(show: Path) -> list[Booking]:
    path = journal_path(show, live=True)
    if not journal_exists(path):
        return []
    with contextlib.closing(JournalReader(path)) as journal:
        return read_played_bookings(journal)


def _copy_rule_file_into_show(source: Path, show: Path) -> str:
    """Returns the copy's path within the show folder. It is numbered if a different file already has its name."""
    if source.resolve().is_relative_to(show.resolve()):
        return source.resolve().relative_to(show.resolve()).as_posix()
    text = decode(read_bytes(source, MAX_TOML_BYTES))
    copy = show / "rules" / source.name
    number = 1
    while copy.exists() and decode(read_bytes(copy, MAX_TOML_BYTES)) != text:
        number += 1
        copy = copy.with_stem(f"{source.stem}-{number}")
    save_text(copy, text)
    return f"rules/{copy.name}"
