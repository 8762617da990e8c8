"""What the operator is told about physical chests: which cards go in, and why no game may start."""

from studio.games.game import Phase
from studio.games.registry import GAMES
from studio.show.booking import Booking
from studio.show.loadings import why_not_theirs
from studio.show.state import ShowState


def cards_due(state: ShowState) -> int:
    """Gives the number of the pick whose cards belong in the closed chests, or 0 if no pick is to come."""
    game = state.game
    if game is None or game.phase is Phase.OVER or not state.in_hand().physical:
        return 0
    return len(game.pieces.opened_values()) + 1


def call_for_cards(state: ShowState) -> str:
    """Calls for the change of cards. The first pick's are in already, unless a ruling has gone back to the start."""
    pick = cards_due(state)
    is_due = pick > 1 or (pick == 1 and len(state.in_hand().beats) > 1)
    return f"Change the cards to pick {pick}'s." if is_due else ""


def why_chests_are_not_theirs(state: ShowState, booking: Booking | None, live: bool) -> str:
    """Says why this person's game cannot start with the loading that is printed, or gives ""."""
    if booking is None or state.carried_over.ahead is None or not GAMES[booking.game].has_loading:
        return ""
    return why_not_theirs(state.carried_over.ahead_is_for, booking, live)
