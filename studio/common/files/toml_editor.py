"""Changes a user's TOML file, and leaves its comments and all its other lines as they are.

Say what is wanted in plain Python data, either as changes to some keys or as the whole of the new data. Only this
module knows how that is written into the text.
"""

import contextlib
import copy
import itertools
import os
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import AoT, InlineTable

from studio.common.errors import Refused
from studio.common.files.saving import save_text
from studio.common.files.toml_folding import fold, unfold
from studio.common.files.toml_lists import join_lists, separate_lists, separate_name
from studio.common.files.user_files import MAX_TOML_BYTES, parse_toml, read_bytes, read_toml_with_text

Key = tuple[str, ...]
"""The names that lead to a value, such as ("colours", "gold")."""

KeyChanges = Mapping[Key, Any]
"""The new value of each key, with lists and not tuples. None removes the key, so that it has its default."""

_Place = tuple[str | int, ...]  # a key that may also pass through a list of tables
_Change = tuple[_Place, Any, int]  # the place, its new value, and how many of its names may go in a new [heading]

_MANY_CHANGES = 4


class _Renamed(NamedTuple):
    """A change that renames a table, and keeps its comments. It goes where a change would have its new value."""

    old_name: str


class TomlFile:
    """A TOML file as it was when this object was made, from which changed texts are worked out and saved."""

    def __init__(self, path: Path, heading_depths: Mapping[str, int], starting_from: Path | None = None) -> None:
        """Reads the file. If there is none at `path` yet, it begins as a copy of `starting_from`.

        `heading_depths` says, for a top-level key, how many names go in a new [heading] under it. The default is one.
        """
        self._path = path
        self._heading_depths = heading_depths
        source = starting_from if starting_from and not path.exists() else path
        self._bytes_read = read_bytes(path, MAX_TOML_BYTES) if source == path else None
        self.data, self.text = read_toml_with_text(source)

    def text_with_changes(self, changes: KeyChanges) -> str:
        return self._text_after(list(changes.items()), data_with_changes(self.data, changes))

    def text_with_data(self, wanted: dict[str, Any]) -> str:
        """Gives the text in which only what differs from `wanted` has been changed."""
        return self._text_after(list(_differences((), self.data, wanted)), wanted)

    def save(self, text: str) -> None:
        """Saves the file with its own line ends and permissions, unless somebody else has saved it meanwhile."""
        path = self._path
        if self._bytes_read is None:
            save_text(path, text)
        elif text != self.text:
            if read_bytes(path, MAX_TOML_BYTES) != self._bytes_read:
                raise Refused(f"{path.name} was saved by another program at that very moment. Make your change again.")
            if not os.access(path, os.W_OK):
                raise Refused(f"{path} is read-only. Unlock it, or work on a copy.")
            with_own_line_ends = text.replace("\n", "\r\n") if b"\r" in self._bytes_read else text
            save_text(path.resolve(), with_own_line_ends, path.stat().st_mode & 0o777)

    def _text_after(self, changes: list[tuple[_Place, Any]], wanted: dict[str, Any]) -> str:
        # A [heading] cannot be added below a table that is written with dotted keys, and there a { table } is needed.
        # tomlkit may also write something other than what it was given, so what it writes is read back.
        ways: list[Callable[[str, list[_Change]], str]] = [
            partial(_one_by_one, change) for change in (_with_change_in_place, _with_change)
        ]
        if len(changes) >= _MANY_CHANGES:
            ways.insert(0, _all_at_once)
        folded, runs = fold(self.text, [_names_touched(*change) for change in changes])
        for with_headings, way in itertools.product((True, False), ways):
            with contextlib.suppress(tomlkit.exceptions.TOMLKitError, ValueError, LookupError, TypeError):
                depths = [self._heading_depths.get(str(place[0]), 1) if with_headings else 0 for place, _ in changes]
                text = way(folded, [(*change, depth) for change, depth in zip(changes, depths, strict=True)])
                text = _with_a_gap_after_new_tables(self.text, unfold(text, runs))
                if _without_empty_tables(parse_toml(text, self._path)) == _without_empty_tables(wanted):
                    self._check_size(text)
                    return text
        raise Refused(
            f"{self._path} was not changed, because of how it is laid out. Make this change in a text editor."
        )

    def _check_size(self, text: str) -> None:
        if len(text.encode()) + text.count("\n") > MAX_TOML_BYTES:  # A line may end in two bytes.
            raise Refused(f"{self._path} would be over {MAX_TOML_BYTES // 1024} KB. Take out what is not used.")


