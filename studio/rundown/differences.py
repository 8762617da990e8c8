"""Says how an imported rundown differs from the present one."""

import bisect
from collections.abc import Sequence

from studio.rundown.columns import BOOKING_COLUMNS
from studio.show.booking import Booking


def changes_by_id(old: Sequence[Booking], new: Sequence[Booking]) -> dict[str, str]:
    """Describes in a few words, by id, each booking that is in both rundowns and is not the same in both."""
    old_by_id = {booking.id: booking for booking in old}
    kept = [booking for booking in new if booking.id in old_by_id]
    in_order = _ids_still_in_order(list(old_by_id), [booking.id for booking in kept])
    changes = {}
    for booking in kept:
        words = [] if booking.id in in_order else ["Moved."]
        if booking.alternate != old_by_id[booking.id].alternate:
            words.append("Is now an alternate." if booking.alternate else "Was an alternate.")
        for column in BOOKING_COLUMNS:
            before = shown_text(old_by_id[booking.id], column.key)
            if getattr(old_by_id[booking.id], column.key) != getattr(booking, column.key):
                words.append(f"{column.title} was {f'“{before}”' if before else 'empty'}.")
        if booking.photo == old_by_id[booking.id].photo and booking.photo_id != old_by_id[booking.id].photo_id:
            words.append("The photo is a new one, under the same name.")
        if words:
            changes[booking.id] = " ".join(words)
    return changes


def shown_text(booking: Booking, key: str) -> str:
    if key == "game" and booking.alternate:
        return f"Alternate: {booking.game_title}" if booking.game else "Alternate"
    return booking.game_title if key == "game" else str(getattr(booking, key))


def _ids_still_in_order(old_ids: list[str], new_ids: list[str]) -> set[str]:
    """Gives the ids of the most lines that have kept their order, as the longest increasing run of their old places.

    When one line moves, those that it passes have not moved.
    """
    old_place = {booking_id: place for place, booking_id in enumerate(old_ids)}
    ends: list[int] = []  # For each length, the lowest old place at which a run of that length ends.
    before: dict[int, int | None] = {}
    for place in (old_place[booking_id] for booking_id in new_ids):
        length = bisect.bisect(ends, place)
        before[place] = ends[length - 1] if length else None
        ends[length : length + 1] = [place]
    in_order = set()
    last = ends[-1] if ends else None
    while last is not None:
        in_order.add(old_ids[last])
        last = before[last]
    return in_order
