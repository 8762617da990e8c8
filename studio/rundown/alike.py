"""Finds names that may be two spellings of one, without comparing every name with every other."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable

from studio.show.booking import Booking
from studio.show.people.names import name_key

_ENTRIES_READ = 300  # of the index, for one name. It bounds the work, however many people share a surname.
_NAMES_COMPARED = 4


class NameIndex:
    """Bookings, indexed by each run of three letters in their names. A misspelt name keeps most of its runs."""

    def __init__(self, bookings: Iterable[Booking]) -> None:
        self._called: dict[str, list[Booking]] = defaultdict(list)
        for booking in bookings:
            if booking.contestant:
                self._called[name_key(booking.contestant)].append(booking)
        self._names_with: dict[str, list[str]] = defaultdict(list)
        for name in self._called:
            for run in _runs_in(name):
                self._names_with[run].append(name)

    def nearest(self, booking: Booking) -> list[Booking]:
        """Gives the bookings of the few names that share most runs with this one's. They need not be alike."""
        name = name_key(booking.contestant)
        rarest_first = sorted((self._names_with.get(run, []) for run in _runs_in(name)), key=len)
        shared = Counter(itertools.islice(itertools.chain.from_iterable(rarest_first), _ENTRIES_READ))
        names = dict.fromkeys([name, *(other for other, _ in shared.most_common(_NAMES_COMPARED))])
        return [other for name in names for other in self._called.get(name, ())]


def _runs_in(name: str) -> list[str]:
    padded = f"  {name} "
    return list(dict.fromkeys(padded[start : start + 3] for start in range(len(padded) - 2)))
