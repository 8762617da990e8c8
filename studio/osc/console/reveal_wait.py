"""Follows the show's snapshots, to know when the board has yet to show a move's result, and what it showed before."""

from typing import NamedTuple

from studio.games.registry import GAMES
from studio.osc.console.feedback import Facts, facts_before_reveal, facts_of
from studio.show.snapshot import Snapshot


class Revealed(NamedTuple):
    """How far the audience has got. It is replaced whole, so any thread may read it without a lock."""

    latest: Snapshot
    known: Snapshot | None  # the latest whose result the audience knows. A console that starts on a move has none.

    @property
    def is_waiting(self) -> bool:
        return self.known is not self.latest


class RevealWait:
    def __init__(self, snapshot: Snapshot, now: float) -> None:
        """A console that starts on a move cannot tell whether the board has shown its result yet, and so waits."""
        self._ends_at = _reveal_time(snapshot, now)  # None unless a result is waiting
        self.revealed = Revealed(snapshot, snapshot if self._ends_at is None else None)

    def hear(self, snapshot: Snapshot, now: float) -> None:
        """Notes a snapshot. The board cuts to any new beat, so that ends the wait for the last."""
        if snapshot.state.beat_id != self.revealed.latest.state.beat_id:
            self._ends_at = _reveal_time(snapshot, now)
        self.revealed = Revealed(snapshot, snapshot if self._ends_at is None else self.revealed.known)

    def end_if_due(self, now: float) -> bool:
        """Ends the wait if the board has now shown the result, and says whether it did so."""
        is_due = self._ends_at is not None and now >= self._ends_at
        if is_due:
            self._ends_at = None
            self.revealed = Revealed(self.revealed.latest, self.revealed.latest)
        return is_due

    def facts_for_audience(self) -> Facts:
        latest, known = self.revealed
        return facts_before_reveal(latest, known) if self.revealed.is_waiting else facts_of(latest)

    def facts_at_take(self) -> Facts:
        return facts_of(self.revealed.latest, revealed=not self.revealed.is_waiting)


def _reveal_time(snapshot: Snapshot, now: float) -> float | None:
    """Gives when a board that gets this beat now will show its result, or None if it holds nothing back."""
    view, game = snapshot.view, snapshot.state.game
    if view["cause"] == "pickup" and view["game"] and not view.get("waiting"):
        piece_states = GAMES[view["game"]].piece_states
        is_a_move = piece_states(view, 0) != piece_states(view, 1)  # A pick-up has only its picture to tell by.
    else:
        is_a_move = view["cause"] == "play" and game is not None and snapshot.reveal_seconds(game.beats) > 0
    return now + view["reveal_ms"] / 1000 if is_a_move else None
