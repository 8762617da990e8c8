"""The bookings that have had no game, and what became of each, for the day sheet."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.rundown.store import load_rundown
from studio.show.booking import Booking
from studio.show.people.running_order import running_order
from studio.show.played_index import PlayedIndex


class Unplayed(NamedTuple):
    bookings: Sequence[tuple[Booking, str]] = ()  # each with what became of it
    fault: str = ""  # why the rundown cannot be read, if it cannot


NONE_UNPLAYED = Unplayed()


def read_unplayed(folder: Path, index: PlayedIndex) -> Unplayed:
    """Lists the folder's unplayed bookings. If its rundown is broken, they are only those that the record names."""
    try:
        rundown, fault = load_rundown(folder), ""
    except (Refused, OSError) as error:
        rundown, fault = (), str(error)
    order = {line.id: line for line in running_order(rundown, index.replacements) if not line.alternate}
    replacements = {new.replaced.id: new for new in index.replacements if new.replaced.id}
    dropped = [new.replaced for booking_id, new in replacements.items() if booking_id not in order]
    thrown_out = {index.people.players[game].booking: game for game in sorted(index.people.thrown_out)}

    def what_became_of(line: Booking) -> str:
        replacement = replacements.get(line.id)
        if replacement and replacement.replaced.episode == line.episode:
            return f"Replaced by {replacement.alternate.contestant}"
        if line.id in thrown_out:
            return f"Game {thrown_out[line.id]} was thrown out"
        return "Marked as did not play" if line.did_not_play else "Not played"

    unplayed = (line for line in (*order.values(), *dropped) if line.id not in index.played)
    return Unplayed([(line, what_became_of(line)) for line in unplayed], fault)
