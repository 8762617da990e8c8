"""Decides which line of an imported rundown is which booking, so that nobody who has played is queued again.

The journal records that a booking was played by its id, and a spreadsheet has no ids. So each imported line is matched
with a booking that has been played or is in the old rundown, and takes over its id. The surest matches are made first:
the same episode, game and name, and then the same name in another episode or game.

If a name that has played is then left over, and so is a new line, only a person can say whether that is a corrected
spelling. Nothing is guessed, since "Jon" and "Joan" may be two people and "Bob" and "Robert" one.
"""

import hashlib
import itertools
from collections.abc import Callable, Sequence

from studio.common.errors import Refused, quoted
from studio.show.booking import Booking
from studio.show.for_operator.same_person import Answers, SamePersonQuestion
from studio.show.people import ALIKE, likeness, may_be_same_person

_SURE_MATCHES: tuple[Callable[[Booking], object], ...] = (
    lambda booking: (_name(booking), booking.game, booking.episode.casefold(), booking.hometown.casefold()),
    lambda booking: (_name(booking), booking.game, booking.hometown.casefold()),
    lambda booking: (_name(booking), booking.game, booking.episode.casefold()),
    lambda booking: (_name(booking), booking.game),
    lambda booking: _name(booking),
)


def give_ids(
    lines: Sequence[Booking], old: Sequence[Booking], played: Sequence[Booking], answers: Answers
) -> tuple[list[Booking], list[str]]:
    """Gives each line the id of the booking that it is, or a new one, and returns the lines and some notes.

    `played` are the bookings as they were when their games began.
    """
    played_ids = {booking.id for booking in played}
    # A booking that was renamed after its game is here under both names. Those that have played are matched first.
    known = sorted([*old, *played], key=lambda booking: booking.id not in played_ids)
    matches: dict[int, Booking] = {}  # by the line's place

    def match(is_same: Callable[[Booking, Booking], bool]) -> None:
        taken = {booking.id for booking in matches.values()}
        for place, line in enumerate(lines):
            if place not in matches:
                found = next((other for other in known if other.id not in taken and is_same(other, line)), None)
                if found:
                    matches[place] = found
                    taken.add(found.id)

    def match_by(key: Callable[[Booking], object], needs_a_name: bool) -> None:
        keys = {booking: key(booking) for booking in (*known, *lines)}
        match(lambda other, line: keys[other] == keys[line] and bool(line.contestant or not needs_a_name))

    same = _read_answers(answers, known, lines)
    match(lambda other, line: other.id in played_ids and same.get(_name(other)) == _name(line))
    match_by(_SURE_MATCHES[0], needs_a_name=False)
    for key in _SURE_MATCHES[1:]:
        match_by(key, needs_a_name=True)

    taken = {booking.id for booking in matches.values()}
    added = [line for place, line in enumerate(lines) if place not in matches]
    dropped = [booking for booking in old if booking.id in played_ids - taken]
    added += [  # These were added by an earlier import, which had both spellings.
        lines[place]
        for place, booking in matches.items()
        if booking.id not in played_ids and any(may_be_same_person(gone, booking) for gone in dropped)
    ]
    dropped += [  # These were dropped by an earlier import.
        booking
        for booking in played
        if booking.id not in taken and any(likeness(booking.contestant, line.contestant) >= ALIKE for line in added)
    ]
    if added and dropped and not answers.others_differ:
        raise SamePersonQuestion(dropped, added)
    match(lambda other, line: other.id not in played_ids and _is_respelt(other, line))

    notes = [
        f"{lines[place].contestant} has played, in {_slot(booking)}, and is not queued for {_slot(lines[place])}. "
        "If that is to be a second booking, add it on the Rundown page."
        for place, booking in sorted(matches.items())
        if booking.id in played_ids and _slot(booking) != _slot(lines[place])
    ]
    notes += [
        f"The papers of the game that {booking.contestant} played keep that spelling. To change it to "
        f"{lines[place].contestant}, correct the name on the Rulings page."
        for place, booking in sorted(matches.items())
        if _name(booking) in same and _name(lines[place]) not in map(_name, played)
    ]
    ids_in_use = {booking.id for booking in known}
    with_ids = []
    for place, line in enumerate(lines):
        booking_id = matches[place].id if place in matches else _new_id(line, ids_in_use)
        ids_in_use.add(booking_id)
        with_ids.append(line.model_copy(update={"id": booking_id}))
    return with_ids, notes


def _read_answers(answers: Answers, known: Sequence[Booking], lines: Sequence[Booking]) -> dict[str, str]:
    for old, new in answers.same.items():
        if old.casefold() not in map(_name, known):
            raise Refused(f"Nobody called {quoted(old)} is in this show. Give the name as the old rundown has it.")
        if new.casefold() not in map(_name, lines):
            raise Refused(f"Nobody called {quoted(new)} is in that file. Give the name as the new rundown has it.")
    return {old.casefold(): new.casefold() for old, new in answers.same.items()}


def _name(booking: Booking) -> str:
    return booking.contestant.casefold()


def _slot(booking: Booking) -> str:
    return f"{booking.game} of episode {booking.episode}" if booking.episode else booking.game


def _is_respelt(old: Booking, new: Booking) -> bool:
    is_from_same_town = bool(old.hometown) and old.hometown.casefold() == new.hometown.casefold()
    is_in_same_slot = _slot(old).casefold() == _slot(new).casefold()
    return (is_from_same_town or is_in_same_slot) and may_be_same_person(old, new)


def _new_id(line: Booking, ids_in_use: set[str]) -> str:
    """Makes an id from the line alone, so that two consoles which import the same file agree on who has played."""
    texts = (f"{_slot(line)} {_name(line)} {count}" for count in itertools.count())
    ids = (hashlib.sha256(text.encode()).hexdigest()[:12] for text in texts)
    return next(booking_id for booking_id in ids if booking_id not in ids_in_use)
