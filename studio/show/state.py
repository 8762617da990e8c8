"""The state of a show, and a step from one state to the next. It holds no secret: a loading is here only as a seal."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from studio.common.errors import Refused
from studio.common.timecode import JamSync
from studio.games.game import Game, Move, Outcome, Phase, picture_of
from studio.games.picture import Picture
from studio.sealing.seals import Seal
from studio.show.booking import Booking
from studio.show.cards import ShowGraphic
from studio.show.console_commands import AppointOfficer, PickUp
from studio.show.game_history import GameHistory
from studio.show.sources import Source
from studio.show.view_fields import Cause

MAX_HOST_TEXT = 60
MAX_HOST_BYTES = 100  # This keeps the state within one datagram.
QUIETEST = -60


@dataclass(frozen=True, slots=True)
class OutputSettings:
    """What the operator sets on the boards, apart from the game."""

    host_text: str = ""
    mute: bool = False
    level: int = 0  # in decibels
    lineup: bool = False
    audition: str = ""  # the name of a sound to try. A board plays it when this changes.


@dataclass(frozen=True, slots=True)
class CarriedOver:
    """All that lasts from one game to the next.

    Each game's first entry stores a copy, so that a restart need replay only the game in hand. The journal knows these
    fields by their names.
    """

    epoch: int = 1  # It rises with each take-over.
    games: int = 0  # how many have been started
    hold: bool = False
    visible: bool = True
    locked: bool = False  # remotes are locked out
    outputs: OutputSettings = field(default_factory=OutputSettings)
    jam: JamSync | None = None
    officer: AppointOfficer | None = None
    officer_was_replaced: bool = False  # by a ruling, without the passphrase
    ahead: Seal | None = None  # the loading that has been printed for the next game of chests
    card: ShowGraphic | None = None  # the one that is on air


@dataclass(frozen=True, slots=True)
class Pending:
    """A move that has been proposed, and not yet taken."""

    move: Move
    source: Source
    typed_over: "Pending | None" = None  # what the floor or a remote had proposed, if the operator typed this instead

    @property
    def is_typed(self) -> bool:
        return self.source.kind == "console"


@dataclass(frozen=True, slots=True)
class LoadedGame:
    """A line of the rundown that the next TAKE will start."""

    booking: Booking
    source: Source


@dataclass(frozen=True)
class ShowState:
    seq: int = 0  # how many entries the journal has
    beat_id: int = 0  # It rises whenever the board has a new picture to show.
    history: GameHistory | None = None  # of the game in hand
    cause: Cause = "play"  # of that picture. A board does not animate a ruling.
    pending: Pending | None = None
    pickup: PickUp | None = None  # a past beat, whose picture is on air in the game's place
    carried_over: CarriedOver = field(default_factory=CarriedOver)
    standing_by: LoadedGame | None = None

    @cached_property
    def picture(self) -> Picture:
        """Gives what anyone may know of the game in hand.

        It is cached, as both the entry and the public view need it.
        """
        contestant = self.history.booking.contestant if self.history else ""
        return picture_of(self.game, contestant, self.pending.move if self.pending else None)

    @property
    def booking_on_air(self) -> Booking | None:
        if self.pickup:
            return self.pickup.booking
        return self.history.booking if self.history else None

    @property
    def game(self) -> Game | None:
        """Gives the game in hand. One that was closed in the middle of a demonstration counts as over."""
        if self.history is None:
            return None
        game = self.history.game
        if self.history.closed and game.phase is not Phase.OVER:
            return replace(game, phase=Phase.OVER)
        return game

    @property
    def unfinished(self) -> bool:
        """Says whether a prize is still at stake."""
        return self.history is not None and self.history.game.outcome is Outcome.PLAYING

    @property
    def game_is_moving(self) -> bool:
        """Says whether a game or its demonstration has more moves to come."""
        return self.game is not None and self.game.phase is not Phase.OVER

    @property
    def seals_still_guarding(self) -> list[Seal]:
        """Lists the seals that must not be opened yet.

        They are those of the game in hand until it is closed, and that of a loading which was printed ahead.
        """
        ahead = self.carried_over.ahead
        return [*(self.history.seals if self.history else ()), *([ahead] if ahead else [])]

    def in_hand(self) -> GameHistory:
        if self.history is None:
            raise Refused("No game is running. Start one first.")
        return self.history

    def with_carried_over(self, **changes: Any) -> Self:
        return replace(self, carried_over=replace(self.carried_over, **changes))

    def without_host_text(self) -> Self:
        return self.with_carried_over(outputs=replace(self.carried_over.outputs, host_text=""))

    def name_move(self, move: Move) -> str:
        """Words a move, such as "pick C" or "stop"."""
        if isinstance(move, str) or self.game is None:
            return str(move)
        return f"{self.game.rules.move_name} {self.game.pieces.label(move)}"


@dataclass(frozen=True, slots=True)
class Step:
    """What one action did."""

    state: ShowState
    summary: str
    cues: tuple[str, ...] = ()
    is_ruling: bool = False
    seal: Seal | None = None  # the seal that this step made, or whose loading it printed
    seals_to_open: tuple[Seal, ...] = ()  # those that no longer guard anything, such as a closed game's

    @property
    def text(self) -> str:
        """Gives the step's line for the log."""
        text = f"Ruling: {self.summary}" if self.is_ruling else self.summary
        return f"{text}. Seal {self.seal.digest}" if self.seal else text
