"""Rebuilds a show's state from its journal."""

import functools
from collections.abc import Callable

from studio.common.errors import Refused
from studio.journal.entries import (
    action_in,
    standing_in,
)
from studio.journal.reader import Damaged, Entry, Record
from studio.show.commands import Source
from studio.show.game_history import Play
from studio.show.public_view import public_position
from studio.show.reducer import apply
from studio.show.state import ShowState, Step


def retake(state: ShowState, entry: Entry, earlier: Callable[[int], Play]) -> Step:
    """The entry's step, which must give the result that was recorded for it. Raises ValueError if not."""
    try:
        step = apply(state, action_in(entry), Source(*entry["source"]), earlier)
        replayed = public_position(step.state)
        if all(replayed.get(key) == value for key, value in entry["result"].items()):
            return step
    except (Refused, LookupError, TypeError, ValueError, AttributeError):
        pass
    raise ValueError(f"entry {state.seq + 1} does not replay to its recorded result")


def replay(record: Record, game: int | None = None) -> ShowState:
    """The present state; or, given a game's number, the state in which that game was left."""
    state = ShowState()
    try:
        for entry in record.of_game(record.last().game if game is None else game):
            if standing := standing_in(entry):
                result, left = entry["result"], state.play
                state = ShowState(result["seq"] - 1, result["beat_id"] - 1, standing=standing)
                state = retake(state, entry, functools.partial(_the_one_left, left)).state
            else:
                state = retake(state, entry, functools.partial(_the_one_left, None)).state
    except (KeyError, TypeError, ValueError) as error:
        raise Damaged(record.path, error) from None
    return state


def _the_one_left(play: Play | None, number: int) -> Play:
    if play is None or play.number != number:
        raise LookupError(number)
    return play


def play_in(record: Record, number: int) -> Play:
    if (play := replay(record, number).play) is None:
        raise Refused(f"There is no game {number} in this record. The paperwork numbers its games from 1.")
    return play
