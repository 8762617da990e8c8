"""Turns the show's snapshots and the time into the state of each section or chest, as a board would be showing it."""

import math
from collections import deque
from typing import NamedTuple

from studio.games.game import Outcome
from studio.games.interface import PieceState
from studio.games.registry import GAMES
from studio.show.public_view import View

_LONG_AGO = -math.inf
_MAX_WAITING = 1000


class Lit(NamedTuple):
    game: str
    states: dict[int, PieceState]  # by the number of the section or chest


class _Arrival(NamedTuple):
    view: View
    at: float
    beat_began_at: float


class Timeline:
    """Keeps each view until it is time to light it. The show's thread calls `hear`, and one other calls `lit_at`."""

    def __init__(self, view: View, now: float) -> None:
        self._latest = self._shown = _Arrival(view, _LONG_AGO, _LONG_AGO)
        self._waiting: deque[_Arrival] = deque(maxlen=_MAX_WAITING)
        # A console that starts just after a move cannot tell whether the board has shown its result yet.
        may_be_ahead = _lit(view, 0) != _lit(view, 1)
        self._first_beat = view["beat_id"]
        self._unsure_until = now + view["reveal_ms"] / 1000 if may_be_ahead else _LONG_AGO

    def hear(self, view: View, now: float) -> None:
        began_at = self._latest.beat_began_at
        if view["beat_id"] != self._latest.view["beat_id"]:
            is_a_cut: bool = view["cause"] == "ruling" or view.get("waiting", False)
            began_at = _LONG_AGO if is_a_cut else now
        self._latest = _Arrival(view, now, began_at)
        self._waiting.append(self._latest)

    def lit_at(self, time: float) -> Lit | None:
        """Gives the state of each section or chest at `time`, or None while that is not known.

        `time` may be in the past, but it must not go backwards by much.
        """
        while self._waiting and self._waiting[0].at <= time:
            self._shown = self._waiting.popleft()
        view = self._shown.view
        if time < self._unsure_until and view["beat_id"] == self._first_beat:
            return None
        return _lit(view, min(1, (time - self._shown.beat_began_at) * 1000 / view["reveal_ms"]))


def _lit(view: View, progress: float) -> Lit:
    game, outcome = view["game"], view["outcome"]
    if game is None or outcome is None or not Outcome(outcome).stays_on_air:
        return Lit("", {})
    return Lit(game, GAMES[game].piece_states(view, progress))
