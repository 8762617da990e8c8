"""The course of a game, which is the same for all of them.

A game waits for a move (`INPUT`). A move that wins or loses ends it (`OVER`). A safe move is shown (`REVEAL`) until the
director calls for it to be settled, and then the contestant may be asked to stop or continue (`OFFER`). Each of these
steps has one or two *beats*, which name it for cues, sounds and pictures.

After a stop the host may play on as a *demonstration*. That follows the same course with no offers, its beats begin
with "demo-", and it never changes the prize.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, Self

from studio.common.errors import Refused, quoted, suggest
from studio.common.money import DOLLARS, Currency
from studio.games.interface import Loading, Pieces, Result, Rules, TypedPosition
from studio.games.picture import OwnFields, Picture, currency_field

Decision = Literal["stop", "continue"]
Move = int | Decision

DEMO_PREFIX = "demo-"
SHARED_BEATS = ("start", "offer", "continue", "stop", "win", "lose")
"""The beats that every game has, besides the move beat and the settle beat that its rules name."""


class Phase(StrEnum):
    IDLE = "idle"
    INPUT = "input"
    REVEAL = "reveal"
    OFFER = "offer"
    OVER = "over"


class Outcome(StrEnum):
    PLAYING = "playing"
    STOPPED = "stopped"
    WON = "won"
    LOST = "lost"
    # Only a ruling gives these three.
    VOID = "void"
    AWARDED = "awarded"
    DISQUALIFIED = "disqualified"

    @property
    def counts(self) -> bool:
        """Says whether a game with this outcome is its booking's one game. If not, the contestant may play again."""
        match self:
            case Outcome.PLAYING | Outcome.STOPPED | Outcome.WON | Outcome.LOST:
                return True
            case Outcome.AWARDED | Outcome.DISQUALIFIED:
                return True
            case Outcome.VOID:
                return False

    @property
    def stays_on_air(self) -> bool:
        """Says whether the boards and the set's lights go on showing a game with this outcome."""
        match self:
            case Outcome.PLAYING | Outcome.STOPPED | Outcome.WON | Outcome.LOST | Outcome.AWARDED:
                return True
            case Outcome.VOID | Outcome.DISQUALIFIED:
                return False

    def describe(self, prize: int, currency: Currency) -> str:
        return {
            Outcome.PLAYING: "Unfinished",
            Outcome.STOPPED: f"Stopped with {currency.write(prize)}",
            Outcome.WON: f"Won {currency.write(prize)}",
            Outcome.LOST: "Lost",
            Outcome.VOID: "Thrown out",
            Outcome.AWARDED: f"Awarded {currency.write(prize)}",
            Outcome.DISQUALIFIED: "Disqualified",
        }[self]

    def describe_standing(self, bank: int, prize: int | None, currency: Currency) -> str:
        return f"In play, at {currency.write(bank)}" if self is Outcome.PLAYING else self.describe(prize or 0, currency)


_ENDINGS = {
    Result.WON: ("win", Outcome.WON),
    Result.LOST: ("lose", Outcome.LOST),
    Result.LAST: ("stop", Outcome.STOPPED),
}


