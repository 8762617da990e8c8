"""Says whose booking a name that is being typed would use."""

from studio.common.text import listed
from studio.games.registry import GAMES
from studio.show.booking import Booking
from studio.show.people.casting import booking_for, line_spelt_like, lines_called
from studio.show.snapshot import Snapshot


def describe_typed_name(name: str, snapshot: Snapshot) -> tuple[str, bool]:
    """Gives the words, and whether they are a warning."""
    bookings = [booking_for(name, game, snapshot) for game in GAMES]
    games = snapshot.played_index.people.games_in_the_way(bookings[0]) if snapshot.live else []
    if games:
        return f"{name} seems to have had game {listed(games)} already.", True
    called = [line for line in lines_called(name, snapshot) if line.id]
    used = [line for line in called if any(line.id == booking.id for booking in bookings)]
    if used:
        return f"Uses the booking of {used[0].contestant}: {listed(map(_describe, used), 'or')}.", False
    if called:
        return "A walk-on. To choose among those of that name who are booked, use the Rundown page.", True
    alike = line_spelt_like(name, snapshot)
    if alike and alike.id:
        return f"A walk-on, and not {alike.contestant}, who is booked.", True
    return "A walk-on: nobody of that name is waiting to play.", False


def _describe(line: Booking) -> str:
    place = "an alternate" if line.alternate else line.game_title
    return ", ".join(filter(None, (place, line.episode and f"episode {line.episode}", line.hometown)))
