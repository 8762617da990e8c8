"""Rebuilds a show from its journal.

Each entry's action goes through the reducer again, and must give the result that was recorded for it. Only one game
need be replayed at a time, because the first entry of each game holds all that was carried over from the games before.
So starting a console takes no longer as the record grows.
"""

from collections.abc import Iterator
from datetime import datetime

from studio.common.errors import Refused
from studio.common.log import Log
from studio.journal.entries import BadEntry, Entry, action_in, carried_over_in, jam_in
from studio.journal.kinds import traits_of
from studio.journal.played import corrected_names
from studio.journal.reader import Damaged, JournalReader
from studio.show.commands import Action
from studio.show.game_history import GameHistory
from studio.show.public_view import recorded_result
from studio.show.reducers.console_reducer import FindGame
from studio.show.reducers.reducer import reduce
from studio.show.state import ShowState, Step

_LOG_LINES_SHOWN = 100
_ALWAYS_RECORDED = {"epoch", "seq", "beat_id", "title", "contestant", "pending", "bank", "outcome", "winnings", "demo"}


def replay_entry(state: ShowState, entry: Entry, action: Action, find_game: FindGame) -> Step:
    """Does the entry's `action` again, from `state`. Raises BadEntry unless that gives its recorded result."""
    jam = jam_in(entry)
    if jam:
        state = state.with_carried_over(jam=jam)
    try:
        step = reduce(state, action, entry["source"], find_game)
    except Refused as refusal:
        raise BadEntry from refusal
    recorded = entry["result"]
    replayed = recorded_result(step.state)
    # A later release may add fields to a result, so only those that were recorded are compared.
    if not recorded.keys() >= _ALWAYS_RECORDED or any(replayed.get(key) != value for key, value in recorded.items()):
        raise BadEntry
    return step


def replay(journal: JournalReader, game: int | None = None) -> ShowState:
    """Rebuilds the present state of the show, or the state in which `game` was left if that is given."""
    state = ShowState()
    for _, state_after in replay_by_entry(journal, journal.last().game if game is None else game):
        state = state_after
    return state


def replay_by_entry(journal: JournalReader, game: int) -> Iterator[tuple[Entry, ShowState]]:
    """Yields each entry that was made while that game was in hand, with the state that it gave."""
    state = ShowState()

    def find_game(number: int) -> ShowState:
        """Gives the state in which a game was left. Within one game's entries, only that same game can come back."""
        if as_left.history is None or as_left.history.number != number:
            raise _no_such_game(number)
        return as_left

    for entry in journal.entries_of_game(game):
        as_left = state
        try:
            state = _state_before(entry) or state
            state = replay_entry(state, entry, action_in(entry), find_game).state
        except BadEntry:
            raise Damaged(journal.path, f"entry {state.seq + 1} does not replay to its recorded result") from None
        yield entry, state


def _state_before(entry: Entry) -> ShowState | None:
    """Rebuilds as much of the state before an entry as its step needs.

    Gives None unless it changes the game in hand.
    """
    carried_over = carried_over_in(entry)
    if carried_over is None:
        return None
    result = entry["result"]
    if not result.keys() >= _ALWAYS_RECORDED:
        raise BadEntry
    seq, beat_id = result["seq"], result["beat_id"]
    if not isinstance(seq, int) or not isinstance(beat_id, int):  # The result has not been checked yet.
        raise BadEntry
    is_a_beat = traits_of(entry["kind"]).game_in_hand != "is swapped"
    return ShowState(seq - 1, beat_id - 1 if is_a_beat else beat_id, carried_over=carried_over)


def state_left_by(journal: JournalReader, number: int) -> ShowState:
    state = replay(journal, number)
    if state.history is None:
        raise _no_such_game(number)
    return state


def history_of_game(journal: JournalReader, number: int) -> GameHistory:
    history = state_left_by(journal, number).in_hand()
    return history.renamed(corrected_names(journal).get(number, history.booking.contestant))


def _no_such_game(number: int) -> Refused:
    return Refused(f"There is no game {number} in this record. The paperwork numbers its games from 1.")


def show_latest_entries(journal: JournalReader, log: Log, count: int = _LOG_LINES_SHOWN) -> None:
    """Fills the log's window with what was done before this console was started, or while it was the spare."""
    for entry in journal.latest(min(count, _LOG_LINES_SHOWN)):
        log.show_line(datetime.fromisoformat(entry["at"]), "done", entry["text"], str(entry["source"]))
