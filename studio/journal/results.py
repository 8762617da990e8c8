"""Reads from a journal how its latest games went, and keeps that up to date as entries are made."""

from studio.games.game import Outcome
from studio.games.picture import currency_in
from studio.journal.entries import Entry
from studio.journal.episodes import GameStart, episode_of, episode_of_each_game, read_starts
from studio.journal.reader import JournalReader
from studio.show.commands import Action, SealedStart
from studio.show.doubts import AdoptGame
from studio.show.results import GAMES_KEPT, Episode, GameResult, Results


def read_results(journal: JournalReader) -> Results:
    starts = read_starts(journal)
    episodes = episode_of_each_game(starts)
    began = {start.game: start.at for start in starts[-GAMES_KEPT:]}
    games = {
        entry["game"]: _result_in(entry, began[entry["game"]], episodes[entry["game"]])
        for entry in journal.last_entries_of(began, journal.last().n)
    }
    return Results(games, frozenset(episodes[start.game] for start in starts[:-GAMES_KEPT]))


def results_after(results: Results, entry: Entry, action: Action) -> Results:
    """Gives the results as they are after `entry`, whose action is `action`."""
    number = entry["game"]
    if isinstance(action, SealedStart | AdoptGame):
        latest = results.latest
        start = GameStart(number, entry["at"], action.booking.episode)
        episode = episode_of(start, (latest.began, latest.episode) if latest else None)
        return results.with_game(number, _result_in(entry, start.at, episode))
    known = results.games.get(number)
    return results.with_game(number, _result_in(entry, known.began, known.episode)) if known else results


def _result_in(entry: Entry, began: str, episode: Episode) -> GameResult:
    result = entry["result"]
    outcome = Outcome(result["outcome"] or Outcome.PLAYING)
    return GameResult(result["game"] or "", began, episode, outcome, result["winnings"] or 0, currency_in(result))
