"""Removes a text's own style when nothing uses it any more. Each text that is added in the preview gets one."""

import copy
from collections.abc import Iterator
from typing import Any

from studio.common.files.toml_editor import KeyChanges, change_data


def without_unused_styles(own: dict[str, Any], default_styles: set[str], changes: KeyChanges) -> KeyChanges:
    """Adds to `changes` the removal of each style that they leave unused, since a theme may not have such a style."""
    after = copy.deepcopy(own)
    for key, value in changes.items():
        change_data(after, key, value)
    unused = set(own.get("text", {})) - default_styles - set(_styles_named_in(after.get("layouts", {})))
    return {**changes, **{("text", name): None for name in sorted(unused)}}


def _styles_named_in(table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _styles_named_in(value)
        elif key == "style":
            yield value
