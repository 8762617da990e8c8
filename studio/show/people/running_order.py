"""The rundown as it is being played: with each alternate in the place that the record gave them."""

from collections.abc import Iterable

from studio.show.booking import Booking
from studio.show.people.commands import ReplaceContestant


def running_order(rundown: tuple[Booking, ...], replacements: Iterable[ReplaceContestant]) -> tuple[Booking, ...]:
    """Puts each alternate after the line that they replaced, and marks that line as not played.

    The rundown's file is not changed, so a new import cannot undo a replacement, and a rehearsal's is not a live one.
    The alternate keeps the place even if the office has since moved that line to another episode, or dropped it.
    """
    order = rundown
    marked = {line.id for line in rundown if line.did_not_play}  # An alternate can fail to come too.
    for replacement in replacements:
        by_id = {line.id: line for line in order}
        replaced = by_id.get(replacement.replaced.id)
        if replaced and (replaced.alternate or replaced.episode != replacement.replaced.episode):
            replaced = None
        own_line = by_id.get(replacement.alternate.id)
        if replaced is None and (not replacement.replaced.id or (own_line and not own_line.alternate)):
            continue  # A walk-on has no place in the order, and a place that the office has given is left alone.
        alternate = (own_line or replacement.alternate).in_place_of(replaced or replacement.replaced)
        alternate = alternate.model_copy(update={"did_not_play": alternate.id in marked})
        others = [line for line in order if line.id != alternate.id]
        if replaced:
            place = next(place for place, line in enumerate(others) if line is replaced)
            others[place : place + 1] = (replaced.model_copy(update={"did_not_play": True}), alternate)
        else:
            others.insert(_place_in_episode(others, alternate.episode), alternate)
        order = tuple(others)
    return order


def _place_in_episode(order: list[Booking], episode: str) -> int:
    """Gives the place of that episode's first line, or else of the first line of a later one."""
    episodes = [line.episode for line in order]
    if episode in episodes:
        return episodes.index(episode)
    later = (place for place, other in enumerate(episodes) if (len(other), other) > (len(episode), episode))
    return next(later, len(order))
