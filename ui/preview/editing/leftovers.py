"""Removes an added text's style, or an added picture's frame, when nothing uses it any more."""

from collections.abc import Iterator
from typing import Any

from studio.common.files.toml_editor import KeyChanges, data_with_changes
from ui.graphics.theme.art_files import OPTIONAL_ART
from ui.graphics.theme.model import Theme


def without_leftovers(own: dict[str, Any], default: Theme, changes: KeyChanges) -> KeyChanges:
    """Adds to `changes` the removal of each style and frame that they leave unused, since a theme may not have one."""
    layouts = data_with_changes(own, changes).get("layouts", {})
    in_use = {
        "text": {*default.design.text, *_values_of("style", layouts)},
        "frames": {*default.art, *OPTIONAL_ART, *(name.strip().lower() for name in _values_of("picture", layouts))},
    }
    unused = [(table, name) for table, names in in_use.items() for name in own.get(table, {}) if name not in names]
    return {**changes, **dict.fromkeys(unused)}


def _values_of(wanted: str, table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _values_of(wanted, value)
        elif key == wanted:
            yield value
