"""Reads and writes rule files."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from studio.common.errors import Refused, suggest
from studio.common.files.user_files import check_model, read_toml
from studio.common.money import DOLLARS, Currency
from studio.games.interface import Loading, Rules
from studio.games.registry import GAMES, read_game_name


def rules_from(data: Mapping[str, Any], origin: object) -> Rules:
    name = str(data.get("game", "")).strip().lower()
    if name not in GAMES:
        raise Refused(f"{origin}: game: this key must name the game. {suggest(name, GAMES)}")
    return check_model(GAMES[name], {**data, "game": name}, origin)


def load_rules(game: str, path: Path | None = None) -> Rules:
    """Loads a game's rules from `path`, or else the shipped ones."""
    game = read_game_name(game)
    path = path or GAMES[game].default_file
    rules = rules_from(read_toml(path), path)
    if rules.game != game:
        raise Refused(f"{path}: game: these are rules for {rules.game}. Give a rule file for {game}.")
    return rules


def rules_text(rules: Rules) -> str:
    """Writes the text of a rule file that gives these rules."""
    import tomlkit  # This is slow to load, and would delay a restarted console's return to air.

    return tomlkit.dumps({key: value for key, value in rules.model_dump(mode="json").items() if value != []})


def describe_value(value: object, currency: Currency) -> str:
    """Words the value of one rule, as a form or a sheet shows it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "  ".join(describe_value(one, currency) for one in value)
    return currency.write(value) if isinstance(value, int) else str(value)


def next_version(version: str, today: str) -> str:
    """Gives the version to follow this one: after "v4, 2014-04-14" comes "v5" with today's date."""
    counted = re.match(r"v(\d{1,6})\b", version)
    return f"v{int(counted[1]) + 1 if counted else 2}, {today}"


def read_loading(typed: str) -> Loading:
    """Reads a loading that is typed as opening values in chest order, such as `3000,1000,2000`."""
    try:
        return tuple(DOLLARS.read(part) for part in re.split(r"[,;\s]+", typed) if part)
    except Refused:
        raise Refused("That is not a loading. List the opening values in chest order: 3000,1000,…") from None


def describe_rules(rules: Rules) -> dict[str, str]:
    """Gives each rule's value in words, by its title. An empty list is left out."""
    settings = rules.model_dump(exclude={"format", "game", "currency", "title", "version"})
    fields = type(rules).model_fields
    given = ((fields[key].title or key, value) for key, value in settings.items() if value != ())
    return {title: describe_value(value, rules.currency) for title, value in given}


def describe_changes(before: Rules, after: Rules) -> list[str]:
    """Words each difference between two sets of rules for one game, such as "Top prize from $100,000 to $250,000"."""
    changes = []
    for key, field in type(after).model_fields.items():
        name, was, now = field.title or key, getattr(before, key), getattr(after, key)
        if isinstance(was, tuple) and len(was) == len(now):
            pairs = [(f"{name}: no. {place}", *pair) for place, pair in enumerate(zip(was, now, strict=True), 1)]
        else:
            pairs = [(name, was, now)]
        changes += [
            f"{what} from {_in_words(old, before.currency)} to {_in_words(new, after.currency)}"
            for what, old, new in pairs
            if old != new
        ]
    return changes


def _in_words(value: object, currency: Currency) -> str:
    if isinstance(value, tuple):
        return ", ".join(describe_value(one, currency) for one in value) or "none"
    if isinstance(value, Currency):
        return f"amounts like {value.example}"
    return f'"{value}"' if isinstance(value, str) else describe_value(value, currency)
