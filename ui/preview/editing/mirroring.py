"""Mirrors a layout from left to right. Boxes, alignments and motions change sides, but nothing is drawn flipped.

A value is written only where it differs from the one that would be inherited, so mirroring back leaves no keys behind.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from studio.common.files.toml_editor import Key, KeyChanges, value_at
from studio.games.registry import GAMES
from ui.graphics.theme.layouts import EVERY_GAME, Element, Layout
from ui.graphics.theme.motions import WAYS, Motion
from ui.preview.editing.geometry import mirrored
from ui.preview.editing.motions import mirrored_motion, writing_motion
from ui.preview.editing.theme_editor import ThemeEditor, as_toml

_OTHER_SIDE = {"left": "right", "right": "left"}
_KEYS = ("box", "boxes", "align", *WAYS)
_DEPTH_OF_A_KEY = 5  # layouts, the layout, the scene, the element and its key


def mirroring(editor: ThemeEditor, name: str) -> KeyChanges:
    """Gives the changes that mirror every scene of a layout. A layout that is `like` it stays as it is."""
    layouts = editor.theme.layouts
    before = layouts[name]
    after = _mirror_image(before)
    like = value_at(editor.own, ("layouts", name, "like")) or name
    beneath = editor.inherited_layouts.get(name) if like == name else layouts[like]
    changes = _giving(editor, after, beneath)
    for other, layout in layouts.items():
        if other != name and value_at(editor.own, ("layouts", other, "like")) == name:
            changes |= _giving(editor, layout, after)
    across, down = editor.theme.design.offsets.get(name, (0, 0))
    if across:
        changes["offsets", name] = [-across, down]
    for key in [key for key, table in changes.items() if key[-1] in WAYS and len(key) == _DEPTH_OF_A_KEY and table]:
        changes |= writing_motion(editor.own, key, Motion(**changes.pop(key)))
    return changes


def _mirror_image(layout: Layout) -> Layout:
    def turned(element: Element) -> Element:
        values: dict[str, Any] = {
            "box": mirrored(element.box, layout.width),
            "boxes": tuple(mirrored(box, layout.width) for box in element.boxes),
            "align": _OTHER_SIDE.get(element.align, element.align),
            "enter": mirrored_motion(element.enter),
            "leave": mirrored_motion(element.leave),
        }
        return element.model_copy(update=values)

    scenes = {scene: {name: turned(one) for name, one in elements.items()} for scene, elements in layout.scenes.items()}
    return replace(layout, scenes=scenes)


def _giving(editor: ThemeEditor, wanted: Layout, beneath: Layout | None) -> dict[Key, Any]:
    """Gives the changes after which a layout has the wanted values, when it lies over `beneath`."""
    changes: dict[Key, Any] = {}
    for scene, name, field in _fields_of(wanted):
        key, for_every_game = (("layouts", wanted.name, table, name, field) for table in (scene, EVERY_GAME))
        value = as_toml(getattr(wanted.scenes[scene][name], field))
        inherited = changes.get(for_every_game, _written(editor, for_every_game)) if scene in GAMES else None
        if inherited is None:
            under = beneath.scenes[scene].get(name) if beneath else None
            inherited = as_toml(getattr(under, field) if under else Element.model_fields[field].default)
        written = _written(editor, key)
        is_needed = value != inherited or (written is not None and _has_a_comment(editor.text, key))
        if written != value and (is_needed or written is not None):
            changes[key] = value if is_needed else None
    for scene in wanted.scenes:
        table = ("layouts", wanted.name, scene)
        if _is_emptied(editor, table, changes):
            changes = {key: value for key, value in changes.items() if key[:3] != table} | {table: None}
    return changes


def _written(editor: ThemeEditor, key: Key) -> Any:
    """Gives the theme's own value. A motion is given as the preview would write it, so that the two can be compared."""
    value = value_at(editor.own, key)
    return as_toml(Motion(**value)) if key[-1] in WAYS and value is not None else value


def _is_emptied(editor: ThemeEditor, table: Key, changes: KeyChanges) -> bool:
    """Says whether the changes would leave nothing of a scene's table but its heading: no key, and no comment."""
    keys = [(*table, name, field) for name, fields in (value_at(editor.own, table) or {}).items() for field in fields]
    is_added_to = any(key[:3] == table and value is not None for key, value in changes.items())
    loses_a_comment = "#" in _lines_under(editor.text, table)
    return bool(keys) and all(key in changes for key in keys) and not (is_added_to or loses_a_comment)


def _fields_of(layout: Layout) -> Iterator[tuple[str, str, str]]:
    """Yields each scene, element and key. The table for every game comes first, since the games inherit from it."""
    for scene in sorted(layout.scenes, key=lambda scene: scene != EVERY_GAME):
        yield from ((scene, name, field) for name in layout.scenes[scene] for field in _KEYS)


def _has_a_comment(text: str, key: Key) -> bool:
    """Says whether taking an element's key out might take a comment with it."""
    *_, name, field = key
    on_its_line = rf"^(.*\b{re.escape(name)}|\s*{field})\b.*#(?!\w+[\"'])"  # A colour has a # too.
    return re.search(on_its_line, _lines_under(text, key[:3]), re.MULTILINE) is not None


def _lines_under(text: str, table: Key) -> str:
    """Gives the lines under a table's heading, or the whole text if the table is written in some other way."""
    found = re.search(rf"^\[{re.escape('.'.join(table))}\].*?(?=^\[|\Z)", text, re.MULTILINE | re.DOTALL)
    return found[0] if found else text
