"""Brings a theme of format 1 up to format 2.

A theme says only what it changes, and one of format 1 changed the classic arrangement. Its boxes would collide with
those of today's. So it keeps the classic arrangement of each scene that it has rearranged, or for which it has art that
today's would not show. Every other scene is today's, in the theme's colours.

Format 2 has more captions. A translated theme gets them as signs, so that no English comes on air.

The file is left as it is until a box or a piece of art is changed in the preview.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from studio.common.files.toml_editor import Key, KeyChanges
from studio.games.registry import GAMES
from ui.graphics.theme.layouts import CARDS, EVERY_GAME
from ui.graphics.theme.model import THEME_FORMAT

_ARRANGING_KEYS = {"box", "boxes", "shape", "rows", "tile", "layer", "hidden", "during", "picture", "text"}

_TRANSLATED_SHARE = 1 / 3  # A theme that rewords more of the captions than this is taken for a translation.
_WITHOUT_WORDS = {
    "gone": "",
    "raising": "",
    "to_beat": "> {amount}",
    "jump_reaches": "{amount}",
    "jump_passes": "> {amount}",
    "jump_count": "{count} ×",
}

_Table = Mapping[str, Any]


def upgrade_of(own: _Table, own_art: Collection[str], default: _Table, classic: _Table) -> KeyChanges:
    """Gives the keys that make a theme one of format 2, or none if it is not of format 1, which need not be stated.

    `own`, `default` and `classic` are the three files. What is wrong in the theme is left for its reader.
    """
    if own.get("format", 1) not in (1, "1"):  # The reader takes a number in quotes too.
        return {}
    scenes = _classic_scenes(own, own_art, classic["layouts"], default["layouts"])
    captions = _WITHOUT_WORDS if _is_translated(_table(own, "captions"), default["captions"]) else {}
    keys: dict[Key, Any] = {("format",): THEME_FORMAT}
    for table, values in (("classic", scenes), ("captions", captions)):
        keys |= {(table, key): value for key, value in values.items() if key not in _table(own, table)}
    return keys


def _is_translated(own: _Table, english: _Table) -> bool:
    return sum(words != english.get(key) for key, words in own.items()) > len(english) * _TRANSLATED_SHARE


def _classic_scenes(own: _Table, own_art: Collection[str], classic: _Table, today: _Table) -> dict[str, list[str]]:
    """Lists, for each of the default's layouts, the scenes that the theme keeps classic."""
    kept: dict[str, list[str]] = {}
    for layout, classic_layout in classic.items():
        own_layouts = list(_laid_over(layout, _table(own, "layouts")))
        for scene in (*GAMES, *CARDS):
            before, now = _elements(classic_layout, scene), _elements(today[layout], scene)
            is_rearranged = any(_rearranges(_elements(table, scene), before, now) for table in own_layouts)
            if is_rearranged or (_art_in(before) - _art_in(now)) & set(own_art):
                kept.setdefault(layout, []).append(scene)
    return kept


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
