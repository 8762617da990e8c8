"""Pairs lines with the bookings that they are, one kind of likeness at a time, and makes ids for the rest."""

import hashlib
import itertools
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping

from studio.show.booking import Booking
from studio.show.people.names import is_a_name, name_key

Key = Callable[[Booking], Hashable]
Fits = Callable[[Booking, Booking], bool]  # It is given the booking, and then the line.


def name(booking: Booking) -> str:
    return name_key(booking.contestant)


def town(booking: Booking) -> str:
    return name_key(booking.hometown)


def game(booking: Booking) -> str:
    return booking.game


def episode(booking: Booking) -> str:
    return booking.episode.casefold()


def slot(booking: Booking) -> tuple[str, str]:
    return game(booking), episode(booking)


def names_somebody(booking: Booking) -> bool:
    return is_a_name(booking.contestant)


class Pairing:
    """Each line takes at most one booking, and each booking's id goes to at most one line."""

    def __init__(self, lines: Mapping[int, Booking]) -> None:
        self.unpaired = dict(lines)  # by the line's place
        self.paired: dict[int, Booking] = {}  # the booking, by its line's place
        self.taken: set[str] = set()  # ids

    def by(self, bookings: Iterable[Booking], *keys: Key, fits: Fits = lambda booking, line: True) -> None:
        """Pairs each line with the first free booking that agrees with it in all the `keys`, and `fits`."""
        agreeing: dict[Hashable, list[Booking]] = defaultdict(list)
        for booking in bookings:
            agreeing[tuple(key(booking) for key in keys)].append(booking)
        self.among(lambda line: agreeing.get(tuple(key(line) for key in keys), ()), fits)

    def among(self, candidates_for: Callable[[Booking], Iterable[Booking]], fits: Fits) -> None:
        for place, line in list(self.unpaired.items()):
            found = next((one for one in candidates_for(line) if one.id not in self.taken and fits(one, line)), None)
            if found:
                self.pair(place, found)

    def pair(self, place: int, booking: Booking) -> None:
        del self.unpaired[place]
        self.paired[place] = booking
        self.taken.add(booking.id)


def new_id(line: Booking, ids_in_use: Collection[str] = (), prefix: str = "") -> str:
    """Makes an id from the line alone, so that two consoles which read the same file agree on who has played."""
    where = f"{line.game} of episode {line.episode}" if line.episode else line.game
    texts = (f"{where} {line.contestant.casefold()} {count}" for count in itertools.count())
    ids = (prefix + hashlib.sha256(text.encode()).hexdigest()[:12] for text in texts)
    return next(booking_id for booking_id in ids if booking_id not in ids_in_use)
