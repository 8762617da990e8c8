"""What a game must provide to be played by the show.

A game is two classes. Its `Rules` are its checked rule file, and say how its move and its beats are named. Its `Pieces`
are one position, and give the next position for a move. Everything else, from the course of a game in game.py to the
console and the paperwork, works through these two, and so knows no game by name.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    field_validator,
    model_serializer,
)

from studio.common.errors import Refused
from studio.common.files.user_files import FORMAT, FileModel, Format, read_with
from studio.common.money import DOLLARS, Currency
from studio.common.text import one_line
from studio.games.picture import OwnFields, Picture

MAX_AMOUNT = 10_000_000
MAX_TITLE = 40
MAX_CHOICES = 16
"""The console has a button and a key for this many moves."""
MAX_SECTIONS = 26
"""The board has room for this many places along a track, and a theme can give each a name and a picture."""

DIE_MOVE = "roll"
"""The name of a move that is played with the studio's die. The paperwork counts the faces of such moves."""
DIE_FACES = range(1, 7)

Loading = tuple[int, ...]
"""The secret value behind each move, in order: what each chest holds. It is empty for a game that hides nothing."""

Shuffle = Callable[[list[int]], None]

OpenedValues = Mapping[int, int]
"""The values of a loading that have been opened, by move."""

TypedPosition = Mapping[str, str]
"""What the operator typed for "Set the pieces", by the key of each `PositionField`."""

Fact = tuple[str, int | str]
"""A name below /studio/now/, and its value."""

PieceState = Literal["in_play", "token", "reachable", "removed", "picked", "opened", "won", "lost"]
"""What a section or a chest on the set is lit as."""


def read_prize(typed: object, currency: Currency = DOLLARS) -> int:
    amount = currency.read(typed)
    if not 0 < amount <= MAX_AMOUNT:
        span = f"{currency.write(1)} to {currency.write(MAX_AMOUNT)}"
        raise Refused(f"{amount} is out of range. Use an amount from {span}.")
    return amount


def currency_so_far(info: ValidationInfo) -> Currency:
    """Gives the currency of the rules that are being checked."""
    currency: Currency = info.data.get("currency", DOLLARS)
    return currency


def read_in_currency(reader: Callable[[object, Currency], object]) -> BeforeValidator:
    """Does what `read_with` does, for a reader that needs the rules' currency."""

    def validate(value: object, info: ValidationInfo) -> object:
        try:
            return reader(value, currency_so_far(info))
        except Refused as refusal:
            raise ValueError(str(refusal)) from None

    return BeforeValidator(validate)


def _read_title(typed: object) -> str:
    title = one_line(str(typed), "It", MAX_TITLE)
    if not title:
        raise Refused("It is empty. Give it some text.")
    return title


Amount = Annotated[int, read_in_currency(read_prize)]
Title = Annotated[str, read_with(_read_title)]


class Result(StrEnum):
    """How one move went."""

    SAFE = "safe"
    WON = "won"
    LOST = "lost"
    LAST = "last"  # It was safe, and nothing is left to play, so the contestant keeps the bank.


@dataclass(frozen=True, slots=True)
class Choice:
    """A move that the operator can enter, such as a face of the die or a chest. Moves count from 1."""

    move: int
    label: str
    available: bool


@dataclass(frozen=True, slots=True)
class Prospect:
    """One way that the next move can go, in words. It is worked out from public facts alone."""

    when: str  # such as "3 of 8"
    result: Result
    effect: str  # such as "loses everything"


@dataclass(frozen=True, slots=True)
class PositionField:
    """One field of the "Set the pieces" form. The journal stores its key, so only its words may be changed."""

    key: str
    name: str
    text: str
    hint: str = ""

    @property
    def label(self) -> str:
        return f"{self.name}, {self.hint}" if self.hint else self.name


@dataclass(frozen=True, slots=True)
class KeyToPosition:
    """A number that the "Set the pieces" form takes, and what the board shows in that place."""

    number: int
    name: str
    state: Literal["plain", "occupied", "removed"]


@dataclass(frozen=True, slots=True)
class Briefing:
    """A game's rules in plain sentences, which are addressed to its contestant."""

    play: Sequence[str]  # how the game goes
    prizes: Sequence[str]  # what can be won and lost
    offer: str  # when they may stop


