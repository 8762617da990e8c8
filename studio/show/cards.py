"""The graphics around a game: a name super, a holding slate and a recap. One card at most is on air.

A card is independent of the game's own graphics. It shows even while those are cleared, and it never brings them back.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from studio.common.money import DOLLARS, Currency
from studio.common.text import listed
from studio.show.booking import Booking
from studio.show.traits import HasTraits, Traits

CardKind = Literal["name", "slate", "recap"]
CARD_KINDS: tuple[CardKind, ...] = ("name", "slate", "recap")


@dataclass(frozen=True, slots=True)
class ShowGraphic(HasTraits):
    """Brings a card in, and then stands in the state for the card that is on air.

    Its subject is fixed as it comes in, so that it cannot drift.
    """

    traits = Traits("show-card", "from anyone", name="Card", changes="outputs", changes_a_recap=True)

    kind: CardKind
    # Whose name to show. Admission fills it in, but leaves it None for the contestant in play.
    booking: Booking | None = None
    game: int = 0  # A recap is of this game's episode. For 0, admission fills in the latest.

    @property
    def covers_the_game(self) -> bool:
        return self.kind != "name"


@dataclass(frozen=True, slots=True)
class HideGraphic(HasTraits):
    """Takes out whichever card is on air."""

    traits = Traits("hide-card", "from anyone", name="Card", changes="outputs")


CARD_COMMANDS: dict[str, ShowGraphic | HideGraphic] = {
    **{f"card/{kind}": ShowGraphic(kind) for kind in CARD_KINDS},
    "card/off": HideGraphic(),
}
"""The commands for cards, by the name that each has in OSC addresses and among the available commands."""


class Winner(NamedTuple):
    name: str
    amount: int
    currency: Currency = DOLLARS


@dataclass(frozen=True, slots=True)
class Recap:
    episode: str = ""
    winners: tuple[Winner, ...] = ()  # all who won in its currency, with the largest prize first
    currency: Currency = DOLLARS
    left_out: tuple[Winner, ...] = ()  # those who won in another

    @classmethod
    def of(cls, episode: str, players: Iterable[Winner]) -> Self:
        """Makes an episode's recap from all who played in it, in the order that they did.

        A recap has one total, so it has one currency: that of the latest prize.
        """
        players = list(players)
        paid = [player for player in players if player.amount]
        currency = (paid or players)[-1].currency if players else DOLLARS
        winners = [winner for winner in paid if winner.currency.sign == currency.sign]
        left_out = tuple(winner for winner in paid if winner not in winners)
        return cls(episode, tuple(sorted(winners, key=lambda winner: -winner.amount)), currency, left_out)

    @property
    def warning(self) -> str:
        if not self.left_out:
            return ""
        prizes = listed(f"{name or 'a walk-on'} ({currency.write(amount)})" for name, amount, currency in self.left_out)
        return f"The recap and its total leave out what was won in another currency: {prizes}."

    @property
    def total(self) -> int:
        return sum(winner.amount for winner in self.winners)
