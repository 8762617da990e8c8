"""What the rundown says of a contestant, as lines that each fit the host's monitor."""

import textwrap

from studio.show.booking import Booking
from studio.show.state import MAX_HOST_BYTES, MAX_HOST_TEXT


def lines_for_host(booking: Booking) -> list[str]:
    name = f"{booking.contestant} ({booking.pronunciation})" if booking.pronunciation else booking.contestant
    episode = f"episode {booking.episode}" if booking.episode else ""
    who = " · ".join(filter(None, (name.strip(), booking.hometown, episode)))
    return [line for text in (who, booking.notes) for line in _wrap(text)]


def _wrap(text: str) -> list[str]:
    """Wraps text to fit the host's monitor. The limit is in bytes too, so some scripts need shorter lines."""
    wrappings = (textwrap.wrap(text, width) for width in range(MAX_HOST_TEXT, 0, -1))
    return next(lines for lines in wrappings if all(len(line.encode()) <= MAX_HOST_BYTES for line in lines))
