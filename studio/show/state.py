"""The state of a show, and a step from one state to the next. It holds no secret: a loading is here only as a seal."""

from dataclasses import dataclass, field, replace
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
from studio.show.loadings import PrintedFor
from studio.show.looks import Looks
from studio.show.sources import Source
from studio.show.throws import Throw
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
    ahead_is_for: PrintedFor | None = None  # An earlier release did not keep this.
    card: ShowGraphic | None = None  # the one that is on air
    looks: Looks = ()  # those that are on air. An earlier release did not keep them.


@dataclass(frozen=True, slots=True)
class Pending:
    """A move that has been proposed, and not yet taken."""

    move: Move
    source: Source
    seq: int  # of the entry that first recorded it
    typed_over: "Pending | None" = None  # what a remote had proposed, if the operator typed this instead

    @property
    def is_typed(self) -> bool:
        return self.source.kind == "console"


@dataclass(frozen=True, slots=True)
class LoadedGame:
    """A line of the rundown, or a walk-on, that the next TAKE will start."""

    booking: Booking
    source: Source
    throws: tuple[Throw, ...] = ()  # those that came meanwhile, which will wait in its game


@dataclass(frozen=True, slots=True)
class ShowState:
    seq: int = 0  # how many entries the journal has
    beat_id: int = 0  # It rises whenever the board has a new picture to show.
    history: GameHistory | None = None  # of the game in hand
    cause: Cause = "play"  # of that picture. A board does not animate a ruling.
    pending: Pending | None = None
    pickup: PickUp | None = None  # a past beat, whose picture is on air in the game's place
    carried_over: CarriedOver = field(default_factory=CarriedOver)
    standing_by: LoadedGame | None = None
    away_from: int = 0  # During a visit to an earlier game, this is the game to return to.

    @property
    def picture(self) -> Picture:
        """Gives what anyone may know of the game in hand."""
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

    @property
    def awaits_ruling_on_card(self) -> bool:
        """Says whether the game must stay on hold, because a chest's card differed and the producer has not ruled."""
        return self.game_is_moving and bool(self.in_hand().differing_card)

    @property
    def awaits_refilling(self) -> bool:
        """Says whether no chest may be picked, because the officer has yet to print a fresh draw."""
        return self.history is not None and self.history.needs_refilling

    @property
    def waiting_throws(self) -> tuple[Throw, ...]:
        return self.history.waiting_throws if self.history else ()

    @property
    def pending_throw(self) -> Throw | None:
        """Gives the pending move as a throw, if it is the floor's and a prize is at stake."""
        pending = self.pending
        if pending and pending.source.kind == "hardware" and self.unfinished:
            return Throw(pending.seq, pending.move, self.name_move(pending.move), pending.source)
        return None

    @property
    def throw_entered_again(self) -> Throw | None:
        """Gives the waiting throw that the operator or a remote has entered as the pending move, if there is one."""
        if self.pending is None or self.pending.source.kind == "hardware" or not self.unfinished:
            return None
        return next((throw for throw in self.waiting_throws if throw.move == self.pending.move), None)

    @property
    def throws_passed_over(self) -> list[Throw]:
        """Lists the waiting throws that a TAKE would set aside.

        If the pending move is one of the floor's, they are those that came before it. Otherwise they all are.
        """
        pending = self.pending if self.unfinished else None
        taken = self.pending_throw or self.throw_entered_again
        rivals = (throw for throw in self.waiting_throws if pending and throw.is_of_a_kind_with(pending.move))
        return [throw for throw in rivals if taken is None or throw.seq < taken.seq]

    @property
    def throws_that_take_deals_with(self) -> tuple[Throw, ...]:
        """Lists the waiting throws that a TAKE would set aside or use."""
        return (*self.throws_passed_over, *filter(None, [self.throw_entered_again]))

    @property
    def disputed_reading(self) -> Throw | Pending | None:
        """Gives what the floor or a remote said, if somebody else has entered another move in its place."""
        pending = self.pending
        if pending is None or pending.source.kind == "hardware" or self.throw_entered_again:
            return None
        readings: list[Throw | Pending | None] = [*self.throws_passed_over, pending.typed_over]
        return next((reading for reading in readings if reading and reading.move != pending.move), None)

    def playable_game(self) -> Game:
        """Gives the game in hand, or refuses if no move can be made in it just now."""
        self.refuse_if_on_hold()
        if self.pickup:
            raise Refused("A pick-up is on the board. Go back to the game first.")
        game = self.game
        if game is None:
            raise Refused("No game is running. Start one first.")
        return game

    def refuse_if_on_hold(self) -> None:
        if self.carried_over.hold:
            raise Refused("The show is on hold. Resume first.")

    def in_hand(self) -> GameHistory:
        if self.history is None:
            raise Refused("No game is running. Start one first.")
        return self.history

    def with_carried_over(self, **changes: Any) -> Self:
        return replace(self, carried_over=replace(self.carried_over, **changes))

    def without_printed_loading(self) -> Self:
        return self.with_carried_over(ahead=None, ahead_is_for=None)

    def without_host_text(self) -> Self:
        return self.with_carried_over(outputs=replace(self.carried_over.outputs, host_text=""))

    def name_move(self, move: Move) -> str:
        return self.game.name_move(move) if self.game else str(move)


@dataclass(frozen=True, slots=True)
class Step:
    """What one action did."""

    state: ShowState
    summary: str
    cues: tuple[str, ...] = ()
    is_ruling: bool = False
    cost: str = ""  # for a ruling on a game: the prize before it and after it
    seal: Seal | None = None  # the seal that this step made, or whose loading it printed
    seals_to_open: tuple[Seal, ...] = ()  # those that no longer guard anything, such as a closed game's

    @property
    def summary_with_cost(self) -> str:
        return f"{self.summary}. {self.cost}" if self.cost else self.summary

    @property
    def text(self) -> str:
        """Gives the step's line for the log."""
        text = f"Ruling: {self.summary_with_cost}" if self.is_ruling else self.summary
        return f"{text}. Seal {self.seal.digest}" if self.seal else text