class Rules(FileModel, ABC):
    """A checked rule file. The console makes its Rules form from the fields and their titles."""

    default_file: ClassVar[Path]  # the rules that are used when a show names none
    move_name: ClassVar[str]  # one word, which also names the move's OSC address and its button action
    move_beat: ClassVar[str]  # the beat, and so the cue, that taking a move gives
    settle_beat: ClassVar[str]  # the beat that follows a safe move
    max_choices: ClassVar[int]  # the most moves that any rule file of this game offers
    has_loading: ClassVar[bool] = False  # a secret value is behind each move, so the game is sealed

    format: Format = FORMAT
    game: str
    currency: Currency = Field(DOLLARS, title="Currency")  # It comes before the amounts, which are read in it.
    title: Title
    version: Title = Field(title="Version")
    top_prize: Amount = Field(title="Top prize")

    @field_validator("currency", mode="before")
    @classmethod
    def _check_currency_is_a_table(cls, table: object) -> object:
        if not isinstance(table, dict | Currency):
            raise ValueError('it must be a table. End the file with [currency], and under it pattern = "{amount} €".')
        if isinstance(table, dict) and (strays := [key for key in table if key in cls.model_fields]):
            raise ValueError(f"{strays[0]} has become part of this table. Move [currency] to the end of the file.")
        return table

    @model_serializer(mode="wrap")
    def _leave_dollars_out(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Dumps rules in dollars without a currency, since dumps are compared with those that are already stored."""
        fields: dict[str, Any] = dump(self)
        if self.currency == DOLLARS:
            fields.pop("currency", None)
        return fields

    @abstractmethod
    def opening_position(self, loading: Loading) -> "Pieces":
        """Gives the position at the start of a game. Refuses a loading that does not suit these rules."""

    def briefing(self) -> Briefing:
        """Explains these rules to a contestant. Unless a game overrides it, this says what is true of every game."""
        most = self.currency.write(self.top_prize)
        return Briefing(
            play=[f"You play one {self.move_name} at a time. Each can change your bank, or end the game."],
            prizes=[f"The most that you can win is {most}.", "If you lose, you leave with nothing."],
            offer="From time to time, the host will offer you the choice to stop.",
        )

    def draw_loading(self, shuffle: Shuffle, opened: OpenedValues | None = None) -> Loading:
        """Draws a loading in the order that `shuffle` gives. Values that are `opened` stay where they were found."""
        return ()

    def amounts_by_move(self, value: int) -> tuple[int, ...]:
        """Gives what a value of the loading is worth if it is opened at the first move, the second, and so on."""
        return (value,)

    @cached_property
    def placeholder_loading(self) -> Loading:
        """Gives the values in the rule file's own order, which is no secret.

        It is used wherever the real loading must not be.
        """
        return self.draw_loading(lambda values: None)

    @classmethod
    def feedback(cls, picture: Picture) -> Iterable[Fact]:
        """Gives facts for control surfaces, beyond the fields of `picture`, which are sent anyway."""
        return ()

    @property
    def piece_count(self) -> int:
        """Counts the sections or chests that the set's lights could show."""
        return 0

    @classmethod
    def piece_states(cls, picture: Picture, progress: float) -> dict[int, PieceState]:
        """Gives the state that the set's lights show for each piece, by its number.

        `progress` runs from 0 at a move's TAKE to 1 at its reveal. Before 1, nothing may depend on the move's result.
        """
        return {}


def state_of_ending(picture: Picture) -> PieceState | None:
    """Gives how the last piece to be played is lit if that move won or lost, or else None.

    A demonstration has no outcome of its own, so its beat is used.
    """
    endings: dict[str | None, PieceState] = {"won": "won", "demo-win": "won", "lost": "lost", "demo-lose": "lost"}
    return endings.get(picture["beat"] if picture["demo"] else picture["outcome"])


class Pieces(ABC):
    """A position in a game. Each subclass is a frozen dataclass, so a method that plays returns a new position."""

    __slots__ = ()
    rules: Rules
    bank: int

    def write(self, amount: int) -> str:
        return self.rules.currency.write(amount)

    # Playing

    @abstractmethod
    def choices(self) -> Sequence[Choice]: ...

    @abstractmethod
    def read_move(self, typed: int | str) -> int:
        """Reads the move that `typed` names. Refuses one that cannot be played now."""

    @abstractmethod
    def play(self, move: int) -> tuple["Pieces", Result]:
        """Plays the move, and changes the bank."""

    @abstractmethod
    def settle(self) -> "Pieces":
        """Does what follows a safe move, such as removing a section or raising the amounts."""

    @abstractmethod
    def offer_due(self) -> bool:
        """Says whether the contestant may stop before the next move."""

    @abstractmethod
    def public_fields(self) -> OwnFields:
        """Gives this game's fields of the public view. Only what is listed here leaves the show."""

    # For a game with a loading

    def opened_values(self) -> OpenedValues:
        return {}

    def with_value_behind(self, move: int, value: int) -> Self:
        """Gives the same position, with the unopened values rearranged so that `value` is behind `move`."""
        return self

    # Rulings

    def with_bank(self, amount: int) -> Self:
        return replace(self, bank=amount)  # type: ignore[type-var]

    @abstractmethod
    def position_fields(self) -> Sequence[PositionField]:
        """Gives this position as a form that the operator can edit."""

    def position_key(self) -> Sequence[KeyToPosition]:
        """Says what the numbers in the form of `position_fields` stand for, if it has any."""
        return ()

    @abstractmethod
    def set_to(self, typed: TypedPosition) -> "Pieces":
        """Gives the position that the form describes, ready for the next move. Refuses one that is not consistent."""

    # Odds

    @abstractmethod
    def chances(self) -> list[tuple[Result, int]]:
        """Lists the equally likely ways that the next move can go, each with the bank after it. These are public."""

    @abstractmethod
    def after_chance(self, index: int) -> "Pieces":
        """Gives the position after the one of `chances` at `index`."""

    @abstractmethod
    def memo_key(self) -> Hashable:
        """Gives a key that is equal for positions with the same future, so that their odds are worked out once."""

    # Words for the operator and the log

    def label(self, move: int) -> str:
        return str(move)

    @abstractmethod
    def prospects(self) -> Sequence[Prospect]: ...

    @abstractmethod
    def describe_move(self, move: int) -> str:
        """Says what playing `move` would do, such as "open chest C". It must give no secret away."""

    @abstractmethod
    def describe_settle(self) -> str:
        """Says what `settle` would do, such as "remove $12,500"."""

    @abstractmethod
    def describe_played(self) -> str:
        """Describes the move that led to this position."""

    @abstractmethod
    def describe_settled(self) -> str:
        """Describes the settling that led to this position."""