def value_at(data: Mapping[str, Any], key: Key) -> Any:
    """Gives the key's value, or None if there is no such key."""
    value: Any = data
    for name in key:
        value = value.get(name) if isinstance(value, Mapping) else None
    return value


def change_data(data: dict[str, Any], key: Key, value: Any) -> None:
    """Changes `data` itself. The tables on the way to the key are replaced, so data that shares them is not changed."""
    for name in key[:-1]:
        if not isinstance(inner := data.get(name, {}), dict):
            raise Refused(f"In the file, {name} should be a table. Mend it in a text editor.")
        data[name] = dict(inner)
        data = data[name]
    if value is None:
        data.pop(key[-1], None)
    else:
        data[key[-1]] = copy.deepcopy(value)


def data_with_changes(data: dict[str, Any], changes: KeyChanges) -> dict[str, Any]:
    """Gives changed data, which shares with `data` the tables that have not changed."""
    changed = dict(data)
    for key, value in changes.items():
        change_data(changed, key, value)
    return changed


def _without_empty_tables(data: dict[str, Any]) -> dict[str, Any]:
    pruned = {name: _without_empty_tables(value) if isinstance(value, dict) else value for name, value in data.items()}
    return {name: value for name, value in pruned.items() if value != {}}


# From two sets of data to the changes between them


def _differences(place: _Place, old: Any, new: Any) -> Iterator[tuple[_Place, Any]]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _differences_in_table(place, old, new)
    elif len(place) == 1 and _is_list_of_tables(old) and _is_list_of_tables(new):
        yield from _differences_in_list(place, old, new)
    else:
        yield place, new


def _differences_in_table(place: _Place, old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[_Place, Any]]:
    gone = [name for name in old if name not in new]
    added = [name for name in new if name not in old]
    if place and len(gone) == len(added) == 1 and isinstance(old[gone[0]], dict) and isinstance(new[added[0]], dict):
        yield (*place, added[0]), _Renamed(gone[0])
        old, gone = old | {added[0]: old[gone[0]]}, []
    for name in (*new, *gone):
        yield from _differences((*place, name), old.get(name), new.get(name))


def _differences_in_list(place: _Place, old: list[Any], new: list[Any]) -> Iterator[tuple[_Place, Any]]:
    """Yields the changes between two lists of tables.

    A table is taken out where it stands, so that those after it keep their own comments.
    """
    old = list(old)
    while len(old) > len(new):
        index = next((index for index, table in enumerate(new) if table != old[index]), len(new))
        del old[index]
        yield (*place, index), None
    for index, table in enumerate(new):
        yield from _differences((*place, index), old[index] if index < len(old) else None, table)


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


# From a change to the text


def _names_touched(place: _Place, value: Any) -> list[str]:
    """Gives the names, as a [heading] has them, of the key under which a change is made."""
    return [name for name in (place[:-1] if isinstance(value, _Renamed) else place) if isinstance(name, str)]


def _one_by_one(change: Callable[[str, _Place, Any, int], str], text: str, changes: list[_Change]) -> str:
    for one in changes:
        text = change(text, *one)
    return text


def _all_at_once(text: str, changes: list[_Change]) -> str:
    """Parses the text only once, which saves seconds over a hundred changes.

    Raises ValueError where that might move or lose a comment.
    """
    document = tomlkit.parse(text)
    for place, value, headings in changes:
        if value is None:
            _remove(document, place, is_top=True)
        else:
            _set(document, place, value, headings)
    changed = tomlkit.dumps(document)
    _, lists = separate_lists(text)
    if lists.total() or re.findall("#.*", changed) != re.findall("#.*", text):
        raise ValueError("the changes must be made one by one")
    return changed


def _with_change_in_place(text: str, place: _Place, value: Any, headings: int) -> str:
    """Does as `_with_change`, and moves no table of a [[list]]."""
    separated, counts = separate_lists(text)
    count = counts[str(place[0])]
    if count and len(place) == 1 and value is None:
        for index in range(count):
            separated = _with_change(separated, (separate_name(place[0], index),), None, headings)
        return join_lists(separated)
    if count and isinstance(place[1], int):
        place = (separate_name(place[0], place[1]), *place[2:])
    return join_lists(_with_change(separated, place, value, headings))


