"""Rechecks a whole record: its chain, every result and every opened seal. It needs no key.

The audit replays the journal from its first entry. For a sealed game it notes each value that play claims to have found
in a chest. When the seal's text is published, the text must hash to the seal and must agree with every such claim.
"""

import contextlib
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from studio.common.errors import Refused
from studio.common.progress import NoteSteps, ignore_steps
from studio.journal.entries import BadEntry, Entry, action_in, carried_over_in, parse_entry
from studio.journal.high_water_mark import HighWaterMark
from studio.journal.reader import Damaged, JournalReader, Row, Unwritable, chain_hash, chain_start, journal_exists
from studio.journal.replay import replay_entry
from studio.journal.show_folder import journal_path
from studio.sealing.seals import digest_of, loading_in
from studio.show.commands import Action
from studio.show.console_commands import OpenSeals
from studio.show.game_history import GameHistory
from studio.show.state import ShowState, Step

_ENTRIES_IN_A_STEP = 500


class CheckedEntry(NamedTuple):
    row: Row
    entry: Entry
    action: Action
    before: ShowState
    step: Step


@dataclass
class Audit:
    head: Row
    games: dict[int, GameHistory] = field(default_factory=dict)  # by number
    digests: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))  # of each game's seals, in order
    opened_texts: dict[str, str] = field(default_factory=dict)  # by digest
    due_to_open: set[str] = field(default_factory=set)  # the digests of the seals that no longer guard anything


class _Claim(NamedTuple):
    """A value that play says it found in a chest, and the entry that says so."""

    entry_number: int
    value: int


@contextlib.contextmanager
def open_live_journal(folder: Path) -> Iterator[JournalReader]:
    """Opens a show's live journal for reading. Rehearsals have their own, so they can never be counted."""
    path = journal_path(folder, live=True)
    if not journal_exists(path):
        raise Refused(f"{folder} has no live record. Give --show the folder of a show that has gone live.")
    with contextlib.ExitStack() as stack:
        try:
            journal = JournalReader(path)
        except Unwritable:  # On a disc or a locked share SQLite cannot make its working file, so a copy is read.
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            try:
                for part in folder.glob(f"{path.name}*"):
                    shutil.copyfile(part, copy / part.name)
            except OSError as error:
                raise Refused(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None
            journal = JournalReader(copy / path.name)
        yield stack.enter_context(contextlib.closing(journal))


def audit(
    journal: JournalReader,
    visit: Callable[[CheckedEntry], None] = lambda checked: None,
    note_steps: NoteSteps = ignore_steps,
) -> Audit:
    """Checks every entry, and gives `visit` each that is right. Raises Damaged, naming the first that is wrong."""
    entries_once_written = HighWaterMark(journal.path, journal.show).read()
    auditor = _Auditor(journal)
    entries = journal.last().n
    for row in journal.rows():
        visit(auditor.check(row))
        if row.n % _ENTRIES_IN_A_STEP == 0:
            note_steps(row.n, entries)
    last = auditor.found.head.n
    if entries_once_written > last:
        raise Damaged(journal.path, f"entry {last + 1} and all after it, up to {entries_once_written}, were removed")
    return auditor.found


class _Auditor:
    def __init__(self, journal: JournalReader) -> None:
        self.found = Audit(chain_start(journal.show))
        self._path = journal.path
        self._state = ShowState()
        self._left: dict[int, ShowState] = {}  # the latest state of each game
        self._claims: dict[str, dict[int, _Claim]] = defaultdict(dict)  # by digest, and then by chest

    def check(self, row: Row) -> CheckedEntry:
        entry = self._read(row)
        try:
            action = action_in(entry)
            step = replay_entry(self._state, entry, action, self._find_game)
        except BadEntry:
            raise self._damaged(row.n, "does not replay to its recorded result") from None
        self._note_seals_due(row, step)
        history = step.state.history
        if history:
            self.found.games[history.number] = history
            self._left[history.number] = step.state
            self._note_claims(row, history)
        for text in entry.get("opens", ()):
            self._check_opened_seal(row.n, text, step)
        checked = CheckedEntry(row, entry, action, self._state, step)
        self.found.head = row
        self._state = step.state
        return checked

    def _read(self, row: Row) -> Entry:
        head = self.found.head
        if row.n != head.n + 1:
            raise self._damaged(head.n + 1, "was removed")
        if row.hash == chain_hash(head.hash, row.body):
            with contextlib.suppress(BadEntry):
                entry = parse_entry(row.body)
                agrees_with_row = entry["game"] == row.game and entry["kind"] == row.kind
                if agrees_with_row and carried_over_in(entry) in (None, self._state.carried_over):
                    return entry
        raise self._damaged(row.n, "was altered")

    def _find_game(self, number: int) -> ShowState:
        if number not in self._left:
            raise BadEntry
        return self._left[number]

    def _note_seals_due(self, row: Row, step: Step) -> None:
        digests = {seal.digest for seal in step.seals_to_open}
        if row.kind == OpenSeals.traits.kind and not digests <= self.found.due_to_open:
            raise self._damaged(row.n, "opens a seal that no closed game has")
        self.found.due_to_open |= digests

    def _note_claims(self, row: Row, history: GameHistory) -> None:
        digests = self.found.digests[history.number]
        if history.seal_in_force and history.seal_in_force.digest not in digests:
            digests.append(history.seal_in_force.digest)
        if not digests:
            return
        for chest, value in history.seen_values.items():
            first_claim = self._claims[digests[-1]].setdefault(chest, _Claim(row.n, value))
            if first_claim.value != value:
                raise self._damaged(row.n, "finds another value in a chest that was seen before")

    def _check_opened_seal(self, entry_number: int, text: str, step: Step) -> None:
        digest = digest_of(text)
        if digest not in [seal.digest for seal in step.seals_to_open]:
            raise self._damaged(entry_number, "opens a seal with a text that does not hash to it")
        try:
            sealed_values = dict(enumerate(loading_in(text), 1))
        except ValueError:
            raise self._damaged(entry_number, "opens a seal that holds no loading") from None
        claims = self._claims.pop(digest, {})
        wrong = [claim.entry_number for chest, claim in claims.items() if sealed_values.get(chest) != claim.value]
        if wrong:
            raise self._damaged(min(wrong), "finds a value that was not sealed in that chest")
        self.found.opened_texts[digest] = text

    def _damaged(self, entry_number: int, fault: str) -> Damaged:
        return Damaged(self._path, f"entry {entry_number} {fault}")
