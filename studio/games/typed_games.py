"""A game typed on one line, as the arguments of `studio play`: `chest A stop --loading 3000,1000,...`."""

import shlex
from collections.abc import Callable
from pathlib import Path

from studio.common.errors import Refused, quoted
from studio.games.game import Game, play_through
from studio.games.interface import Rules
from studio.games.registry import require_game
from studio.games.rule_files import load_rules, read_loading


def split_line(line: str) -> list[str]:
    line = line.replace("\ufeff", "").strip()
    if line.startswith("#"):
        return []
    if '"' not in line and "'" not in line:
        return line.split()
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""  # a backslash is part of a path
    try:
        return list(lexer)
    except ValueError:
        raise Refused("A quote is not closed. Close it.") from None


def play_words(words: list[str], rules_in: Callable[[str, Path | None], Rules] = load_rules) -> list[Game]:
    """Each step of the game. click would take longer to read the words than the game takes to play."""
    plain: list[str] = []
    given: dict[str, str] = {}
    rest = iter(words)
    for word in rest:
        flag, has_value, value = word.partition("=")
        if flag in ("--loading", "--rules"):
            given[flag] = value if has_value else next(rest, "")
            if not given[flag]:
                raise Refused(f"{flag} needs a value. Give it one.")
        elif not word.startswith("--"):
            plain.append(word)
        elif word != "--json":
            raise Refused(f"There is no option {quoted(word)}. A line takes --loading and --rules.")
    game = require_game(plain[0] if plain else None)
    path = Path(given["--rules"]) if "--rules" in given else None
    return list(play_through(rules_in(game, path), read_loading(given.get("--loading", "")), plain[1:]))
