"""Finds who is meant by a name that was typed or sent, so that a booked person is never also a walk-on."""

from studio.show.booking import Booking
from studio.show.people.names import may_be_one_name, name_key
from studio.show.snapshot import Snapshot


def booking_for(name: str, game: str, snapshot: Snapshot) -> Booking:
    """Gives the booking with which somebody of this name plays this game: their own, or else a walk-on's."""
    lines = lines_called(name, snapshot)
    lines = [line for line in lines if line.is_in_the_order] or lines
    lines = [line for line in lines if line.game == game] or lines
    is_due = bool(lines) and lines[0] in (snapshot.standing_by, *snapshot.still_to_play[:1])
    if not is_due and len({line.person_id for line in lines}) != 1:
        return Booking(game=game, contestant=name, person=_person_of_walk_on(name, snapshot))
    line = lines[0]
    rules = line.rules if line.game == game else ""
    return line.model_copy(update={"game": game, "rules": rules, "alternate": False, "did_not_play": False})


def booking_to_stand_by(asked_for: Booking | None, snapshot: Snapshot) -> Booking | None:
    """Gives the booking that a stand-by would load. One that is asked for with no id is looked up by its name."""
    loaded = snapshot.standing_by
    if asked_for is None:
        return loaded if loaded and is_still_booked(loaded, snapshot) else snapshot.next_to_play
    if asked_for.id:
        return asked_for
    found = booking_for(asked_for.contestant, asked_for.game, snapshot)
    return found if found.id else asked_for.model_copy(update={"person": found.person})


def is_still_booked(booking: Booking, snapshot: Snapshot) -> bool:
    """Says whether a line that was stood by has not been removed from the rundown since. A walk-on never has."""
    alternates = (replacement.alternate for replacement in snapshot.played_index.replacements)
    return not booking.id or any(line.id == booking.id for line in (*snapshot.running_order, *alternates))


def lines_called(name: str, snapshot: Snapshot) -> list[Booking]:
    """Lists the lines of that name which have not been played. Whoever is standing by comes first."""
    key = name_key(name)
    return [line for line in _unplayed_lines(snapshot) if key and name_key(line.contestant) == key]


def line_spelt_like(name: str, snapshot: Snapshot) -> Booking | None:
    """Finds a line, played or not, that has this name or what may be another way of writing it."""
    return next((line for line in snapshot.running_order if may_be_one_name(line.contestant, name)), None)


def _unplayed_lines(snapshot: Snapshot) -> list[Booking]:
    lines: dict[str, Booking] = {}
    for line in (snapshot.standing_by, *snapshot.still_to_play, *snapshot.running_order):
        if line and line.id not in snapshot.played_index.played:
            lines.setdefault(line.id, line)
    return list(lines.values())


def _person_of_walk_on(name: str, snapshot: Snapshot) -> str:
    """Gives the id of somebody who a walk-on may really be, so that a prize for both is a question.

    That is a booked person whose name may be the same, or a walk-on with no name who has just been thrown out.
    """
    if line := line_spelt_like(name, snapshot):
        return line.person_id
    history = snapshot.state.history
    if history is None or history.game.outcome.counts:
        return ""
    before = snapshot.played_index.people.players[history.number]
    return before.person if before.is_walk_on and not (name and before.name) else ""
