"""Makes a layout with another canvas out of one that exists, and removes one."""

import time
from typing import Any

from studio.common.errors import Refused
from studio.common.files.toml_editor import Key, KeyChanges
from studio.settings.board_settings import read_layout_name
from studio.settings.theme_files import REPLACED_FOLDER, FileKind
from ui.graphics.theme.files import name_of
from ui.graphics.theme.layouts import EVERY_GAME, Layout
from ui.graphics.theme.model import Theme
from ui.graphics.theme.motions import WAYS
from ui.preview.editing.geometry import SMALLEST_SIDE, carried, fitted
from ui.preview.editing.motions import scaled_motion, table_of
from ui.preview.editing.theme_editor import Move


def new_layout(theme: Theme, typed_name: str, like: Layout, width: int, height: int) -> tuple[str, KeyChanges]:
    """Gives a new layout's name and keys. The elements are scaled together to fit in the middle of its canvas."""
    name = read_layout_name("-".join(typed_name.split()))
    if name in theme.layouts:
        raise Refused(f"There is a layout called {name} already. Give another name.")
    keys: dict[Key, Any] = {("layouts", name, "like"): like.name, ("layouts", name, "canvas"): [width, height]}
    old_frame = (0, 0, like.width, like.height)
    new_frame = fitted(like.width, like.height, (0, 0, width, height))
    if new_frame == old_frame:
        return name, keys
    scale = new_frame[2] / like.width
    for scene, elements in like.scenes.items():
        table = {}
        for element_name, element in elements.items():
            values: dict[str, Any] = {"box": list(carried(element.box, old_frame, new_frame))}
            if element.boxes:
                values["boxes"] = [list(carried(box, old_frame, new_frame)) for box in element.boxes]
            if "tile" in element.model_fields_set or element_name == "street":
                values["tile"] = [max(SMALLEST_SIDE, round(side * scale)) for side in element.tile]
            for way in WAYS:
                if (motion := getattr(element, way)) and scaled_motion(motion, scale) != motion:
                    values[way] = table_of(scaled_motion(motion, scale))
            table[element_name] = values
        if scene != EVERY_GAME:
            keys |= {("layouts", name, scene, element_name): values for element_name, values in table.items()}
    return name, keys


def putting_its_art_aside(theme: Theme, layout: str) -> list[Move]:
    """Gives the move of a layout's own folder of art, which would have no use without the layout."""
    art = (entry for entry in theme.folder.iterdir() if entry.name.lower() == FileKind.PICTURE.folder)
    own = (entry for folder in art for entry in folder.glob("*/") if name_of(entry, [layout]) == layout)
    now = time.strftime("%Y-%m-%d %H.%M.%S")
    return [Move(folder, theme.folder / REPLACED_FOLDER / f"{folder.name} {now}") for folder in own if folder.is_dir()]
