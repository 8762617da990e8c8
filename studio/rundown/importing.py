"""Imports an office's rundown into a show folder, in place of the one that is there.

Each line gets the id of the booking that it is, as matching.py decides, and keeps what carrying_over.py says.

Any rule file that a booking names is copied into the show folder, as is each photo, so that the show does not depend
on the office's disk.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.stored_photos import photos_folder, save_photo
from studio.rundown.carrying_over import carry_over
from studio.rundown.matching import Matched, give_ids
from studio.rundown.played import played_in
from studio.rundown.reading import NO_CHOICES, Choices, Reading, RuleFileRead, read_rundown, text_of_rule_file
from studio.rundown.second_lines import left_out_before
from studio.rundown.store import load_rundown, save_rundown
from studio.show.booking import Booking
from studio.show.for_operator.same_person import NO_ANSWERS, Answers


@dataclass(frozen=True)
class ImportPlan:
    bookings: list[Booking]  # with the ids and rule files that they would have in the show
    notes: list[str]
    matched: Matched
    rule_copies: dict[Path, str]  # the text of each rule file that the show lacks


def import_rundown(path: Path, show: Path, answers: Answers = NO_ANSWERS, choices: Choices = NO_CHOICES) -> Reading:
    return import_reading(read_rundown(path, show, choices), show, answers)


def import_reading(
    reading: Reading, show: Path, answers: Answers = NO_ANSWERS, in_use: Sequence[Booking] = ()
) -> Reading:
    """Saves a reading as the show's rundown, with its rule files and photos.

    Raises SamePersonQuestion, with nothing changed, unless `answers` settle who is who.
    """
    if reading.fault:
        raise Refused(reading.fault)
    plan = plan_import(reading, show, answers, in_use)
    if plan.matched.question:
        raise plan.matched.question
    for path, text in plan.rule_copies.items():
        save_text(path, text)
    for jpeg in reading.photos.values():
        save_photo(photos_folder(show), jpeg)
    plan.matched.second_lines.remember(show)
    return replace(reading, bookings=list(save_rundown(show, plan.bookings)), notes=[*plan.notes, *reading.notes])


def plan_import(reading: Reading, show: Path, answers: Answers, in_use: Sequence[Booking] = ()) -> ImportPlan:
    """Works out what an import would do, and changes nothing.

    `in_use` is a running console's rundown, which stands in for a file that is damaged or missing.
    """
    try:
        old = load_rundown(show) or in_use
    except Refused:  # A damaged rundown must not prevent the import that would replace it.
        old = in_use
    played = played_in(show)
    matched = give_ids(reading.bookings, old, played, replace(answers, left_out_before=left_out_before(show)))
    copies: dict[Path, str] = {}
    lines = [
        line.model_copy(update={"rules": line.rules and _name_in_show(reading.rule_files[line.rules], show, copies)})
        for line in matched.lines.values()
    ]
    bookings, notes = carry_over(lines, old, {booking.id for booking in played})
    return ImportPlan(bookings, [*matched.notes, *notes], matched, copies)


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
