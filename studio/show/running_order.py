"""The rundown as it is being played: with each alternate in the place that the record gave them."""

from collections.abc import Iterable

from studio.show.booking import Booking
from studio.show.people_commands import ReplaceContestant


def running_order(rundown: tuple[Booking, ...], replacements: Iterable[ReplaceContestant]) -> tuple[Booking, ...]:
    """Puts each alternate after the line that they replaced, and marks that line as not played.

    The rundown's file is not changed, so a new import cannot undo a replacement, and a rehearsal's is not a live one.
    A replacement lapses if the office has since moved that line to another episode, or dropped it.
    """
    order = rundown
    marked = {line.id for line in rundown if line.did_not_play}  # An alternate can fail to come too.
    for replacement in replacements:
        by_id = {line.id: line for line in order}
        replaced = by_id.get(replacement.replaced.id)
        if replaced is None or replaced.alternate or replaced.episode != replacement.replaced.episode:
            continue
        alternate = by_id.get(replacement.alternate.id, replacement.alternate).in_place_of(replaced)
        alternate = alternate.model_copy(update={"did_not_play": alternate.id in marked})
        others = [line for line in order if line.id != alternate.id]
        place = others.index(replaced)
        order = (*others[:place], replaced.model_copy(update={"did_not_play": True}), alternate, *others[place + 1 :])
    return order
