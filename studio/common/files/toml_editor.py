"""Sets and removes keys in the text of a theme.toml, and leaves its comments and all its other lines as they are."""

import contextlib
import copy
import tomllib
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from studio.common.errors import Refused

Key = tuple[str, ...]
"""The names that lead to a value, such as ("colours", "gold")."""

KeyChanges = Mapping[Key, Any]
"""The new value of each key. None removes the key, so that the default's value is used."""


def value_at(data: Mapping[str, Any], key: Key) -> Any:
    """None if there is no such key."""
    value: Any = data
    for name in key:
        value = value.get(name) if isinstance(value, Mapping) else None
    return value


def with_changes(text: str, changes: KeyChanges) -> str:
    """Values must be as TOML has them: lists, and not tuples."""
    wanted = tomllib.loads(text)
    for key, value in changes.items():
        change_data(wanted, key, value)
    # A [heading] cannot be added below a table that is written with dotted keys, and there a { table } is needed.
    # tomlkit may also write something other than what it was given, so what it writes is read back.
    for with_headings in (True, False):
        with contextlib.suppress(tomlkit.exceptions.TOMLKitError, tomllib.TOMLDecodeError, ValueError):
            changed = text
            for key, value in changes.items():
                changed = _with_change(changed, key, value, with_headings)
            if _without_empty_tables(tomllib.loads(changed)) == _without_empty_tables(wanted):
                return changed
    raise Refused("theme.toml was not changed, because of how it is laid out. Make this change in a text editor.")


def change_data(data: dict[str, Any], key: Key, value: Any) -> None:
    for name in key[:-1]:
        data = data.setdefault(name, {})
        if not isinstance(data, dict):
            raise Refused(f"In theme.toml, {name} should be a table. Mend it in a text editor.")
    if value is None:
        data.pop(key[-1], None)
    else:
        data[key[-1]] = copy.deepcopy(value)


def _without_empty_tables(data: dict[str, Any]) -> dict[str, Any]:
    pruned = {name: _without_empty_tables(value) if isinstance(value, dict) else value for name, value in data.items()}
    return {name: value for name, value in pruned.items() if value != {}}


def _with_change(text: str, key: Key, value: Any, with_headings: bool) -> str:
    document = tomlkit.parse(text)
    if value is None:
        _remove(document, key)
    else:
        _set(document, key, value, _depth_of_headings(key) if with_headings else 0)
    return tomlkit.dumps(document)


def _depth_of_headings(key: Key) -> int:
    """How many of the key's names go in a [heading], as they do in the default theme."""
    return 3 if key[0] == "layouts" else 1


def _set(table: Any, key: Key, value: Any, headings: int) -> None:
    name, rest = key[0], key[1:]
    if not rest:
        table[name] = _inline(value)
    elif name not in table:
        table[name] = _new_table(rest, value, 0 if isinstance(table, InlineTable) else headings)
    else:
        _set(table[name], rest, value, max(0, headings - 1))
        _tidy(table, name)


def _new_table(key: Key, value: Any, headings: int) -> Any:
    if not headings:
        for name in reversed(key):
            value = {name: value}
        return _inline(value)
    table = tomlkit.table(is_super_table=headings > 1 and len(key) > 1)
    _set(table, key, value, headings - 1)
    return table


def _remove(table: Any, key: Key) -> None:
    name, rest = key[0], key[1:]
    if name not in table:
        return
    if rest:
        _remove(table[name], rest)
        _tidy(table, name)
    if not rest or (isinstance(table[name], InlineTable) and not table[name]):
        del table[name]


def _tidy(table: Any, name: str) -> None:
    """tomlkit spaces a changed { table } unevenly, so it is written afresh, unless it has comments inside it."""
    changed = table[name]
    if isinstance(changed, InlineTable) and "\n" not in changed.as_string():
        table[name] = _inline(changed.unwrap())


def _inline(value: Any) -> Any:
    return tomlkit.value(_inline_text(value)) if isinstance(value, dict) else value


def _inline_text(value: Any) -> str:
    if not isinstance(value, dict):
        return str(tomlkit.item(value).as_string())
    pairs = [f"{tomlkit.key(name).as_string()} = {_inline_text(item)}" for name, item in value.items()]
    return f"{{ {', '.join(pairs)} }}"
