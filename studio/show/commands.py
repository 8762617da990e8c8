"""Everything that can be asked of a show, and who is asking.

More commands are in rulings.py, doubts.py, asides.py and cards.py.

The journal stores these by their fields' names, so renaming a field needs a migration in journal/entries.py.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from studio.common.timecode import JamSync
from studio.games.game import Move
from studio.games.interface import Loading
from studio.games.rule_files import RuleFiles
from studio.sealing.seals import Seal
from studio.show.asides import Aside
from studio.show.booking import Booking
from studio.show.cards import HideCard, ShowCard
from studio.show.doubts import AdoptGame, SettleDoubt, Sighting, StoredRules
from studio.show.rulings import Ruling


class Source(NamedTuple):
    """Who gave a command. The kind "restart" is the console acting by itself, as it does when it resumes a show."""

    kind: Literal["console", "osc", "hardware", "restart"]
    name: str = ""
    simulated: bool = False
    control: str = ""  # which button or die of a device

    def __str__(self) -> str:
        return f"{self.name} {self.control}".strip() or self.kind

    @property
    def is_automatic(self) -> bool:
        return self.kind == "restart"

    @property
    def sender(self) -> str:
        """Who this is for the log's rate limit. A remote, named "OSC HOST:PORT", counts as one whatever its port."""
        return self.name.rpartition(":")[0] if self.kind == "osc" else str(self)


CONSOLE = Source("console")
AUTOMATIC = Source("restart")


# Commands of play, which the operator, a remote or a device may give.


@dataclass(frozen=True, slots=True)
class Start:
    game: str
    contestant: str = ""
    loading: Loading = field(default=(), repr=False)  # a chosen one, which only a rehearsal allows
    booking: Booking | None = None  # a line of the rundown, which then names the game and the contestant


@dataclass(frozen=True, slots=True)
class SealedStart:
    """A `Start` once its rules have been read and its loading has been sealed. This is what the journal keeps."""

    rules: StoredRules
    booking: Booking
    seal: Seal | None
    restart: bool = False  # it follows the ruling "Throw out, restart"
    clears_host_text: bool = False


@dataclass(frozen=True, slots=True)
class StandBy:
    """Loads a line of the rundown with nothing on air. The next TAKE starts its game."""

    booking: Booking | None = None  # None asks for the next in the rundown, which is then filled in.


@dataclass(frozen=True, slots=True)
class Propose:
    """Puts a move, "stop" or "continue" up for the operator to take or reject. It commits nothing."""

    value: int | str
    kind: str | None = None  # the name of a move, such as "roll". A game that is played otherwise then refuses it.


@dataclass(frozen=True, slots=True)
class Take:
    """Commits the proposed value, or settles the last move."""

    at: int | None = None  # the seq that the sender is looking at
    found: int | None = None  # the opening value of the chest that this opens, which the dealer fills in
    floor_read: str = ""  # what the floor read after the operator had typed another move, which no entry has


@dataclass(frozen=True, slots=True)
class AdjustOutputs:
    """Changes one of the operator's settings for the boards."""

    what: Literal["host_text", "mute", "level", "lineup", "audition"]
    value: str | int


class Press(StrEnum):
    """The commands that carry no value. None of them toggles, so a repeated one does no harm."""

    NEXT = "next"
    REJECT = "reject"
    DEMO = "demo"
    HOLD = "hold"
    RESUME = "resume"
    CLEAR = "clear"
    SHOW = "show"
    PING = "ping"


# Commands that only the console may give.


@dataclass(frozen=True, slots=True)
class RecallGame:
    """Makes an earlier game the game in hand again, so that the producer can rule on it."""

    number: int
    contestant: str | None = None  # as any correction has left it


@dataclass(frozen=True, slots=True)
class RestoreReading:
    """Rejects a typed move, and makes the one from the floor or a remote pending again."""

    move: Move
    source: Source


@dataclass(frozen=True, slots=True)
class CloseGame:
    """No demonstration is to follow, so the game's seal can be opened."""


@dataclass(frozen=True, slots=True)
class PickUp:
    """Plays a past beat again for the cameras. The game does not change."""

    beat: int  # its seq
    by: str = ""
    why: str = ""
    picture: dict[str, Any] = field(default_factory=dict)  # the game as it was then, which is read from the journal
    booking: Booking | None = None  # of that game, which is read from the journal too
    beat_text: str = ""  # and so is this
    waits: bool = False  # It stands on its first frame until TAKE plays it.
    first_frame: dict[str, Any] = field(default_factory=dict)  # the picture before the beat
    fires_cues: bool = False
    cues: tuple[str, ...] = ()  # those that the beat had, if it fires them


