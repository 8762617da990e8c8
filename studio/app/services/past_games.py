"""Reads earlier games from a journal, for the Rulings page and the Wrap page."""

import contextlib
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from studio.app.services.jobs import Jobs, Topic
from studio.common.money import Currency
from studio.common.timecode import timecode_at
from studio.games.picture import currency_in
from studio.journal.entries import action_in, carried_over_in, jam_in
from studio.journal.played import corrected_names
from studio.journal.reader import JournalReader
from studio.journal.replay import history_of_game
from studio.journal.show_folder import journal_path
from studio.show.console_commands import SetClock
from studio.show.game_history import GameHistory
from studio.show.state import CarriedOver

LISTED_GAMES = 100


class GameSummary(NamedTuple):
    number: int
    contestant: str
    title: str
    outcome: str
    winnings: int
    currency: Currency


class PastGames:
    def __init__(self, folder: Path, live: bool, jobs: Jobs) -> None:
        """Reads the folder's live journal if `live`, or else its rehearsal journal."""
        self.folder = folder
        self._jobs = jobs
        self._reading: Future[list[GameSummary]] | None = None
        self._path = journal_path(folder, live)

    def latest(self) -> Future[list[GameSummary]]:
        """Lists the latest games, the oldest first.

        However often this is called, at most one reading is waiting for its turn.
        """
        if self._reading is None or self._reading.running() or self._reading.done():
            self._reading = self._jobs.in_turn(Topic.PAST_GAMES, self._latest)
        return self._reading

    def history_of(self, number: int) -> Future[GameHistory]:
        return self._jobs.in_turn(Topic.PAST_GAMES, self._history_of, number)

    def timecodes_of(self, number: int) -> Future[dict[int, str]]:
        """Gives the timecode of each entry of game `number`, by seq."""
        return self._jobs.in_turn(Topic.PAST_GAMES, self._timecodes_of, number)

    def _latest(self) -> list[GameSummary]:
        if not self._path.exists():
            return []
        with contextlib.closing(JournalReader(self._path)) as journal:
            results = {entry["game"]: entry["result"] for entry in journal.last_entry_of_each_game(LISTED_GAMES)}
            names = {number: result["contestant"] for number, result in results.items()} | corrected_names(journal)
        return [
            GameSummary(
                number,
                names[number],
                result["title"],
                result["outcome"] or "",
                result["winnings"] or 0,
                currency_in(result),
            )
            for number, result in results.items()
        ]

    def _history_of(self, number: int) -> GameHistory:
        with contextlib.closing(JournalReader(self._path)) as journal:
            return history_of_game(journal, number)

    def _timecodes_of(self, number: int) -> dict[int, str]:
        with contextlib.closing(JournalReader(self._path)) as journal:
            entries = journal.entries_of_game(number)
        timecodes = {}
        jam = None
        for entry in entries:
            setting = action_in(entry) if entry["kind"] == SetClock.traits.kind else carried_over_in(entry)
            if isinstance(setting, SetClock | CarriedOver):
                jam = setting.jam
            jam = jam_in(entry) or jam
            timecodes[entry["result"]["seq"]] = timecode_at(datetime.fromisoformat(entry["at"]), entry["fps"], jam)
        return timecodes
