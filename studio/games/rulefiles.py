"""The registry of games, and their rule files."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from studio.errors import Refused, quoted, suggest
from studio.games.boardwalk import BoardwalkRules
from studio.games.chest import ChestRules
from studio.games.interface import Loading, Rules
from studio.resources import CONFIG
from studio.userfiles import check, read_toml
from studio.words import dollars, read_amount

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


def rules_from(data: Mapping[str, Any], origin: object) -> Rules:
    name = str(data.get("game", "")).strip().lower()
    if name not in GAMES:
        raise Refused(f"{origin}: game: this key must name the game. {suggest(name, GAMES)}")
    return check(GAMES[name], {**data, "game": name}, origin)


def load_rules(game: str, path: Path | None = None) -> Rules:
    """The rules in `path`, or else the shipped ones."""
    game = read_game_name(game)
    path = path or CONFIG / "rules" / f"{game}.toml"
    rules = rules_from(read_toml(path), path)
    if rules.game != game:
        raise Refused(f"{path}: game: these are rules for {rules.game}. Give a rule file for {game}.")
    return rules


def rules_text(rules: Rules) -> str:
    """As a rule file."""
    import tomlkit  # slow to load, and seldom wanted

    return tomlkit.dumps({key: value for key, value in rules.model_dump(mode="json").items() if value != []})


def worded(value: object) -> str:
    """A setting's value, for people."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "  ".join(map(worded, value))
    return dollars(value) if isinstance(value, int) else str(value)


def next_version(version: str, today: str) -> str:
    counted = re.match(r"v(\d{1,6})\b", version)
    return f"v{int(counted[1]) + 1 if counted else 2}, {today}"


def read_loading(typed: str) -> Loading:
    """Opening values in chest order, as in `3000,1000,2000`."""
    try:
        return tuple(read_amount(part) for part in re.split(r"[,;\s]+", typed) if part)
    except Refused:
        raise Refused("That is not a loading. List the opening values in chest order: 3000,1000,…") from None
