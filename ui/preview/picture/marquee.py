"""A box that is dragged out over the picture, and selects what it touches."""

from collections.abc import Mapping

from ui.graphics.theme.layouts import Rectangle
from ui.preview.editing.geometry import contains, shared_area
from ui.preview.editing.layout_editor import Target


class Marquee:
    def __init__(
        self, start: tuple[float, float], boxes: Mapping[Target, Rectangle], selected: list[Target], adding: bool
    ) -> None:
        """Begins at `start`, on the canvas. `boxes` has all that can be selected.

        What it begins over is left out, as that is the panel or the backdrop behind what is wanted.
        """
        self._start = self.end = start
        self._boxes = {target: box for target, box in boxes.items() if not contains(box, *start)}
        self._kept = selected if adding else []
        self.selected_before = selected

    @property
    def box(self) -> Rectangle:
        (left, right), (top, bottom) = (sorted(map(round, ends)) for ends in zip(self._start, self.end, strict=True))
        return left, top, right - left, bottom - top

    @property
    def selection(self) -> list[Target]:
        touched = [target for target, box in self._boxes.items() if shared_area(box, self.box)]
        found = list(dict.fromkeys([*self._kept, *touched]))
        # An element and one of its own sections are never selected together.
        return [target for target in found if target.section is None or target.whole not in found]
