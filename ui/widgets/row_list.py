"""A list with columns, whose rows are known by keys. It shows plain text, and never takes the keyboard focus."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

Key = TypeVar("Key", bound=Hashable)

_CELL_MARGINS = 20
_ROW_MARGINS = 8
_NEVER_WRAPPED = "00:00:00;000"
_WIDEST_COLUMN = 0.3  # of the list's width, unless it is the wide one


class _WrappingDelegate(QStyledItemDelegate):
    """Makes a row as tall as its longest cell needs. Left to itself, Qt would cut that cell short."""

    def __init__(self, rows: QTreeWidget) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        rows = self._rows
        text = index.data() or ""
        metrics = rows.fontMetrics()
        if rows.header().sectionResizeMode(index.column()) == QHeaderView.ResizeMode.Stretch:
            width = rows.columnWidth(index.column())
        else:
            widest = max(int(rows.width() * _WIDEST_COLUMN), metrics.horizontalAdvance(_NEVER_WRAPPED))
            width = min(metrics.horizontalAdvance(text), widest) + _CELL_MARGINS + 2
        room = QRect(0, 0, max(1, width - _CELL_MARGINS), 0)
        return QSize(width, metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text or " ").height() + _ROW_MARGINS)


class RowList(QTreeWidget, Generic[Key]):
    picked = Signal()  # Another row has been chosen. Refilling the list does not emit it.

    def __init__(self, *headings: str, wide: int = -1, wraps: bool = True) -> None:
        """Makes an empty list. Unless it `wraps`, long text is cut short.

        `wide` is the index of the column that takes the width left over.
        """
        super().__init__()
        self.setHeaderLabels(headings)
        self.setRootIsDecorated(False)
        self.setWordWrap(wraps)
        self.setUniformRowHeights(not wraps)
        if wraps:
            self.setItemDelegate(_WrappingDelegate(self))
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(60)
        header = self.header()
        header.setStretchLastSection(False)
        header.sectionResized.connect(self.scheduleDelayedItemsLayout)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(wide % len(headings), QHeaderView.ResizeMode.Stretch)
        self.rows: dict[Key, Sequence[str]] = {}
        self._colours: Mapping[Key, str] = {}
        self.itemSelectionChanged.connect(self.picked)

    @property
    def chosen(self) -> Key | None:
        index = self.currentIndex().row()
        return list(self.rows)[index] if index >= 0 else None

    def fill(
        self,
        rows: Mapping[Key, Sequence[str]],
        colours: Mapping[Key, str] | None = None,
        coloured_column: int | None = None,
    ) -> None:
        """Replaces the rows, keeping the chosen row and the scroll position.

        `colours` gives some a text colour, in one column or else in all.
        """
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
                for column in range(len(cells)) if coloured_column is None else [coloured_column]:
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

    def choose_quietly(self, key: Key) -> None:
        """Chooses a row without emitting `picked`. If there is no such row, none is chosen."""
        with QSignalBlocker(self):
            self.setCurrentIndex(QModelIndex())
            self.clearSelection()
            self.choose(key)

    def step(self, by: int) -> None:
        """Moves the choice down by this many rows, stopping at either end. With no row chosen, chooses the first."""
        keys = list(self.rows)
        if not keys:
            return
        index = keys.index(self.chosen) + by if self.chosen in keys else 0
        self.choose(keys[max(0, min(len(keys) - 1, index))])
