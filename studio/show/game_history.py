"""One contestant's game, with every beat that it has had.

The beats form a tree. Each remembers the beat that it followed, and `current` says which one the game stands at. An
undo or a rewind only moves `current`, so nothing is forgotten, and a beat that was undone can be returned to.

It holds no secret. In memory the chests hold placeholder values. The real value of a chest is decrypted only when that
chest is opened, and the placeholders are then rearranged to agree with it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from studio.common.errors import Refused
from studio.games.game import DEMO_PREFIX, Game
from studio.games.interface import OpenedValues, Rules
from studio.sealing.seals import Seal
from studio.show.booking import Booking
from studio.show.throws import Throw

REFILL_ADVICE = (
    "The chests were drawn afresh. Have the officer print the loading in play, on the Chests page, and refill them."
)


@dataclass(frozen=True, slots=True)
class Beat:
    seq: int
    text: str
    game: Game  # as this beat left it
    follows: int | None  # the index of the beat before it, or None for the start


@dataclass(frozen=True, slots=True)
class GameHistory:
    number: int
    booking: Booking
    beats: tuple[Beat, ...]
    current: int = 0  # an index into `beats`
    closed: bool = False  # nothing more can be played, not even a demonstration
    physical: bool = False  # its chests are real ones, which the officer fills
    seals: tuple[Seal, ...] = ()  # those not yet opened, of which the last is in force
    seen_values: OpenedValues = field(default_factory=dict)  # all that anyone has seen of the loading in force
    chest_cards_matched: Mapping[int, bool] = field(
        default_factory=dict
    )  # by the seq of the beat that opened the chest
    differing_card: int = 0  # the seq at which a chest's card was said to differ, until the producer has ruled
    waiting_throws: tuple[Throw, ...] = ()  # the oldest first

    @classmethod
    def begin(cls, number: int, booking: Booking, rules: Rules, seal: Seal | None, seq: int) -> Self:
        first = Beat(seq, "The start", Game.start(rules, rules.placeholder_loading), None)
        return cls(number, booking, (first,), physical=bool(seal and seal.physical), seals=(seal,) if seal else ())

    @property
    def game(self) -> Game:
        return self.beats[self.current].game

    @property
    def seal_in_force(self) -> Seal | None:
        return self.seals[-1] if self.seals else None

    @property
    def standing_beats(self) -> list[Beat]:
        """Lists the beats from the start to the current one, without those that were undone."""
        beats = [self.beats[self.current]]
        while beats[-1].follows is not None:
            beats.append(self.beats[beats[-1].follows])
        return beats[::-1]

    @property
    def seen_but_closed(self) -> list[str]:
        """Lists the labels of the chests that an undo has closed again, though everyone has seen inside them."""
        if self.closed:
            return []
        choices = self.game.pieces.choices()
        return [choice.label for choice in choices if choice.available and choice.move in self.seen_values]

    @property
    def openings(self) -> list[Beat]:
        """Lists the standing beats at which a move opened a chest."""
        move_beat = self.game.rules.move_beat
        return [
            beat
            for beat in self.standing_beats
            if beat.game.rules.has_loading and beat.game.beats[0].removeprefix(DEMO_PREFIX) == move_beat
        ]

    @property
    def latest_opening(self) -> Beat | None:
        return next(reversed(self.openings), None)

    @property
    def needs_refilling(self) -> bool:
        """Says whether the physical chests on the set no longer hold what is sealed."""
        return self.physical and self.seal_in_force is not None and not self.seal_in_force.physical

    @property
    def needs_a_draw(self) -> bool:
        """Says whether the unopened chests must be drawn afresh.

        They must if a ruling has reopened the game after its seal was opened, or has put a value where the seal may not
        have it.
        """
        if self.closed or not self.game.rules.has_loading:
            return False
        agrees_with_seal = self.game.pieces.opened_values().items() <= self.seen_values.items()
        return not self.seals or not agrees_with_seal

    def describe(self) -> str:
        """Says which game this is, whose, and how it stands."""
        game = self.game
        standing = game.describe_standing()
        return f"game {self.number}, {self.booking.contestant or 'a walk-on'}, {game.rules.title} ({standing})"

    def index_of(self, seq: int) -> int:
        for index, beat in enumerate(self.beats):
            if beat.seq == seq:
                return index
        raise Refused(f"Entry {seq} is not a beat of game {self.number}. Pick one from its list.")

    def with_beat(self, seq: int, text: str, game: Game) -> Self:
        beat = Beat(seq, text, game, follows=self.current)
        return replace(self, beats=(*self.beats, beat), current=len(self.beats), closed=game.finished, differing_card=0)

    def renamed(self, contestant: str) -> Self:
        return replace(self, booking=self.booking.model_copy(update={"contestant": contestant}))

    def moved_to(self, index: int) -> Self:
        return replace(self, current=index, closed=self.beats[index].game.finished, differing_card=0)

    def resealed(self, seal: Seal) -> Self:
        return replace(self, seals=(*self.seals, seal), seen_values=self.game.pieces.opened_values(), differing_card=0)
