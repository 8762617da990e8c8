"""The keys of the public view and their types. They are sent to boards and stored in journals, so none may change.

The type checker sees a misspelt key in `view["key"]`. It takes `view.get("key")` for an `object`, and so sees a slip
there only if the value goes on to something that has a type.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # Before Python 3.12, pydantic cannot check the standard library's.

from studio.common.money import CurrencyFields
from studio.games.picture import Picture

Cause = Literal["play", "pickup", "ruling"]


class IdentityFields(TypedDict):
    v: int
    show: str
    mode: Literal["live", "rehearsal"]
    reveal_ms: int


class ShowFields(TypedDict):
    epoch: int
    seq: int
    beat_id: int
    cause: Cause
    hold: bool
    visible: bool
    host_text: str
    mute: bool
    level: int
    lineup: bool
    audition: str
    card: str  # The kind that is on air, or empty. The first release's results lack it.


class RecordedResult(ShowFields, Picture):
    """What the journal keeps of a state."""


class BookingFields(TypedDict):
    hometown: str
    photo: str


class NameCardFields(TypedDict):
    name: str
    hometown: str
    photo: str


class WinnerFields(TypedDict):
    name: str
    amount: int


class RecapFields(TypedDict):
    episode: str
    winners: list[WinnerFields]
    others: int  # how many more winners there are than are listed
    total: int


class CardFields(TypedDict):
    """What a card says. Each field is there only while its card is on air."""

    name_card: NotRequired[NameCardFields]
    recap: NotRequired[RecapFields]
    currency: NotRequired[CurrencyFields]  # A recap's, which takes the place of the game's


class OccasionalFields(CardFields):
    """The fields that a view has only at times."""

    waiting: NotRequired[bool]  # A pick-up stands on its first frame.
    standby: NotRequired[bool]
    began: NotRequired[str]  # when a live show's latest game began
    ended: NotRequired[bool]  # The live show is off air, and holds no board.
    unsaved: NotRequired[int]  # how many entries are in force and not on disk


class View(IdentityFields, RecordedResult, BookingFields, OccasionalFields):
    """The whole public view."""
