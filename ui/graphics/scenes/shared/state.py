"""The state of the show as a board reads it from the network, and one moment in the animation of that state."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import Field

from studio.common.money import DOLLARS, Currency
from studio.games.game import Outcome
from studio.games.interface import MAX_AMOUNT
from studio.games.registry import GAMES
from studio.osc.board.follower import StateHeader
from studio.show.public_view import DEFAULT_REVEAL_MS
from ui.graphics.theme.model import Timings

AT_REST = 1e6
"""A number of seconds so large that every animation has finished by then."""

RESULT_SECONDS = 1.45
"""How long a scene may go on animating a move's result after the reveal."""

IMPACT_SECONDS = 0.3
"""How long the landing or the lid that wins the game is seen, before the win's card begins to come in."""

_LEAVE_THE_AIR = [outcome for outcome in Outcome if not outcome.stays_on_air]

Money = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Line = Annotated[str, Field(max_length=200)]

TimedSound = tuple[float, str]
"""Seconds from the beat, and the name of one of the theme's sounds."""

CARD_FADE_SECONDS = 0.5
"""How long a card that the operator brings in usually takes to come, and to go."""


@dataclass(frozen=True)
class NameCard:
    name: Line = ""
    hometown: Line = ""
    photo: Line = ""


@dataclass(frozen=True)
class Winner:
    name: Line
    amount: Money


@dataclass(frozen=True)
class Recap:
    episode: Line = ""
    winners: Annotated[tuple[Winner, ...], Field(max_length=12)] = ()
    others: Annotated[int, Field(ge=0)] = 0  # how many more winners there are than are listed
    total: Annotated[int, Field(ge=0, le=1000 * MAX_AMOUNT)] = 0


class Odds(NamedTuple):
    """How many of the next move's equally likely results would win the top prize, be safe, and lose."""

    top: int = 0
    safe: int = 0
    fatal: int = 0
    best_safe_amount: int | None = None  # if the game can tell it from what is public


