"""Words a key of the set-up, and how two consoles' values of it differ, for the operator who must choose."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from studio.common.text import counted
from studio.failover.setup.shared_setup import RULES, RUNDOWN, UNREADABLE, path_of
from studio.games.registry import title_of
from studio.games.rule_files import describe_rules, rules_from
from studio.settings.sections import SECTIONS
from studio.settings.show_settings import Settings

_ITEMS_NAMED = 3
_LONGEST = 160


class Choice(NamedTuple):
    """A key that two consoles have each changed."""

    key: str
    what: str
    ours: str
    theirs: str


def choice_between(key: str, ours: Any, theirs: Any) -> Choice:
    return Choice(key, name_of(key), _describe(key, ours, theirs), _describe(key, theirs, ours))


def names_of(keys: Iterable[str]) -> str:
    return "; ".join(map(name_of, keys))


def name_of(key: str) -> str:
    table, *inner = path_of(key)
    section = SECTIONS.get(table)
    if table == RULES:
        return f"the rules of {title_of(inner[0])}"
    if table == RUNDOWN:
        return "the rundown"
    if section and section.shape == "list":
        return f"the {table}s"
    if section and section.shape == "named":
        return f"the {table} {inner[0]}"
    field = (section.model if section else Settings).model_fields[inner[0] if inner else table]
    return f"“{field.title}”" if field.title else f"the setting {key}"


def _describe(key: str, value: Any, other: Any) -> str:
    """Says what `value` has that `other` does not."""
    if value == UNREADABLE and path_of(key)[0] == RULES:
        return "its file cannot be read"
    if path_of(key)[0] == RULES:
        rules, others = (_rules_in_words(one) for one in (value, other))
        words = ", ".join(f"{title} {text}" for title, text in rules.items() if others.get(title) != text)
    elif key == RUNDOWN:
        only_here = [line["contestant"] or "no name" for line in value or () if line not in (other or ())]
        more = f" and {len(only_here) - _ITEMS_NAMED} more" if len(only_here) > _ITEMS_NAMED else ""
        differing = f", differing in {', '.join(only_here[:_ITEMS_NAMED])}{more}" if only_here else ""
        words = counted(len(value or ()), "game") + differing
    elif isinstance(value, list) and isinstance(other, list) and any(isinstance(one, dict) for one in value):
        only_here = [one for one in value if one not in other]
        words = counted(len(value), key) + (f", with {_plainly(only_here)}" if only_here else "")
    else:
        words = _plainly(value)
    return words if len(words) <= _LONGEST else f"{words[:_LONGEST]}…"


def _rules_in_words(value: Any) -> dict[str, str]:
    if value == UNREADABLE:
        return {}
    rules = rules_from(value, "The rules")
    return describe_rules(rules) | {"Version": rules.version, "Title": rules.title, "Currency": rules.currency.example}


def _plainly(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_plainly(inner)}" for name, inner in value.items())
    if isinstance(value, list):
        return "; ".join(map(_plainly, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "not set" if value is None else str(value)
