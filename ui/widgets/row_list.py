"""A list with columns, whose rows are known by keys. It shows plain text, and never takes the keyboard focus."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

Key = TypeVar("Key", bound=Hashable)


class RowList(QTreeWidget, Generic[Key]):
    picked = Signal()  # Another row has been chosen. Refilling the list does not emit it.

    def __init__(self, *headings: str, wide: int = -1) -> None:
        """`wide` is the index of the column that takes the spare width."""
        super().__init__()
        self.setHeaderLabels(headings)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(60)
        header = self.header()
        header.setStretchLastSection(False)
        header.setMaximumSectionSize(900)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(wide % len(headings), QHeaderView.ResizeMode.Stretch)
        self.rows: dict[Key, Sequence[str]] = {}
        self._colours: Mapping[Key, str] = {}
        self.itemSelectionChanged.connect(self.picked)

    @property
    def chosen(self) -> Key | None:
        index = self.currentIndex().row()
        return list(self.rows)[index] if index >= 0 else None

    def fill(self, rows: Mapping[Key, Sequence[str]], colours: Mapping[Key, str] | None = None) -> None:
        """Replaces the rows, keeping the chosen row and the scroll position. `colours` gives some a text colour."""
        colours = colours or {}
        same_rows_in_same_order = list(rows.items()) == list(self.rows.items())
        if same_rows_in_same_order and colours == self._colours:
            return
        chosen = self.chosen
        scroll_position = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        self.rows = dict(rows)
        self._colours = colours
        for key, cells in rows.items():
            item = QTreeWidgetItem(list(cells))
            self.addTopLevelItem(item)
            if key in colours:
                for column in range(len(cells)):
                    item.setForeground(column, QColor(colours[key]))
        self.choose(chosen)
        self.verticalScrollBar().setValue(scroll_position)
        self.blockSignals(False)

    def choose(self, key: Key | None) -> None:
        if key not in self.rows:
            return
        item = self.topLevelItem(list(self.rows).index(key))
        if item:
            self.setCurrentItem(item)

    def step(self, by: int) -> None:
        """Moves the choice down by this many rows, stopping at either end. With no row chosen, chooses the first."""
        keys = list(self.rows)
        if not keys:
            return
        index = keys.index(self.chosen) + by if self.chosen in keys else 0
        self.choose(keys[max(0, min(len(keys) - 1, index))])