class BoardState(StateHeader):
    """The fields that all games share. A game's subclass adds its own fields, and overrides the methods for sounds.

    Scenes read the derived properties in every frame, so they are cached, which saves about a tenth of the time to
    build a draw list. `model_copy` copies the cached values too, so never use it to change the beat or the game's
    pieces.
    """

    # The keys of the captions that ask for a move, that make the offer, and that head the odds of playing on.
    move_caption: ClassVar[str] = "pick"
    offer_caption: ClassVar[str] = "keep_or_trade"
    play_on_caption: ClassVar[str] = "or_trade"

    game: str | None = None
    title: Line | None = None
    currency: Currency = DOLLARS
    top_prize: Money | None = None
    contestant: Line | None = None
    phase: Literal["idle", "input", "reveal", "offer", "over"] = "idle"
    beat: str | None = None
    beat_id: int = 0
    reveal_ms: int = Field(DEFAULT_REVEAL_MS, ge=0, le=60_000)
    pending: int | str | None = None
    bank: Money = 0
    bank_before: Money | None = None
    winnings: Money | None = None
    demo: bool = False
    waiting: bool = False
    visible: bool = True
    host_text: Line = ""
    hold: bool = False
    mute: bool = False
    level: int = Field(0, ge=-200, le=0)
    lineup: bool = False
    audition: Line = ""
    hometown: Line | None = None
    photo: Line | None = None
    card: Line | None = None
    name_card: NameCard | None = None
    recap: Recap | None = None

    def __hash__(self) -> int:
        # `Canvas.cached` hashes the state in every frame. Using the seq saves hashing every field each time.
        return self.seq

    @cached_property
    def event(self) -> str:
        """The beat's name without the "demo-" that it has during a demonstration."""
        return (self.beat or "").removeprefix("demo-")

    @cached_property
    def moved_safely(self) -> bool:
        """Whether this beat is the game's own move beat: a move after which the game goes on."""
        return self.game in GAMES and self.event == GAMES[self.game].move_beat

    @cached_property
    def moved(self) -> bool:
        """Whether this beat is a contestant's move, whose result is held back until the reveal."""
        return self.moved_safely or self.event in ("win", "lose")

    @cached_property
    def settled(self) -> bool:
        """Whether this beat is the settling that follows a safe move. It is named "offer" when it ends in an offer."""
        if self.event == "offer":
            return True
        return self.game in GAMES and self.event == GAMES[self.game].settle_beat

    @cached_property
    def reveal(self) -> float:
        """Seconds from the beat until its result shows."""
        return self.reveal_ms / 1000 if self.moved else 0.0

    @property
    def awaits_contestant(self) -> bool:
        """Whether the pieces stand ready for the next move, so that its possible outcomes can be shown."""
        return self.phase in ("input", "offer")

    @property
    def thrown_out(self) -> bool:
        return self.game is not None and self.outcome in _LEAVE_THE_AIR

    @cached_property
    def without_play(self) -> "BoardState":
        """A copy of this state with no beat and no demonstration, whose play money gives way to the real winnings."""
        return self._without_play(self.bank)

    @cached_property
    def without_play_or_result(self) -> "BoardState":
        """The same, as it stands until the reveal."""
        return self._without_play(self.bank_before or 0)

    def _without_play(self, bank: int) -> "BoardState":
        fields: dict[str, Any] = {name: getattr(self, name) for name in BoardState.model_fields}
        bank = (self.winnings or 0) if self.demo else bank
        fields.update(beat=None, demo=False, bank=bank, bank_before=bank)
        return BoardState.model_construct(**fields)

    def like_the_next_move(self) -> "BoardState | None":
        """Makes up a state whose first moments need the same sprites as the awaited move's. It is never shown."""
        return None

    def _after_a_move(self, **pieces: Any) -> "BoardState":
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        fields.update(
            pieces, beat=GAMES[self.game or ""].move_beat, phase="reveal", pending=None, bank_before=self.bank
        )
        return type(self).model_construct(**fields)

    def odds(self) -> Odds:
        return Odds()

    def move_sounds(self) -> list[TimedSound]:
        """Lists the sounds that lead up to a move's reveal. They must be the same whatever the result is."""
        return []

    def settling_sounds(self, timings: Timings) -> list[TimedSound]:
        return []

    def jump_lands_at(self, timings: Timings) -> float | None:
        """Gives the seconds from the beat until an amount jumps to the top prize, or None if none does."""
        return None

    def settling_seconds(self, timings: Timings) -> float:
        """Gives how long the scene takes to show the settling. The next prompt and an offer's sound wait for it."""
        return 0.0


State = TypeVar("State", bound=BoardState, covariant=True)


@dataclass(frozen=True)
class Moment(Generic[State]):
    """Everything that a scene needs in order to draw one frame."""

    state: State
    time: float = AT_REST  # seconds since the beat
    pending_time: float = AT_REST  # seconds since the pending value changed
    # 0 when the graphics are cleared, 1 when they are shown, and between as they leave. In the moment that an element
    # is given, it is how far that element's parts have built in.
    visibility: float = 1.0
    rehearsal_mark: bool = False  # whether the picture carries the "Rehearsal" mark
    clock: float = 0.0  # seconds on a clock that no beat resets: a board's own, or the time in a clip
    card_time: float = AT_REST  # seconds since the operator's card changed
    before_card: BoardState | None = None  # the last state before that, whose card may still be leaving
    shown_time: float = AT_REST  # seconds since Show brought the graphics back
    clock_at_start: float = 0.0  # what `clock` read when this game's open began, if that was seen
    before_start: BoardState | None = None  # the last state before that

    @cached_property
    def since_reveal(self) -> float:
        """Seconds since the result showed. It is negative while the result is still held back."""
        return self.time - self.state.reveal
