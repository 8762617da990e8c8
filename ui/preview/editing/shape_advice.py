"""Says why a street or the chests are not drawn in the shape that was chosen, and what would cure that."""

import bisect
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from studio.settings.board_settings import MAX_CANVAS_SIDE
from ui.graphics.theme.layouts import Element
from ui.preview.editing.geometry import allowed
from ui.preview.editing.on_screen import OnScreen


class Advice(NamedTuple):
    text: str
    cure: str = ""  # the label of a button, if one change would do it
    values: Mapping[str, Any] = MappingProxyType({})  # the keys of the element that the button changes


def advice_on_shape(picture: OnScreen, scene: str, name: str, element: Element) -> Advice | None:
    """Gives None if the element is drawn as it asks to be, under the rules of this picture's game."""
    parts = picture.boxes_of_parts(scene, name, element)
    if element.shape == "boxes" and len(element.boxes) < len(parts):
        text = f"Drawn as rows: this moment's rules need {len(parts)} boxes, and there are {len(element.boxes)}."
        return Advice(text, f"Start again with {len(parts)} boxes", {"boxes": parts})

    def rows_at(width: int) -> int:
        wider = element.model_copy(update={"box": (0, 0, width, element.box[3])})
        return len({2 * top + height for _, top, _, height in picture.boxes_of_parts(scene, name, wider)})

    left, top, width, height = element.box
    if element.shape != "line" or rows_at(width) <= 1:
        return None
    needed = bisect.bisect_left(range(MAX_CANVAS_SIDE + 1), True, lo=width, key=lambda other: rows_at(other) == 1)
    why = (
        f"Drawn as {rows_at(width)} rows, to keep the amounts readable: "
        f"one line of {len(parts)} tiles needs {needed} px, and this box has {width}."
    )
    room = picture.stage.layout.width
    if needed > room:
        return Advice(f"{why} The canvas has only {room}, so choose “Only the sections ahead”, or a wider layout.")
    left = max(0, min(room - needed, left - (needed - width) // 2))
    return Advice(why, f"Make it {needed} px wide", {"box": allowed(left, top, needed, height)})
