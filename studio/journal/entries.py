"""Journal entries: how a step is written down, and how the show is rebuilt from them."""

import functools
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from studio.journal.reader import CHANGES_GAME_IN_HAND, Entry
from studio.show import commands, rulings
from studio.show.commands import Action, Press, Source
from studio.show.public_view import public_position
from studio.show.state import CarriedOver, ShowState, Step

RULINGS: dict[str, type[Action]] = {
    "undo": rulings.Undo,
    "rewind": rulings.Rewind,
    "place": rulings.SetPieces,
    "void": rulings.ThrowOut,
    "award": rulings.Award,
    "disqualify": rulings.Disqualify,
    "redraw": rulings.Redraw,
    "pickup": commands.PickUp,
}
"""The kinds that need a who and a why."""

_KINDS: dict[str, type[Action]] = {
    **RULINGS,
    "start": commands.SealedStart,
    "propose": commands.Propose,
    "take": commands.Take,
    "adjust": commands.AdjustOutputs,
    "recall": commands.RecallGame,
    "close": commands.CloseGame,
    "end-pickup": commands.EndPickUp,
    "explain": commands.GiveReason,
    "clock": commands.SetClock,
    "officer": commands.AppointOfficer,
    "disclose": commands.PrintLoading,
    "remark": commands.Remark,
    "lock": commands.LockRemotes,
    "takeover": commands.TakeOver,
}
_FIRST_RELEASE_POSITION_KEYS = {
    "Token on section": "position",
    "Bank": "bank",
    "Removed sections": "removed",
    "Sections that have paid": "paid",
    "Opened chests in order, each with its opening value, such as C=7000; A=4000": "opened",
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


def kind_of(action: object) -> str:
    return action.value if isinstance(action, Press) else _NAMES.get(type(action), "start")  # type: ignore[arg-type]


def entry_for(
    before: ShowState, action: Action, source: Source, step: Step, opens: Sequence[str], at: datetime, fps: str
) -> Entry:
    entry = {
        "kind": kind_of(action),
        "game": step.state.history.number if step.state.history else 0,
        "at": at.isoformat(timespec="milliseconds"),
        "fps": fps,
        "source": list(source),
        "text": step.text,
        "detail": _detail(action),
        "result": public_position(step.state),
    }
    if entry["kind"] in CHANGES_GAME_IN_HAND:
        entry["standing"] = _adapter(CarriedOver).dump_python(before.carried_over, mode="json")
    return entry | {"opens": list(opens)} if opens else entry


def _detail(action: Action) -> Entry:
    """Play itself is spelt out, which is quicker."""
    if isinstance(action, commands.Take):
        return {"found": action.found}
    if isinstance(action, commands.Propose):
        return {"value": action.value, "kind": action.kind}
    return {} if isinstance(action, Press) else dict(_adapter(type(action)).dump_python(action, mode="json"))


def action_in(entry: Entry) -> Action:
    if entry["kind"] not in _KINDS:
        return Press(entry["kind"])
    detail = entry["detail"]
    if entry["kind"] == "place" and "layout" in detail:
        detail = detail | {
            "position": {_FIRST_RELEASE_POSITION_KEYS[label]: text for label, text in detail["layout"].items()}
        }
    action: Action = _adapter(_KINDS[entry["kind"]]).validate_python(detail)
    return action


def carried_over_in(entry: Entry) -> CarriedOver | None:
    return _adapter(CarriedOver).validate_python(entry["standing"]) if entry["kind"] in CHANGES_GAME_IN_HAND else None
