"""The public view: all that any screen, packet or log may know. It is built from an allow-list."""

from dataclasses import dataclass
from typing import Any

from studio.common.timecode import DEFAULT_RATE
from studio.games.game import Game, Move, Phase
from studio.show.state import ShowState

VERSION = 1
DEFAULT_REVEAL_MS = 1800

View = dict[str, Any]


@dataclass(frozen=True, slots=True)
class ShowIdentity:
    """Which show a view belongs to."""

    show: str
    live: bool = False
    reveal_ms: int = DEFAULT_REVEAL_MS
    timecode: str = DEFAULT_RATE


def public_view(state: ShowState, identity: ShowIdentity, position: View | None = None) -> View:
    """`position` saves working it out again."""
    shown = _course(state) | state.pickup if state.pickup else position or public_position(state)
    return _heading(identity) | shown


def public_position(state: ShowState) -> View:
    """The part of the view that commands change, as the journal records it: the game, and never a pick-up."""
    return {**_course(state), **_picture(state)}


def picture_in(position: View) -> View:
    """The game alone."""
    return {key: value for key, value in position.items() if key not in _COURSE} | {"pending": None}


def _heading(identity: ShowIdentity) -> View:
    mode = "live" if identity.live else "rehearsal"
    return {"v": VERSION, "show": identity.show, "mode": mode, "reveal_ms": identity.reveal_ms}


def _course(state: ShowState) -> View:
    carried_over, outputs = state.carried_over, state.carried_over.outputs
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
    }


_COURSE = _course(ShowState())


def _picture(state: ShowState) -> View:
    contestant = state.history.booking.contestant if state.history else ""
    return _picture_of(state.game, contestant, state.pending.move if state.pending else None)


def _picture_of(game: Game | None, contestant: str, pending: Move | None = None) -> View:
    return {
        "game": game and game.rules.game,
        "title": game.rules.title if game else "",
        "top_prize": game.rules.top_prize if game else 0,
        "contestant": contestant,
        "phase": str(game.phase if game else Phase.IDLE),
        "beat": game and game.beats[-1],
        "pending": pending,
        "bank": game.pieces.bank if game else 0,
        "bank_before": game.bank_before if game else 0,
        "outcome": game and str(game.outcome),
        "winnings": game and game.winnings,
        "demo": bool(game and game.demo),
        **(game.pieces.public_fields() if game else {}),
    }


def offline_view(game: Game, step: int, contestant: str = "") -> View:
    """The view of a game that is on no show: a typed one, or a preview."""
    return {
        **_heading(ShowIdentity("offline")),
        **_COURSE,
        "seq": step,
        "beat_id": step,
        **_picture_of(game, contestant),
    }
