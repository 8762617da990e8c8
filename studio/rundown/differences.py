"""Says how an imported rundown differs from the present one."""

import difflib
from collections.abc import Sequence

from studio.rundown.columns import BOOKING_COLUMNS
from studio.show.booking import Booking


def changes_by_id(old: Sequence[Booking], new: Sequence[Booking]) -> dict[str, str]:
    """Describes in a few words, by id, each booking that is in both rundowns and is not the same in both."""
    old_by_id = {booking.id: booking for booking in old}
    kept = [booking for booking in new if booking.id in old_by_id]
    kept_ids = [booking.id for booking in kept]
    in_order = _ids_still_in_order([booking.id for booking in old if booking.id in kept_ids], kept_ids)
    changes = {}
    for booking in kept:
        words = [] if booking.id in in_order else ["Moved."]
        for column in BOOKING_COLUMNS:
            before = shown_text(old_by_id[booking.id], column.key)
            if before != shown_text(booking, column.key):
                words.append(f"{column.title} was {f'“{before}”' if before else 'empty'}.")
        if booking.photo == old_by_id[booking.id].photo and booking.photo_id != old_by_id[booking.id].photo_id:
            words.append("The photo is a new one, under the same name.")
        if words:
            changes[booking.id] = " ".join(words)
    return changes


def shown_text(booking: Booking, key: str) -> str:
    return booking.game_title if key == "game" else str(getattr(booking, key))


def _ids_still_in_order(old_ids: list[str], new_ids: list[str]) -> set[str]:
    """Gives the ids of the lines that have kept their order.

    When one line moves, those that it passes have not moved.
    """
    blocks = difflib.SequenceMatcher(None, old_ids, new_ids, autojunk=False).get_matching_blocks()
    return {booking_id for start, _, length in blocks for booking_id in old_ids[start : start + length]}
