"""The rows that the Element tab has while nothing is selected: those of the layout itself."""

from collections.abc import Callable
from typing import Any

from studio.common.files.toml_editor import KeyChanges
from studio.settings.board_settings import MAX_CANVAS_SIDE, MIN_CANVAS_SIDE, SHIPPED_LAYOUTS
from ui.graphics.theme.model import Offset
from ui.preview.controls.fields import ChoiceField, Form, NumberField, limits_of
from ui.preview.controls.look import note
from ui.preview.editing.geometry import ACROSS, DOWN
from ui.preview.editing.layout_editor import LayoutEditor
from ui.preview.editing.mirroring import mirroring
from ui.preview.editing.new_layout import putting_its_art_aside
from ui.widgets.controls import Button

_KINDS = {"screen": "A whole screen", "overlay": "Keyed over a camera", "host": "The host's monitor"}
_HELP = (
    "Click an element in the picture to select it, and drag it or its edges. "
    "To select several, Shift-click, or drag a box from an empty place. Over a panel, press M first.\n\n"
    "Drop a picture on the canvas to add it. Drop a clip to make it the backdrop or, on a keyed layout, the camera."
)


def add_layout_rows(form: Form, editor: LayoutEditor) -> None:
    open_theme = editor.open_theme

    def is_shown() -> bool:
        return not editor.selected

    def is_own() -> bool:
        return is_shown() and editor.layout.name not in SHIPPED_LAYOUTS

    def change(label: str, *key: str, to: Any) -> None:
        open_theme.change(label, {("layouts", editor.layout.name, *key): to})

    def canvas() -> tuple[int, int]:
        return editor.layout.width, editor.layout.height

    def offset() -> tuple[int, int]:
        return open_theme.theme.design.offsets.get(editor.layout.name, (0, 0))

    def shift(pair: list[int]) -> None:
        name = editor.layout.name
        open_theme.change(f"shift the {name} layout", {("offsets", name): pair if any(pair) else None})

    def mirror() -> None:
        name = editor.layout.name
        open_theme.change(f"mirror the {name} layout", mirroring(open_theme.editor, name))

    def remove() -> None:
        name = editor.layout.name
        keys: KeyChanges = {("layouts", name): None, ("offsets", name): None}
        open_theme.change(f"remove the layout {name}", keys, putting_its_art_aside(open_theme.theme, name))

    sides = _pair(
        "WH", canvas, lambda pair: change("resize the canvas", "canvas", to=pair), MIN_CANVAS_SIDE, MAX_CANVAS_SIDE
    )
    kinds = ChoiceField(
        lambda: editor.layout.kind, lambda kind: change("change the layout's use", "kind", to=kind), lambda: _KINDS
    )
    mirror_button = Button("Mirror left to right", mirror)
    mirror_button.setToolTip(
        "In every scene, boxes, alignments and motions change sides. Text and pictures are not flipped."
    )
    form.add_heading("Canvas", is_shown)
    form.add_row("Pixels", *sides, when=is_shown)
    form.add_row("Used as", kinds, when=is_own)
    form.add_heading("Every scene", is_shown)
    form.add_row("Shift by", *_pair("XY", offset, shift, *map(int, limits_of(Offset))), when=is_shown)
    form.add_row("", mirror_button, when=is_shown)
    form.add_row("", Button("Remove this layout", remove), when=is_own)
    form.add_heading("Designing", is_shown)
    form.add_row("", note(_HELP), when=is_shown)


def _pair(
    letters: str, read: Callable[[], tuple[int, int]], change: Callable[[list[int]], None], lowest: int, highest: int
) -> list[NumberField]:
    """Makes a field for each axis of a value that has two."""

    def field(axis: int) -> NumberField:
        def change_one(number: int) -> None:
            pair = list(read())
            pair[axis] = number
            change(pair)

        made = NumberField(lambda: read()[axis], change_one, lowest, highest)
        made.setPrefix(f"{letters[axis]}   ")
        return made

    return [field(ACROSS), field(DOWN)]
