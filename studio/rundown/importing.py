"""Brings an office's rundown into a show folder."""

import contextlib
import difflib
import itertools
from pathlib import Path

from studio.common.errors import Refused
from studio.common.saving import save_text
from studio.common.user_files import MAX_TOML_BYTES, decode, read_bytes
from studio.rundown.reading import Reading, read_rundown, rule_file
from studio.rundown.store import load_rundown, save_rundown
from studio.show.booking import Booking

_ALIKE = 0.85  # two names, for one to be the other corrected


def import_rundown(path: Path, show: Path) -> Reading:
    """It replaces the show's rundown. A game that was in both is still known to have been played."""
    reading, before = read_rundown(path, show), list[Booking]()
    with contextlib.suppress(Refused):  # importing is the cure for a broken one
        before = list(load_rundown(show))
    bookings, listed = [], set(map(_identity, reading.bookings))
    for booking in reading.bookings:
        respelt = (each for each in before if _identity(each) not in listed and _is_respelt(each, booking))
        same = next(itertools.chain((each for each in before if _identity(each) == _identity(booking)), respelt), None)
        if same:
            before.remove(same)
        rules = booking.rules and _bring(rule_file(booking, [path.parent, show]), show)
        bookings.append(booking.model_copy(update={"id": same.id if same else "", "rules": rules}))
    return Reading(list(save_rundown(show, bookings)), reading.notes)


def _identity(booking: Booking) -> tuple[str, ...]:
    return booking.episode.casefold(), booking.game, booking.contestant.casefold()


def _is_respelt(was: Booking, now: Booking) -> bool:
    (*slot, name), (*new_slot, new_name) = _identity(was), _identity(now)
    return slot == new_slot and difflib.SequenceMatcher(None, name, new_name).ratio() >= _ALIKE


def _bring(rules: Path, show: Path) -> str:
    """Copies a rule file into the show folder, which must be whole without the office's stick."""
    if rules.resolve().is_relative_to(show.resolve()):
        return rules.resolve().relative_to(show.resolve()).as_posix()
    text, copy, number = decode(read_bytes(rules, MAX_TOML_BYTES)), show / "rules" / rules.name, 1
    while copy.exists() and decode(read_bytes(copy, MAX_TOML_BYTES)) != text:
        copy = copy.with_stem(f"{rules.stem}-{(number := number + 1)}")
    save_text(copy, text)
    return f"rules/{copy.name}"
