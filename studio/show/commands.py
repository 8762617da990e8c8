"""Everything that can be asked of a show, and who is asking.

More commands are in rulings.py, doubts.py, asides.py and cards.py. Each says what is true of it in its `traits`.

The journal stores these by their fields' names, so renaming a field needs a migration in journal/entries.py.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, PlainSerializer

from studio.common.timecode import JamSync
from studio.games.game import Move
from studio.games.interface import Loading
from studio.games.picture import Picture
from studio.sealing.seals import Seal
from studio.show.asides import Aside
from studio.show.booking import Booking
from studio.show.cards import HideCard, ShowCard
from studio.show.doubts import AdoptGame, SettleDoubt, Sighting, StoredRules
from studio.show.rule_files import RuleFiles
from studio.show.rulings import Ruling
from studio.show.traits import NOT_STORED, HasReason, HasTraits, Traits

_StoredPicture = Annotated[
    Picture | None, BeforeValidator(lambda stored: stored or None), PlainSerializer(lambda picture: picture or {})
]
"""The journal keeps an empty object where there is none."""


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
class Start(HasTraits):
    traits = Traits(NOT_STORED, "from anyone", name="Start")

    game: str
    contestant: str = ""
    loading: Loading = field(default=(), repr=False)  # a chosen one, which only a rehearsal allows
    booking: Booking | None = None  # a line of the rundown, which then names the game and the contestant


@dataclass(frozen=True, slots=True)
class SealedStart(HasTraits):
    """A `Start` once its rules have been read and its loading has been sealed. This is what the journal keeps."""

    traits = Traits("start", "from the console", game_in_hand="is new", is_beat=True, listed_in="moves")

    rules: StoredRules
    booking: Booking
    seal: Seal | None
    restart: bool = False  # it follows the ruling "Throw out, restart"
    clears_host_text: bool = False


@dataclass(frozen=True, slots=True)
class StandBy(HasTraits):
    """Loads a line of the rundown with nothing on air. The next TAKE starts its game."""

    traits = Traits("standby", "from anyone")

    booking: Booking | None = None  # None asks for the next in the rundown, which is then filled in.


@dataclass(frozen=True, slots=True)
class Propose(HasTraits):
    """Puts a move, "stop" or "continue" up for the operator to take or reject. It commits nothing."""

    traits = Traits("propose", "from anyone")

    value: int | str
    kind: str | None = None  # the name of a move, such as "roll". A game that is played otherwise then refuses it.


@dataclass(frozen=True, slots=True)
class Take(HasTraits):
    """Commits the proposed value, or settles the last move."""

    traits = Traits("take", "from anyone", name="TAKE", is_beat=True, listed_in="moves")

    at: int | None = None  # the seq that the sender is looking at
    found: int | None = None  # the opening value of the chest that this opens, which the dealer fills in
    floor_read: str = ""  # what the floor read after the operator had typed another move, which no entry has


@dataclass(frozen=True, slots=True)
class AdjustOutputs(HasTraits):
    """Changes one of the operator's settings for the boards."""

    traits = Traits("adjust", "from anyone", name="Outputs", changes="outputs")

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

    @cached_property
    def traits(self) -> Traits:
        match self:
            case Press.NEXT | Press.PING:
                return Traits(NOT_STORED, "from anyone", name=self.capitalize())
            case Press.REJECT:
                return Traits(self.value, "from anyone", listed_in="moves")
            case Press.DEMO:
                return Traits(self.value, "from anyone", is_beat=True, listed_in="moves")
            case Press.HOLD | Press.CLEAR:
                return Traits(self.value, "urgently", changes="outputs")
            case Press.RESUME | Press.SHOW:
                return Traits(self.value, "from anyone", changes="outputs")


# Commands that only the console may give.


@dataclass(frozen=True, slots=True)
class RecallGame(HasTraits):
    """Makes an earlier game the game in hand again, so that the producer can rule on it."""

    traits = Traits("recall", "from the console", game_in_hand="is recalled", listed_in="moves")

    number: int
    contestant: str | None = None  # as any correction has left it


@dataclass(frozen=True, slots=True)
class RestoreReading(HasTraits):
    """Rejects a typed move, and makes the one from the floor or a remote pending again."""

    traits = Traits("restore", "from the console", listed_in="moves")

    move: Move
    source: Source


@dataclass(frozen=True, slots=True)
class CloseGame(HasTraits):
    """No demonstration is to follow, so the game's seal can be opened."""

    traits = Traits("close", "from the console", listed_in="moves")


@dataclass(frozen=True, slots=True)
class PickUp(HasReason):
    """Plays a past beat again for the cameras. The game does not change."""

    traits = Traits("pickup", "as a ruling", about="pick-up")

    beat: int  # its seq
    by: str = ""
    why: str = ""
    picture: _StoredPicture = None  # the game as it was then, which is read from the journal
    booking: Booking | None = None  # of that game, which is read from the journal too
    beat_text: str = ""  # and so is this
    waits: bool = False  # It stands on its first frame until TAKE plays it.
    first_frame: _StoredPicture = None  # the picture before the beat
    fires_cues: bool = False
    cues: tuple[str, ...] = ()  # those that the beat had, if it fires them


