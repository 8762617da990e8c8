"""The course of a game, which is the same for all of them: move, settle, offer, and the three endings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, Self

from studio.common.errors import Refused, quoted
from studio.games.interface import Layout, Loading, Pieces, Result, Rules

Decision = Literal["stop", "continue"]
Move = int | Decision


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
    VOID = "void"  # these three only by a ruling
    AWARDED = "awarded"
    DISQUALIFIED = "disqualified"


_ENDINGS = {
    Result.WON: ("win", Outcome.WON),
    Result.LOST: ("lose", Outcome.LOST),
    Result.LAST: ("stop", Outcome.STOPPED),
}


@dataclass(frozen=True, slots=True)
class Game:
    pieces: Pieces
    phase: Phase = Phase.INPUT
    beats: tuple[str, ...] = ("start",)  # what the last step did, in order, named as the cues are
    bank_before: int = 0  # the bank before that step, which a board shows until the reveal
    outcome: Outcome = Outcome.PLAYING
    winnings: int | None = None
    demo: bool = False

    @classmethod
    def start(cls, rules: Rules, loading: Loading) -> Self:
        return cls(rules.set_out(loading))

    @property
    def rules(self) -> Rules:
        return self.pieces.rules

    @property
    def can_demonstrate(self) -> bool:
        return self.beats == ("stop",) and self.outcome is Outcome.STOPPED

    @property
    def finished(self) -> bool:
        """Not even a demonstration can follow."""
        return self.phase is Phase.OVER and not self.can_demonstrate

    @property
    def coming(self) -> Pieces:
        """The pieces as they will stand for the next move."""
        return self.pieces.settle() if self.phase is Phase.REVEAL else self.pieces

    def waiting_for(self) -> str:
        """Why something else was refused, and what to do instead."""
        return {
            Phase.INPUT: f"The game is waiting for a {self.rules.move_name}. Enter one.",
            Phase.REVEAL: "The last move is still being shown. TAKE first.",
            Phase.OFFER: "The offer is open. Answer stop or continue first.",
            Phase.OVER: "The game is over. Start a new one.",
        }[self.phase]

    def read(self, typed: int | str) -> Move:
        """The move or decision that `typed` names, if the game is waiting for it."""
        word = typed.strip().lower() if isinstance(typed, str) else None
        if word in ("stop", "continue"):
            if self.phase is not Phase.OFFER:
                raise Refused(f"There is no offer to answer. {self.waiting_for()}")
            return "stop" if word == "stop" else "continue"
        if self.phase is not Phase.INPUT:
            raise Refused(self.waiting_for())
        return self.pieces.read_move(typed)

    def play(self, typed: int | str) -> Self:
        move = self.read(typed)
        if move == "continue":
            return self._step(self.pieces, Phase.INPUT, "continue")
        if move == "stop":
            return self._step(self.pieces, Phase.OVER, "stop")._fix_prize(Outcome.STOPPED)
        pieces, result = self.pieces.play(move)
        if result is Result.SAFE:
            return self._step(pieces, Phase.REVEAL, self.rules.move_beat)
        beat, outcome = _ENDINGS[result]
        return self._step(pieces, Phase.OVER, self.rules.move_beat, beat)._fix_prize(outcome)

    def settle(self) -> Self:
        if self.phase is not Phase.REVEAL:
            raise Refused(self.waiting_for())
        pieces = self.pieces.settle()
        if pieces.offer_due() and not self.demo:
            return self._step(pieces, Phase.OFFER, self.rules.settle_beat, "offer")
        return self._step(pieces, Phase.INPUT, self.rules.settle_beat)

    def demonstrate(self) -> Self:
        """Boardwalk L, Chest G: after a stop the host may play on, to see what would have happened."""
        if not self.can_demonstrate:
            raise Refused(f"Demonstration play only follows a contestant's stop. {self.waiting_for()}")
        return replace(self, demo=True)._step(self.pieces, Phase.INPUT, "start")

    def laid_out(self, layout: Layout) -> Self:
        """Both sheets' last paragraphs: the producer may reset the pieces. The prize is then at stake again."""
        pieces, game = self.coming.laid_out(layout), replace(self, outcome=Outcome.PLAYING, winnings=None, demo=False)
        return game._step(pieces, Phase.OFFER if pieces.offer_due() else Phase.INPUT, "ruling")

    def ruled(self, outcome: Outcome, prize: int = 0) -> Self:
        """The producer ends the game, or changes how it ended."""
        beat = "stop" if outcome is Outcome.AWARDED else "ruling"
        game = replace(self, demo=False)._step(self.pieces.with_bank(prize), Phase.OVER, beat)
        return game._fix_prize(outcome)

    def _step(self, pieces: Pieces, phase: Phase, *beats: str) -> Self:
        if self.demo:
            beats = tuple(f"demo-{beat}" for beat in beats)
        # `replace` would be the slowest thing in a TAKE.
        return type(self)(pieces, phase, beats, self.pieces.bank, self.outcome, self.winnings, self.demo)

    def _fix_prize(self, outcome: Outcome) -> Self:
        return self if self.demo else replace(self, outcome=outcome, winnings=self.pieces.bank)


def play_through(rules: Rules, loading: Loading, moves: Iterable[str]) -> Iterator[Game]:
    """Each step of a typed game, with every beat taken. Moves after a stop are demonstration play."""
    # No loading means the rule file's own order, so that the same moves always give the same game.
    game = Game.start(rules, loading or rules.placeholder_loading)
    yield game
    for count, typed in enumerate(moves, 1):
        try:
            asks_for_demo = typed.lower() == "demo"
            if asks_for_demo or game.can_demonstrate:
                yield (game := game.demonstrate())
            if not asks_for_demo:
                yield (game := game.play(typed))
        except Refused as refusal:
            cause = "The game is over. Leave it out." if game.phase is Phase.OVER else refusal
            raise Refused(f"Move {count}, {quoted(typed)}: {cause}") from None
        if game.phase is Phase.REVEAL:
            yield (game := game.settle())
