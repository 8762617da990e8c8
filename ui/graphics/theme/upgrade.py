"""Brings a theme of format 1 up to format 2.

A theme says only what it changes, and one of format 1 changed the classic arrangement. Its boxes would collide with
those of today's. So it keeps the classic arrangement of each scene that it has rearranged, or for which it has art that
today's would not show. Every other scene is today's, in the theme's colours.

The file is left as it is until a box or a piece of art is changed in the preview.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from studio.games.registry import GAMES
from ui.graphics.theme.layouts import CARDS, EVERY_GAME
from ui.graphics.theme.model import THEME_FORMAT

_ARRANGING_KEYS = {"box", "boxes", "shape", "rows", "tile", "layer", "hidden", "during", "picture", "text"}

_Table = Mapping[str, Any]


def is_of_format_1(own: _Table) -> bool:
    """Says whether a theme.toml needs upgrading. Format 1 did not have to be stated."""
    return bool(own.get("format", 1) == 1)


def upgraded_keys(own: _Table, own_art: Collection[str], classic: _Table, today: _Table) -> dict[str, Any]:
    """Gives the top-level keys that make a theme of format 1 one of format 2.

    `classic` and `today` are the default's two [layouts] tables. What is wrong in the theme is left for its reader.
    """
    kept: dict[str, list[str]] = {}
    for layout, classic_layout in classic.items():
        own_layouts = list(_laid_over(layout, _table(own, "layouts")))
        for scene in (*GAMES, *CARDS):
            before, now = _elements(classic_layout, scene), _elements(today[layout], scene)
            is_rearranged = any(_rearranges(_elements(table, scene), before, now) for table in own_layouts)
            if is_rearranged or (_art_in(before) - _art_in(now)) & set(own_art):
                kept.setdefault(layout, []).append(scene)
    return {"format": THEME_FORMAT, "classic": kept | _table(own, "classic")}


def _table(outer: _Table, key: str) -> dict[str, Any]:
    return inner if isinstance(inner := outer.get(key), dict) else {}


def _laid_over(layout: str, own_layouts: _Table) -> Iterator[_Table]:
    """Yields each of the theme's layouts that has this one of the default's beneath it."""
    for name in own_layouts:
        beneath = name
        for _ in own_layouts:  # `like` may go round in a circle
            beneath = str(_table(own_layouts, beneath).get("like", beneath))
        if beneath == layout:
            yield _table(own_layouts, name)


def _elements(layout: _Table, scene: str) -> dict[str, dict[str, Any]]:
    own = _table(layout, scene)
    shared = _table(layout, EVERY_GAME) if scene in GAMES else {}
    return {name: _table(shared, name) | _table(own, name) for name in shared | own}


def _rearranges(changes: _Table, before: _Table, now: _Table) -> bool:
    """Says whether a theme places one of the classic scene's elements, or names one that today's has lost."""
    return any(name in before and (name not in now or _ARRANGING_KEYS & set(keys)) for name, keys in changes.items())


def _art_in(elements: _Table) -> set[str]:
    """Names the pictures that a scene's arrangement decides to show."""
    shown = [keys for keys in elements.values() if not keys.get("hidden")]
    has_tiles = "street" in elements and elements["street"].get("shape") != "seafront"
    return {keys["picture"] for keys in shown if keys.get("picture")} | ({"tile"} if has_tiles else set())
