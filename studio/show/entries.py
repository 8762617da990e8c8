"""Journal entries: how a step is written down, and how the show is rebuilt from them."""

import functools
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from studio.errors import Refused
from studio.show import commands, rulings
from studio.show.commands import Action, Press, Source
from studio.show.play import Play
from studio.show.record import TAKE_IN_HAND, Damaged, Entry, Record
from studio.show.state import ShowState, Standing, Step
from studio.show.steps import apply
from studio.show.view import public_position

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


def retake(state: ShowState, entry: Entry, earlier: Callable[[int], Play]) -> Step:
    """The entry's step, which must give the result that was recorded for it. Raises ValueError if not."""
    try:
        step = apply(state, action_in(entry), Source(*entry["source"]), earlier)
        replayed = public_position(step.state)
        if all(replayed.get(key) == value for key, value in entry["result"].items()):
            return step
    except (Refused, LookupError, TypeError, ValueError, AttributeError):
        pass
    raise ValueError(f"entry {state.seq + 1} does not replay to its recorded result")


def replay(record: Record, game: int | None = None) -> ShowState:
    """The present state; or, given a game's number, the state in which that game was left."""
    state = ShowState()
    try:
        for entry in record.of_game(record.last().game if game is None else game):
            if standing := standing_in(entry):
                result, left = entry["result"], state.play
                state = ShowState(result["seq"] - 1, result["beat_id"] - 1, standing=standing)
                state = retake(state, entry, functools.partial(_the_one_left, left)).state
            else:
                state = retake(state, entry, functools.partial(_the_one_left, None)).state
    except (KeyError, TypeError, ValueError) as error:
        raise Damaged(record.path, error) from None
    return state


def _the_one_left(play: Play | None, number: int) -> Play:
    if play is None or play.number != number:
        raise LookupError(number)
    return play


def play_in(record: Record, number: int) -> Play:
    if (play := replay(record, number).play) is None:
        raise Refused(f"There is no game {number} in this record. The paperwork numbers its games from 1.")
    return play
