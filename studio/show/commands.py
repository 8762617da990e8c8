"""Everything that can be asked of a show.

More commands are in console_commands.py, rulings.py, doubts.py, asides.py, cards.py, throws.py and people/commands.py.
Each says what is true of it in its `traits`.

The journal stores these by their fields' names, so renaming a field needs a migration in journal/entries.py.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal

from studio.games.interface import Loading
from studio.sealing.seals import Seal
from studio.show.asides import Aside
from studio.show.booking import Booking
from studio.show.cards import HideGraphic, ShowGraphic
from studio.show.console_commands import ConsoleCommand
from studio.show.doubts import Sighting, StoredRules
from studio.show.people.commands import PeopleCommand
from studio.show.rule_changes import PlannedRules
from studio.show.rule_files import RuleFiles
from studio.show.throws import ThrowCommand
from studio.show.traits import NOT_STORED, HasTraits, Traits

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
    question: str = ""  # about the printed loading that it uses, if there is a reason to doubt that
    planned: tuple[PlannedRules, ...] = ()  # A live show's first start keeps the rules of the games that are to come.


@dataclass(frozen=True, slots=True)
class LoadNextGame(HasTraits):
    """Loads a line of the rundown, or a walk-on, with nothing on air. The next TAKE starts its game."""

    traits = Traits("standby", "from anyone")

    booking: Booking | None = None  # None asks for the next in the rundown, which is then filled in.


@dataclass(frozen=True, slots=True)
class Propose(HasTraits):
    """Puts a move, "stop" or "continue" up for the operator to take or reject. It commits nothing."""

    traits = Traits("propose", "from anyone")

    value: int | str
    kind: str | None = None  # the name of a move, such as "roll". A game that is played otherwise then refuses it.


@dataclass(frozen=True, slots=True)
class LateThrow(HasTraits):
    """A roll or a pick from the floor that was held up on its way. It can only wait, since the game may have moved."""

    traits = Traits(NOT_STORED, "from anyone", name="A late throw")

    proposal: Propose


@dataclass(frozen=True, slots=True)
class Take(HasTraits):
    """Commits the proposed value, or settles the last move."""

    traits = Traits("take", "from anyone", name="TAKE", is_beat=True, listed_in="moves")

    at: int | None = None  # the seq that the sender is looking at
    found: int | None = None  # the opening value of the chest that this opens, which the dealer fills in
    floor_read: str = ""  # In an earlier release's record: what the floor read after a move was typed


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


# Changes to this console, which are no part of the record.


@dataclass(frozen=True, slots=True)
class UseRundown(HasTraits):
    """Gives the show the rundown that has just been saved."""

    traits = Traits(NOT_STORED, "from the console", name="Change")

    bookings: tuple[Booking, ...]


@dataclass(frozen=True, slots=True)
class UseRuleFiles(HasTraits):
    """Gives the show the rule files that have just been saved. They apply from the next game."""

    traits = Traits(NOT_STORED, "from the console", name="Change")

    rule_files: RuleFiles


@dataclass(frozen=True, slots=True)
class StandDown(HasTraits):
    """Stops this console, because another has the show. From now on it refuses every command and publishes nothing."""

    traits = Traits(NOT_STORED, "from the console", name="Change")

    why: str
    sighting: Sighting  # of the other console's entry


@dataclass(frozen=True, slots=True)
class EndShow(HasTraits):
    """Takes a live show off air. The boards go blank, and are free for a rehearsal."""

    traits = Traits(NOT_STORED, "from the console", name="Ending the show")


# These unions say which reducer handles a command, so that the type checker sees a missing case. Whatever else is true
# of a command is in its traits.

Action = (
    SealedStart
    | LoadNextGame
    | Propose
    | Take
    | AdjustOutputs
    | ShowGraphic
    | HideGraphic
    | Press
    | ConsoleCommand
    | Aside
    | ThrowCommand
    | PeopleCommand
)
"""A command with nothing left to chance or to look up. The journal keeps these, so a replay gives the same result."""

RecordedCommand = Start | LateThrow | Action
UnrecordedCommand = UseRundown | UseRuleFiles | StandDown | EndShow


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
"""The type of a function that gives a command as the operator, without waiting. Its future holds any refusal."""