@dataclass(frozen=True, slots=True)
class PlayPickUp:
    """What TAKE does to a pick-up that is waiting."""


@dataclass(frozen=True, slots=True)
class EndPickUp:
    """Puts the game back on the board."""


@dataclass(frozen=True, slots=True)
class GiveReason:
    """Says who made an earlier ruling, and why."""

    ruling: int  # its seq
    by: str
    why: str


@dataclass(frozen=True, slots=True)
class SetClock:
    jam: JamSync | None  # With None, timecode is the time of day.


@dataclass(frozen=True, slots=True)
class AppointOfficer:
    """Names the compliance officer."""

    name: str
    proof: str = field(repr=False)  # the hash of the officer's passphrase


@dataclass(frozen=True, slots=True)
class ReplaceOfficer:
    """The producer's ruling when the passphrase has been forgotten. Any loading that was drawn before it is void."""

    name: str
    proof: str = field(repr=False)
    by: str = ""
    why: str = ""


@dataclass(frozen=True, slots=True)
class PrintLoading:
    """Records that the officer is printing a loading."""

    ahead: bool  # the next game's, and not the one in play
    seal: Seal | None = None  # which the dealer fills in
    with_cards: bool = False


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

    epoch_heard: int = 0  # the highest that any other console is known to have reached
    behind: int = 0  # how many entries the boards had that this record lacks
    missing: tuple[Sighting, ...] | None = None  # entries that no copy within reach had. The first release kept none.


@dataclass(frozen=True, slots=True)
class HandOver:
    """Asks the spare to take over. It does so when this entry reaches it through the mirror."""

    spare: str  # the name in its report


@dataclass(frozen=True, slots=True)
class OpenSeals:
    """Opens the seals of games that were closed while their key was missing."""

    seals: tuple[Seal, ...]


# Changes to this console, which are no part of the record.


@dataclass(frozen=True, slots=True)
class UseRundown:
    """The rundown has been saved, and these are its bookings now."""

    bookings: tuple[Booking, ...]


@dataclass(frozen=True, slots=True)
class UseRuleFiles:
    """New rules have been saved, and apply from the next game."""

    rule_files: RuleFiles


@dataclass(frozen=True, slots=True)
class StandDown:
    """Another console has the show. From now on this one refuses every command and publishes nothing."""

    why: str
    sighting: Sighting  # of the other console's entry


ConsoleCommand = (
    RecallGame
    | CloseGame
    | Ruling
    | PickUp
    | PlayPickUp
    | EndPickUp
    | RestoreReading
    | GiveReason
    | SetClock
    | AppointOfficer
    | PrintLoading
    | Remark
    | LockRemotes
    | TakeOver
    | HandOver
    | ReplaceOfficer
    | OpenSeals
    | SettleDoubt
    | AdoptGame
)
UnrecordedCommand = UseRundown | UseRuleFiles | StandDown
RecordedCommand = (
    Start | StandBy | Propose | Take | AdjustOutputs | ShowCard | HideCard | Press | ConsoleCommand | Aside
)


@dataclass(frozen=True, slots=True)
class Confirmed:
    """A command that the operator confirmed while looking at one beat. It is refused if the show has moved on."""

    command: RecordedCommand
    beat_id: int


@dataclass(frozen=True, slots=True)
class Unconfirmed:
    """A command that needed only one press as the window stood. It is refused if by now it needs two."""

    command: RecordedCommand


Command = RecordedCommand | UnrecordedCommand | Confirmed | Unconfirmed

Action = SealedStart | StandBy | Propose | Take | AdjustOutputs | ShowCard | HideCard | Press | ConsoleCommand | Aside
"""A command with nothing left to chance or to look up. The journal keeps these, so a replay gives the same result."""


@dataclass(frozen=True, slots=True)
class Reply:
    status: Literal["ok", "error", "denied"]
    seq: int
    error: str = ""


OnReply = Callable[[Reply], None]

Submit = Callable[[Command], Future[None]]
"""Gives a command as the operator, without waiting. The future holds the refusal, if there is one."""


def is_urgent(command: Command) -> bool:
    """Hold and Clear must work even when the journal cannot be written."""
    return command is Press.HOLD or command is Press.CLEAR
