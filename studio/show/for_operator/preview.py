"""What the next TAKE, stand-by or card would put on air. It is worked out from public facts alone."""

from typing import NamedTuple

from studio.games.game import Game, Phase
from studio.games.interface import Rules
from studio.show.booking import Booking
from studio.show.card_view import name_card_fields, recap_fields
from studio.show.cards import CardKind, Recap, Winner
from studio.show.for_operator.games_to_load import has_had_their_games
from studio.show.public_view import View, booking_fields, offline_view
from studio.show.snapshot import Snapshot


class Preview(NamedTuple):
    what: str = ""
    view: View | None = None
    notice: str = ""  # why the view is not all that will be seen, as when a chest is still sealed


def booking_to_preview(snapshot: Snapshot, chosen: Booking | None) -> Booking | None:
    """Gives the line whose start comes next, if no move does. `chosen` is one that the operator has pointed at."""
    state = snapshot.state
    if state.pickup or state.unfinished or (state.pending and not snapshot.standing_by):
        return None
    if snapshot.standing_by or state.game_is_moving:
        return snapshot.standing_by
    booking = chosen or snapshot.next_to_play
    return None if booking and has_had_their_games(booking, snapshot) else booking


def preview_of_start(booking: Booking, rules: Rules) -> Preview:
    game = Game.start(rules, rules.placeholder_loading)
    return Preview(f"start {booking.contestant or 'with no name'}", _view_of(game, booking))


def preview_of_take(snapshot: Snapshot) -> Preview:
    preview = _picture_after_take(snapshot)
    if preview.view and not snapshot.view["visible"]:
        return preview._replace(notice="The graphics are cleared, so this will not be seen until you show them")
    return preview


def _picture_after_take(snapshot: Snapshot) -> Preview:
    """Gives what TAKE would show in the game in hand or its pick-up. A chest is never opened, even on placeholders."""
    state, what = snapshot.state, snapshot.prompts.take
    game = state.game
    if state.pickup and state.pickup.waits and state.pickup.picture:
        return Preview(what, {**offline_view(None, 0), **state.pickup.picture, **booking_fields(state.pickup.booking)})
    if game is None:
        return Preview()
    booking = state.in_hand().booking
    if state.pickup:
        return Preview("back to the game", _view_of(game, booking))
    if game.phase is Phase.REVEAL:
        return Preview(what, _view_of(game.settle(), booking))
    if state.pending is None:
        return Preview()
    move = state.pending.move
    if isinstance(move, int) and game.rules.has_loading:
        return Preview(what, _view_of(game, booking), f"What {game.pieces.label(move)} holds is sealed until TAKE")
    return Preview(what, _view_of(game.play(move), booking))


def preview_of_card(kind: CardKind, snapshot: Snapshot, recapped_game: int = 0) -> Preview:
    """Gives the board with a card brought in. A recap is of the episode of `recapped_game`, or else the latest."""
    view: View = {**snapshot.view, "card": kind}
    if kind == "name" and snapshot.booking_to_name:
        view = {**view, **name_card_fields(snapshot.booking_to_name)}
    elif kind == "recap":
        recap = _recap(snapshot, recapped_game)
        return Preview("the recap", {**view, **recap_fields(recap)}, recap.warning)
    return Preview(f"the {kind}", view)


def _recap(snapshot: Snapshot, game: int) -> Recap:
    results, players = snapshot.results, snapshot.played_index.people.players
    recapped = results.games.get(game) or results.latest
    if recapped is None:
        return Recap(currency=snapshot.currency)
    return Recap.of(
        recapped.episode.name,
        (
            Winner(players[number].name, result.prize, result.currency)
            for number, result in results.games.items()
            if result.episode == recapped.episode
        ),
    )


def _view_of(game: Game, booking: Booking) -> View:
    return {**offline_view(game, 0, booking.contestant), **booking_fields(booking)}
