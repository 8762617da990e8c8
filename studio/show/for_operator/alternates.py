"""Who could take somebody's place, what that would do, and when a "corrected" name is really somebody else's."""

from typing import NamedTuple

from studio.show.booking import Booking
from studio.show.people.casting import lines_called
from studio.show.people.names import is_respelling, name_key, towns_differ
from studio.show.snapshot import Snapshot

_ONLY_A_REHEARSAL = "This is a rehearsal, so the live show will not know of it. Do it again once you are live."


class Contestant(NamedTuple):
    """Somebody whose name, photo or place is to be changed."""

    booking: Booking
    game: int = 0  # its number, if it has begun

    @property
    def name(self) -> str:
        return self.booking.contestant or "the contestant with no name"


def contestant_on_the_floor(snapshot: Snapshot) -> Contestant | None:
    if snapshot.standing_by:
        return Contestant(snapshot.standing_by)
    history = snapshot.state.history
    return Contestant(history.booking, history.number) if history else None


def as_it_stands(booking: Booking, snapshot: Snapshot) -> Contestant:
    """Finds a booking as it is now: it may have been edited, or its game may have begun."""
    on_the_floor = contestant_on_the_floor(snapshot)
    if (
        on_the_floor
        and on_the_floor.booking.is_same_line(booking)
        and (snapshot.standing_by or snapshot.state.unfinished)
    ):
        return on_the_floor
    return Contestant(next((line for line in snapshot.running_order if line.id == booking.id), booking))


def possible_alternates(replaced: Booking, snapshot: Snapshot) -> list[Booking]:
    """Lists the alternates, then those who are still to play, and last those who have lost their place to another."""
    marked_absent = {line.id for line in snapshot.rundown if line.did_not_play}
    left_out = {replaced.id, *marked_absent, *snapshot.played_index.played}
    lines = [line for line in snapshot.running_order if line.contestant and line.id not in left_out]
    return sorted(lines, key=lambda line: (not line.alternate, line.did_not_play))


def lines_meant(name: str, hometown: str, snapshot: Snapshot) -> list[Booking]:
    """Lists the unplayed lines that somebody of this name and town may be."""
    return [line for line in lines_called(name, snapshot) if line.id and not towns_differ(line.hometown, hometown)]


def describe_replacement(replaced: Contestant, alternate: Booking, snapshot: Snapshot) -> str:
    """Says what would happen if `alternate` took that place. One who has no id is not in the rundown yet."""
    booking, name = replaced.booking, alternate.contestant
    if replaced.game:
        sentences = [f"Game {replaced.game} and any prize from it go to {name}, in place of {replaced.name}."]
    else:
        sentences = [f"{name} plays {_place_of(booking)} in place of {replaced.name}."]
    if not alternate.id:
        sentences.append(f"{name} is added to the rundown.")
    elif alternate.is_in_the_order:
        sentences.append(f"Nobody is left to play {_place_of(alternate)}, which was {name}'s.")
    if booking.id:
        sentences.append(f'{replaced.name} is marked "did not play".')
    sentences.append("The photo, hometown and notes change too.")
    return " ".join(sentences)


def warning_of_replacement(replaced: Contestant, alternate: Booking, snapshot: Snapshot) -> str:
    if not snapshot.live:
        return _ONLY_A_REHEARSAL
    history = snapshot.state.history
    in_hand = history if history and history.number == replaced.game else None
    has_had_a_move = replaced.game and not (in_hand and in_hand.current == 0)
    warnings = (
        "The board changes at once." if in_hand and snapshot.view["visible"] else "",
        "Play has begun, so the prize is not payable until this has a reason." if has_had_a_move else "",
        snapshot.warning_of_second_prize(alternate),
    )
    return " ".join(filter(None, warnings))


def why_somebody_else(booking: Booking, name: str, snapshot: Snapshot) -> str:
    """Says why `name` seems to be another person's, or gives "" if it is only a new spelling of this booking's."""
    old, new = name_key(booking.contestant), name_key(name)
    if not new or old == new or (booking.id and not old):
        return ""
    others = [line.contestant for line in snapshot.running_order if line.person_id != booking.person_id]
    others += [player.name for player in snapshot.played_index.people.counting.values() if player.is_walk_on]
    if new in map(name_key, others):
        return f"{name} is already in the show."
    return "" if is_respelling(booking.contestant, name) else f"{name} is not like {booking.contestant}."


def _place_of(booking: Booking) -> str:
    return booking.game_title + (f" in episode {booking.episode}" if booking.episode else "")
