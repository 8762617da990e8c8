"""Everything that can be asked of a show, and who is asking. The producer's rulings are in rulings.py."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, SerializeAsAny

from studio.common.timecode import JamSync
from studio.games.interface import Loading, Rules
from studio.games.rule_files import rules_from
from studio.sealing.seals import Seal
from studio.show.booking import Booking
from studio.show.rulings import Ruling


class Source(NamedTuple):
    kind: Literal["console", "osc", "hardware", "restart"]
    name: str = ""
    simulated: bool = False
    control: str = ""  # of a device

    def __str__(self) -> str:
        return f"{self.name} {self.control}".strip() or self.kind


CONSOLE = Source("console")


@dataclass(frozen=True, slots=True)
class Start:
    game: str
    contestant: str = ""
    loading: Loading = field(default=(), repr=False)  # chosen, which only a rehearsal allows
    booking: Booking | None = None  # from the rundown, and then it names the game and the contestant


@dataclass(frozen=True, slots=True)
class SealedStart:
    """A start once its rules are read and its loading is sealed. The dealer makes these."""

    rules: Annotated[SerializeAsAny[Rules], BeforeValidator(lambda data: rules_from(data, "its rules"))]
    booking: Booking
    seal: Seal | None
    restart: bool = False  # by a ruling


@dataclass(frozen=True, slots=True)
class Propose:
    """A die face, a chest, "stop" or "continue". With `kind`, it suits only a game played that way."""

    value: int | str
    kind: Literal["roll", "pick"] | None = None


@dataclass(frozen=True, slots=True)
class Take:
    """Commits the pending value or the next beat. `at` is the seq that the sender is looking at."""

    at: int | None = None
    found: int | None = None  # the opening value of the chest that this opens, which the dealer fills in


@dataclass(frozen=True, slots=True)
class AdjustOutputs:
    """Changes one of the operator's settings for the boards."""

    what: Literal["host_text", "mute", "level", "lineup", "audition"]
    value: str | int


class Press(StrEnum):
    """The commands that carry nothing. None of them toggles."""

    NEXT = "next"
    REJECT = "reject"
    DEMO = "demo"
    HOLD = "hold"
    RESUME = "resume"
    CLEAR = "clear"
    SHOW = "show"
    PING = "ping"


@dataclass(frozen=True, slots=True)
class RecallGame:
    """Takes an earlier game in hand again, so that the producer can rule on it."""

    number: int


@dataclass(frozen=True, slots=True)
class CloseGame:
    """No demonstration is to follow, so the game's seal can be opened."""


@dataclass(frozen=True, slots=True)
class PickUp:
    """Plays a past beat again for the cameras."""

    beat: int  # its seq
    by: str = ""
    why: str = ""
    picture: dict[str, Any] = field(default_factory=dict)  # from the journal


@dataclass(frozen=True, slots=True)
class EndPickUp:
    pass


@dataclass(frozen=True, slots=True)
class GiveReason:
    """Who made an earlier ruling, and why."""

    ruling: int  # its seq
    by: str
    why: str


@dataclass(frozen=True, slots=True)
class SetClock:
    jam: JamSync | None  # None is the time of day


@dataclass(frozen=True, slots=True)
class AppointOfficer:
    """Names the compliance officer, with the scrypt hash of a passphrase."""

    name: str
    proof: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class PrintLoading:
    """The officer prints a loading: the next chest game's, or the one in play."""

    ahead: bool
    seal: Seal | None = None  # the dealer's to fill in


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that belongs in the record and changes nothing."""

    text: str


@dataclass(frozen=True, slots=True)
class LockRemotes:
    """Locks remotes out, or lets them in again."""

    on: bool


@dataclass(frozen=True, slots=True)
class TakeOver:
    """A spare, or a restored copy, takes the show."""

    epoch_heard: int = 0
    behind: int = 0  # how many entries the boards had that this record lacks


ConsoleCommand = (
    RecallGame
    | CloseGame
    | Ruling
    | PickUp
    | EndPickUp
    | GiveReason
    | SetClock
    | AppointOfficer
    | PrintLoading
    | Remark
    | LockRemotes
    | TakeOver
)
"""What only the console itself may ask."""

Command = Start | Propose | Take | AdjustOutputs | Press | ConsoleCommand
Action = SealedStart | Propose | Take | AdjustOutputs | Press | ConsoleCommand
"""A command with nothing left to chance, as the journal keeps it."""


@dataclass(frozen=True, slots=True)
class Reply:
    status: Literal["ok", "error", "denied"]
    seq: int
    error: str = ""


def is_urgent(command: Command) -> bool:
    """It must work even when the journal cannot be written."""
    return isinstance(command, Press) and command in (Press.HOLD, Press.CLEAR)