@dataclass(frozen=True, slots=True)
class PlayPickUp(HasTraits):
    """What TAKE does to a pick-up that is waiting."""

    traits = Traits("play-pickup", "from the console", about="pick-up")


@dataclass(frozen=True, slots=True)
class EndPickUp(HasTraits):
    """Puts the game back on the board."""

    traits = Traits("end-pickup", "from the console", name="TAKE", about="pick-up")


@dataclass(frozen=True, slots=True)
class GiveReason(HasReason):
    """Says who made an earlier ruling, and why."""

    traits = Traits("explain", "from the console")

    ruling: int  # its seq
    by: str
    why: str


@dataclass(frozen=True, slots=True)
class SetClock(HasTraits):
    traits = Traits("clock", "from the console", listed_in="day sheet")

    jam: JamSync | None  # With None, timecode is the time of day.


@dataclass(frozen=True, slots=True)
class AppointOfficer(HasTraits):
    """Names the compliance officer."""

    traits = Traits("officer", "from the console", about="show", listed_in="day sheet")

    name: str
    proof: str = field(repr=False)  # the hash of the officer's passphrase


@dataclass(frozen=True, slots=True)
class ReplaceOfficer(HasReason):
    """The producer's ruling when the passphrase has been forgotten. Any loading that was drawn before it is void."""

    traits = Traits("replace-officer", "as a ruling", about="show")

    name: str
    proof: str = field(repr=False)
    by: str = ""
    why: str = ""


@dataclass(frozen=True, slots=True)
class PrintLoading(HasTraits):
    """Records that the officer is printing a loading."""

    traits = Traits("disclose", "from the console", name="Loading", about="show", listed_in="moves")

    ahead: bool  # the next game's, and not the one in play
    seal: Seal | None = None  # which the dealer fills in
    with_cards: bool = False


@dataclass(frozen=True, slots=True)
class Remark(HasTraits):
    """Something that belongs in the record and changes nothing."""

    traits = Traits("remark", "from the console", about="show", listed_in="day sheet")

    text: str


@dataclass(frozen=True, slots=True)
class LockRemotes(HasTraits):
    """Locks remotes out, or lets them in again."""

    traits = Traits("lock", "from the console")

    on: bool


@dataclass(frozen=True, slots=True)
class TakeOver(HasTraits):
    """A spare, or a restored copy, takes the show."""

    traits = Traits("takeover", "from the console", listed_in="notes")

    epoch_heard: int = 0  # the highest that any other console is known to have reached
    behind: int = 0  # how many entries the boards had that this record lacks
    missing: tuple[Sighting, ...] | None = None  # entries that no copy within reach had. The first release kept none.


@dataclass(frozen=True, slots=True)
class HandOver(HasTraits):
    """Asks the spare to take over. It does so when this entry reaches it through the mirror."""

    traits = Traits("handover", "from the console", about="show", listed_in="day sheet")

    spare: str  # the name in its report


@dataclass(frozen=True, slots=True)
class OpenSeals(HasTraits):
    """Opens the seals of games that were closed while their key was missing."""

    traits = Traits("unseal", "from the console", about="show", listed_in="day sheet")

    seals: tuple[Seal, ...]


# Changes to this console, which are no part of the record.


@dataclass(frozen=True, slots=True)
class UseRundown(HasTraits):
    """The rundown has been saved, and these are its bookings now."""

    traits = Traits(NOT_STORED, "from the console", name="Change")

    bookings: tuple[Booking, ...]


@dataclass(frozen=True, slots=True)
class UseRuleFiles(HasTraits):
    """New rules have been saved, and apply from the next game."""

    traits = Traits(NOT_STORED, "from the console", name="Change")

    rule_files: RuleFiles


@dataclass(frozen=True, slots=True)
class StandDown(HasTraits):
    """Another console has the show. From now on this one refuses every command and publishes nothing."""

    traits = Traits(NOT_STORED, "from the console", name="Change")

    why: str
    sighting: Sighting  # of the other console's entry


# These unions say which reducer handles a command, so that the type checker sees a missing case. Whatever else is true
# of a command is in its traits.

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

Action = SealedStart | StandBy | Propose | Take | AdjustOutputs | ShowCard | HideCard | Press | ConsoleCommand | Aside
"""A command with nothing left to chance or to look up. The journal keeps these, so a replay gives the same result."""

RecordedCommand = Start | Action
UnrecordedCommand = UseRundown | UseRuleFiles | StandDown


@dataclass(frozen=True, slots=True)
class Confirmed(HasTraits):
    """A command that the operator confirmed while looking at one beat. It is refused if the show has moved on."""

    traits = Traits(NOT_STORED, "from the console")

    command: RecordedCommand
    beat_id: int


@dataclass(frozen=True, slots=True)
class Unconfirmed(HasTraits):
    """A command that needed only one press as the window stood. It is refused if by now it needs two."""

    traits = Traits(NOT_STORED, "from the console")

    command: RecordedCommand


Command = RecordedCommand | UnrecordedCommand | Confirmed | Unconfirmed


@dataclass(frozen=True, slots=True)
class Reply:
    status: Literal["ok", "error", "denied"]
    seq: int
    error: str = ""


OnReply = Callable[[Reply], None]

Submit = Callable[[Command], Future[None]]
"""Gives a command as the operator, without waiting. The future holds the refusal, if there is one."""
