"""The verdict of a comparison, and the list of what differs."""

import html
import itertools
import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from studio.common.text import counted
from ui.preview.sign_off.differences import Compared, Difference
from ui.widgets import style
from ui.widgets.controls import Note

_MOST_ROWS_UNFOLDED = 12
_COLOUR = re.compile(r"#(?:[0-9a-f]{3}){1,2}", re.IGNORECASE)
_STYLE_SHEET = f"""
QTreeWidget {{ background: {style.PANEL}; border: none; border-radius: 6px; padding: 4px; }}
QTreeWidget::item {{ padding: 2px 0; }}
QHeaderView {{ background: transparent; }}
QHeaderView::section {{ background: transparent; color: {style.MUTED}; border: none; padding: 3px; }}
"""


class DifferenceList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.verdict = Note(16)
        self.rows = QTreeWidget(columnCount=3)
        self.rows.setExpandsOnDoubleClick(False)
        self.rows.setStyleSheet(_STYLE_SHEET)
        self.rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.rows.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.rows.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.rows.itemClicked.connect(lambda row: row.setExpanded(not row.isExpanded()))
        self._shown: list[Difference] = []
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 0, 20, 10)
        column.addWidget(self.verdict)
        column.addWidget(self.rows, 1)
        column.addStretch()

    def forget(self) -> None:
        self._shown = []
        self.rows.clear()
        self.rows.hide()

    def show_fault(self, fault: str) -> None:
        self.verdict.show_message(f"They cannot be compared. {fault}", fault=True)
        self.rows.hide()

    def show_compared(self, compared: Compared, left: str, right: str) -> None:
        """Shows how two themes compare. `left` and `right` head their columns."""
        differences = compared.differences
        if compared.is_identical:
            verdict = "Identical. Every file is the same."
        elif differences:
            verdict = counted(len(differences), "difference")
        else:
            verdict = "No setting, picture or sound differs. The hashes do, because the two are written differently."
        self.verdict.show_message(verdict)
        self.verdict.set_colours(style.TEXT)
        self.rows.setHeaderLabels(["", left, right])
        self.rows.setVisible(bool(differences))
        if differences != self._shown:
            self._shown = differences
            unfolded = self._unfolded_groups()
            self.rows.clear()
            for group, members in itertools.groupby(differences, lambda difference: difference.group):
                self._add_group(group, list(members), group in unfolded or len(differences) <= _MOST_ROWS_UNFOLDED)

    def _unfolded_groups(self) -> list[str]:
        headings = (self.rows.topLevelItem(index) for index in range(self.rows.topLevelItemCount()))
        return [heading.data(0, Qt.ItemDataRole.UserRole) for heading in headings if heading and heading.isExpanded()]

    def _add_group(self, group: str, members: list[Difference], is_unfolded: bool) -> None:
        subjects = ", ".join(dict.fromkeys(member.subject for member in members))
        heading = QTreeWidgetItem(self.rows, [f"{group}:  {subjects}"])
        heading.setData(0, Qt.ItemDataRole.UserRole, group)
        heading.setFirstColumnSpanned(True)
        for member in members:
            row = QTreeWidgetItem(heading, [f"{member.subject}: {member.detail}".removesuffix(": "), *member[-2:]])
            row.setForeground(0, QColor(style.MUTED))
            for column, value in enumerate((member.left, member.right), 1):
                row.setToolTip(column, f"<p>{html.escape(value)}</p>")
                if _COLOUR.fullmatch(value):
                    row.setData(column, Qt.ItemDataRole.DecorationRole, QColor(value))
        heading.setExpanded(is_unfolded)
