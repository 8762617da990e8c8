"""Rebuilds a show's state from its journal."""

import functools
from collections.abc import Callable

from studio.common.errors import Refused
from studio.journal.entries import action_in, carried_over_in
from studio.journal.reader import Damaged, Entry, JournalReader
from studio.show.commands import Source
from studio.show.game_history import GameHistory
from studio.show.public_view import public_position
from studio.show.reducer import apply
from studio.show.state import ShowState, Step


def replay_entry(state: ShowState, entry: Entry, earlier: Callable[[int], GameHistory]) -> Step:
    """The entry's step, which must give the result that was recorded for it. Raises ValueError if not."""
    try:
        step = apply(state, action_in(entry), Source(*entry["source"]), earlier)
        replayed = public_position(step.state)
        if all(replayed.get(key) == value for key, value in entry["result"].items()):
            return step
    except (Refused, LookupError, TypeError, ValueError, AttributeError):
        pass
    raise ValueError(f"entry {state.seq + 1} does not replay to its recorded result")


def replay(record: JournalReader, game: int | None = None) -> ShowState:
    """The present state; or, given a game's number, the state in which that game was left."""
    state = ShowState()
    try:
        for entry in record.of_game(record.last().game if game is None else game):
            if carried_over := carried_over_in(entry):
                result, left = entry["result"], state.history
                state = ShowState(result["seq"] - 1, result["beat_id"] - 1, carried_over=carried_over)
                state = replay_entry(state, entry, functools.partial(_the_one_left, left)).state
            else:
                state = replay_entry(state, entry, functools.partial(_the_one_left, None)).state
    except (KeyError, TypeError, ValueError) as error:
        raise Damaged(record.path, error) from None
    return state


def _the_one_left(history: GameHistory | None, number: int) -> GameHistory:
    if history is None or history.number != number:
        raise LookupError(number)
    return history


def history_of_game(record: JournalReader, number: int) -> GameHistory:
    if (history := replay(record, number).history) is None:
        raise Refused(f"There is no game {number} in this record. The paperwork numbers its games from 1.")
    return history
