"""The public view: all that any screen, packet or log may know. It is built from an allow-list.

A view has three parts. The *identity* says which show it is. The *show's fields* count the entries and hold the
operator's settings. The *picture* is the game. The journal records the last two as each entry's result.
What a card says is added by card_view.py, and view_fields.py has every key with its type.
"""

from dataclasses import dataclass

from studio.common.timecode import DEFAULT_RATE
from studio.games.game import Game, picture_of
from studio.games.picture import Picture, read_picture
from studio.show.booking import Booking
from studio.show.state import ShowState
from studio.show.view_fields import BookingFields, IdentityFields, OccasionalFields, RecordedResult, ShowFields
from studio.show.view_fields import View as View

VERSION = 1
DEFAULT_REVEAL_MS = 1800


@dataclass(frozen=True, slots=True)
class ShowIdentity:
    """Which show this is, and the settings that stay the same for as long as it runs."""

    show: str  # the journal's id
    live: bool = False
    reveal_ms: int = DEFAULT_REVEAL_MS
    timecode_rate: str = DEFAULT_RATE
    zone: str = ""  # the name of the time zone for a new record to keep


def public_view(state: ShowState, identity: ShowIdentity, latest_start: str = "") -> View:
    """Builds the view of what is on air: the game in hand, or a pick-up in its place."""
    pickup = state.pickup
    if pickup is None:
        picture = state.picture
    else:
        picture = (pickup.first_frame if pickup.waits else pickup.picture) or picture_with_no_game()
    waiting: OccasionalFields = {"waiting": True} if pickup and pickup.waits else {}
    booking = booking_fields(state.booking_on_air if picture["game"] else None)
    view: View = {**_identity_fields(identity), **_show_fields(state), **picture, **waiting, **booking}
    if state.standing_by:
        view["standby"] = True
    if identity.live and latest_start:  # By this a board tells today's show from an older one.
        view["began"] = latest_start
    return view


def recorded_result(state: ShowState) -> RecordedResult:
    """Gives what the journal records of a state. It is always the game in hand, even during a pick-up."""
    return {**_show_fields(state), **state.picture}


def picture_in(result: RecordedResult) -> Picture:
    """Takes the game's picture out of a recorded result, with no pending move, for a pick-up to show."""
    picture = read_picture({key: value for key, value in result.items() if key not in ShowFields.__annotations__})
    return {**picture, "pending": None}


def picture_with_no_game() -> Picture:
    return picture_of(None, "")


def offline_view(game: Game | None, step: int, contestant: str = "") -> View:
    """Builds the view of a game that is on no show, such as a typed one or a preview."""
    identity = _identity_fields(ShowIdentity("offline"))
    show_fields = _show_fields(ShowState(seq=step, beat_id=step))
    picture = picture_of(game, contestant)
    return {**identity, **show_fields, **picture, **booking_fields(None), **OccasionalFields()}


def view_with_no_game() -> View:
    return public_view(ShowState(), ShowIdentity("offline"))


def booking_fields(booking: Booking | None) -> BookingFields:
    """Gives what the rundown says of the contestant in play. It is no part of a recorded result."""
    return {"hometown": booking.hometown if booking else "", "photo": booking.photo_id if booking else ""}


def photos_in(view: View) -> list[str]:
    named = (view["name_card"]["photo"] if "name_card" in view else "", view["photo"])
    return [photo_id for photo_id in named if photo_id]


def _identity_fields(identity: ShowIdentity) -> IdentityFields:
    return {
        "v": VERSION,
        "show": identity.show,
        "mode": "live" if identity.live else "rehearsal",
        "reveal_ms": identity.reveal_ms,
    }


def _show_fields(state: ShowState) -> ShowFields:
    carried_over = state.carried_over
    outputs = carried_over.outputs
    return {
        "epoch": carried_over.epoch,
        "seq": state.seq,
        "beat_id": state.beat_id,
        "cause": state.cause,
        "hold": carried_over.hold,
        "visible": carried_over.visible,
        "host_text": outputs.host_text,
        "mute": outputs.mute,
        "level": outputs.level,
        "lineup": outputs.lineup,
        "audition": outputs.audition,
        "card": carried_over.card.kind if carried_over.card else "",
    }
