"""A panel that lists rows of a mark, a name and a detail, and the line check, which is one."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from studio.common.health import Health, Light
from ui.widgets import style
from ui.widgets.basic import Label, Panel
from ui.widgets.zoom import zoomed

LIGHTS: dict[Light, tuple[str, str]] = {
    "good": ("●", style.GOOD_TEXT),
    "unknown": ("○", style.MUTED),
    "warning": ("▲", style.ATTENTION_TEXT),
    "bad": ("■", style.BAD_TEXT),
}
_HEADING_HEIGHT = 42
_ROW_HEIGHT = 23


class TableRow(NamedTuple):
    mark: str = ""
    name: str = ""
    detail: str = ""
    colour: str = style.TEXT  # of the mark and the detail


class TablePanel(Panel):
    def __init__(self, heading: str, spacing: int = 6, name_width: int = 56) -> None:
        super().__init__(heading)
        self._name_width = name_width
        self.rows: list[TableRow] = []
        self._labels: list[tuple[Label, Label, Label]] = []
        table = QWidget()
        self._grid = QGridLayout(table)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._grid.setColumnStretch(1, 1)
        self._grid.setHorizontalSpacing(6)
        self._grid.setVerticalSpacing(spacing)
        scroll = QScrollArea(widgetResizable=True)  # so that no number of rows can move a control
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setMinimumHeight(1)
        scroll.setWidget(table)
        table.setAutoFillBackground(False)
        self.add(scroll, tall=scroll)

    def fill(self, rows: list[TableRow]) -> None:
        if rows == self.rows:
            return
        self.rows = rows
        while len(self._labels) < len(rows):
            self._add_labels()
        for index, (mark, name, detail) in enumerate(self._labels):
            row = rows[index] if index < len(rows) else TableRow()
            for label in (mark, name, detail):
                label.setVisible(index < len(rows))
            mark.setText(row.mark)
            mark.set_colours(row.colour)
            name.setText(row.name)
            detail.setText(row.detail)
            detail.set_colours(row.colour)

    def _add_labels(self) -> None:
        mark = Label()
        name = Label(elastic=True)
        name.setMinimumWidth(self._name_width)
        name.set_colours(style.TEXT)
        detail = Label()
        detail.setMinimumWidth(40)
        detail.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for column, label in enumerate((mark, name, detail)):
            self._grid.addWidget(label, len(self._labels), column)
        self._labels.append((mark, name, detail))


class LineCheckPanel(TablePanel):
    def __init__(self) -> None:
        super().__init__("Line check", spacing=2, name_width=100)
        self.column.setContentsMargins(14, 10, 10, 8)
        self.column.setSpacing(4)

    def present(self, health: Sequence[Health]) -> None:
        """Lists each part's health. Whatever needs the operator comes first, and whatever never answers last."""
        rows = []
        for part in sorted(health, key=lambda part: (not part.advice, part.light == "unknown")):
            mark, colour = LIGHTS[part.light]
            rows.append(TableRow(mark, part.name, part.detail, colour))
        self.fill(rows)
        self.setMaximumHeight(zoomed(self, _HEADING_HEIGHT + _ROW_HEIGHT * len(rows)))  # The log has the rest.
        in_trouble = sum(bool(part.advice) for part in health)
        self.heading.setText(f"LINE CHECK: {in_trouble} OF {len(rows)} IN TROUBLE" if in_trouble else "LINE CHECK")
