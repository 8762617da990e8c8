"""One contestant's game, with every beat that it has had. It holds no secret.

Its pieces are set out on a stand-in loading, which is rearranged as each chest's value is found.
"""

from dataclasses import dataclass, field, replace
from typing import Self

from studio.common.errors import Refused
from studio.games.game import Game
from studio.games.interface import OpenedValues, Rules
from studio.sealing.seals import Seal
from studio.show.booking import Booking

REFILL = (
    "The chests were drawn afresh. Have the officer print the loading in play, on the Chests page, and refill them."
)


@dataclass(frozen=True, slots=True)
class Beat:
    seq: int
    text: str
    game: Game
    follows: int | None  # an index into the play's beats


@dataclass(frozen=True, slots=True)
class GameHistory:
    number: int
    booking: Booking
    beats: tuple[Beat, ...]  # undone ones too
    current: int = 0
    closed: bool = False  # nothing more can be played, not even a demonstration
    physical: bool = False
    seals: tuple[Seal, ...] = ()  # those not yet opened. The last is in force.
    exposed: OpenedValues = field(default_factory=dict)  # what has been seen of that last one

    @classmethod
    def begin(cls, number: int, booking: Booking, rules: Rules, seal: Seal | None, seq: int) -> Self:
        first = Beat(seq, "The start", Game.start(rules, rules.placeholder_loading), None)
        return cls(number, booking, (first,), physical=bool(seal and seal.physical), seals=(seal,) if seal else ())

    @property
    def game(self) -> Game:
        return self.beats[self.current].game

    @property
    def standing_beats(self) -> list[Beat]:
        """The beats that stand, from the start."""
        line = [self.beats[self.current]]
        while (index := line[-1].follows) is not None:
            line.append(self.beats[index])
        return line[::-1]

    @property
    def known(self) -> list[str]:
        """The chests that are closed again, though everyone has seen inside them."""
        pieces = self.game.pieces
        return (
            []
            if self.closed
            else [each.label for each in pieces.choices() if each.available and each.move in self.exposed]
        )

    @property
    def needs_refilling(self) -> bool:
        """The chests on the set do not hold what is now sealed."""
        return self.physical and bool(self.seals) and not self.seals[-1].physical

    @property
    def needs_a_draw(self) -> bool:
        """It has been reopened, or a ruling has put a value where the seal may not have it."""
        if self.closed or not self.game.rules.placeholder_loading:
            return False
        return not self.seals or not self.game.pieces.opened_values().items() <= self.exposed.items()

    def index_of(self, seq: int) -> int:
        for index, beat in enumerate(self.beats):
            if beat.seq == seq:
                return index
        raise Refused(f"Entry {seq} is not a beat of game {self.number}. Pick one from its list.")

    def then(self, seq: int, text: str, game: Game) -> Self:
        beats = (*self.beats, Beat(seq, text, game, self.current))
        at, closed = len(self.beats), game.finished
        return type(self)(self.number, self.booking, beats, at, closed, self.physical, self.seals, self.exposed)

    def moved_to(self, index: int) -> Self:
        return replace(self, current=index, closed=self.beats[index].game.finished)

    def resealed(self, seal: Seal) -> Self:
        return replace(self, seals=(*self.seals, seal), exposed=self.game.pieces.opened_values())
