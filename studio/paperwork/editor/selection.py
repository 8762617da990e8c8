"""The games and the entries of one episode or one day."""

from dataclasses import dataclass

from studio.common.errors import Refused, quoted
from studio.paperwork.ledger import Ledger, LedgerLine, TapedGame
from studio.show.console_commands import PickUp


@dataclass(frozen=True)
class Selection:
    title: str
    games: list[TapedGame]
    lines: list[LedgerLine]


def select(ledger: Ledger, episode: str | None = None, day: str | None = None) -> Selection:
    """Selects the games and lines of an episode or a day. With neither, it selects the whole record."""
    if not ledger.games:
        raise Refused("The live record has no games, so there is nothing for the editor. Rehearsals never count.")
    if episode is not None:
        wanted = episode.strip().casefold()
        games = [game for game in ledger.games if game.episode.name.casefold() == wanted]
        if not games:
            taped = dict.fromkeys(filter(None, (game.episode.name for game in ledger.games)))
            cure = f"Use one of: {', '.join(taped)}." if taped else "No game has an episode, so use --day."
            raise Refused(f"No game of episode {quoted(episode)} has been taped. {cure}")
        return Selection(f"episode {games[0].episode.name}", games, _lines_about(games, ledger))
    if day is not None:
        days = ledger.days()
        if day not in days:
            raise Refused(f"No game began on {quoted(day)}. Use one of: {', '.join(days)}.")
        return Selection(day, days[day], _lines_about(days[day], ledger, day))
    return Selection("the whole record", ledger.games, ledger.lines)


def _lines_about(games: list[TapedGame], ledger: Ledger, day: str = "") -> list[LedgerLine]:
    """Lists the ledger's lines that go with these games.

    A pick-up goes with the game that it shows, and a line between games goes with the next game to start. A day has all
    such lines that were made on it, whichever game they go with.
    """
    numbers = {game.history.number for game in games}
    lines = []
    next_game = 1
    picked_up_game = 0
    for line in ledger.lines:
        next_game = max(next_game, line.game + 1) if line.traits.game_in_hand == "is new" else next_game
        picked_up_game = line.game if isinstance(line.action, PickUp) else picked_up_game
        is_on_the_day = line.at.date().isoformat() == day
        if line.traits.about == "pick-up":
            is_wanted = picked_up_game in numbers or is_on_the_day
        elif line.game:
            is_wanted = line.game in numbers
        else:
            is_wanted = is_on_the_day if day else next_game in numbers
        if is_wanted:
            lines.append(line)
    return lines
