"""Journal entries: how a step is written down, and how the show is rebuilt from them."""

import functools
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from studio.journal.reader import TAKE_IN_HAND, Entry
from studio.show import commands, rulings
from studio.show.commands import Action, Press, Source
from studio.show.public_view import public_position
from studio.show.state import ShowState, Standing, Step

RULINGS: dict[str, type[Action]] = {
    "undo": rulings.Undo,
    "rewind": rulings.Rewind,
    "place": rulings.Place,
    "void": rulings.Void,
    "award": rulings.Award,
    "disqualify": rulings.Disqualify,
    "redraw": rulings.Redraw,
    "pickup": commands.PickUp,
}
"""The kinds that need a who and a why."""

_KINDS: dict[str, type[Action]] = {
    **RULINGS,
    "start": commands.Deal,
    "propose": commands.Propose,
    "take": commands.Take,
    "adjust": commands.Adjust,
    "recall": commands.Recall,
    "close": commands.Close,
    "end-pickup": commands.EndPickUp,
    "explain": commands.Explain,
    "clock": commands.SetClock,
    "officer": commands.Officer,
    "disclose": commands.Disclose,
    "remark": commands.Remark,
    "lock": commands.Lock,
    "takeover": commands.TakeOver,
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
        "game": step.state.play.number if step.state.play else 0,
        "at": at.isoformat(timespec="milliseconds"),
        "fps": fps,
        "source": list(source),
        "text": step.text,
        "detail": _detail(action),
        "result": public_position(step.state),
    }
    if entry["kind"] in TAKE_IN_HAND:
        entry["standing"] = _adapter(Standing).dump_python(before.standing, mode="json")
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
    action: Action = _adapter(_KINDS[entry["kind"]]).validate_python(entry["detail"])
    return action


def standing_in(entry: Entry) -> Standing | None:
    return _adapter(Standing).validate_python(entry["standing"]) if entry["kind"] in TAKE_IN_HAND else None
