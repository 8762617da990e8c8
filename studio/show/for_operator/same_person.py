"""The question that an import asks when it cannot tell who is who, and its answers.

It asks about a name that has played and is gone while a new one has come, and about a second line for one name.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from studio.common.errors import Refused, quoted
from studio.show.booking import MAX_CONTESTANT, Booking
from studio.show.people.names import name_key

EVERYONE = "all"
"""Stands for every name that has a second line and no answer of its own."""

_NAMES_LISTED = 5


class SecondLineAnswer(Enum):
    """What a second line for one name means. The value is the flag that says so."""

    LEAVE_OUT = "--leave-out"
    TWO_PEOPLE = "--two-people"
    PLAYS_TWICE = "--twice"


@dataclass(frozen=True)
class Answers:
    same: Mapping[str, str] = field(default_factory=dict)  # the new name of each person who has played, by the old one
    others_differ: bool = False  # Any other new name is a new person.
    second_lines: Mapping[str, SecondLineAnswer] = field(default_factory=dict)  # by name
    left_out_before: frozenset[str] = frozenset()  # the second lines that the last import left out, by their keys

    def followed_by(self, later: "Answers") -> "Answers":
        """Joins these answers with those to a further question, which they led to."""
        return Answers(
            {**self.same, **later.same},
            self.others_differ or later.others_differ,
            {**self.second_lines, **later.second_lines},
        )


NO_ANSWERS = Answers()


class SecondLine(NamedTuple):
    first: Booking
    second: Booking
    first_has_played: bool
    first_is_walk_on: bool  # The line may then be that very game, which `Answers.same` says.


class SamePersonQuestion(Refused):
    """Raised when an import must ask who is who. Nothing was imported: ask, and import again with the answers."""

    def __init__(
        self,
        dropped: Sequence[Booking],
        added: Sequence[Booking],
        likely: Mapping[str, str],
        second_lines: Sequence[SecondLine],
    ) -> None:
        """Words the question for the command line. `likely` has the new name that is most like each dropped one."""
        self.played_as = {booking.contestant: booking for booking in dropped}
        self.booked_as = {booking.contestant: booking for booking in added}
        self.dropped, self.added = list(self.played_as), list(self.booked_as)
        self.likely = likely
        self.second_lines = {line.second.contestant: line for line in second_lines}
        asked = (self._about_dropped(), self._about_doubled(), self._about_walk_ons())
        super().__init__(" ".join(["Nothing was imported.", *filter(None, asked)]))

    def _about_dropped(self) -> str:
        if not self.dropped:
            return ""
        old, new = next(iter(self.likely.items()), (self.dropped[0], self.added[0]))
        return (
            f"This rundown drops {_listed(self.dropped)}, who played, and adds {_listed(self.added)}. "
            f'If two of those are the same person, add --same "{_for_a_shell(old)}={_for_a_shell(new)}" or the like. '
            "If all the other new names are other people, add --different."
        )

    def _about_doubled(self) -> str:
        names = [name for name, line in self.second_lines.items() if not line.first_is_walk_on]
        if not names:
            return ""
        asked = f"This rundown gives a second line to {_listed(names)}."
        first = self.second_lines[names[0]].first.contestant
        if name_key(first) != name_key(names[0]):
            asked += f" {_listed(names[:1])} may be {_listed([first])}."
        return f"{asked} Add {_flags_for(names)}"

    def _about_walk_ons(self) -> str:
        names = [name for name, line in self.second_lines.items() if line.first_is_walk_on]
        if not names:
            return ""
        return (
            f"This rundown gives a line to {_listed(names)}, who played as a walk-on. "
            f'Add --played "{_for_a_shell(names[0])}" if it is that game, {_flags_for(names)}'
        )


def _flags_for(names: Sequence[str]) -> str:
    name = _for_a_shell(names[0])
    flags = (
        f'--leave-out "{name}" to leave that line out, --two-people "{name}" if they are two people, '
        f'or --twice "{name}" if one person plays twice.'
    )
    return (
        f"{flags} Answer for each name, or for the rest at once, as in --leave-out {EVERYONE}." if names[1:] else flags
    )


def _for_a_shell(name: str) -> str:
    """Drops the marks that would break a flag. Names are compared without their punctuation."""
    return re.sub(r'["$`\\!=]', "", name)


def _listed(names: Sequence[str]) -> str:
    listed = ", ".join(quoted(name, MAX_CONTESTANT) for name in names[:_NAMES_LISTED])
    return f"{listed} and {len(names) - _NAMES_LISTED} more" if len(names) > _NAMES_LISTED else listed
