"""The question that an import asks when it drops a name that has played and adds one that has not, and its answers."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from studio.common.errors import Refused, quoted
from studio.show.booking import MAX_CONTESTANT, Booking
from studio.show.people import likeness

_NAMES_LISTED = 5


@dataclass(frozen=True)
class Answers:
    same: Mapping[str, str] = field(default_factory=dict)  # the new name of each person who has played, by the old one
    others_differ: bool = False  # Any other new name is a new person.


NO_ANSWERS = Answers()


class SamePersonQuestion(Refused):
    """Raised when an import must ask who is who. Nothing was imported: ask, and import again with the answers."""

    def __init__(self, dropped: Sequence[Booking], added: Sequence[Booking]) -> None:
        self.dropped = list(dict.fromkeys(booking.contestant for booking in dropped))
        self.added = list(dict.fromkeys(booking.contestant for booking in added))
        old, new = max(itertools.product(self.dropped, self.added), key=lambda pair: likeness(*pair))
        super().__init__(
            f"Nothing was imported. This rundown drops {_listed(self.dropped)}, who played, and adds "
            f'{_listed(self.added)}. If two of those are the same person, add --same "{old}={new}" or the like. '
            "If all the other new names are other people, add --different."
        )


def _listed(names: Sequence[str]) -> str:
    listed = ", ".join(quoted(name, MAX_CONTESTANT) for name in names[:_NAMES_LISTED])
    return f"{listed} and {len(names) - _NAMES_LISTED} more" if len(names) > _NAMES_LISTED else listed
