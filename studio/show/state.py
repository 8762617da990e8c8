"""The state of a show. It holds no secret: a loading is here only as a seal."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from studio.common.errors import Refused
from studio.common.text import one_line
from studio.common.timecode import JamSync
from studio.games.game import Game, Move, Outcome, Phase
from studio.sealing.seals import Seal
from studio.show.commands import AdjustOutputs, AppointOfficer, Source
from studio.show.game_history import GameHistory

MAX_HOST_TEXT = 60
MAX_HOST_BYTES = 100  # which keeps the state within one datagram
QUIETEST = -60


@dataclass(frozen=True, slots=True)
class OutputSettings:
    host_text: str = ""
    mute: bool = False
    level: int = 0  # decibels
    lineup: bool = False
    audition: str = ""  # a sound to try, which a board plays when this changes

    def adjusted(self, change: AdjustOutputs) -> tuple["OutputSettings", str]:
        """The new settings, and words for the log."""
        on = bool(change.value)
        match change.what:
            case "host_text":
                text = one_line(str(change.value), "The host's line", MAX_HOST_TEXT)
                if len(text.encode()) > MAX_HOST_BYTES:
                    raise Refused(f"The host's line is over {MAX_HOST_BYTES} bytes. Shorten it.")
                return replace(self, host_text=text), f"To the host: {text}" if text else "Host's line cleared"
            case "level":
                if not isinstance(change.value, int) or not QUIETEST <= change.value <= 0:
                    raise Refused(f"That is not a level. Give whole decibels from {QUIETEST} to 0.")
                return replace(self, level=change.value), f"Sound at {change.value} dB"
            case "audition":
                return replace(self, audition=str(change.value)[:12]), f"Sound check: {change.value or 'ready'}"
            case "mute":
                return replace(self, mute=on), "Sound muted" if on else "Sound unmuted"
            case "lineup":
                return replace(self, lineup=on), f"Line-up pattern {'on' if on else 'off'}"


@dataclass(frozen=True, slots=True)
class Pending:
    move: Move
    source: Source


@dataclass(frozen=True, slots=True)
class CarriedOver:
    """What lasts from one game to the next. Each game's first entry records it, so that a restart can begin there."""

    epoch: int = 1
    games: int = 0
    hold: bool = False
    visible: bool = True
    locked: bool = False  # to remotes
    outputs: OutputSettings = field(default_factory=OutputSettings)
    jam: JamSync | None = None
    officer: AppointOfficer | None = None
    ahead: Seal | None = None  # printed for the next game of chests


@dataclass(frozen=True, slots=True)
class ShowState:
    seq: int = 0
    beat_id: int = 0
    history: GameHistory | None = None
    cause: Literal["play", "pickup", "ruling"] = "play"
    pending: Pending | None = None
    pickup: dict[str, Any] | None = None  # a past picture, on air in the game's place
    carried_over: CarriedOver = field(default_factory=CarriedOver)

    @property
    def game(self) -> Game | None:
        if self.history is None:
            return None
        game = self.history.game
        return replace(game, phase=Phase.OVER) if self.history.closed and game.phase is not Phase.OVER else game

    @property
    def unfinished(self) -> bool:
        """A prize is still at stake."""
        return self.history is not None and self.history.game.outcome is Outcome.PLAYING

    def next(self) -> "ShowState":
        return ShowState(
            self.seq + 1, self.beat_id, self.history, self.cause, self.pending, self.pickup, self.carried_over
        )

    def with_pending(self, pending: Pending | None) -> "ShowState":
        return ShowState(self.seq, self.beat_id, self.history, self.cause, pending, self.pickup, self.carried_over)

    def in_hand(self) -> GameHistory:
        if self.history is None:
            raise Refused("No game is running. Start one first.")
        return self.history

    def with_carried_over(self, **changes: Any) -> "ShowState":
        return replace(self, carried_over=replace(self.carried_over, **changes))

    def name_move(self, move: Move) -> str:
        if isinstance(move, str) or self.game is None:
            return str(move)
        return f"{self.game.rules.move_name} {self.game.pieces.label(move)}"


class Step(NamedTuple):
    state: ShowState
    text: str  # for the log
    cues: tuple[str, ...] = ()
    opens: tuple[Seal, ...] = ()  # those of a game that has just closed