def _with_change(text: str, place: _Place, value: Any, headings: int) -> str:
    """Gives the text with one value set, or removed if it is None.

    `headings` is how many of the place's names may go in a new [heading].
    """
    document = tomlkit.parse(text)
    if value is None:
        _remove(document, place, is_top=True)
        return _with_last_comments_back(text, tomlkit.dumps(document))
    _set(document, place, value, headings)
    return tomlkit.dumps(document)


def _with_last_comments_back(before: str, after: str) -> str:
    """Puts back the comments that ended a table which has been removed, since they are about whatever comes next."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    start = next((number for number, (one, other) in enumerate(zip(old, new, strict=False)) if one != other), len(new))
    end = start + len(old) - len(new)
    last_lines = list(itertools.takewhile(lambda line: line.strip()[:1] in ("", "#"), reversed(old[start:end])))
    if old[end:] != new[start:] or not "".join(last_lines).strip():
        return after
    return "".join([*new[:start], *reversed(last_lines), *new[start:]])


def _with_a_gap_after_new_tables(before: str, after: str) -> str:
    """Puts an empty line between a new table and the heading after it, which tomlkit leaves out."""
    old_lines = set(before.splitlines())

    def with_gap(table: re.Match[str]) -> str:
        return table[0] if table[1] in old_lines else table[0] + "\n"

    return re.sub(r"^(\[\w.*\])\n(?:[\w\"].*\n)+(?=\[\w)", with_gap, after, flags=re.MULTILINE)


def _has(parent: Any, name: str | int) -> bool:
    return name < len(parent) if isinstance(name, int) else name in parent


def _set(parent: Any, place: _Place, value: Any, headings: int) -> None:
    name, rest = place[0], place[1:]
    if rest and _has(parent, name):
        _set(parent[name], rest, value, max(0, headings - 1))
        _tidy(parent, name)
    elif isinstance(value, _Renamed):
        table = parent.pop(value.old_name)
        parent[name] = table if headings else _inline(table.unwrap())
    elif isinstance(name, int):
        parent.append(_listed_table(value) if isinstance(parent, AoT) else _inline(value))
    else:
        for inner_name in reversed(rest):
            value = {inner_name: value}
        item = _new_item(value, 0 if isinstance(parent, InlineTable) else headings)
        if isinstance(item, AoT):
            parent.pop(name, None)  # It may have been written as an empty list.
        parent[name] = item


def _new_item(value: Any, headings: int) -> Any:
    if headings and _is_list_of_tables(value):
        return AoT([_listed_table(table) for table in value])
    if not headings or not isinstance(value, dict):
        return _inline(value)
    has_only_tables = bool(value) and all(isinstance(inner, dict) for inner in value.values())
    table = tomlkit.table(is_super_table=headings > 1 and has_only_tables)
    for name, inner in value.items():
        table[name] = _new_item(inner, headings - 1)
    return table


def _listed_table(value: dict[str, Any]) -> Any:
    table = _new_item(value, 1)
    table.trivia.indent = "\n"  # an empty line before it
    return table


def _remove(parent: Any, place: _Place, is_top: bool = False) -> None:
    """Removes the value, and any inner { table } that this leaves empty."""
    name, rest = place[0], place[1:]
    if not _has(parent, name):
        return
    if rest:
        _remove(parent[name], rest)
        _tidy(parent, name)
    is_emptied = not is_top and isinstance(name, str) and isinstance(parent[name], InlineTable) and not parent[name]
    if not rest or is_emptied:
        del parent[name]


def _tidy(parent: Any, name: str | int) -> None:
    """Writes a changed { table } afresh, because tomlkit spaces it unevenly. One with comments in it is left."""
    changed = parent[name]
    if isinstance(changed, InlineTable) and "\n" not in changed.as_string():
        parent[name] = _inline(changed.unwrap())


def _inline(value: Any) -> Any:
    return tomlkit.value(_inline_text(value)) if isinstance(value, dict | list) else value


def _inline_text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline_text, value))}]"
    if not isinstance(value, dict):
        return str(tomlkit.item(value).as_string())
    pairs = [f"{tomlkit.key(name).as_string()} = {_inline_text(item)}" for name, item in value.items()]
    return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
