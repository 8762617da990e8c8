"""The whole day at a glance: each episode, with its games so far and the lines that are still to come."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from studio.common.money import Total
from studio.games.game import Outcome
from studio.show.booking import Booking
from studio.show.for_operator.rundown_lines import Standing, standings_on_the_floor
from studio.show.results import Episode, GameResult
from studio.show.snapshot import Snapshot

_STILL_TO_PLAY = Episode("")  # for the lines that name no episode
_WITHOUT_A_PRIZE = (Outcome.PLAYING, Outcome.LOST, Outcome.VOID, Outcome.DISQUALIFIED)


class LineOfTheDay(NamedTuple):
    """A game that has been started, or a line that is still to play."""

    contestant: str
    game: str  # its key in the registry
    standing: Standing
    number: int = 0  # of its game, once that has started
    result: GameResult | None = None
    booking: Booking | None = None  # It has private notes. A walk-on who has played has none.
    is_in_question: bool = False  # Its prize is not payable yet.

    @property
    def ending(self) -> str:
        """Gives its prize, or the word for why it has none, or "" until its game is over."""
        if self.result is None or self.standing is Standing.PLAYING:
            return ""
        outcome, prize, currency = self.result.outcome, self.result.prize, self.result.currency
        return outcome.describe(prize, currency) if outcome in _WITHOUT_A_PRIZE else currency.write(prize)


class EpisodeOfTheDay(NamedTuple):
    title: str
    lines: list[LineOfTheDay]
    total: Total | None  # It is None until a game has started, and if its first games are too long ago to be listed.

    @property
    def latest_game(self) -> int:
        return max(line.number for line in self.lines)


def running_day(snapshot: Snapshot) -> list[EpisodeOfTheDay]:
    """Lists the episodes: those that have begun, in the order that they did, and then the others in the rundown's."""
    lines: dict[Episode, list[LineOfTheDay]] = defaultdict(list)
    for episode, line in (*_games_started(snapshot), *_lines_to_play(snapshot)):
        lines[episode].append(line)
    return [
        EpisodeOfTheDay(_title(episode, its_lines), its_lines, _total(episode, its_lines, snapshot))
        for episode, its_lines in lines.items()
    ]


def running_time(result: GameResult, now: datetime) -> str:
    """Gives how long ago a game began, such as 4:05 or 1:04:05."""
    minutes, seconds = divmod(max(0, int((now - datetime.fromisoformat(result.began)).total_seconds())), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _games_started(snapshot: Snapshot) -> Iterator[tuple[Episode, LineOfTheDay]]:
    index = snapshot.played_index
    bookings = {booking.id: booking for booking in snapshot.running_order}
    playing = snapshot.state.in_hand().number if snapshot.state.unfinished else 0
    may_be_in_question = snapshot.live and bool(snapshot.questions)
    for number, result in snapshot.results.games.items():
        player = index.people.players[number]
        standing = Standing.PLAYING if number == playing else Standing.PLAYED
        is_in_question = may_be_in_question and result.outcome.counts and bool(index.questions_on(number))
        booking = bookings.get(player.booking)
        yield result.episode, LineOfTheDay(player.name, result.game, standing, number, result, booking, is_in_question)


def _lines_to_play(snapshot: Snapshot) -> Iterator[tuple[Episode, LineOfTheDay]]:
    """Yields the lines that have not had their game, and anyone else who is standing by."""
    standings = standings_on_the_floor(snapshot)
    played = snapshot.played_index.played
    waiting = [line for line in snapshot.running_order if line.is_in_the_order and line.id not in played]
    loaded = snapshot.standing_by
    latest = snapshot.results.latest
    if loaded and all(line.id != loaded.id for line in waiting):
        episode = Episode(loaded.episode) if loaded.episode or not latest else latest.episode
        yield episode, LineOfTheDay(loaded.contestant, loaded.game, Standing.STANDING_BY, booking=loaded)
    episode = _STILL_TO_PLAY
    for booking in waiting:
        episode = Episode(booking.episode) if booking.episode else episode
        standing = standings.get(booking.id, Standing.TO_PLAY)
        yield episode, LineOfTheDay(booking.contestant, booking.game, standing, booking=booking)


def _title(episode: Episode, lines: list[LineOfTheDay]) -> str:
    if episode.name:
        return f"Episode {episode.name}"
    if lines[0].result is None:
        return "To play"
    began = datetime.fromisoformat(lines[0].result.began)
    return f"{began:%A} {began.day} {began:%B}"


def _total(episode: Episode, lines: list[LineOfTheDay], snapshot: Snapshot) -> Total | None:
    prizes = [(line.result.prize, line.result.currency) for line in lines if line.result]
    return Total.of(prizes) if prizes and episode not in snapshot.results.episodes_cut_short else None
