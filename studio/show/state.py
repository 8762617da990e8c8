"""The state of a show. It holds no secret: a loading is here only as a seal."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from studio.errors import Refused
from studio.games.game import Game, Move, Outcome, Phase
from studio.show.commands import Officer, Source
from studio.show.outputs import Outputs
from studio.show.play import Play
from studio.show.seals import Seal
from studio.show.timecodes import Jam


@dataclass(frozen=True, slots=True)
class Pending:
    move: Move
    source: Source


@dataclass(frozen=True, slots=True)
class Standing:
    """What lasts from one game to the next. Each game's first entry records it, so that a restart can begin there."""

    epoch: int = 1
    games: int = 0
    hold: bool = False
    visible: bool = True
    locked: bool = False  # to remotes
    outputs: Outputs = field(default_factory=Outputs)
    jam: Jam | None = None
    officer: Officer | None = None
    ahead: Seal | None = None  # printed for the next game of chests


@dataclass(frozen=True, slots=True)
class ShowState:
    seq: int = 0
    beat_id: int = 0
    play: Play | None = None
    cause: Literal["play", "pickup", "ruling"] = "play"
    pending: Pending | None = None
    pickup: dict[str, Any] | None = None  # a past picture, on air in the game's place
    standing: Standing = field(default_factory=Standing)

    @property
    def game(self) -> Game | None:
        if self.play is None:
            return None
        game = self.play.game
        return replace(game, phase=Phase.OVER) if self.play.closed and game.phase is not Phase.OVER else game

    @property
    def unfinished(self) -> bool:
        """A prize is still at stake."""
        return self.play is not None and self.play.game.outcome is Outcome.PLAYING

    def next(self) -> "ShowState":
        return ShowState(self.seq + 1, self.beat_id, self.play, self.cause, self.pending, self.pickup, self.standing)

    def with_pending(self, pending: Pending | None) -> "ShowState":
        return ShowState(self.seq, self.beat_id, self.play, self.cause, pending, self.pickup, self.standing)

    def in_hand(self) -> Play:
        if self.play is None:
            raise Refused("No game is running. Start one first.")
        return self.play

    def with_standing(self, **changes: Any) -> "ShowState":
        return replace(self, standing=replace(self.standing, **changes))

    def name_move(self, move: Move) -> str:
        if isinstance(move, str) or self.game is None:
            return str(move)
        return f"{self.game.rules.move_name} {self.game.pieces.label(move)}"


class Step(NamedTuple):
    state: ShowState
    text: str  # for the log
    cues: tuple[str, ...] = ()
    opens: tuple[Seal, ...] = ()  # those of a game that has just closed
