"""Adds a text, a picture or one of the game's parts to the scene on screen."""

import itertools
import re
from pathlib import Path
from typing import Any

from studio.common.files.toml_editor import Key, KeyChanges
from ui.graphics.theme.files import name_of
from ui.graphics.theme.layouts import Element
from ui.preview.editing import geometry
from ui.preview.editing.dropped_files import Arrival
from ui.preview.editing.layout_editor import LayoutEditor, Target
from ui.preview.editing.slots import Slot, SlotKind, slots_of

_NEW_TEXT = "Your text"
_NEW_STYLE = {"font": "plain", "fill": ["text.main"], "shadow": 0.6}


def add_text(editor: LayoutEditor) -> None:
    styles = editor.open_theme.theme.design.text
    name = _unused_name(editor, "text", set(styles))
    _, _, width, height = editor.title_safe
    box = _new_box(editor, min(width, height) * 0.7, min(width, height) * 0.09, None)
    keys = _adding(editor, name, {"box": box, "text": _NEW_TEXT, "style": name}, editor.scenes_for(editor.scene))
    editor.open_theme.change("add a text", {("text", name): _NEW_STYLE, **keys})
    editor.words_wanted.emit()


def add_picture(editor: LayoutEditor, path: Path, centre: tuple[float, float] | None = None) -> None:
    """Adds a picture as a new element. It gets a name of its own, so it never replaces other art."""
    slot_names = {slot.name for slots in slots_of(editor.open_theme.theme).values() for slot in slots}
    art_names = {name_of(file) for file in editor.open_theme.theme.unused_files}
    wanted = re.sub(r"[^a-z0-9]+", "-", name_of(path))[:24].strip("-") or "picture"
    name = _unused_name(editor, wanted, slot_names | art_names)
    side = min(editor.layout.width, editor.layout.height) / 6
    tables = _adding(editor, name, {"picture": name}, editor.scenes_for(editor.scene))

    def with_its_shape(arrivals: list[Arrival]) -> KeyChanges:
        _, _, width, height = geometry.fitted(*arrivals[0].size, geometry.allowed(0, 0, 2 * side, side))
        box = _new_box(editor, width, height, centre)
        return {key: {"box": box} | values for key, values in tables.items()}

    editor.open_theme.drop({Slot(SlotKind.PICTURE, name): [path]}, f"add {name}", with_its_shape)


def missing_parts(editor: LayoutEditor) -> list[str]:
    """The parts that this scene has in another of the default's layouts, and lacks in this one."""
    return sorted(set(_default_parts(editor)) - set(editor.saved.elements_of(editor.scene)))


def _default_parts(editor: LayoutEditor) -> dict[str, Element]:
    layouts = editor.open_theme.editor.default.layouts.values()
    alike = [layout for layout in layouts if (layout.kind == "host") == (editor.saved.kind == "host")]
    return {name: part for layout in reversed(alike) for name, part in layout.elements_of(editor.scene).items()}


def add_part(editor: LayoutEditor, name: str) -> None:
    """Adds one of the `missing_parts` as the default has it, in the middle, and smaller if it would not fit."""
    part = _default_parts(editor)[name]
    _, _, width, height = min(part.box, geometry.fitted(*part.box[2:], editor.title_safe), key=lambda box: box[2])
    values = part.model_dump(mode="json", exclude_defaults=True, exclude={"hidden", "layer"})
    keys = _adding(editor, name, values | {"box": _new_box(editor, width, height, None)}, [editor.scene])
    editor.open_theme.change(f"add {name}", keys)


def _unused_name(editor: LayoutEditor, wanted: str, taken: set[str]) -> str:
    layouts = editor.open_theme.theme.layouts.values()
    taken = taken | {name for layout in layouts for elements in layout.scenes.values() for name in elements}
    names = itertools.chain([wanted], (f"{wanted}-{number}" for number in itertools.count(2)))
    return next(name for name in names if name not in taken)


def _new_box(editor: LayoutEditor, width: float, height: float, centre: tuple[float, float] | None) -> list[int]:
    """Gives a box of this size that is as near `centre` as it can be, inside the title-safe area."""
    x, y = centre or (editor.layout.width / 2, editor.layout.height / 2)
    left, top, safe_width, safe_height = editor.title_safe
    x = max(left, min(left + safe_width - width, x - width / 2))
    y = max(top, min(top + safe_height - height, y - height / 2))
    return list(geometry.allowed(x, y, width, height))


def _adding(editor: LayoutEditor, name: str, values: dict[str, Any], scenes: list[str]) -> KeyChanges:
    """Gives the changes that add an element in front, and has it selected as soon as it exists."""
    editor.save_draft()
    editor.select([Target(editor.scene, name)])
    tables: dict[Key, Any] = {}
    for scene in scenes:
        front = max((element.layer for element in editor.saved.elements_of(scene).values()), default=0)
        tables["layouts", editor.saved.name, scene, name] = values | ({"layer": front} if front else {})
    return tables
