"""What must be put right in the live record before its papers are written, or before the show is left."""

from typing import Literal, NamedTuple

from studio.common.text import counted, listed
from studio.show.played_index import PlayedIndex
from studio.show.snapshot import Snapshot
from studio.show.state import ShowState

WrapStep = Literal["game", "settle", "seals", "papers", "audit", "backup"]
UNCOMPARED = "uncompared"
"""What a command reports to the wrap when it has done its step without the mirror."""


class LiveRecord(NamedTuple):
    """The live record as it stands, whether the console is playing it or rehearsing beside it."""

    state: ShowState
    played: PlayedIndex
    doubts: int
    seals_without_key: int


def unfinished_in(record: LiveRecord) -> dict[WrapStep, str]:
    state = record.state
    found: dict[WrapStep, str] = {}
    if state.unfinished:
        found["game"] = f"Finish {state.in_hand().describe()}."
    if to_settle := _to_settle(len(record.played.questions), record.doubts):
        found["settle"] = f"{listed(to_settle)} to settle."
    if state.history and state.history.seals:
        found["seals"] = "The last game's chests are still sealed."
    elif record.seals_without_key:
        found["seals"] = f"This machine lacks the key to {counted(record.seals_without_key, 'seal')}."
    return found


def unsettled_in(snapshot: Snapshot, doubts: int, has_stale_papers: bool) -> str:
    """Says what leaving this live show would leave unsettled, or gives "". A rehearsal leaves nothing."""
    if not snapshot.live:
        return ""
    sentences = []
    if to_settle := _to_settle(len(snapshot.questions), doubts):
        sentences.append(f"This show has {listed(to_settle)} to settle.")
    index = snapshot.played_index
    if games := index.games_in_question:
        sentences.append(
            f"Game {games[0]} is not payable." if len(games) == 1 else f"Games {listed(games)} are not payable."
        )
    if has_stale_papers:
        sentences.append("The papers are out of date.")
    return " ".join(sentences)


def _to_settle(questions: int, doubts: int) -> list[str]:
    parts = {counted(questions, "question"): questions, f"{counted(doubts, 'difference')} from another copy": doubts}
    return [words for words, count in parts.items() if count]
