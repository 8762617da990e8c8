"""The public view: all that any screen, packet or log may know. It is built from an allow-list.

A view has three parts. The *identity* says which show it is. The *show's fields* count the entries and hold the
operator's settings. The *picture* is the game. The journal records the last two as each entry's result.
What a card says is added by card_view.py.
"""

from dataclasses import dataclass
from typing import Any

from studio.common.timecode import DEFAULT_RATE
from studio.games.game import Game, Move, Phase
from studio.show.booking import Booking
from studio.show.state import ShowState

VERSION = 1
DEFAULT_REVEAL_MS = 1800

View = dict[str, Any]


@dataclass(frozen=True, slots=True)
class ShowIdentity:
    """Which show this is, and the settings that stay the same for as long as it runs."""

    show: str  # the journal's id
    live: bool = False
    reveal_ms: int = DEFAULT_REVEAL_MS
    timecode_rate: str = DEFAULT_RATE


def public_view(state: ShowState, identity: ShowIdentity, latest_start: str = "") -> View:
    """What is on air: the game in hand, or a pick-up in its place."""
    view = _identity_fields(identity) | _show_fields(state)
    if state.pickup is None:
        view |= _picture_of_state(state)
    elif state.pickup.waits:
        view |= state.pickup.first_frame | {"waiting": True}
    else:
        view |= state.pickup.picture
    view |= booking_fields(state.booking_on_air if view["game"] else None)
    if state.standing_by:
        view["standby"] = True
    if identity.live and latest_start:  # By this a board tells today's show from an older one.
        view["began"] = latest_start
    return view


def recorded_result(state: ShowState) -> View:
    """What the journal records of a state. It is always the game in hand, even during a pick-up."""
    return _show_fields(state) | _picture_of_state(state)


def picture_in(result: View) -> View:
    """The game alone, from a recorded result, for a pick-up to show."""
    show_fields = _show_fields(ShowState())
    return {key: value for key, value in result.items() if key not in show_fields} | {"pending": None}


def picture_with_no_game() -> View:
    return _picture(None, "")


def offline_view(game: Game, step: int, contestant: str = "") -> View:
    """The view of a game that is on no show, such as a typed one or a preview."""
    show_fields = _show_fields(ShowState(seq=step, beat_id=step))
    picture = _picture(game, contestant) | game.pieces.public_fields()
    return _identity_fields(ShowIdentity("offline")) | show_fields | picture | booking_fields(None)


def view_with_no_game() -> View:
    return public_view(ShowState(), ShowIdentity("offline"))


def booking_fields(booking: Booking | None) -> View:
    """What the rundown says of the contestant in play. It is no part of a recorded result."""
    return {"hometown": booking.hometown if booking else "", "photo": booking.photo_id if booking else ""}


def photos_in(view: View) -> list[str]:
    named = (view.get("name_card", {}).get("photo"), view.get("photo"))
    return [photo_id for photo_id in named if photo_id]


def _identity_fields(identity: ShowIdentity) -> View:
    mode = "live" if identity.live else "rehearsal"
    return {"v": VERSION, "show": identity.show, "mode": mode, "reveal_ms": identity.reveal_ms}


def _show_fields(state: ShowState) -> View:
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


def _picture_of_state(state: ShowState) -> View:
    contestant = state.history.booking.contestant if state.history else ""
    return _picture(state.game, contestant, state.pending.move if state.pending else None) | state.public_pieces


def _picture(game: Game | None, contestant: str, pending: Move | None = None) -> View:
    """All but the pieces, which differ from game to game."""
    return {
        "game": game.rules.game if game else None,
        "title": game.rules.title if game else "",
        "top_prize": game.rules.top_prize if game else 0,
        "contestant": contestant,
        "phase": str(game.phase if game else Phase.IDLE),
        "beat": game.beats[-1] if game else None,
        "pending": pending,
        "bank": game.pieces.bank if game else 0,
        "bank_before": game.bank_before if game else 0,
        "outcome": str(game.outcome) if game else None,
        "winnings": game.winnings if game else None,
        "demo": game.demo if game else False,
    }
