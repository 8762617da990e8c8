"""The recorded commands that only the console may give. Rulings on a game are in rulings.py."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer

from studio.common.timecode import JamSync
from studio.games.game import Move
from studio.games.picture import Picture
from studio.sealing.seals import Seal
from studio.show.booking import Booking
from studio.show.doubts import AdoptGame, SettleDoubt, Sighting
from studio.show.loadings import DiscardLoading, PrintedFor
from studio.show.looks import AirLooks
from studio.show.rule_changes import ChangeRules
from studio.show.rulings import Ruling
from studio.show.sources import Source
from studio.show.traits import HasReason, HasTraits, Traits

_StoredPicture = Annotated[
    Picture | None, BeforeValidator(lambda stored: stored or None), PlainSerializer(lambda picture: picture or {})
]
"""A picture or None, which the journal keeps as an empty object."""


@dataclass(frozen=True, slots=True)
class RecallGame(HasTraits):
    """Makes an earlier game the game in hand again, so that the producer can put it back in play."""

    traits = Traits("recall", "from the console", game_in_hand="is recalled", listed_in="moves")

    number: int
    contestant: str | None = None  # as any correction has left it


@dataclass(frozen=True, slots=True)
class VisitGame(HasTraits):
    """Has an earlier game in hand for a ruling that leaves it over.

    `ReturnToGame` follows in the same batch, and only a batch's last state is published, so nothing airs.
    """

    traits = Traits("visit", "from the console", game_in_hand="is swapped")

    number: int
    away_from: int  # the game that was in hand
    contestant: str | None = None  # as any correction has left it


@dataclass(frozen=True, slots=True)
class ReturnToGame(HasTraits):
    """Ends a visit, and puts the show back exactly as it was."""

    traits = Traits("return", "from the console", game_in_hand="is swapped")

    number: int


@dataclass(frozen=True, slots=True)
class RestoreReading(HasTraits):
    """Rejects a typed move, and makes the remote's pending again. In an earlier release it may be the floor's."""

    traits = Traits("restore", "from the console", listed_in="moves")

    move: Move
    source: Source


@dataclass(frozen=True, slots=True)
class CloseGame(HasTraits):
    """Closes a stopped game: no demonstration is to follow, so its seal can be opened."""

    traits = Traits("close", "from the console", listed_in="moves")


@dataclass(frozen=True, slots=True)
class PickUp(HasReason):
    """Plays a past beat again for the cameras. The game does not change, so it needs no who or why."""

    traits = Traits("pickup", "from the console", name="Pick-up", about="pick-up", listed_in="moves")

    beat: int  # its seq
    by: str = ""
    why: str = ""
    picture: _StoredPicture = None  # the game as it was then, which is read from the journal
    booking: Booking | None = None  # of that game, which is read from the journal too
    beat_text: str = ""  # the beat's line in the log, also from the journal
    waits: bool = False  # It stands on its first frame until TAKE plays it.
    first_frame: _StoredPicture = None  # the picture before the beat
    fires_cues: bool = False
    cues: tuple[str, ...] = ()  # those that the beat had, if it fires them


@dataclass(frozen=True, slots=True)
class PlayPickUp(HasTraits):
    """Plays a pick-up that is waiting on its first frame. A TAKE becomes this."""

    traits = Traits("play-pickup", "from the console", about="pick-up")


@dataclass(frozen=True, slots=True)
class EndPickUp(HasTraits):
    """Puts the game back on the board."""

    traits = Traits("end-pickup", "from the console", name="TAKE", about="pick-up")


@dataclass(frozen=True, slots=True)
class GiveReason(HasReason):
    """Says who decided what an earlier entry did, and why. That settles the question which the entry raised."""

    traits = Traits("explain", "from the console", name="Reason", changes="record", changes_the_index=True)

    ruling: int  # that entry's seq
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
    """Replaces the officer, by the producer's ruling, when the passphrase has been forgotten.

    Any loading that was drawn before it is void.
    """

    traits = Traits("replace-officer", "as a ruling", name="Ruling", about="show", needs_reason_first=True)

    name: str
    proof: str = field(repr=False)
    by: str = ""
    why: str = ""


@dataclass(frozen=True, slots=True)
class PrintLoading(HasTraits):
    """Records that the officer is printing a loading."""

    traits = Traits("disclose", "from the console", name="Loading", about="show", listed_in="moves")

    ahead: bool  # a later game's, and not the one in play
    seal: Seal | None = None  # which the dealer fills in
    with_cards: bool = False
    booking: Booking | None = None  # whose is asked for. None asks for the next chest game's, and no id for a name's.
    restarts: int = 0  # the number of the game in hand, if the loading is for its restart
    printed_for: PrintedFor | None = None  # which is filled in from those two, for a loading that is printed ahead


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
    """Puts a spare, or a restored copy, in charge of the show."""

    traits = Traits("takeover", "from the console", listed_in="notes")

    epoch_heard: int = 0  # the highest that any other console is known to have reached
    behind: int = 0  # how many entries the boards had that this record lacks
    missing: tuple[Sighting, ...] | None = None  # entries that no copy within reach had. The first release kept none.
    planned: bool = False  # The show was handed over, or had been ended. So nothing went wrong.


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


ConsoleCommand = (
    RecallGame
    | VisitGame
    | ReturnToGame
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
    | DiscardLoading
    | ChangeRules
    | AirLooks
    | Remark
    | LockRemotes
    | TakeOver
    | HandOver
    | ReplaceOfficer
    | OpenSeals
    | SettleDoubt
    | AdoptGame
)

"""All that the console's reducer handles."""
