"""The public view: all that any screen, packet or log may know. It is built from an allow-list."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from studio.games.game import Game, Phase
from studio.show.state import ShowState

VERSION = 1
DEFAULT_REVEAL_MS = 1800
MAX_CONTESTANT = 48

View = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Billing:
    """Which show a view belongs to."""

    show: str
    live: bool = False
    epoch: int = 1
    reveal_ms: int = DEFAULT_REVEAL_MS


def public_view(state: ShowState, billing: Billing) -> View:
    return {
        "v": VERSION,
        "show": billing.show,
        "epoch": billing.epoch,
        "mode": "live" if billing.live else "rehearsal",
        "reveal_ms": billing.reveal_ms,
        "cause": "play",
        **public_position(state),
    }


def public_position(state: ShowState) -> View:
    """The part of the view that commands change."""
    game = state.game
    return {
        "seq": state.seq,
        "game": game and game.rules.game,
        "title": game.rules.title if game else "",
        "top_prize": game.rules.top_prize if game else 0,
        "contestant": state.contestant,
        "phase": (game.phase if game else Phase.IDLE).value,
        "beat": game and game.beats[-1],
        "beat_id": state.beat_id,
        "pending": state.pending and state.pending.move,
        "bank": game.pieces.bank if game else 0,
        "bank_before": game.bank_before if game else 0,
        "outcome": game and game.outcome.value,
        "winnings": game and game.winnings,
        "demo": bool(game and game.demo),
        "hold": state.hold,
        "visible": state.visible,
        "host_text": state.outputs.host_text,
        "mute": state.outputs.mute,
        "level": state.outputs.level,
        "lineup": state.outputs.lineup,
        "audition": state.outputs.audition,
        **(game.pieces.public() if game else {}),
    }


def offline_view(game: Game, step: int, contestant: str = "") -> View:
    """The view of a typed game, which belongs to no show."""
    return public_view(ShowState(step, step, game, contestant), Billing("offline"))


def offline_views(games: Iterable[Game], contestant: str = "") -> Iterator[View]:
    return (offline_view(game, step, contestant) for step, game in enumerate(games, 1))


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
