"""Journal entries: how a step is written down, and how the show is rebuilt from them."""

from dataclasses import fields
from datetime import datetime

from studio.errors import Refused
from studio.games.rulefiles import rules_from
from studio.show.commands import Action, Adjust, Deal, Press, Propose, Source, Take
from studio.show.journal import Damaged, Entry, Tail
from studio.show.outputs import Outputs
from studio.show.state import ShowState, Step, apply
from studio.show.view import public_position


def entry_for(action: Action, source: Source, step: Step, at: datetime) -> Entry:
    detail: Entry
    match action:
        case Deal(rules, contestant, loading):
            detail = {
                "kind": "start",
                "rules": rules.model_dump(),
                "contestant": contestant,
                "loading": loading,
            }
        case Propose(value):
            detail = {"kind": "propose", "value": value}
        case Adjust(what, value):
            detail = {"kind": "adjust", "what": what, "value": value}
        case Take():
            detail = {"kind": "take"}
        case Press():
            detail = {"kind": action.value}
    return {
        **detail,
        "at": at.isoformat(timespec="milliseconds"),
        "source": [source.kind, source.name, source.simulated],
        "text": step.text,
        "result": public_position(step.state),
    }


def _action_in(entry: Entry) -> Action:
    match entry["kind"]:
        case "start":
            return Deal(rules_from(entry["rules"], "its rules"), entry["contestant"], tuple(entry["loading"]))
        case "propose":
            return Propose(entry["value"])
        case "adjust":
            return Adjust(entry["what"], entry["value"])
        case "take":
            return Take()
        case other:
            return Press(other)


def replay(tail: Tail) -> ShowState:
    """The present state. Each step must give the result that was recorded for it."""
    state = ShowState()
    try:
        for entry in tail.last_game():
            recorded = entry["result"]
            if entry["kind"] == "start":
                outputs = Outputs(
                    **{each.name: recorded[each.name] for each in fields(Outputs) if each.name in recorded}
                )
                state = ShowState(recorded["seq"] - 1, recorded["beat_id"] - 1, outputs=outputs)
            state = apply(state, _action_in(entry), Source(*entry["source"])).state
            replayed = public_position(state)
            if any(replayed.get(key) != value for key, value in recorded.items()):
                raise ValueError(f"seq {recorded['seq']} does not replay to its recorded result")
    except (Refused, KeyError, TypeError, ValueError) as error:
        raise Damaged(tail.path, error) from None
    return state
