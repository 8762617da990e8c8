"""What both rule sheets let the producer do to a game."""

from dataclasses import dataclass, field
from typing import NamedTuple

from studio.common.errors import Refused
from studio.games.game import Game, Outcome
from studio.sealing.seals import Seal
from studio.show.game_history import GameHistory
from studio.show.traits import HasReason, Traits

MAX_NAME = 60
MAX_REASON = 500


class Ruled(NamedTuple):
    history: GameHistory
    summary: str  # for the log and the papers


@dataclass(frozen=True, kw_only=True)
class Ruling(HasReason):
    """A ruling on one game. A subclass gives its `traits` and `apply`, and needs no mention anywhere else."""

    by: str = ""
    why: str = ""
    game: int = 0  # an earlier game's number, or 0 for the game in hand

    def apply(self, history: GameHistory, seq: int) -> Ruled:
        """Gives the game as this ruling leaves it, and a summary.

        `seq` is the number that the ruling's entry will have.
        """
        raise NotImplementedError


@dataclass(frozen=True)
class Undo(Ruling):
    traits = Traits("undo", "as a ruling")

    def apply(self, history: GameHistory, seq: int) -> Ruled:
        beat = history.beats[history.current]
        if beat.follows is None:
            raise Refused("The game is at its start. To be rid of it, throw it out on the Rulings page.")
        return Ruled(history.moved_to(beat.follows), f"Undid entry {beat.seq} ({beat.text})")


@dataclass(frozen=True)
class Rewind(Ruling):
    traits = Traits("rewind", "as a ruling")

    to: int  # the seq of any beat, even one that was undone

    def apply(self, history: GameHistory, seq: int) -> Ruled:
        index = history.index_of(self.to)
        if index == history.current:
            raise Refused("The game is at that beat already. Pick another.")
        return Ruled(history.moved_to(index), f"Rewound to entry {self.to} ({history.beats[index].text})")


@dataclass(frozen=True)
class SetPieces(Ruling):
    traits = Traits("place", "as a ruling")

    position: dict[str, str] = field(default_factory=dict)  # what was typed, by the key of each field of the form

    def apply(self, history: GameHistory, seq: int) -> Ruled:
        game = history.game.with_pieces_set(self.position)
        parts = (f"{field.name.lower()} {field.text or 'none'}" for field in game.pieces.position_fields())
        summary = f"Pieces set: {'; '.join(parts)}"
        return Ruled(history.with_beat(seq, summary, game), summary)


@dataclass(frozen=True)
class ThrowOut(Ruling):
    traits = Traits("void", "as a ruling")

    restart: bool = False

    def apply(self, history: GameHistory, seq: int) -> Ruled:
        return _end_game(history, seq, "Game thrown out", Outcome.VOID)


@dataclass(frozen=True)
class Award(Ruling):
    traits = Traits("award", "as a ruling")

    amount: int
    adds: bool = False  # The amount comes on top of the prize, or of the bank of a game in play, and not in its place.

    def apply(self, history: GameHistory, seq: int) -> Ruled:
        top_prize, write = history.game.rules.top_prize, history.game.currency.write
        held = amount_held(history.game) if self.adds else 0
        prize = held + self.amount
        if not held <= prize <= top_prize:
            cure = f"{'Add' if self.adds else 'Award'} from {write(0)} to {write(top_prize - held)}."
            raise Refused(f"{write(prize)} cannot be won in this game. {cure}")
        on_top = f" on top of {write(held)}" if self.adds else ""
        return _end_game(history, seq, f"Awarded {write(self.amount)}{on_top}", Outcome.AWARDED, prize)


@dataclass(frozen=True)
class Disqualify(Ruling):
    traits = Traits("disqualify", "as a ruling")

    def apply(self, history: GameHistory, seq: int) -> Ruled:
        return _end_game(history, seq, "Contestant disqualified", Outcome.DISQUALIFIED)


@dataclass(frozen=True)
class Redraw(Ruling):
    """Shuffles the unopened chests again, under a new seal."""

    traits = Traits("redraw", "as a ruling")

    seal: Seal | None = None  # which the dealer fills in

    def apply(self, history: GameHistory, seq: int) -> Ruled:
        if history.closed or self.seal is None:
            raise Refused("No closed chest is in play, so there is nothing to draw.")
        return Ruled(history.resealed(self.seal), "Unopened chests drawn afresh")


def required_draw(by: str = "") -> Redraw:
    """Makes the draw that must follow a ruling which has left a game with no seal to fit it."""
    return Redraw(by=by or "the console", why="The ruling before requires it")


def describe_cost(before: Game, after: Game) -> str:
    """Says what a ruling does to the prize, such as "Prize: $17,000 before, $5,000 after ($12,000 less)"."""
    write = after.currency.write
    was, now = (write(amount_held(game)) + (" at stake" if game.winnings is None else "") for game in (before, after))
    if was == now:
        return f"Prize: {was} before and after"
    change = amount_held(after) - amount_held(before)
    by_how_much = f" ({write(abs(change))} {'more' if change > 0 else 'less'})" if change else ""
    return f"Prize: {was} before, {now} after{by_how_much}"


def cost_of(ruling: Ruling, history: GameHistory) -> str:
    """Says what a ruling would do to the prize, or raises `Refused` as the ruling would."""
    return describe_cost(history.game, ruling.apply(history, 0).history.game)


def amount_held(game: Game) -> int:
    """Gives a game's prize, or its bank while that is at stake."""
    return game.pieces.bank if game.winnings is None else game.winnings


def _end_game(history: GameHistory, seq: int, summary: str, outcome: Outcome, prize: int = 0) -> Ruled:
    return Ruled(history.with_beat(seq, summary, history.game.ended_by_ruling(outcome, prize)), summary)
