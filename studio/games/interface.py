"""What every game provides: its `Rules`, and the `Pieces` that they set out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from studio.common.errors import Refused
from studio.common.text import dollars, one_line, read_amount
from studio.common.user_files import FORMAT, FileModel, Format, read_with

MAX_AMOUNT = 10_000_000
MAX_TITLE = 40

Loading = tuple[int, ...]
"""What each hiding place holds, in order. It is secret, and empty for a game that hides nothing."""

Shuffle = Callable[[list[int]], None]

Found = Mapping[int, int]
"""What the hiding places that have been opened held, by move."""

Layout = Mapping[str, str]
"""A position as a form that the producer can fill in: each field's name, and its text."""


def read_prize(typed: object) -> int:
    amount = read_amount(typed)
    if not 0 < amount <= MAX_AMOUNT:
        raise Refused(f"{amount} is out of range. Use an amount from $1 to {dollars(MAX_AMOUNT)}.")
    return amount


def _read_title(typed: object) -> str:
    if not (title := one_line(str(typed), "It", MAX_TITLE)):
        raise Refused("It is empty. Give it some text.")
    return title


Amount = Annotated[int, read_with(read_prize)]
Title = Annotated[str, read_with(_read_title)]


class Result(StrEnum):
    SAFE = "safe"
    WON = "won"
    LOST = "lost"
    LAST = "last"  # safe, with nothing left to play


@dataclass(frozen=True, slots=True)
class Choice:
    """A move that the operator can enter: a die face or a chest."""

    move: int
    label: str
    open: bool


@dataclass(frozen=True, slots=True)
class Prospect:
    """One way that the next move can go, worked out from public facts alone."""

    when: str
    result: Result
    means: str


class Rules(FileModel, ABC):
    """A checked rule file."""

    move_name: ClassVar[Literal["roll", "pick"]]
    move_beat: ClassVar[str]
    settle_beat: ClassVar[str]

    format: Format = FORMAT
    game: str
    title: Title
    version: Title = Field(title="Version")
    top_prize: Amount = Field(title="Top prize")

    def draw(self, shuffle: Shuffle, found: Found | None = None) -> Loading:
        """A loading in the order that `shuffle` gives it, but for what has been `found`."""
        return ()

    @cached_property
    def placeholder_loading(self) -> Loading:
        """The rule file's own order, which is no secret."""
        return self.draw(lambda values: None)

    @abstractmethod
    def set_out(self, loading: Loading) -> "Pieces":
        """The opening position."""


class Pieces(ABC):
    """A position. It is frozen: each method that plays returns a new one."""

    __slots__ = ()
    rules: Rules
    bank: int

    def label(self, move: int) -> str:
        return str(move)

    def found(self) -> Found:
        return {}

    def holding(self, move: int, value: int) -> Self:
        """The same position, were `value` to be behind `move`."""
        return self

    def with_bank(self, amount: int) -> Self:
        return replace(self, bank=amount)  # type: ignore[type-var]

    @abstractmethod
    def layout(self) -> Layout: ...

    @abstractmethod
    def laid_out(self, layout: Layout) -> "Pieces":
        """The position that `layout` describes, ready for the next move, if it is a consistent one."""

    @abstractmethod
    def read_move(self, typed: int | str) -> int:
        """The move that `typed` names, if it can be played now."""

    @abstractmethod
    def play(self, move: int) -> tuple["Pieces", Result]:
        """Lands or opens, and banks."""

    @abstractmethod
    def settle(self) -> "Pieces":
        """What follows a safe move: a section goes, or the board rises."""

    @abstractmethod
    def offer_due(self) -> bool: ...

    @abstractmethod
    def chances(self) -> list[tuple[Result, int]]:
        """The equally likely ways that the next move can go, each with the bank after it. These are public."""

    @abstractmethod
    def by_chance(self, index: int) -> "Pieces":
        """The position after one of those."""

    @abstractmethod
    def memo_key(self) -> Hashable:
        """Equal for positions that have the same future."""

    @abstractmethod
    def public(self) -> dict[str, Any]:
        """This game's fields of the public view. Only what is listed here leaves the show."""

    @abstractmethod
    def choices(self) -> Sequence[Choice]: ...

    @abstractmethod
    def prospects(self) -> Sequence[Prospect]: ...

    @abstractmethod
    def describe_move(self, move: int) -> str:
        """What playing `move` would do, as an order, and giving away no secret."""

    @abstractmethod
    def describe_settle(self) -> str:
        """What `settle` would do, as an order."""

    @abstractmethod
    def describe_played(self) -> str:
        """The move that led here, for the log."""

    @abstractmethod
    def describe_settled(self) -> str:
        """The settling that led here, for the log."""
