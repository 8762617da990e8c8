"""What becomes of files that are dropped on the picture."""

from pathlib import Path

from studio.settings.theme_files import FileKind
from ui.preview.editing.adding import add_picture
from ui.preview.editing.layout_editor import LayoutEditor
from ui.preview.editing.slots import ANY_PICTURE, BACKDROP_SLOT, Slot, slot_named_by, takes
from ui.preview.picture.footage import STILL_SUFFIXES


def is_footage(paths: list[Path], on_canvas: tuple[float, float], editor: LayoutEditor) -> bool:
    """Says whether a drop is camera footage: a clip on a keyed layout, or a still on its upper half."""
    if len(paths) != 1 or editor.layout.kind != "overlay" or slot_named_by(paths[0], editor.open_theme.theme):
        return False
    if paths[0].suffix.lower() in STILL_SUFFIXES:
        return on_canvas[1] < editor.layout.height / 2
    return FileKind.MOVIE.includes(paths[0])


def promise_for(paths: list[Path], on_canvas: tuple[float, float], editor: LayoutEditor) -> str:
    """Says what a drop would do, to be shown while the files are being dragged."""
    if is_footage(paths, on_canvas, editor):
        return "Show it behind, as camera footage"
    if slot := _slot_for(paths, editor):
        return f"Use it as {slot.name}"
    return "Add this picture here" if _is_one_picture(paths) else "Put each file in the slot of its name"


def drop_on_picture(paths: list[Path], on_canvas: tuple[float, float], editor: LayoutEditor) -> None:
    if slot := _slot_for(paths, editor):
        editor.open_theme.drop({slot: paths})
    elif _is_one_picture(paths):
        add_picture(editor, paths[0], on_canvas)
    elif paths:
        editor.open_theme.drop_by_name(paths)


def _slot_for(paths: list[Path], editor: LayoutEditor) -> Slot | None:
    """Finds the slot that one file is named after. A clip or a folder with any other name is for the backdrop."""
    if len(paths) != 1:
        return None
    slot = slot_named_by(paths[0], editor.open_theme.theme)
    is_moving = takes(BACKDROP_SLOT, paths[0]) and not takes(ANY_PICTURE, paths[0])
    return slot or (BACKDROP_SLOT if is_moving else None)


def _is_one_picture(paths: list[Path]) -> bool:
    return len(paths) == 1 and takes(ANY_PICTURE, paths[0])
