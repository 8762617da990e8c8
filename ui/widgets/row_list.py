"""A list with columns. It shows text as text, and never takes the keyboard."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

Name = TypeVar("Name", bound=Hashable)


class RowList(QTreeWidget, Generic[Name]):
    picked = Signal()  # by the operator

    def __init__(self, *headings: str, wide: int = -1) -> None:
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
        self.rows: dict[Name, Sequence[str]] = {}
        self._colours: Mapping[Name, str] = {}
        self.itemSelectionChanged.connect(self.picked)

    @property
    def chosen(self) -> Name | None:
        index = self.currentIndex().row()
        return list(self.rows)[index] if index >= 0 else None

    def fill(self, rows: Mapping[Name, Sequence[str]], colours: Mapping[Name, str] | None = None) -> None:
        """The chosen row stays chosen."""
        colours = colours or {}
        if (list(rows.items()), colours) == (list(self.rows.items()), self._colours):
            return
        chosen, scrolled = self.chosen, self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        self.rows, self._colours = dict(rows), colours
        for name, cells in rows.items():
            self.addTopLevelItem(item := QTreeWidgetItem(list(cells)))
            for column in range(len(cells)) if name in colours else ():
                item.setForeground(column, QColor(colours[name]))
        self.choose(chosen)
        self.verticalScrollBar().setValue(scrolled)
        self.blockSignals(False)

    def choose(self, name: Name | None) -> None:
        if name in self.rows and (item := self.topLevelItem(list(self.rows).index(name))):
            self.setCurrentItem(item)

    def step(self, by: int) -> None:
        if names := list(self.rows):
            at = names.index(self.chosen) + by if self.chosen in names else 0
            self.choose(names[max(0, min(len(names) - 1, at))])
