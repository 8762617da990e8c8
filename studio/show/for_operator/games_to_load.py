"""The games for which the officer can print a loading ahead."""

from typing import NamedTuple

from studio.games.registry import GAMES
from studio.show.booking import Booking
from studio.show.snapshot import Snapshot


class GameToLoad(NamedTuple):
    booking: Booking
    restarts: int = 0  # the number of the game in hand, if this is its restart, which keeps its rules


def games_to_load(snapshot: Snapshot) -> list[GameToLoad]:
    """Lists the chest games still to play, from whoever is standing by, and last a restart of the game in hand."""
    bookings = {line.id: line for line in (snapshot.standing_by, *snapshot.still_to_play) if line}
    games = [GameToLoad(booking) for booking in bookings.values()]
    history = snapshot.state.history
    if history and (history.game.outcome.counts or not history.booking.id):
        games.append(GameToLoad(history.booking, history.number))
    return [game for game in games if GAMES[game.booking.game].has_loading]


def walk_on_to_load(name: str = "") -> Booking:
    return Booking(game=next(game for game, rules in GAMES.items() if rules.has_loading), contestant=name)
