"""When a card may come in, and when it must go out. These steps are as pure as those in reducer.py."""

from dataclasses import replace

from studio.common.errors import Refused
from studio.show.cards import CardKind, HideGraphic, ShowGraphic
from studio.show.state import ShowState, Step


def reduce_card(state: ShowState, command: ShowGraphic | HideGraphic) -> Step:
    if isinstance(command, HideGraphic):
        return Step(state.with_carried_over(card=None), "Card out")
    refusal = why_not_now(state, command.kind)
    if refusal:
        raise Refused(refusal)
    summary = f"{command.kind.capitalize()} in"
    if command.kind == "name":
        summary += f": {(command.booking or state.in_hand().booking).contestant}"
    return Step(state.with_carried_over(card=command), summary)


def why_not_now(state: ShowState, kind: CardKind) -> str:
    """Says why a card may not come in now, or gives "" if it may."""
    if state.pickup:
        return "A pick-up is on the board. Go back to the game first."
    if kind != "name" and state.unfinished:
        return f"A game is being played, and the {kind} would hide it. Wait until the game is over."
    if kind == "recap" and state.history is None:
        return "No game has been played, so there is nothing to recap."
    return ""


def take_card_out_if_due(before: ShowState, step: Step) -> Step:
    card = step.state.carried_over.card
    if card and _must_go_out(card, before, step.state):
        return replace(step, state=step.state.with_carried_over(card=None))
    return step


def _must_go_out(card: ShowGraphic, before: ShowState, after: ShowState) -> bool:
    if after.beat_id != before.beat_id:
        is_ruling_between_games = after.cause == "ruling" and not after.game_is_moving
        return not (card.covers_the_game and is_ruling_between_games)
    if card.kind == "name" and after.standing_by and after.standing_by != before.standing_by:
        return card.booking is None or not card.booking.is_same_line(after.standing_by.booking)
    return False
