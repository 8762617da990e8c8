"""Finds the lines of an import that would give somebody a second game, and does with them as was answered.

Only a new line is asked about, so the rundown itself remembers that a name is two people's, or that one person plays
twice. A line that is left out leaves no trace there, and is remembered in a file of its own.
"""

import contextlib
import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.user_files import MAX_TOML_BYTES, read_bytes
from studio.rundown.pairing import Pairing, name, names_somebody, slot, town
from studio.show.booking import Booking
from studio.show.for_operator.same_person import EVERYONE, Answers, SecondLine, SecondLineAnswer
from studio.show.people.names import NameBook, name_key
from studio.show.people.players import may_be_from_one_town

LEFT_OUT_FILE = "rundown-left-out.json"

First = int | Booking
"""What a second line comes after: the place of another line, or the game of a walk-on."""

_NOTES = {
    None: "{name} has a second line, for {place}. An import asks what that means.",
    SecondLineAnswer.LEAVE_OUT: "The second line for {name}, for {place}, is left out, as was answered. "
    "To book it after all, add it on the Rundown page.",
    SecondLineAnswer.TWO_PEOPLE: "{name}, for {place}, is booked as another person of that name.",
    SecondLineAnswer.PLAYS_TWICE: "{name} is booked again, for {place}. A second prize needs the producer's ruling.",
}


class SecondLines:
    def __init__(
        self,
        lines: Sequence[Booking],
        pairing: Pairing,
        known: Sequence[Booking],
        walk_ons: Sequence[Booking],
        answers: Answers,
    ) -> None:
        """Looks among the lines that `pairing` has left unpaired."""
        self._lines = lines
        self._firsts = _find_firsts(lines, pairing, known, walk_ons)
        self._answers = _answers_for({place: lines[place] for place in self._firsts}, answers)
        self.places = self._firsts.keys()

    @property
    def left_out(self) -> list[int]:
        return [place for place, answer in self._answers.items() if answer is SecondLineAnswer.LEAVE_OUT]

    @property
    def to_ask_about(self) -> list[int]:
        return [place for place, answer in self._answers.items() if answer is None]

    def settle(self, with_ids: Mapping[int, Booking]) -> dict[int, Booking]:
        """Gives the lines without those that are left out, and with the person of each who plays twice."""
        settled = dict(with_ids)
        for place, answer in self._answers.items():
            if answer is SecondLineAnswer.LEAVE_OUT:
                del settled[place]
            elif answer is SecondLineAnswer.PLAYS_TWICE:
                settled[place] = settled[place].model_copy(update={"person": self._first(place, with_ids).person_id})
        return settled

    def unanswered(self, with_ids: Mapping[int, Booking], played_ids: Collection[str]) -> list[SecondLine]:
        firsts = {place: self._first(place, with_ids) for place in self.to_ask_about}
        return [
            SecondLine(first, with_ids[place], first.id in played_ids, isinstance(self._firsts[place], Booking))
            for place, first in firsts.items()
        ]

    def notes(self) -> list[str]:
        return [
            _NOTES[answer].format(name=self._lines[place].contestant, place=self._lines[place].place)
            for place, answer in self._answers.items()
        ]

    def remember(self, show: Path) -> None:
        """Saves which lines were left out, for `left_out_before`."""
        keys = frozenset(_key_of(self._lines[place]) for place in self.left_out)
        if keys != left_out_before(show):
            save_text(show / LEFT_OUT_FILE, json.dumps(sorted(keys), ensure_ascii=False, indent=1))

    def _first(self, place: int, with_ids: Mapping[int, Booking]) -> Booking:
        first = self._firsts[place]
        return first if isinstance(first, Booking) else with_ids[first]


def left_out_before(show: Path) -> frozenset[str]:
    """Gives the keys of the lines that the last import left out. If that is not known, they are asked about again."""
    with contextlib.suppress(Refused, ValueError, TypeError, RecursionError):
        return frozenset(json.loads(read_bytes(show / LEFT_OUT_FILE, MAX_TOML_BYTES)))
    return frozenset()


def _key_of(line: Booking) -> str:
    return "|".join([name(line), town(line), *slot(line)])


def _find_firsts(
    lines: Sequence[Booking], pairing: Pairing, known: Sequence[Booking], walk_ons: Sequence[Booking]
) -> dict[int, First]:
    """Gives what each second line comes after, by its place."""
    place_of = {booking.id: place for place, booking in pairing.paired.items()}
    people: dict[str, list[tuple[Booking, First]]] = defaultdict(list)  # by name
    for place in pairing.paired:
        people[name(lines[place])].append((lines[place], place))
    for booking in known:  # Someone whose name was corrected is known by the old one too.
        if booking.id in place_of:
            people[name(booking)].append((booking, place_of[booking.id]))
    for booking in walk_ons:
        if booking.id not in place_of:
            people[name(booking)].append((booking, booking))

    book = NameBook(booking.contestant for called in people.values() for booking, _ in called)

    def first_before(line: Booking) -> First | None:
        """Finds somebody of this name, or of a like name if both give a hometown, who is not from another town."""
        for key in book.keys_like(line.contestant):
            for other, first in people[key]:
                if (key == name(line) or (other.hometown and line.hometown)) and may_be_from_one_town(other, line):
                    return first
        return None

    firsts = {}
    for place, line in sorted(pairing.unpaired.items(), key=lambda item: item[1].alternate):
        if names_somebody(line):
            first = first_before(line)
            if first is None:
                book.add(line.contestant)
                people[name(line)].append((line, place))
            else:
                firsts[place] = first
    return dict(sorted(firsts.items()))


def _answers_for(lines: Mapping[int, Booking], answers: Answers) -> dict[int, SecondLineAnswer | None]:
    """Gives each second line's answer, by its place.

    A line that was left out before stays out, unless an answer names its person and can be meant for no other line.
    """
    by_name = {name_key(typed): answer for typed, answer in answers.second_lines.items()}
    with_a_new_line = {name(line) for line in lines.values() if _key_of(line) not in answers.left_out_before}

    def answer_for(line: Booking) -> SecondLineAnswer | None:
        if _key_of(line) not in answers.left_out_before:
            return by_name.get(name(line), by_name.get(EVERYONE))
        if name(line) in with_a_new_line:
            return SecondLineAnswer.LEAVE_OUT
        return by_name.get(name(line), SecondLineAnswer.LEAVE_OUT)

    return {place: answer_for(line) for place, line in lines.items()}
