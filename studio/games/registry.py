"""The games that there are. Adding a game's rules to `GAMES` makes it known to the whole show."""

from studio.common.errors import Refused, quoted, suggest
from studio.games.boardwalk import BoardwalkRules
from studio.games.chest import ChestRules
from studio.games.interface import Rules

GAMES: dict[str, type[Rules]] = {"boardwalk": BoardwalkRules, "chest": ChestRules}


def read_game_name(typed: object) -> str:
    name = str(typed).strip().lower()
    if name not in GAMES:
        raise Refused(f"There is no game called {quoted(typed)}. {suggest(name, GAMES)}")
    return name


def title_of(game: str) -> str:
    return str(GAMES[game].model_fields["title"].default)


def game_after(game: str) -> str:
    names = list(GAMES)
    return names[(names.index(game) + 1) % len(names)]


def read_game_title(typed: object) -> str:
    """A game by its short name or its full title, however that is spaced or capitalised."""
    known = {_letters(name): game for game in GAMES for name in (game, title_of(game))}
    if (game := known.get(_letters(str(typed)))) is None:
        names = [*GAMES, *(title_of(game).lower() for game in GAMES)]
        raise Refused(f"There is no game called {quoted(typed)}. {suggest(str(typed), names)}")
    return game


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()


def require_game(game: str | None) -> str:
    if game is None:
        raise Refused(f"No game was named. Give one: {' or '.join(GAMES)}.")
    return game