@dataclass(frozen=True, slots=True)
class Game:
    """A game at one instant. Each method that plays returns a new one, or raises `Refused`."""

    pieces: Pieces
    phase: Phase = Phase.INPUT
    beats: tuple[str, ...] = ("start",)  # those of the last step, in order
    bank_before: int = 0  # the bank before that step, which a board shows until the reveal
    outcome: Outcome = Outcome.PLAYING
    winnings: int | None = None
    demo: bool = False

    @classmethod
    def start(cls, rules: Rules, loading: Loading) -> Self:
        return cls(rules.opening_position(loading))

    @property
    def rules(self) -> Rules:
        return self.pieces.rules

    @property
    def currency(self) -> Currency:
        return self.pieces.rules.currency

    @property
    def can_demonstrate(self) -> bool:
        return self.beats == ("stop",) and self.outcome is Outcome.STOPPED

    @property
    def finished(self) -> bool:
        """Says whether the game is over, with not even a demonstration able to follow."""
        return self.phase is Phase.OVER and not self.can_demonstrate

    @property
    def pieces_for_next_move(self) -> Pieces:
        return self.pieces.settle() if self.phase is Phase.REVEAL else self.pieces

    def describe_standing(self) -> str:
        """Says how the game stands or how it ended, such as "In play, at $6,000" or "Lost"."""
        return self.outcome.describe_standing(self.pieces.bank, self.winnings, self.currency)

    def waiting_for(self) -> str:
        """Says what the game is waiting for, in words for the refusal of anything else."""
        return {
            Phase.INPUT: f"The game is waiting for a {self.rules.move_name}. Enter one.",
            Phase.REVEAL: "The last move is still being shown. TAKE first.",
            Phase.OFFER: "The offer is open. Answer stop or continue first.",
            Phase.OVER: "The game is over. Start a new one.",
        }[self.phase]

    def name_move(self, move: Move) -> str:
        """Words a move, such as "pick C" or "stop"."""
        return move if isinstance(move, str) else f"{self.rules.move_name} {self.pieces.label(move)}"

    def read_move(self, typed: int | str) -> Move:
        """Reads the move or decision that `typed` names. Refuses it unless the game is waiting for it."""
        word = typed.strip().lower() if isinstance(typed, str) else None
        if word in ("stop", "continue"):
            if self.phase is not Phase.OFFER:
                raise Refused(f"There is no offer to answer. {self.waiting_for()}")
            return "stop" if word == "stop" else "continue"
        if self.phase is not Phase.INPUT:
            raise Refused(self.waiting_for())
        return self.pieces.read_move(typed)

    def play(self, typed: int | str) -> Self:
        move = self.read_move(typed)
        if move == "continue":
            return self._step(self.pieces, Phase.INPUT, "continue")
        if move == "stop":
            return self._step(self.pieces, Phase.OVER, "stop")._with_prize_settled(Outcome.STOPPED)
        pieces, result = self.pieces.play(move)
        if result is Result.SAFE:
            return self._step(pieces, Phase.REVEAL, self.rules.move_beat)
        ending_beat, outcome = _ENDINGS[result]
        return self._step(pieces, Phase.OVER, self.rules.move_beat, ending_beat)._with_prize_settled(outcome)

    def settle(self) -> Self:
        if self.phase is not Phase.REVEAL:
            raise Refused(self.waiting_for())
        pieces = self.pieces.settle()
        if pieces.offer_due() and not self.demo:
            return self._step(pieces, Phase.OFFER, self.rules.settle_beat, "offer")
        return self._step(pieces, Phase.INPUT, self.rules.settle_beat)

    def demonstrate(self) -> Self:
        """Begins a demonstration.

        Boardwalk's rule L and Chest's rule G: after a stop the host may play on, to see what would have happened.
        """
        if not self.can_demonstrate:
            raise Refused(f"Demonstration play only follows a contestant's stop. {self.waiting_for()}")
        return replace(self, demo=True)._step(self.pieces, Phase.INPUT, "start")

    def with_pieces_set(self, typed: TypedPosition) -> Self:
        """Sets the pieces as the producer rules, which the last paragraph of each rule sheet allows.

        The prize is at stake again. A field that `typed` leaves out keeps its present value.
        """
        before = self.pieces_for_next_move
        present = {field.key: field.text for field in before.position_fields()}
        for key in typed:
            if key not in present:
                raise Refused(f"{self.rules.title} has no piece called {quoted(key)}. {suggest(key, present)}")
        pieces = before.set_to({**present, **typed})
        reopened = replace(self, outcome=Outcome.PLAYING, winnings=None, demo=False)
        return reopened._step(pieces, Phase.OFFER if pieces.offer_due() else Phase.INPUT, "ruling")

    def ended_by_ruling(self, outcome: Outcome, prize: int = 0) -> Self:
        """Ends the game, or changes how it ended, as the producer rules."""
        beat = "stop" if outcome is Outcome.AWARDED else "ruling"
        game = replace(self, demo=False)._step(self.pieces.with_bank(prize), Phase.OVER, beat)
        return game._with_prize_settled(outcome)

    def _step(self, pieces: Pieces, phase: Phase, *beats: str) -> Self:
        if self.demo:
            beats = tuple(DEMO_PREFIX + beat for beat in beats)
        return replace(self, pieces=pieces, phase=phase, beats=beats, bank_before=self.pieces.bank)

    def _with_prize_settled(self, outcome: Outcome) -> Self:
        return self if self.demo else replace(self, outcome=outcome, winnings=self.pieces.bank)


def picture_of(game: Game | None, contestant: str, pending: Move | None = None) -> Picture:
    """Gives all that anyone may know of a game."""
    own: OwnFields = game.pieces.public_fields() if game else {}
    return {
        "game": game.rules.game if game else None,
        "title": game.rules.title if game else "",
        "top_prize": game.rules.top_prize if game else 0,
        "contestant": contestant,
        "phase": str(game.phase if game else Phase.IDLE),
        "beat": game.beats[-1] if game else None,
        "pending": pending,
        "bank": game.pieces.bank if game else 0,
        "bank_before": game.bank_before if game else 0,
        "outcome": str(game.outcome) if game else None,
        "winnings": game.winnings if game else None,
        "demo": game.demo if game else False,
        **currency_field(game.currency if game else DOLLARS),
        **own,
    }


def play_through(rules: Rules, loading: Loading, moves: Iterable[str]) -> Iterator[Game]:
    """Yields each step of a typed game, with every beat taken. Moves after a stop are demonstration play."""
    # With no loading the values are in the rule file's order, so that the same moves always give the same game.
    game = Game.start(rules, loading or rules.placeholder_loading)
    yield game
    for count, typed in enumerate(moves, 1):
        asks_for_demo = typed.lower() == "demo"
        try:
            if asks_for_demo or game.can_demonstrate:
                game = game.demonstrate()
                yield game
            if not asks_for_demo:
                game = game.play(typed)
                yield game
        except Refused as refusal:
            cause = "The game is over. Leave it out." if game.phase is Phase.OVER else refusal
            raise Refused(f"Move {count}, {quoted(typed)}: {cause}") from None
        if game.phase is Phase.REVEAL:
            game = game.settle()
            yield game
