"""Reads an episode's winners from the journal.

A game's prize is what its latest entry recorded. So every ruling counts, and a demonstration, which leaves the prize
alone, does not. A walk-on has no episode of its own. It is counted with the game before it, if that was the same day.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from studio.common.timecode import ANOTHER_DAY
from studio.journal.entries import Entry, action_in
from studio.journal.kinds import kinds_that_begin_a_game
from studio.journal.played import corrected_names
from studio.journal.reader import JournalReader
from studio.show.asides import CorrectName
from studio.show.cards import Recap, Winner
from studio.show.commands import SealedStart
from studio.show.doubts import AdoptGame
from studio.show.people.commands import ReplaceContestant
from studio.show.state import ShowState


class _Start(NamedTuple):
    game: int
    at: str
    episode: str


class Episode(NamedTuple):
    name: str
    first_game: int = 0  # Only one with no name needs this, to tell it from another day's.


def recap_on_air(state: ShowState, journal: JournalReader, unwritten: Sequence[Entry] = ()) -> Recap:
    card = state.carried_over.card
    return read_recap(journal, card.game, unwritten) if card and card.kind == "recap" else Recap()


def read_recap(journal: JournalReader, game: int, unwritten: Sequence[Entry] = (), up_to: int = 0) -> Recap:
    """Reads the winners of that game's episode. `unwritten` are entries that are about to follow the journal's.

    Given the number of an entry as `up_to`, the prizes are as they stood then.
    """
    starts = _read_starts(journal)
    names = corrected_names(journal)
    for entry in unwritten:
        match action_in(entry):
            case SealedStart(booking=booking) | AdoptGame(booking=booking):
                starts.append(_Start(entry["game"], entry["at"], booking.episode))
            case CorrectName(number, name):
                names[number] = name
            case ReplaceContestant(_, alternate, number):
                names[number] = alternate.contestant
    episodes = _episode_of_each_game(starts)
    games = [number for number, episode in episodes.items() if episode == episodes[game]]

    last_entries = journal.last_entries_of(games, up_to or journal.last().n)
    results = {entry["game"]: entry["result"] for entry in (*last_entries, *unwritten)}
    winners = [
        Winner(names.get(number, results[number]["contestant"]), prize)
        for number in games
        if number in results and (prize := results[number]["winnings"])
    ]
    return Recap(episodes[game].name, tuple(sorted(winners, key=lambda winner: -winner.amount)))


def read_episodes(journal: JournalReader) -> dict[int, Episode]:
    """Gives the episode that each game counts in, by the game's number."""
    return _episode_of_each_game(_read_starts(journal))


def _read_starts(journal: JournalReader) -> list[_Start]:
    stored = journal.fields_of_kinds(kinds_that_begin_a_game(), ("at", "detail.booking.episode"))
    return [_Start(*fields) for _, *fields in stored]


def _episode_of_each_game(starts: Sequence[_Start]) -> dict[int, Episode]:
    episodes: dict[int, Episode] = {}
    before: _Start | None = None
    for start in starts:
        if start.episode:
            episodes[start.game] = Episode(start.episode)
        elif before and datetime.fromisoformat(start.at) - datetime.fromisoformat(before.at) < ANOTHER_DAY:
            episodes[start.game] = episodes[before.game]
        else:
            episodes[start.game] = Episode("", start.game)
        before = start
    return episodes
