"""Keeps through an import what was done in the console, which the office's spreadsheet does not know."""

from collections.abc import Collection, Sequence

from studio.rundown.pairing import slot
from studio.show.booking import Booking


def carry_over(
    lines: Sequence[Booking], old: Sequence[Booking], played_ids: Collection[str]
) -> tuple[list[Booking], list[str]]:
    """Gives the imported lines with what their old ones must keep, and a note for each such thing.

    That is a photo that was added, the game that an alternate has taken over, and the mark "did not play". A line with
    that mark is kept even if the office has dropped it, since the day sheet lists it.
    """
    old_by_id = {booking.id: booking for booking in old}
    given_up = {slot(booking) for booking in old if booking.did_not_play}
    bookings, notes = [], []
    for line in lines:
        before = old_by_id.pop(line.id, line)
        if before.photo_id and not before.photo and not line.photo_id:
            line = line.with_added_photo(before.photo_id)
            notes.append(f"{line.contestant} keeps the photo that was added in the console.")
        if line.alternate and before.is_in_the_order and (before.id in played_ids or slot(before) in given_up):
            line = line.in_place_of(before)
            notes.append(f"{line.contestant} is listed as an alternate, and keeps the place in {line.place}.")
        if before.did_not_play:
            line = line.model_copy(update={"did_not_play": True})
            moved = f", although the file now says {line.place}" if slot(line) != slot(before) else ""
            notes.append(f"{line.contestant} stays marked “did not play”{moved}. The Rundown page can undo that.")
        bookings.append(line)
    dropped = [booking for booking in old_by_id.values() if booking.did_not_play]
    notes += [f"{one.contestant} did not play, so that line is kept for the day sheet." for one in dropped]
    return bookings + dropped, notes
