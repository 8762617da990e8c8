"""Checks that an alternate may take somebody's place, and adds the steps for that."""

from dataclasses import replace

from studio.common.errors import Refused
from studio.control.ruling_steps import RulingSteps
from studio.control.starts import check_booking, refuse_another_game
from studio.control.step_batch import StepBatch
from studio.show.people.casting import booking_for
from studio.show.people.commands import ReplaceContestant
from studio.show.people.players import walk_on_id
from studio.show.rulings import Redraw
from studio.show.state import ShowState


def add_replacement(replacement: ReplaceContestant, batch: StepBatch, rulings: RulingSteps) -> None:
    """Adds a replacement. Physical chests that were filled for the other person are first drawn afresh.

    Only a game's first such draw is the console's own. Any other needs a name, or swapping back would be a free draw.
    """
    if replacement.game and _is_unplayed_with_physical_chests(batch.state, replacement.game):
        is_the_first = batch.played_index.people.players[replacement.game].in_place_of is None
        draw = Redraw(by="the console" if is_the_first else "", why="The chests were filled for somebody else")
        rulings.add_ruling(draw, batch)
    with rulings.visiting(replacement.game, batch):
        batch.add(_checked(replacement, batch))


def _is_unplayed_with_physical_chests(state: ShowState, game: int) -> bool:
    history = state.in_hand()
    return history.number == game and history.physical and len(history.beats) == 1 and not history.needs_refilling


def _checked(replacement: ReplaceContestant, batch: StepBatch) -> ReplaceContestant:
    """Fills in who is replaced as they now stand, and the alternate's booking as it will be played."""
    snapshot = batch.before
    replaced, alternate = replacement.replaced, replacement.alternate
    if replacement.game:
        if not replaced.is_same_line(batch.state.in_hand().booking):
            raise Refused(f"Game {replacement.game} is no longer that contestant's. Look again.")
        replaced = batch.state.in_hand().booking
    elif replaced.id in snapshot.played_index.played:
        number = snapshot.played_index.played[replaced.id]
        raise Refused(
            f"{replaced.contestant} has had game {number}. To say who really played it, use the Rulings page."
        )
    elif replaced.alternate or not (replaced in snapshot.running_order or replaced == snapshot.standing_by):
        raise Refused("That line has no place in the order now. Look again, and choose another.")
    if not alternate.contestant:
        raise Refused("The alternate has no name. Choose one from the list, or type it.")
    if not alternate.id:
        alternate = booking_for(alternate.contestant, replaced.game, snapshot)
    if alternate.is_same_line(replaced):
        raise Refused(f"{alternate.contestant} has that place already. Choose somebody else.")
    alternate = alternate.in_place_of(replaced)
    check_booking(alternate, batch)
    if not replacement.game and replaced not in snapshot.running_order:
        refuse_another_game(alternate, snapshot)
    own_id = alternate.id or walk_on_id(batch.state.seq, f"{snapshot.identity.show} {alternate.contestant}")
    return replace(replacement, replaced=replaced, alternate=alternate.model_copy(update={"id": own_id}))
