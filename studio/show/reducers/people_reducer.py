"""The steps of an alternate, a photo and the rulings on a second prize. They are as pure as those in reducer.py."""

from dataclasses import replace

from studio.common.errors import Refused
from studio.common.text import listed
from studio.games.registry import title_of
from studio.show.people.commands import ChangePhoto, DifferentPeople, PeopleCommand, PlayTwice, ReplaceContestant
from studio.show.state import ShowState, Step


def reduce_people_command(state: ShowState, command: PeopleCommand) -> Step:
    match command:
        case ReplaceContestant():
            return _replace_contestant(state, command)
        case ChangePhoto(game=0):
            return _change_photo_while_standing_by(state, command.photo_id)
        case ChangePhoto(game, photo, photo_id):
            history = state.in_hand()
            if history.number != game:
                raise Refused(f"Game {game} is no longer in hand, so its photo was left as it is.")
            booking = history.booking.model_copy(update={"photo": photo, "photo_id": photo_id})
            summary = f"The photo in game {game} " + (
                f"is now {photo or 'a new one'}" if photo_id else "was taken away"
            )
            return Step(replace(state, history=replace(history, booking=booking)), summary)
        case PlayTwice(_, name, prizes):
            return Step(state, f"{name or 'A walk-on'} may have {prizes} prizes", is_ruling=True)
        case DifferentPeople(games):
            return Step(state, f"Games {listed(games)} were played by different people", is_ruling=True)


def _change_photo_while_standing_by(state: ShowState, photo_id: str) -> Step:
    loaded, card = state.standing_by, state.carried_over.card
    if loaded is None:
        raise Refused("Nobody is standing by now, so no photo was changed. Look again.")
    booking = loaded.booking.with_added_photo(photo_id)
    state = replace(state, standing_by=replace(loaded, booking=booking))
    if card and card.booking and card.booking.is_same_line(booking):
        state = state.with_carried_over(card=replace(card, booking=booking))
    return Step(
        state, f"The photo of {booking.contestant or 'a walk-on'} was {'changed' if photo_id else 'taken away'}"
    )


def _replace_contestant(state: ShowState, replacement: ReplaceContestant) -> Step:
    """Puts the alternate wherever the other person was, and takes that person's name and notes off every screen."""
    replaced, alternate = replacement.replaced, replacement.alternate
    loaded = state.standing_by
    if replacement.game:
        where = f"game {replacement.game}"
        is_on_the_floor = not (loaded or state.away_from)
        state = replace(state, history=replace(state.in_hand(), booking=alternate))
    else:
        where = title_of(replaced.game) + (f", episode {replaced.episode}" if replaced.episode else "")
        is_on_the_floor = loaded is not None and loaded.booking.is_same_line(replaced)
        if loaded and is_on_the_floor:
            state = replace(state, standing_by=replace(loaded, booking=alternate))
    if is_on_the_floor:
        state = state.without_host_text()
    card = state.carried_over.card
    if card and card.booking and card.booking.is_same_line(replaced):
        state = state.with_carried_over(card=None)
    return Step(state, f"{alternate.contestant} takes the place of {replaced.contestant or 'a walk-on'} in {where}")
