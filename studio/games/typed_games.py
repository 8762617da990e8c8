"""A game typed on one line, as the arguments of `studio play`: `GAME MOVE... [--loading ...] [--rules FILE]`."""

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
    if '"' not in line and "'" not in line:  # shlex reads a character at a time, which slows a long batch.
        return line.split()
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.escape = ""  # A backslash is part of a Windows path.
    try:
        return list(lexer)
    except ValueError:
        raise Refused("A quote is not closed. Close it.") from None


def play_words(words: list[str], load: Callable[[str, Path | None], Rules] = load_rules) -> list[Game]:
    """Plays the game that `words` describe, and gives each of its steps.

    The options are read here and not by click, because `studio play --batch` must play 45,000 lines in 15 seconds, and
    click takes longer to read a line than its game takes to play.
    """
    arguments: list[str] = []
    options: dict[str, str] = {}
    remaining = iter(words)
    for word in remaining:
        flag, equals_sign, value = word.partition("=")
        if flag in ("--loading", "--rules"):
            options[flag] = value if equals_sign else next(remaining, "")
            if not options[flag]:
                raise Refused(f"{flag} needs a value. Give it one.")
        elif not word.startswith("--"):
            arguments.append(word)
        elif word != "--json":
            raise Refused(f"There is no option {quoted(word)}. A line takes --loading and --rules.")
    game = require_game(arguments[0] if arguments else None)
    rules = load(game, Path(options["--rules"]) if "--rules" in options else None)
    loading = read_loading(options.get("--loading", ""))
    return list(play_through(rules, loading, moves=arguments[1:]))
