"""A *question* is a reason to doubt a prize. The prize is not payable until an entry settles it, but play goes on.

journal/played.py works them out from the journal. Most are raised by one entry, and are settled by `GiveReason` for it.
A second prize is settled by one of the rulings in people/commands.py, or by throwing a game out. A game with no name is
settled by giving it one.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from studio.common.text import listed
from studio.show.people.commands import PlayTwice
from studio.show.people.names import is_a_name
from studio.show.people.players import People

DOUBLE_PAYMENT = "DOUBLE PAYMENT"
THE_OPERATOR = "the operator"
_MOST_THROWS_APART = 3  # More than this, in one game, are one question.


class Kind(StrEnum):
    RULING = "ruling"
    THROW = "throw"
    CHEST_CARD = "chest's card"
    LOADING = "loading"
    ALTERNATE = "alternate"
    OTHER_NAME = "other name"
    NO_NAME = "no name"
    SECOND_PRIZE = "second prize"

    @property
    def is_only_for_live_shows(self) -> bool:
        return self in (Kind.NO_NAME, Kind.SECOND_PRIZE)

    @property
    def ready_reasons(self) -> tuple[str, ...]:
        """Lists the usual reasons, which the console offers so that nobody need type."""
        return {
            Kind.THROW: (
                "The die was being handled",
                "The tray misread",
                "A button was pressed by accident",
                "It was for the cameras, and not for play",
            ),
            Kind.CHEST_CARD: ("The wrong card was in the chest, and the board stands", "The card did match"),
            Kind.LOADING: ("The order of play changed", "The remote sent the wrong name"),
            Kind.ALTERNATE: ("The alternate played the whole game, which was started under the wrong name",),
            Kind.OTHER_NAME: ("It is the same person, who was started under a wrong name",),
        }.get(self, ())


@dataclass(frozen=True, slots=True)
class Question:
    kind: Kind
    games: tuple[int, ...]  # none, if it is about the show and no one game
    subject: str  # what happened, as a sentence with no full stop
    entries: tuple[int, ...] = ()  # those that need a reason. A second prize has none, nor has a missing name.
    by: str = ""
    why: str = ""

    @property
    def id(self) -> str:
        return f"entry {self.entries[0]}" if self.entries else f"{self.kind} in game {self.games[0]}"

    @property
    def is_open(self) -> bool:
        return not (self.by and self.why)

    @property
    def text(self) -> str:
        """Says what happened, and what that lacks."""
        if self.kind is Kind.SECOND_PRIZE:
            return f"{DOUBLE_PAYMENT}: {self.subject}, and the producer has not ruled."
        if self.kind is Kind.NO_NAME:
            return f"{self.subject}, so nobody can be paid for it."
        entries = f"{'entry' if len(self.entries) == 1 else 'entries'} {listed(self.entries)}"
        return f"{self.subject} ({entries}). {'Nobody is named for that' if self.why else 'No reason is given'}."


def questions_on_second_prizes(people: People) -> Iterator[Question]:
    for games in people.second_prizes:
        names = dict.fromkeys(people.players[game].name or "a walk-on" for game in games)
        yield Question(Kind.SECOND_PRIZE, games, f"{listed(names, 'or')} seems to have had games {listed(games)}")


def questions_on_missing_names(people: People) -> Iterator[Question]:
    """Doubts each game with no name, since it may be the game of somebody who then plays under their own."""
    for game, player in people.counting.items():
        if not is_a_name(player.name):
            yield Question(Kind.NO_NAME, (game,), f"Game {game} has no contestant's name")


def ruling_that_allows(second_prize: Question, people: People, by: str, why: str) -> PlayTwice:
    player = people.players[second_prize.games[-1]]
    return PlayTwice(player.person, player.name, len(second_prize.games), by, why)


def with_floods_joined(questions: Iterable[Question]) -> list[Question]:
    """Joins a game's throws into one question if there are many, as there are from a noisy device."""
    questions = list(questions)
    throws_of: dict[tuple[int, ...], list[Question]] = defaultdict(list)
    for question in questions:
        if question.kind is Kind.THROW:
            throws_of[question.games].append(question)
    joined = []
    for question in questions:
        throws = throws_of[question.games] if question.kind is Kind.THROW else []
        if len(throws) <= _MOST_THROWS_APART:
            joined.append(question)
        elif question is throws[0]:
            entries = tuple(throw.entries[0] for throw in throws)
            joined.append(Question(Kind.THROW, question.games, f"{len(throws)} throws were not taken", entries))
    return joined
