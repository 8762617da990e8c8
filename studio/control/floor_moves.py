"""Accounts for every value from the floor while a prize is at stake. show/throws.py says what that means.

The steps that raise a question come before a command's own, so that a record which was cut between
the two has a question too many, and never one too few.
"""

from collections.abc import Sequence
from dataclasses import replace

from studio.common.errors import Refused
from studio.control.step_batch import StepBatch
from studio.control.throw_overflow import TooManyThrows
from studio.games.game import Game, Move, Phase
from studio.games.interface import DIE_MOVE
from studio.games.registry import GAMES
from studio.show.booking import Booking
from studio.show.commands import Press, Propose
from studio.show.console_commands import RestoreReading
from studio.show.game_history import REFILL_ADVICE
from studio.show.state import LoadedGame, ShowState
from studio.show.throws import MAX_WAITING, KeepThrow, SetAside, Throw, UseThrow


def add_proposal(proposal: Propose, batch: StepBatch) -> None:
    state = batch.state
    if batch.source.kind == "hardware" and state.standing_by:
        batch.add(_throw_before_start(proposal, state.standing_by, batch) or proposal)
    elif not _is_for_a_prize(proposal, state):
        batch.add(proposal)
    elif batch.source.kind == "hardware":
        batch.add(_throw_to_keep(proposal, batch) or proposal)
    else:
        move = state.playable_game().read_move(proposal.value)
        if state.pending and state.pending.move != move:
            keep_pending_throw(batch, f"gave way to {state.name_move(move)}")
        batch.add(proposal)
    if batch.actions[-1] is proposal:
        _refuse_pick_before_refilling(batch.state)


def add_late_throw(proposal: Propose, batch: StepBatch) -> None:
    is_kept = _is_for_a_prize(proposal, batch.state) and isinstance(proposal.value, int)
    throw = _throw_to_keep(proposal, batch, is_late=True) if is_kept else None
    if throw is None:
        raise Refused("No prize is at stake on it, so it was dropped.")
    batch.add(throw)


def add_rejection(batch: StepBatch) -> None:
    """Rejects the pending move. If the operator rejects one that the floor or a remote disputes, theirs comes back."""
    state = batch.state
    if batch.source.kind == "console" and (disputed := state.disputed_reading):
        batch.add(UseThrow(disputed) if isinstance(disputed, Throw) else RestoreReading(disputed.move, disputed.source))
        return
    if state.pending_throw:
        batch.add(SetAside(state.pending_throw))
    batch.add(Press.REJECT)


def add_use_or_setting_aside(command: UseThrow | SetAside, batch: StepBatch) -> None:
    waiting = batch.state.waiting_throws
    throw = command.throw or next(iter(waiting), None)
    if throw is None or throw not in waiting:
        raise Refused("No throw is waiting.")
    if isinstance(command, SetAside):
        batch.add(SetAside(throw))
    elif not batch.state.unfinished:
        raise Refused("The game is over, so that throw cannot be played. Set it aside, with a reason.")
    else:
        keep_pending_throw(batch, f"gave way to {throw.name}, of entry {throw.seq}")
        batch.add(UseThrow(throw))
        _refuse_pick_before_refilling(batch.state)


def keep_pending_throw(batch: StepBatch, because: str) -> None:
    """Has the pending move wait if it is the floor's, because something is about to take its place."""
    if throw := batch.state.pending_throw:
        batch.add(KeepThrow(throw, because))


def keep_throws_from_stand_by(booking: Booking, batch: StepBatch) -> None:
    """Has the throws that came while a booking stood by wait in its game, which has just been started."""
    loaded = batch.before.state.standing_by
    if loaded and loaded.booking.is_same_line(booking) and loaded.booking.game == booking.game:
        for throw in loaded.throws:
            batch.add(KeepThrow(throw, "came before the start, and waits"))


def set_aside_what_take_passes_over(batch: StepBatch) -> None:
    """Sets aside the throws that a TAKE of the pending move would skip.

    A typed move that equals a waiting throw is that throw.
    """
    state = batch.state
    pending = state.pending
    if pending is None or not state.waiting_throws:
        return
    origin = {"console": "typed", "osc": "from a remote"}.get(pending.source.kind, f"from {pending.source.name}")
    if state.throw_entered_again:
        batch.add(UseThrow(state.throw_entered_again))
    for throw in state.throws_passed_over:
        batch.add(SetAside(throw, f"{state.name_move(pending.move)} {origin}"))


def _is_for_a_prize(proposal: Propose, state: ShowState) -> bool:
    return state.unfinished and proposal.kind in (None, state.in_hand().game.rules.move_name)


def _refuse_pick_before_refilling(state: ShowState) -> None:
    if state.awaits_refilling and state.pending and isinstance(state.pending.move, int):
        raise Refused(REFILL_ADVICE)


def _throw_to_keep(proposal: Propose, batch: StepBatch, is_late: bool = False) -> KeepThrow | None:
    """Gives the entry for a value from the floor that cannot be pending now, or None if the reducer is to judge it."""
    state = batch.state
    game = state.in_hand().game
    is_an_answer = proposal.value in ("stop", "continue")
    move = game.read_move(proposal.value) if is_an_answer else game.pieces.read_move(proposal.value)
    because = "was held up on its way" if is_late else _why_it_waits(move, state)
    if not because:
        return None
    pending = [state.pending.move] if state.pending and (is_an_answer or state.pending_throw) else []
    return _new_throw(move, game, because, state.waiting_throws, pending, batch)


def _throw_before_start(proposal: Propose, loaded: LoadedGame, batch: StepBatch) -> KeepThrow | None:
    booking = loaded.booking
    if not isinstance(proposal.value, int) or proposal.kind not in (None, GAMES[booking.game].move_name):
        return None
    rules = batch.before.rule_files.load(booking.game, booking.rules)
    game = Game.start(rules, rules.placeholder_loading)
    kept = _new_throw(game.read_move(proposal.value), game, "came before the start", loaded.throws, [], batch)
    return replace(kept, is_before_start=True)


def _new_throw(
    move: Move, game: Game, because: str, waiting: Sequence[Throw], pending: Sequence[Move], batch: StepBatch
) -> KeepThrow:
    """Makes the entry for one more waiting throw, or refuses a press that is repeated, or one throw too many."""
    is_a_roll = isinstance(move, int) and game.rules.move_name == DIE_MOVE  # Only a die gives the same value afresh.
    if not is_a_roll and move in (*pending, *(throw.move for throw in waiting)):
        raise Refused("That was pressed already.")
    if len(waiting) >= MAX_WAITING:
        raise TooManyThrows(game.name_move(move))
    return KeepThrow(Throw(batch.state.seq + 1, move, game.name_move(move), batch.source), because)


def _why_it_waits(move: Move, state: ShowState) -> str:
    pending = state.pending
    if isinstance(move, str) and (pending is None or state.pending_throw):
        return ""  # The first press wins, and an answer that nobody contradicts can simply be given again.
    if state.carried_over.hold:
        return "came during a hold"
    if state.pickup:
        return "came during a pick-up"
    if state.in_hand().game.phase is not Phase.INPUT and isinstance(move, int):
        return "came early"
    if state.awaits_refilling and isinstance(move, int):
        return "came before the chests were refilled"
    return f"came second, after {state.name_move(pending.move)}" if pending else ""
