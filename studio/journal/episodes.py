"""Says which episode each game counts in.

A walk-on has no episode of its own. It is counted with the game before it, if that was the same day.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from studio.common.timecode import ANOTHER_DAY
from studio.journal.kinds import kinds_that_begin_a_game
from studio.journal.reader import JournalReader
from studio.show.results import Episode


class GameStart(NamedTuple):
    game: int
    at: str
    booked_episode: str


def read_episodes(journal: JournalReader) -> dict[int, Episode]:
    """Gives the episode that each game counts in, by the game's number."""
    return episode_of_each_game(read_starts(journal))


def read_starts(journal: JournalReader) -> list[GameStart]:
    stored = journal.fields_of_kinds(kinds_that_begin_a_game(), ("at", "detail.booking.episode"))
    return [GameStart(*fields) for _, *fields in stored]


def episode_of_each_game(starts: Sequence[GameStart]) -> dict[int, Episode]:
    episodes: dict[int, Episode] = {}
    before: tuple[str, Episode] | None = None
    for start in starts:
        episodes[start.game] = episode_of(start, before)
        before = start.at, episodes[start.game]
    return episodes


def episode_of(start: GameStart, before: tuple[str, Episode] | None) -> Episode:
    """Gives the episode that a game counts in. `before` is when the game before it began, and that one's episode."""
    if start.booked_episode:
        return Episode(start.booked_episode)
    if before:
        began, episode = before
        if datetime.fromisoformat(start.at) - datetime.fromisoformat(began) < ANOTHER_DAY:
            return episode
    return Episode("", start.game)
