"""The games that there are. Adding a game's rules to `GAMES` makes it known to the whole show."""

from studio.common.errors import Refused, quoted, suggest
from studio.games.boardwalk import BoardwalkRules
from studio.games.chest import ChestRules
from studio.games.game import DEMO_PREFIX, SHARED_BEATS
from studio.games.interface import Rules

GAMES: dict[str, type[Rules]] = {"boardwalk": BoardwalkRules, "chest": ChestRules}


def title_of(game: str) -> str:
    return str(GAMES[game].model_fields["title"].default)


def game_after(game: str) -> str:
    """Gives the next game in `GAMES`, for a button that steps through them. The first comes after the last."""
    names = list(GAMES)
    return names[(names.index(game) + 1) % len(names)]


def move_names() -> dict[str, int]:
    """Gives each kind of move, such as "roll", with the highest move that any game offers by that name."""
    highest: dict[str, int] = {}
    for rules in GAMES.values():
        highest[rules.move_name] = max(rules.max_choices, highest.get(rules.move_name, 0))
    return highest


def beat_names() -> list[str]:
    """Lists every beat that any game can give, and then the same as a demonstration gives them."""
    own_beats = [beat for rules in GAMES.values() for beat in (rules.move_beat, rules.settle_beat)]
    beats = list(dict.fromkeys([*SHARED_BEATS, *own_beats]))
    return [*beats, *(DEMO_PREFIX + beat for beat in beats)]


def require_game(game: str | None) -> str:
    if game is None:
        raise Refused(f"No game was named. Give one: {' or '.join(GAMES)}.")
    return game


def read_game_name(typed: object) -> str:
    name = str(typed).strip().lower()
    if name not in GAMES:
        raise Refused(f"There is no game called {quoted(typed)}. {suggest(name, GAMES)}")
    return name


def game_with_title(typed: str) -> str | None:
    """Finds a game by its short name or its full title, however that is spaced or capitalised."""
    letters = _letters_of(typed)
    return next((game for game in GAMES if letters in (_letters_of(game), _letters_of(title_of(game)))), None)


def read_game_title(typed: object) -> str:
    game = game_with_title(str(typed))
    if game:
        return game
    names = [*GAMES, *(title_of(game).lower() for game in GAMES)]
    raise Refused(f"There is no game called {quoted(typed)}. {suggest(str(typed), names)}")


def _letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()
