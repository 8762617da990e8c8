"""Everything that can be asked of a show, and who is asking."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from studio.games.interface import Loading, Rules


@dataclass(frozen=True, slots=True)
class Source:
    kind: Literal["console", "osc", "hardware", "restart"]
    name: str = ""
    simulated: bool = False

    def __str__(self) -> str:
        return self.name or self.kind


CONSOLE = Source("console")


@dataclass(frozen=True, slots=True)
class Start:
    game: str
    contestant: str = ""
    loading: Loading = field(default=(), repr=False)  # chosen, which only a rehearsal allows


@dataclass(frozen=True, slots=True)
class Deal:
    """A start once its rules are read and its loading is drawn. The controller makes these."""

    rules: Rules
    contestant: str
    loading: Loading = field(repr=False)


@dataclass(frozen=True, slots=True)
class Propose:
    """A die face, a chest, "stop" or "continue". With `kind`, it suits only a game played that way."""

    value: int | str
    kind: Literal["roll", "pick"] | None = None


@dataclass(frozen=True, slots=True)
class Take:
    """Commits the pending value or the next beat. `at` is the seq that the sender is looking at."""

    at: int | None = None


@dataclass(frozen=True, slots=True)
class Adjust:
    """Changes one of the operator's settings for the boards."""

    what: Literal["host_text", "mute", "level", "lineup", "audition"]
    value: str | int


class Press(StrEnum):
    """The commands that carry nothing. None of them toggles."""

    REJECT = "reject"
    DEMO = "demo"
    HOLD = "hold"
    RESUME = "resume"
    CLEAR = "clear"
    SHOW = "show"
    PING = "ping"


Command = Start | Propose | Take | Adjust | Press
Action = Deal | Propose | Take | Adjust | Press
"""A command with nothing left to chance, as the journal keeps it."""


@dataclass(frozen=True, slots=True)
class Reply:
    status: Literal["ok", "error", "denied"]
    seq: int
    error: str = ""
