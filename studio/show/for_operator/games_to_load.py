"""The games for which the officer can print a loading ahead, and whether one is due."""

from typing import NamedTuple

from studio.games.registry import GAMES
from studio.show.booking import Booking
from studio.show.loadings import why_not_theirs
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


def chests_need_attention(snapshot: Snapshot, are_physical: bool) -> bool:
    """Says whether the compliance officer has something to do: set a passphrase, or print or discard a loading."""
    state = snapshot.state
    ahead, printed_for = state.carried_over.ahead, state.carried_over.ahead_is_for
    if not snapshot.console_state.value.plays:
        return False
    if state.awaits_refilling or not are_physical:
        return state.awaits_refilling or ahead is not None
    if state.carried_over.officer is None:
        return True
    coming = (line for line in (snapshot.standing_by, *snapshot.still_to_play) if line)
    booking = next((line for line in coming if GAMES[line.game].has_loading), None)
    if booking is None or (state.unfinished and state.in_hand().physical):
        return False
    return ahead is None or bool(why_not_theirs(printed_for, booking, snapshot.live))


def walk_on_to_load(name: str = "") -> Booking:
    return Booking(game=next(game for game, rules in GAMES.items() if rules.has_loading), contestant=name)
