"""Imports an office's rundown into a show folder, in place of the one that is there.

Each line gets the id of the booking that it is, as matching.py decides.

Any rule file that a booking names is copied into the show folder, as is each photo, so that the show does not depend
on the office's disk.
"""

import contextlib
from dataclasses import replace
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.stored_photos import photos_folder, save_photo
from studio.journal.played import read_played_bookings
from studio.journal.reader import JournalReader, journal_exists
from studio.journal.show_folder import journal_path
from studio.rundown.matching import give_ids
from studio.rundown.reading import NO_CHOICES, Choices, Reading, RuleFileRead, read_rundown, text_of_rule_file
from studio.rundown.store import load_rundown, save_rundown
from studio.show.booking import Booking
from studio.show.for_operator.same_person import NO_ANSWERS, Answers


def import_rundown(path: Path, show: Path, answers: Answers = NO_ANSWERS, choices: Choices = NO_CHOICES) -> Reading:
    return import_reading(read_rundown(path, show, choices), show, answers)


def import_reading(reading: Reading, show: Path, answers: Answers = NO_ANSWERS) -> Reading:
    """Saves a reading as the show's rundown, with its rule files and photos.

    Raises SamePersonQuestion, with nothing changed, unless `answers` settle who is who.
    """
    if reading.fault:
        raise Refused(reading.fault)
    bookings, notes = bookings_as_imported(reading, show, answers)
    for booking, line in zip(bookings, reading.bookings, strict=True):
        if booking.rules and not (show / booking.rules).exists():
            save_text(show / booking.rules, reading.rule_files[line.rules].text)
    for jpeg in reading.photos.values():
        save_photo(photos_folder(show), jpeg)
    return replace(reading, bookings=list(save_rundown(show, bookings)), notes=[*notes, *reading.notes])


def bookings_as_imported(reading: Reading, show: Path, answers: Answers) -> tuple[list[Booking], list[str]]:
    """Gives the bookings with the ids and rule files that they would have in the show, and notes.

    It changes nothing.
    """
    try:
        old = load_rundown(show)
    except Refused:  # A damaged rundown must not prevent the import that would replace it.
        old = ()
    with_ids, notes = give_ids(reading.bookings, old, _played_bookings(show), answers)
    planned_copies: dict[Path, str] = {}
    bookings = []
    for booking in with_ids:
        rules = _name_in_show(reading.rule_files[booking.rules], show, planned_copies) if booking.rules else ""
        bookings.append(booking.model_copy(update={"rules": rules}))
    return bookings, notes


def _played_bookings(show: Path) -> list[Booking]:
    path = journal_path(show, live=True)
    if not journal_exists(path):
        return []
    with contextlib.closing(JournalReader(path)) as journal:
        return read_played_bookings(journal)


def _name_in_show(source: RuleFileRead, show: Path, planned_copies: dict[Path, str]) -> str:
    """Chooses a rule file's path within the show. It is numbered if a different file has, or will have, its name."""
    if source.path.is_relative_to(show.resolve()):
        return source.path.relative_to(show.resolve()).as_posix()
    text = source.text
    copy = show / "rules" / source.path.name
    number = 1
    while (text_of_rule_file(copy) if copy.exists() else planned_copies.setdefault(copy, text)) != text:
        number += 1
        copy = copy.with_stem(f"{source.path.stem}-{number}")
    return f"rules/{copy.name}"
