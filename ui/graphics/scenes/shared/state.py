"""A state as the board reads it from the wire, and a moment in its animation."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import Field

from studio.games.interface import MAX_AMOUNT
from studio.osc.board.follower import StateHeader
from studio.show.public_view import DEFAULT_REVEAL_MS

AT_REST = 1e6
"""A time by which everything has stopped moving."""

MOVES = ("land", "open", "win", "lose")

Money = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Line = Annotated[str, Field(max_length=200)]


class BoardState(StateHeader):
    """The fields that all games share. Each game's scene reads a subclass.

    What is worked out from them is kept, and a copy inherits it, so no copy may change the beat or the pieces.
    """

    game: str | None = None
    title: Line | None = None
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
    visible: bool = True
    host_text: Line = ""
    mute: bool = False
    level: int = Field(0, ge=-200, le=0)
    lineup: bool = False
    audition: Line = ""

    def __hash__(self) -> int:
        """Quick, since a scene's parts are remembered by their state."""
        return self.seq

    @cached_property
    def event(self) -> str:
        """The beat, whether or not it is a demonstration."""
        return (self.beat or "").removeprefix("demo-")

    @cached_property
    def moved(self) -> bool:
        """This beat began with a roll or a pick, whose result is held back until the reveal."""
        return self.event in MOVES

    @cached_property
    def settled(self) -> bool:
        """This beat removed a section or raised the board."""
        return self.event in ("remove", "raise", "offer")

    @cached_property
    def reveal(self) -> float:
        return self.reveal_ms / 1000 if self.moved else 0.0


State = TypeVar("State", bound=BoardState, covariant=True)


@dataclass(frozen=True)
class Moment(Generic[State]):
    state: State
    time: float = AT_REST  # seconds since the beat
    pending_time: float = AT_REST  # seconds since the pending value changed
    visibility: float = 1.0  # from 0, cleared, to 1, shown
    marked: bool = False  # as a rehearsal

    @cached_property
    def since_reveal(self) -> float:
        """Seconds since the result showed; negative while it is still held back."""
        return self.time - self.state.reveal
