"""A list with columns, whose rows are known by keys. It shows plain text, and never takes the keyboard focus."""

import functools
from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

Key = TypeVar("Key", bound=Hashable)

_CELL_MARGINS = 20
_ROW_MARGINS = 8
_NEVER_WRAPPED = "00:00:00;000"
_WIDEST_COLUMN = 0.3  # of the list's width, unless it is the wide one
_MOST_ROWS_SCROLLED_SMOOTHLY = 60  # To scroll by pixels, Qt must measure every row, and not only those in sight.


class _WrappingDelegate(QStyledItemDelegate):
    """Makes a row as tall as its longest cell needs. Left to itself, Qt would cut that cell short."""

    def __init__(self, rows: QTreeWidget) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        rows = self._rows
        is_wide = rows.header().sectionResizeMode(index.column()) == QHeaderView.ResizeMode.Stretch
        width = rows.columnWidth(index.column()) if is_wide else rows.sizeHintForColumn(index.column())
        room = QRect(0, 0, max(1, width - _CELL_MARGINS), 0)
        wrapped = rows.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, index.data() or " ")
        return QSize(width, wrapped.height() + _ROW_MARGINS)


def _write_row(item: QTreeWidgetItem, cells: Sequence[str], colour: str | None, coloured_column: int | None) -> None:
    for column, text in enumerate(cells):
        item.setText(column, text)
        is_coloured = colour and coloured_column in (None, column)
        item.setData(column, Qt.ItemDataRole.ForegroundRole, _brush_of(colour) if is_coloured else None)


@functools.cache
def _brush_of(colour: str) -> QBrush:
    return QBrush(QColor(colour))


class RowList(QTreeWidget, Generic[Key]):
    picked = Signal()  # Another row has been chosen. Refilling the list does not emit it.

    def __init__(self, *headings: str, wide: int = -1, wraps: bool = True) -> None:
        """Makes an empty list. Unless it `wraps`, long text is cut short.

        `wide` is the index of the column that takes the width left over.
        """
        super().__init__()
        self.rows: dict[Key, Sequence[str]] = {}
        self._colours: Mapping[Key, str] = {}
        self._longest_texts: dict[tuple[int, str], int] = {}  # in pixels, by column and font
        self.setHeaderLabels(headings)
        self.setRootIsDecorated(False)
        self.setWordWrap(wraps)
        self.setUniformRowHeights(not wraps)
        if wraps:
            self.setItemDelegate(_WrappingDelegate(self))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(60)
        header = self.header()
        header.setStretchLastSection(False)
        header.sectionResized.connect(self.scheduleDelayedItemsLayout)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(wide % len(headings), QHeaderView.ResizeMode.Stretch)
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
        before, colours_before = self.rows, self._colours
        if list(rows.items()) == list(before.items()) and colours == colours_before:
            return
        chosen = self.chosen
        self.rows, self._colours, self._longest_texts = dict(rows), colours, {}
        if list(rows) != list(before):
            self._list_afresh(chosen, coloured_column)
            return
        for place, (key, cells) in enumerate(rows.items()):
            item = self.topLevelItem(place)
            if item and (cells, colours.get(key)) != (before[key], colours_before.get(key)):
                _write_row(item, cells, colours.get(key), coloured_column)
        self.scheduleDelayedItemsLayout()

    def _list_afresh(self, chosen: Key | None, coloured_column: int | None) -> None:
        items = [QTreeWidgetItem() for _ in self.rows]
        for item, (key, cells) in zip(items, self.rows.items(), strict=True):
            _write_row(item, cells, self._colours.get(key), coloured_column)  # first, so that Qt lays nothing out
        scroll_position = self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clear()
            is_long = len(items) > _MOST_ROWS_SCROLLED_SMOOTHLY
            self.setVerticalScrollMode(self.ScrollMode.ScrollPerItem if is_long else self.ScrollMode.ScrollPerPixel)
            self.addTopLevelItems(items)
            self.choose(chosen)
            self.verticalScrollBar().setValue(scroll_position)

    def sizeHintForColumn(self, column: int) -> int:
        """Gives the width that a column needs. Qt's own way measures every cell again at each layout."""
        metrics = self.fontMetrics()
        key = (column, self.font().key())
        if key not in self._longest_texts:
            texts = {cells[column] for cells in self.rows.values() if column < len(cells)}
            self._longest_texts[key] = max(map(metrics.horizontalAdvance, texts), default=0)
        width = self._longest_texts[key]
        if self.wordWrap():
            width = min(width, max(int(self.width() * _WIDEST_COLUMN), metrics.horizontalAdvance(_NEVER_WRAPPED)))
        return width + _CELL_MARGINS + 2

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
