"""Builds what the gallery's page draws, field by field.

Whatever a move can change is taken from the latest snapshot whose result the audience knows, so nothing on the page
moves before the reveal. Only the mode and the holds come from the very latest. No sentence from the journal, the log
or the operator's prompt is used, because those can say what a chest held.
"""

from collections.abc import Iterator

from studio.gallery.fields import Chance, GalleryView, GameInHand, Label, Meaning, NextTake, UpNext
from studio.gallery.questions import questions_in_words
from studio.gallery.running_order import episodes_of, meaning_of_ending, meaning_of_play
from studio.games.game import Game, Outcome, Phase
from studio.games.interface import Result
from studio.osc.console.reveal_wait import Revealed
from studio.show.booking import Booking
from studio.show.for_operator.prompts import Stakes
from studio.show.snapshot import Snapshot

_MEANING_OF_STAKES: dict[Stakes, Meaning] = {"safe": "good", "at risk": "next", "win": "win", "loss": "bad"}
_EFFECTS_WITHOUT_AMOUNTS: dict[Result, Label] = {
    Result.WON: Label(text="wins", meaning="win"),
    Result.SAFE: Label(text="safe", meaning="good"),
    Result.LAST: Label(text="safe, and the last", meaning="good"),
    Result.LOST: Label(text="loses everything", meaning="bad"),
}


def gallery_view(show_name: str, revealed: Revealed) -> GalleryView:
    latest, known = revealed
    seal = known.state.history.seal_in_force if known and known.state.history else None
    return GalleryView(
        show=show_name,
        mode=Label(text=latest.console_state.value.label, meaning=meaning_of_play(latest)),
        notices=list(_notices(latest)),
        game=_game_in_hand(known, revealed.is_waiting) if known else None,
        next=_up_next(known) if known else None,
        take=_nothing_to_take("Wait for the reveal") if revealed.is_waiting else _next_take(latest),
        chances=_chances(known) if known else [],
        episodes=episodes_of(known) if known else [],
        questions=questions_in_words(known) if known else [],
        seal=seal.digest if seal else "",
    )


def _notices(snapshot: Snapshot) -> Iterator[Label]:
    state, carried_over = snapshot.state, snapshot.state.carried_over
    if snapshot.journal_fault:
        yield Label(text="Play is stopped: the record cannot be written", meaning="bad")
    if snapshot.console_state.is_off_air:
        return
    if not snapshot.live:
        yield Label(text="Nothing counts", meaning="practice")
    if state.pickup:
        yield Label(text="Pick-up", meaning="practice")
    elif state.game and state.game.demo:
        yield Label(text="Demonstration", meaning="practice")
    if carried_over.hold:
        yield Label(text="On hold", meaning="held")
    if not carried_over.visible:
        yield Label(text="Graphics cleared", meaning="held")
    if carried_over.outputs.mute:
        yield Label(text="Sound muted", meaning="held")
    if carried_over.locked:
        yield Label(text="Remotes locked", meaning="held")


def _game_in_hand(snapshot: Snapshot, is_waiting: bool) -> GameInHand | None:
    history, game = snapshot.state.history, snapshot.state.game
    if history is None or game is None:
        return None
    if game.outcome is Outcome.PLAYING:
        heading = Label(text=f"Playing · game {history.number}", meaning=meaning_of_play(snapshot))
        amount_title, amount = "Bank", Label(text=game.currency.write(game.pieces.bank), meaning="")
    else:
        heading = Label(text=f"Last played · game {history.number}", meaning="")
        prize = game.currency.write(game.winnings or 0)
        amount_title, amount = "Prize", Label(text=prize, meaning=meaning_of_ending(game.outcome))
    return GameInHand(
        heading=heading,
        name=history.booking.contestant or "A walk-on",
        about=_about(history.booking, game.rules.title),
        standing="Waiting for the reveal" if is_waiting else _standing(snapshot, game),
        amount_title=amount_title,
        amount=amount,
    )


def _standing(snapshot: Snapshot, game: Game) -> str:
    state = snapshot.state
    if state.awaits_ruling_on_card:
        return "A chest's card differs from the board. The producer must rule."
    if game.outcome is not Outcome.PLAYING:
        ending = game.describe_standing()
        return f"{ending}. The demonstration changes no prize." if game.demo else ending
    if state.pending:
        return f"Waiting for TAKE: {state.name_move(state.pending.move)}"
    if game.phase is Phase.OFFER:
        return "The offer is open: stop or continue?"
    return "Safe" if game.phase is Phase.REVEAL else f"Waiting for a {game.rules.move_name}"


def _up_next(snapshot: Snapshot) -> UpNext | None:
    booking = snapshot.standing_by or snapshot.next_to_play
    if booking is None:
        return None
    heading = Label(text="Standing by" if snapshot.standing_by else "Next", meaning="next")
    return UpNext(heading=heading, name=booking.contestant or "A walk-on", about=_about(booking, booking.game_title))


def _about(booking: Booking, game_title: str) -> str:
    episode = f"Episode\N{NO-BREAK SPACE}{booking.episode}" if booking.episode else ""
    return " · ".join(filter(None, (booking.hometown, game_title, episode)))


def _next_take(snapshot: Snapshot) -> NextTake:
    prompts, state = snapshot.prompts, snapshot.state
    if snapshot.console_state.is_off_air:
        return _nothing_to_take("Off air")
    action = prompts.take[:1].upper() + prompts.take[1:]
    if "take" not in prompts.available_commands:
        if state.carried_over.hold:
            return NextTake(action=Label(text="On hold", meaning="held"), stakes=action and f"Then: {prompts.take}")
        return _nothing_to_take("Nothing to take")
    is_practice = state.pickup or (state.game and state.game.demo and not snapshot.standing_by)
    meaning = "practice" if is_practice else _MEANING_OF_STAKES[prompts.stakes]
    return NextTake(action=Label(text=action, meaning=meaning), stakes=prompts.stakes_text)


def _nothing_to_take(why: str) -> NextTake:
    return NextTake(action=Label(text=why, meaning=""), stakes="")


def _chances(snapshot: Snapshot) -> list[Chance]:
    """Lists the ways that the next move can go. For a game that hides amounts, they are only counted."""
    game = snapshot.state.game
    if game is None or game.outcome is not Outcome.PLAYING:
        return []
    chances = []
    for prospect in snapshot.prompts.prospects:
        effect = _EFFECTS_WITHOUT_AMOUNTS[prospect.result]
        if not game.rules.has_loading:
            effect = Label(text=prospect.effect, meaning=effect["meaning"])
        chances.append(Chance(when=prospect.when, effect=effect))
    return chances
