"""What must be put right in the record before its papers are written."""

from typing import Literal, NamedTuple

from studio.common.text import counted
from studio.show.snapshot import Snapshot

WrapStep = Literal["game", "reasons", "seals", "copies", "papers", "audit", "backup"]
UNCOMPARED = "uncompared"
"""What a command reports to the wrap when it has done its step without the mirror."""


class Unfinished(NamedTuple):
    step: WrapStep
    what: str


def unfinished_in(snapshot: Snapshot, doubts: int, seals_without_key: int) -> list[Unfinished]:
    state = snapshot.state
    found = []
    if state.unfinished:
        found.append(Unfinished("game", f"Finish {state.in_hand().describe()}."))
    if snapshot.questions:
        found.append(Unfinished("reasons", f"{counted(len(snapshot.questions), 'question')} to settle."))
    if state.history and state.history.seals and not state.unfinished:
        found.append(Unfinished("seals", "The last game's chests are still sealed."))
    elif seals_without_key:
        found.append(Unfinished("seals", f"This machine lacks the key to {counted(seals_without_key, 'seal')}."))
    if doubts:
        found.append(Unfinished("copies", f"{counted(doubts, 'difference')} from another copy to settle."))
    return found
