"""Decides which line of an imported rundown is which booking, so that nobody who has played is queued again.

The journal records that a booking was played by its id, and a spreadsheet has no ids. So each imported line is paired
with a booking that has been played or is in the old rundown, and takes over its id. The surest pairs are made first:
the same name, town, game and episode, and then the same name and town elsewhere. A namesake from another town is
another person.

Two things are left to a person. If a name that has played is left over, and so is a new line, that may be a corrected
spelling: "Jon" and "Joan" may be two people, and "Bob" and "Robert" one. The other is in second_lines.py.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from studio.common.errors import Refused, quoted
from studio.rundown.alike import NameIndex
from studio.rundown.pairing import Pairing, episode, game, name, new_id, slot, town
from studio.rundown.second_lines import SecondLines
from studio.show.booking import Booking
from studio.show.for_operator.same_person import EVERYONE, Answers, SamePersonQuestion
from studio.show.people.names import ALIKE, likeness, name_key, towns_differ
from studio.show.people.players import may_be_from_one_town, may_be_same_person

_SUGGEST_FROM = 0.75  # A new name that is this like a dropped one is offered as its correction.


@dataclass(frozen=True)
class Matched:
    lines: dict[int, Booking]  # with their ids, by their places. A second line that is left out is not here.
    notes: list[str]
    second_lines: SecondLines
    question: SamePersonQuestion | None  # While there is one, the lines are only as a preview would show them.


def give_ids(lines: Sequence[Booking], old: Sequence[Booking], played: Sequence[Booking], answers: Answers) -> Matched:
    """Gives each line the id and the person of the booking that it is, or else a new id.

    `played` are the bookings as they were when their games began, and again under any corrected name.
    """
    known = _Known(old, played)
    pairing = Pairing(dict(enumerate(lines)))
    same = _read_answers(answers, known.all, lines)
    _pair_as_answered(pairing, known, same)
    _pair_by_name(pairing, known.booked)

    second_lines = SecondLines(lines, pairing, known.all, known.walk_ons, answers)
    first_lines = Pairing({place: line for place, line in pairing.unpaired.items() if place not in second_lines.places})
    unplayed = {place: lines[place] for place, booking in pairing.paired.items() if booking.id not in known.played_ids}
    dropped, added = _dropped_and_added([*first_lines.unpaired.values()], [*unplayed.values()], known, pairing.taken)
    if answers.others_differ:
        dropped, added = [], []
    _pair_respelt(first_lines, [one for one in old if one.id not in known.played_ids | pairing.taken])

    paired = pairing.paired | first_lines.paired
    with_ids = second_lines.settle(_with_ids(lines, paired, known))
    unanswered = second_lines.unanswered(with_ids, known.played_ids)
    question = None
    if dropped or unanswered:
        question = SamePersonQuestion(dropped, added, _likely_corrections(dropped, added), unanswered)
    notes = [*_notes_on_played(lines, paired, known, same), *second_lines.notes()]
    return Matched(with_ids, notes, second_lines, question)


class _Known:
    """The bookings that the show knows. One that has changed since its game is here as it was and as it is."""

    def __init__(self, old: Sequence[Booking], played: Sequence[Booking]) -> None:
        self.old = {booking.id: booking for booking in old}
        self.played = played
        self.played_ids = {booking.id for booking in played}
        self.all = sorted([*old, *played], key=lambda booking: booking.id not in self.played_ids)
        self.walk_ons = [booking for booking in played if self._is_walk_on(booking)]
        self.booked = [booking for booking in self.all if not self._is_walk_on(booking)]

    def _is_walk_on(self, booking: Booking) -> bool:
        return not booking.episode and booking.id not in self.old


def _read_answers(answers: Answers, known: Sequence[Booking], lines: Sequence[Booking]) -> dict[str, str]:
    """Checks the names in the answers, and gives each corrected name by the key of the old one."""
    known_names, new_names = set(map(name, known)), set(map(name, lines))
    for old in answers.same:
        if name_key(old) not in known_names:
            raise Refused(f"Nobody called {quoted(old)} is in this show. Give the name as the old rundown has it.")
    for new in (*answers.same.values(), *answers.second_lines.keys() - {EVERYONE}):
        if name_key(new) not in new_names:
            raise Refused(f"Nobody called {quoted(new)} is in that file. Give the name as the new rundown has it.")
    return {name_key(old): new for old, new in answers.same.items()}


def _pair_as_answered(pairing: Pairing, known: _Known, same: Mapping[str, str]) -> None:
    """Pairs those who were said to be in the file under a certain name. Of several lines, the likeliest wins."""
    renamed = [
        booking.model_copy(update={"contestant": same[name(booking)]})
        for booking in known.all
        if booking.id in known.played_ids and name(booking) in same
    ]
    people_before = {(name(booking), town(booking)) for booking in known.old.values()}
    pairing.by(renamed, name, town, slot)
    pairing.by(renamed, name, town, fits=lambda booking, line: bool(line.hometown))
    pairing.by(renamed, name, slot)
    pairing.by(renamed, name, game, fits=lambda booking, line: (name(line), town(line)) not in people_before)
    pairing.by(renamed, name, fits=lambda booking, line: (name(line), town(line)) not in people_before)
    pairing.by(renamed, name)


def _pair_by_name(pairing: Pairing, bookings: Sequence[Booking]) -> None:
    pairing.by(bookings, name, town, slot)
    named = [booking for booking in bookings if booking.contestant]
    pairing.by(named, name, town, game)
    pairing.by(named, name, town, episode)
    pairing.by(named, name, town)
    pairing.by(named, name, slot, fits=may_be_from_one_town)
    pairing.by(named, name, game, fits=_may_have_left_out_the_town)
    pairing.by(named, name, fits=_may_have_left_out_the_town)


def _may_have_left_out_the_town(booking: Booking, line: Booking) -> bool:
    return not towns_differ(booking.hometown, line.hometown)


def _pair_respelt(pairing: Pairing, unplayed: Sequence[Booking]) -> None:
    """Pairs a corrected line with its booking, without asking, since no prize depends on it."""

    def is_respelt(old: Booking, new: Booking) -> bool:
        is_in_place = slot(old) == slot(new) or (bool(old.hometown) and town(old) == town(new))
        return is_in_place and may_be_same_person(old, new)

    pairing.by(unplayed, name, slot)
    pairing.by(unplayed, name, fits=lambda booking, line: bool(line.contestant) and may_be_from_one_town(booking, line))
    pairing.among(NameIndex(unplayed).nearest, is_respelt)


def _dropped_and_added(
    new_lines: Sequence[Booking], unplayed_lines: Sequence[Booking], known: _Known, taken: set[str]
) -> tuple[list[Booking], list[Booking]]:
    """Gives those who have played and have no line, and the lines that may be theirs. Both are empty, or neither."""
    missing = NameIndex(booking for booking in known.played if booking.id not in taken)
    dropped = [booking for booking in known.old.values() if booking.id in known.played_ids and booking.id not in taken]
    added = [line for line in new_lines if not _is_only_a_namesake(line, missing.nearest(line))]

    persons_with_a_line = {known.old[one].person_id for one in taken & known.old.keys()}
    just_dropped = NameIndex(booking for booking in dropped if booking.person_id not in persons_with_a_line)
    added += [  # These were added by an earlier import, which had both spellings.
        line for line in unplayed_lines if any(may_be_same_person(gone, line) for gone in just_dropped.nearest(line))
    ]
    dropped += [  # These were dropped by an earlier import, or were walk-ons.
        gone
        for line in added
        for gone in missing.nearest(line)
        if gone.id not in known.old and likeness(name(gone), name(line)) >= ALIKE
    ]
    return (dropped, added) if dropped and added else ([], [])


def _is_only_a_namesake(line: Booking, missing: Sequence[Booking]) -> bool:
    """Says whether a line has the name of someone who has played, but is plainly from elsewhere and in another game."""
    namesakes = [booking for booking in missing if name(booking) == name(line)]
    return bool(namesakes) and not any(slot(one) == slot(line) or may_be_from_one_town(one, line) for one in namesakes)


def _likely_corrections(dropped: Sequence[Booking], added: Sequence[Booking]) -> dict[str, str]:
    """Gives the new name that is most like each dropped one, if any is like it. The likest pair comes first."""
    new_names = NameIndex(added)
    pairs = [
        (likeness(name(gone), name(line)), gone.contestant, line.contestant)
        for gone in {booking.contestant: booking for booking in dropped}.values()
        for line in new_names.nearest(gone)
    ]
    likely: dict[str, str] = {}
    for how_alike, old, new in sorted(pairs, key=lambda pair: -pair[0]):
        if how_alike >= _SUGGEST_FROM:
            likely.setdefault(old, new)
    return likely


def _with_ids(lines: Sequence[Booking], paired: Mapping[int, Booking], known: _Known) -> dict[int, Booking]:
    ids_in_use = {one for booking in known.all for one in (booking.id, booking.person)}
    with_ids = {}
    for place, line in enumerate(lines):
        if booking := paired.get(place):
            ids = {"id": booking.id, "person": known.old.get(booking.id, booking).person}
        else:
            ids = {"id": new_id(line, ids_in_use), "person": ""}
            ids_in_use.add(ids["id"])
        with_ids[place] = line.model_copy(update=ids)
    return with_ids


def _notes_on_played(
    lines: Sequence[Booking], paired: Mapping[int, Booking], known: _Known, same: Mapping[str, str]
) -> list[str]:
    played = [(lines[place], booking) for place, booking in sorted(paired.items()) if booking.id in known.played_ids]
    notes = [
        f"{line.contestant} has played, in {booking.place}, and is not queued for {line.place}. "
        "If that is to be a second booking, add it on the Rundown page."
        for line, booking in played
        if slot(booking) != slot(line) and booking.episode and not line.alternate
    ]
    on_paper = {booking.id: booking.contestant for booking in known.played}
    return notes + [
        f"The papers of the game that {on_paper[booking.id]} played keep that spelling. To change it to "
        f"{line.contestant}, correct the name on the Rulings page."
        for line, booking in played
        if name_key(on_paper[booking.id]) in same and name_key(on_paper[booking.id]) != name(line)
    ]
