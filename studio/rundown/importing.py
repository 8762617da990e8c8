"""Imports an office's rundown into a show folder, in place of the one that is there.

The journal records that a booking was played by its id, and a spreadsheet has no ids. So each imported booking is
matched with one of the old rundown, and takes over its id. They match if they have the same episode, game and
contestant. Failing that, a nearly identical name counts as a corrected spelling, provided that the old name is no
longer listed. A booking with no match gets a new id.

Any rule file that a booking names is copied into the show folder, so that the show does not depend on the office's
disk.
"""

import difflib
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.saving import save_text
from studio.common.user_files import MAX_TOML_BYTES, decode, read_bytes
from studio.rundown.reading import Reading, read_rundown, rule_file
from studio.rundown.store import load_rundown, save_rundown
from studio.show.booking import Booking

_RESPELLING_SIMILARITY = 0.85  # Two names that are this alike, from 0 to 1, are taken for the same person.


class _Identity(NamedTuple):
    episode: str
    game: str
    contestant: str


def import_rundown(path: Path, show: Path) -> Reading:
    reading = read_rundown(path, show)
    try:
        unmatched = list(load_rundown(show))
    except Refused:  # A damaged rundown must not prevent the import that would replace it.
        unmatched = []
    imported_identities = {_identity(booking) for booking in reading.bookings}
    bookings = []
    for booking in reading.bookings:
        booking_id = ""
        match = _find_match(booking, unmatched, imported_identities)
        if match:
            unmatched.remove(match)
            booking_id = match.id
        rules = ""
        if booking.rules:
            rules = _copy_rule_file_into_show(rule_file(booking, [path.parent, show]), show)
        bookings.append(booking.model_copy(update={"id": booking_id, "rules": rules}))
    return Reading(list(save_rundown(show, bookings)), reading.notes)


def _identity(booking: Booking) -> _Identity:
    return _Identity(booking.episode.casefold(), booking.game, booking.contestant.casefold())


def _find_match(booking: Booking, old_bookings: list[Booking], imported_identities: set[_Identity]) -> Booking | None:
    identity = _identity(booking)
    for old in old_bookings:
        if _identity(old) == identity:
            return old
    for old in old_bookings:
        if _identity(old) not in imported_identities and _is_respelt(_identity(old), identity):
            return old
    return None


def _is_respelt(old: _Identity, new: _Identity) -> bool:
    if old.episode != new.episode or old.game != new.game:
        return False
    return difflib.SequenceMatcher(None, old.contestant, new.contestant).ratio() >= _RESPELLING_SIMILARITY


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
