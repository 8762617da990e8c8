"""An audited record, set out for people: a line for each entry, each game's result, and the count of the dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from studio.common.money import Currency, Total
from studio.common.text import listed
from studio.games.game import Outcome
from studio.journal.reader import Row
from studio.show.commands import Action, SealedStart
from studio.show.console_commands import TakeOver
from studio.show.doubts import AdoptGame
from studio.show.game_history import GameHistory
from studio.show.played_index import PlayedIndex
from studio.show.questions import Question
from studio.show.results import Episode
from studio.show.sources import Source
from studio.show.traits import ListedIn, Traits

Status = Literal["official", "voided", "undone", "demonstration", "not taken", ""]
NO_REASON = "NO REASON GIVEN"
_NO_EPISODE = Episode("")


@dataclass(slots=True)
class LedgerLine:
    n: int
    game: int  # 0 if it is about no game
    action: Action
    at: datetime
    timecode: str
    source: Source
    text: str  # as it was logged
    summary: str  # the same, without the word "Ruling" or a seal's digest
    has_new_picture: bool  # for the boards
    digest: str  # of the seal that it made or printed, if any
    bank: int | None  # None if the line was not made while its game was in hand
    winnings: int | None
    hash: str
    status: Status
    rate: str  # of its timecode
    by: str = ""
    why: str = ""
    explained_at: int = 0  # the entry that gave the reason, if it came afterwards
    entered: str = ""  # for a TAKE of a move or a decision: who proposed it
    floor_read: str = ""  # what the floor had proposed instead, if anything
    cost: str = ""  # for a ruling on a game: the prize before it and after it
    question: Question | None = None  # that it raised, settled or not. Every ruling raises one.
    is_of_a_demonstration: bool = False  # Unlike the status, this stays true if it is undone or voided.

    @property
    def traits(self) -> Traits:
        return self.action.traits

    @property
    def listed_in(self) -> ListedIn:
        """Says where the papers list this line. A planned take-over is no incident."""
        return "day sheet" if isinstance(self.action, TakeOver) and self.action.planned else self.traits.listed_in

    @property
    def kind(self) -> str:
        return self.traits.kind

    @property
    def flag(self) -> str:
        if self.question is None or not self.question.is_open:
            return ""
        return "NOBODY NAMED" if self.why else NO_REASON

    def belongs_with(self, other: "LedgerLine") -> None:
        self.game = other.game
        self.bank = other.bank
        self.winnings = other.winnings


class PublishedSeal(NamedTuple):
    digest: str
    text: str  # empty until the seal is opened
    is_overdue: bool  # Its game has been closed, but its key was missing then.


@dataclass
class TapedGame:
    history: GameHistory
    lines: list[LedgerLine]
    seals: list[PublishedSeal]
    adoption: AdoptGame | None = None  # if the producer counted it from another copy
    questions: Sequence[Question] = ()  # the open ones, which keep its prize from being paid
    officer_replacements: tuple[LedgerLine, ...] = ()  # those that came before this game
    other_lines: Sequence[LedgerLine] = ()  # filed under no game, but bearing on this: an alternate, or a ruling
    episode: Episode = _NO_EPISODE  # that it counts in, which a walk-on's booking does not say
    is_walk_on: bool = False

    @property
    def flag(self) -> str:
        return " ".join(question.text for question in self.questions)

    @property
    def is_payable(self) -> bool:
        return self.status == "official" and not self.questions

    @property
    def status(self) -> str:
        outcome = self.history.game.outcome
        if outcome is Outcome.PLAYING:
            return "unfinished"
        return "official" if outcome.counts else "voided"

    @property
    def prize(self) -> int:
        return self.history.game.winnings or 0

    @property
    def currency(self) -> Currency:
        return self.history.game.currency

    @property
    def written_prize(self) -> str:
        return self.currency.write(self.prize)

    @property
    def day(self) -> str:
        if self.adoption:
            return datetime.fromisoformat(self.adoption.began).date().isoformat()
        start = next(line for line in self.lines if isinstance(line.action, SealedStart))
        return start.at.date().isoformat()

    def describe(self) -> str:
        booking = self.history.booking
        episode = f", episode {booking.episode}" if booking.episode else ""
        return f"{booking.contestant or 'a walk-on'}, {self.history.game.rules.title}{episode}"


class Payout(NamedTuple):
    """What some games come to."""

    total: Total
    not_payable: Total  # the part of that which has an open question
    payable: Total
    games_in_question: list[int]

    @classmethod
    def of(cls, games: Sequence[TapedGame]) -> "Payout":
        def total_of(is_counted: Callable[[TapedGame], bool]) -> Total:
            return Total.of((game.prize if is_counted(game) else 0, game.currency) for game in games)

        def is_in_question(game: TapedGame) -> bool:
            return game.status == "official" and not game.is_payable

        numbers = [game.history.number for game in games if is_in_question(game)]
        return cls(total_of(lambda _: True), total_of(is_in_question), total_of(lambda game: game.is_payable), numbers)

    @property
    def flag(self) -> str:
        if not self.games_in_question:
            return ""
        games = f"{'game' if len(self.games_in_question) == 1 else 'games'} {listed(self.games_in_question)}"
        return f"{self.not_payable} of this total is not payable ({games})."


@dataclass
class Ledger:
    show: str
    head: Row
    lines: list[LedgerLine]
    games: list[TapedGame]
    dice: dict[tuple[str, str], Counter[int]]  # how often each face came, by the die's name and the roll's status
    index: PlayedIndex

    @property
    def total(self) -> Total:
        return Payout.of(self.games).total

    def warnings(self) -> list[str]:
        """Lists what a reader of the papers must not miss, though the record is intact."""
        found = [
            line.question.text if line.question.is_open else f"{line.summary}."
            for line in self.lines
            if line.question and line.traits.about == "show"
        ]
        if not self.lines:
            found.append("The record is empty. If games were taped, its folder was copied without live.sqlite-wal.")
        for game in self.games:
            whose = f"Game {game.history.number}, of {game.history.booking.contestant or 'a walk-on'},"
            if game.flag:
                found.append(f"{whose} is not payable. {game.flag}")
            if any(seal.is_overdue for seal in game.seals):
                cure = "Bring it with `studio key --import`, and the live console opens it."
                found.append(f"{whose} has an unopened seal, because the key was missing when it closed. {cure}")
            elif not all(seal.text for seal in game.seals):
                found.append(f"Game {game.history.number} is still sealed. Its seal stays unopened until it is closed.")
        return found

    def days(self) -> dict[str, list[TapedGame]]:
        days = defaultdict(list)
        for game in self.games:
            days[game.day].append(game)
        return days

    def episodes(self) -> dict[Episode, list[TapedGame]]:
        episodes = defaultdict(list)
        for game in self.games:
            episodes[game.episode].append(game)
        return episodes
