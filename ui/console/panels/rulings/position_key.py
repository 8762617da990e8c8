"""Shows which number stands for which place on the board, for "Set the pieces"."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from studio.games.interface import KeyToPosition
from ui.widgets import style
from ui.widgets.basic import KeyButton

_COLUMNS = 7


class PositionKey(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.boxes: list[KeyButton] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)

    def fill(self, key: Sequence[KeyToPosition]) -> None:
        while len(self.boxes) < len(key):
            box = KeyButton("", size=14, height=36)
            self._grid.addWidget(box, *divmod(len(self.boxes), _COLUMNS))
            self.boxes.append(box)
        for place, box in enumerate(self.boxes):
            box.setVisible(place < len(key))
        colours = {"plain": style.LINE, "occupied": style.NEXT, "removed": style.CONTROL}
        for box, part in zip(self.boxes, key, strict=False):
            box.present(False, colours[part.state], str(part.number), part.name)
