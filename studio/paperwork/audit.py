"""Rechecks a whole record: its chain, every result and every opened seal. It needs no key."""

import contextlib
import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from studio.common.errors import Refused
from studio.journal import high_water_mark
from studio.journal.entries import carried_over_in
from studio.journal.reader import Damaged, Entry, JournalReader, Row, Unwritable, chain_hash, journal_exists
from studio.journal.replay import replay_entry
from studio.journal.show_folder import journal_path
from studio.sealing.seals import digest_of, loading_in
from studio.show.game_history import GameHistory
from studio.show.state import ShowState, Step

Visitor = Callable[[Row, Entry, ShowState], None]
"""Sees each sound entry, with the state before it."""


@dataclass
class Audit:
    head: Row
    plays: dict[int, GameHistory] = field(default_factory=dict)
    seals: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))  # each game's digests, in order
    openings: dict[str, str] = field(default_factory=dict)  # by digest


@contextlib.contextmanager
def live_record(folder: Path) -> Iterator[JournalReader]:
    """Rehearsals have a journal of their own, so they can never be counted."""
    if not journal_exists(path := journal_path(folder, live=True)):
        raise Refused(f"{folder} has no live record. Give --show the folder of a show that has gone live.")
    with contextlib.ExitStack() as stack:
        try:
            opened = JournalReader(path)
        except Unwritable:  # on a disc or a locked share, where SQLite cannot keep its working file
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            try:
                for part in folder.glob(f"{path.name}*"):
                    shutil.copyfile(part, copy / part.name)
            except OSError as error:
                raise Refused(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None
            opened = JournalReader(copy / path.name)
        yield stack.enter_context(contextlib.closing(opened))


def audit(record: JournalReader, visit: Visitor = lambda row, entry, before: None) -> Audit:
    """Raises Damaged, naming the first entry that is wrong."""
    found, state = Audit(Row(0, 0, "", "", record.show)), ShowState()
    claims: dict[str, dict[int, tuple[int, int]]] = defaultdict(dict)  # for a seal: each chest's value, and the entry
    reached = high_water_mark.reached(record.path, record.show)
    for row in record.rows():
        n = found.head.n + 1
        if row.n != n:
            raise Damaged(record.path, f"entry {n} was removed")
        if row.hash != chain_hash(found.head.hash, row.body):
            raise Damaged(record.path, f"entry {n} was altered")
        try:
            entry, step = _retaken(row, state, found)
            _check_seals(n, entry, step, found, claims)
        except ValueError as fault:
            raise Damaged(record.path, fault) from None
        visit(row, entry, state)
        found.head, state = row, step.state
    if reached > found.head.n:
        raise Damaged(record.path, f"entry {found.head.n + 1} and all after it, up to {reached}, were removed")
    return found


def _retaken(row: Row, state: ShowState, found: Audit) -> tuple[Entry, Step]:
    try:
        entry = json.loads(row.body)
        sound = (entry["game"], entry["kind"]) == row[1:3] and carried_over_in(entry) in (None, state.carried_over)
    except (ValueError, KeyError, TypeError):
        sound = False
    if not sound:
        raise ValueError(f"entry {row.n} was altered")
    step = replay_entry(state, entry, found.plays.__getitem__)
    if step.state.history:
        found.plays[step.state.history.number] = step.state.history
    return entry, step


def _check_seals(n: int, entry: Entry, step: Step, found: Audit, claims: dict[str, dict[int, tuple[int, int]]]) -> None:
    if history := step.state.history:
        digests = found.seals[history.number]
        if entry["kind"] in ("start", "redraw") and history.seals:
            digests.append(history.seals[-1].digest)
        for chest, value in history.exposed.items() if digests else ():
            if claims[digests[-1]].setdefault(chest, (value, n))[0] != value:
                raise ValueError(f"entry {n} finds another value in a chest that was seen before")
    for text in entry.get("opens", ()):
        if (digest := digest_of(text)) not in (seal.digest for seal in step.opens):
            raise ValueError(f"entry {n} opens a seal with a text that does not hash to it")
        loading = loading_in(text)
        for chest, (value, claimed_at) in sorted(claims.pop(digest, {}).items(), key=lambda claim: claim[1][1]):
            if loading[chest - 1 : chest] != (value,):
                raise ValueError(f"entry {claimed_at} finds a value that was not sealed in that chest")
        found.openings[digest] = text
