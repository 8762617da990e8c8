"""The games that are to be loaded: whose chests the officer can print ahead, and what keeps one from standing by."""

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
    if not snapshot.console_state.value.plays:
        return False
    if state.awaits_refilling or not are_physical:
        return state.awaits_refilling or state.carried_over.ahead is not None
    if state.carried_over.officer is None:
        return True
    coming = (line for line in (snapshot.standing_by, *snapshot.still_to_play) if line)
    booking = next((line for line in coming if GAMES[line.game].has_loading), None)
    if booking is None or (state.unfinished and state.in_hand().physical):
        return False
    return _lacks_a_loading(booking, snapshot)


def obstacle_to_standing_by(booking: Booking, snapshot: Snapshot, chests_are_physical: bool) -> str:
    """Says in a few words why this line would be refused even between games, or gives ""."""
    if has_had_their_games(booking, snapshot):
        return "Has played"
    if chests_are_physical and GAMES[booking.game].has_loading and _lacks_a_loading(booking, snapshot):
        return "The officer must print first"
    return ""


def has_had_their_games(booking: Booking, snapshot: Snapshot) -> bool:
    """Says whether a line may not be played again. In a rehearsal any may."""
    people = snapshot.played_index.people
    return snapshot.live and booking.id in people.played and people.has_had_all_games(booking.id, booking.person_id)


def _lacks_a_loading(booking: Booking, snapshot: Snapshot) -> bool:
    carried_over = snapshot.state.carried_over
    return carried_over.ahead is None or bool(why_not_theirs(carried_over.ahead_is_for, booking, snapshot.live))


def walk_on_to_load(name: str = "") -> Booking:
    return Booking(game=next(game for game, rules in GAMES.items() if rules.has_loading), contestant=name)
