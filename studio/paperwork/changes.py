"""Tells what a live record has changed since its papers were written. It replays nothing, so a console can keep asking.

A note, a hold or a demonstration changes nothing here: papers that lack one are behind, but they are not wrong.
"""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from studio.games.game import Outcome
from studio.journal.kinds import traits_of
from studio.journal.played import read_played_index
from studio.journal.reader import JournalReader, Row
from studio.paperwork.audit import open_live_journal
from studio.show.played_index import PlayedIndex


class Changes(NamedTuple):
    games: frozenset[int] = frozenset()  # on the papers, whose prize, name, rulings or questions are not as they were
    more_games: bool = False  # have begun since, so the totals are short
    more_decisions: bool = False  # about no one game, which the day sheet lacks
    everything: bool = False  # The papers were written from the other side of a fork.

    @property
    def any(self) -> bool:
        return self != Changes()

    def include(self, game: int) -> bool:
        return self.everything or game in self.games


class _Answer(NamedTuple):
    last_row: Row  # of the record, when this was found
    index_then: PlayedIndex
    changes: Changes


class RecordChanges:
    """Any thread may ask."""

    def __init__(self, folder: Path, forked_hashes: Callable[[JournalReader], Collection[str]]) -> None:
        """`forked_hashes` gives those of the entries on the other side of each fork that the folder keeps."""
        self._folder = folder
        self._forked_hashes = forked_hashes
        self._answers: dict[str, _Answer] = {}  # the latest, by the papers' head
        self._known_forks: set[str] = set()

    def since(self, entries: int, head: str) -> Changes | None:
        """Gives the changes since the record had that head.

        Gives None if it never had: such papers are another show's, or a fuller copy's, and not this folder's to judge.
        """
        with open_live_journal(self._folder) as journal:
            then, now = journal.row(entries), journal.last()
            if then is None or then.hash != head:
                if head not in self._known_forks and head not in self._forked_hashes(journal):
                    return None
                self._known_forks.add(head)
                return Changes(everything=True)
            if then == now:
                return Changes()
            known = self._answers.get(head)
            if known and _leaves_the_index_alone(journal, known.last_row):
                index_then, changes = known.index_then, known.changes
            else:
                index_then = known.index_then if known else read_played_index(journal, then.n)
                changes = _changes_between(index_then, read_played_index(journal, now.n))
            self._answers[head] = _Answer(now, index_then, changes)
            if _is_in_play(journal, then) and not (now.game == then.game and _is_in_play(journal, now)):
                return changes._replace(games=changes.games | {then.game})
            return changes


def _leaves_the_index_alone(journal: JournalReader, since: Row) -> bool:
    return journal.row(since.n) == since and not any(traits_of(row.kind).is_remembered for row in journal.rows(since.n))


def _is_in_play(journal: JournalReader, row: Row) -> bool:
    return bool(row.game) and journal.parse(row)["result"]["outcome"] == Outcome.PLAYING


def _changes_between(then: PlayedIndex, now: PlayedIndex) -> Changes:
    """Compares two indexes. Once a game is over only a ruling can change its prize, and each ruling is in them."""
    players = then.people.players
    decided = [question for seq, question in now.raised.items() if then.raised.get(seq) != question]
    games = {game for question in decided for game in question.games if game in players}
    for game, player in players.items():
        if player != now.people.players[game] or then.questions_on(game) != now.questions_on(game):
            games.add(game)
    more_decisions = bool(decided) or then.replacements != now.replacements
    return Changes(frozenset(games), len(now.people.players) > len(players), more_decisions)
