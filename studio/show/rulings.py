"""What both rule sheets let the producer do to a game."""

from dataclasses import dataclass, field

from studio.common.errors import Refused
from studio.common.text import dollars
from studio.games.game import Outcome
from studio.sealing.seals import Seal
from studio.show.game_history import GameHistory


@dataclass(frozen=True, kw_only=True)
class Ruling:
    by: str = ""
    why: str = ""
    game: int = 0  # an earlier game's number, or 0 for the one in hand

    def on(self, history: GameHistory, seq: int) -> tuple[GameHistory, str]:
        """The game as ruled, and words for the log."""
        raise NotImplementedError


@dataclass(frozen=True)
class Undo(Ruling):
    def on(self, history: GameHistory, seq: int) -> tuple[GameHistory, str]:
        beat = history.beats[history.current]
        if beat.follows is None:
            raise Refused("The game is at its start. To be rid of it, throw it out on the Rulings page.")
        return history.moved_to(beat.follows), f"Undid entry {beat.seq} ({beat.text})"


@dataclass(frozen=True)
class Rewind(Ruling):
    to: int  # the seq of any beat, even one that was undone

    def on(self, history: GameHistory, seq: int) -> tuple[GameHistory, str]:
        if (index := history.index_of(self.to)) == history.current:
            raise Refused("The game is at that beat already. Pick another.")
        return history.moved_to(index), f"Rewound to entry {self.to} ({history.beats[index].text})"


@dataclass(frozen=True)
class SetPieces(Ruling):
    position: dict[str, str] = field(default_factory=dict)

    def on(self, history: GameHistory, seq: int) -> tuple[GameHistory, str]:
        game = history.game.with_pieces_set(self.position)
        parts = (f"{field.name.lower()} {field.text or 'none'}" for field in game.pieces.position_fields())
        text = f"Pieces set: {'; '.join(parts)}"
        return history.then(seq, text, game), text


@dataclass(frozen=True)
class ThrowOut(Ruling):
    restart: bool = False

    def on(self, history: GameHistory, seq: int) -> tuple[GameHistory, str]:
        return _ended(history, seq, "Game thrown out", Outcome.VOID)


@dataclass(frozen=True)
class Award(Ruling):
    amount: int

    def on(self, history: GameHistory, seq: int) -> tuple[GameHistory, str]:
        top = history.game.rules.top_prize
        if not 0 <= self.amount <= top:
            raise Refused(f"{dollars(self.amount)} cannot be won in this game. Award from $0 to {dollars(top)}.")
        return _ended(history, seq, f"Awarded {dollars(self.amount)}", Outcome.AWARDED, self.amount)


@dataclass(frozen=True)
class Disqualify(Ruling):
    def on(self, history: GameHistory, seq: int) -> tuple[GameHistory, str]:
        return _ended(history, seq, "Contestant disqualified", Outcome.DISQUALIFIED)


@dataclass(frozen=True)
class Redraw(Ruling):
    seal: Seal | None = None  # the dealer's to fill in

    def on(self, history: GameHistory, seq: int) -> tuple[GameHistory, str]:
        if history.closed or self.seal is None:
            raise Refused("No closed chest is in play, so there is nothing to draw.")
        return history.resealed(self.seal), f"Unopened chests drawn afresh. Seal {self.seal.digest}"


def required_draw(by: str = "") -> Redraw:
    """For a game that a ruling has left with no seal to fit it."""
    return Redraw(by=by or "the console", why="The ruling before requires it")


def _ended(history: GameHistory, seq: int, text: str, outcome: Outcome, prize: int = 0) -> tuple[GameHistory, str]:
    return history.then(seq, text, history.game.ended_by_ruling(outcome, prize)), text
