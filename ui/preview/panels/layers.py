"""The list of the elements in the picture, with the one in front at the top."""

from functools import partial

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QDropEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from ui.preview.controls.fields import ChoiceField
from ui.preview.controls.file_drops import ask_for_file
from ui.preview.controls.icons import icon
from ui.preview.controls.look import bar, heading, icon_button, spoken
from ui.preview.editing.adding import add_part, add_picture, add_text, missing_parts
from ui.preview.editing.layout_editor import LayoutEditor, Target
from ui.preview.editing.slots import Slot, SlotKind
from ui.widgets import style

_ROW_HEIGHT = 26
_EYE_WIDTH = 30


class _Rows(QListWidget):
    def __init__(self, editor: LayoutEditor) -> None:
        super().__init__()
        self.editor = editor
        self.targets: list[Target] = []
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_RowPainter(self))
        self.itemSelectionChanged.connect(self._on_selected)

    def refresh(self) -> None:
        self.blockSignals(True)
        targets = self.editor.shown[::-1]
        if targets != self.targets:
            self.targets = targets
            self.clear()
            self.addItems([target.name for target in targets])
        selected = {target.whole for target in self.editor.selected}
        for row, target in enumerate(targets):
            if self.item(row).isSelected() != (target in selected):
                self.item(row).setSelected(target in selected)
                if target in selected:
                    self.setCurrentRow(row, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.blockSignals(False)
        self.viewport().update()

    def _on_selected(self) -> None:
        self.editor.select([self.targets[index.row()] for index in self.selectedIndexes()])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.indexAt(event.position().toPoint()).row()
        if row < 0 or event.position().x() < self.viewport().width() - _EYE_WIDTH:
            super().mousePressEvent(event)
            return
        target = self.targets[row]
        hidden = not self.editor.element(target).hidden
        self.editor.change_each(f"{'hide' if hidden else 'show'} {target.name}", {target: {"hidden": hidden}})

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        """Restacks the dragged element. Qt may not move the row itself: the rows follow the layout after the edit."""
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(QListWidget.State.NoState)
        source = self.currentRow()
        gap = min(
            len(self.targets), round((event.position().y() - self.visualItemRect(self.item(0)).top()) / _ROW_HEIGHT)
        )
        places = source - gap if gap <= source else source - gap + 1
        target = self.targets[source]
        QTimer.singleShot(0, self, lambda: self.editor.restack(target, places))


class _RowPainter(QStyledItemDelegate):
    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, _ROW_HEIGHT)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        target = self._rows.targets[index.row()]
        element = self._rows.editor.element(target)
        row = option.rect
        self._rows.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, self._rows)
        is_selected = option.state & QStyle.StateFlag.State_Selected
        is_drawn = self._rows.editor.is_drawn(target)
        quiet = style.TEXT if is_selected else style.MUTED if is_drawn else style.DIMMED
        kind = "picture" if element.picture else "text" if element.text else "element"
        icon(kind, quiet).paint(painter, QRect(row.left() + 6, row.top() + 5, 16, 16))
        eye = QRect(row.right() - _EYE_WIDTH + 7, row.top() + 4, 18, 18)
        icon("hidden" if element.hidden else "shown", quiet).paint(painter, eye)

        words = row.adjusted(28, 0, -_EYE_WIDTH, 0)
        remarks = [f"{element.opacity:.0%}"] if element.opacity < 1 else []
        if target.scene != self._rows.editor.scene:
            remarks.append(target.scene)
        if not is_drawn and not element.hidden:
            remarks = ["not in this frame"]
        remark = "  ".join(remarks)
        painter.setFont(style.font(14))
        painter.setPen(QColor(quiet))
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, remark)
        metrics = painter.fontMetrics()
        room = words.width() - metrics.horizontalAdvance(remark) - 4
        painter.setPen(QColor(style.TEXT if is_drawn else quiet))
        name = metrics.elidedText(element.text or spoken(target.name), Qt.TextElideMode.ElideRight, room)
        painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, name)


class LayersPanel(QWidget):
    def __init__(self, editor: LayoutEditor, scenes: ChoiceField) -> None:
        """Builds the panel. `scenes` is the menu that chooses the scene on screen."""
        super().__init__()
        self._editor = editor
        self.rows = _Rows(editor)
        self._heading = heading("Layers")
        self.add_text = icon_button("text", "Add a text", partial(add_text, editor))
        self.add_picture = icon_button("picture", "Add a picture…", self._ask_for_picture)
        self.add_part = icon_button("add", "Add a part that this layout lacks, such as the sponsor", lambda: None)
        self.parts = QMenu(self)
        self.parts.aboutToShow.connect(self._list_parts)
        self.add_part.setMenu(self.parts)
        self.forward = icon_button("forward", "Bring forward ( ] )", lambda: self.restack(1))
        self.backward = icon_button("backward", "Send backward ( [ )", lambda: self.restack(-1))
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 8, 6)
        column.setSpacing(2)
        buttons = bar(self.forward, self.backward, self.add_text, self.add_picture, self.add_part)
        buttons.setSpacing(0)
        column.addLayout(bar(6, self._heading, None, buttons))
        column.addLayout(bar(scenes, margins=(2, 3)))
        column.addWidget(self.rows)
        editor.changed.connect(self._refresh)

    def restack(self, places: int) -> None:
        if len(self._editor.selected) == 1:
            self._editor.restack(self._editor.selected[0].whole, places)

    def _refresh(self) -> None:
        self.rows.refresh()
        for button in (self.forward, self.backward):
            button.setEnabled(len(self._editor.selected) == 1)
        self.add_part.setEnabled(bool(missing_parts(self._editor)))

    def _list_parts(self) -> None:
        self.parts.clear()
        for name in missing_parts(self._editor):
            self.parts.addAction(spoken(name), partial(add_part, self._editor, name))

    def _ask_for_picture(self) -> None:
        if path := ask_for_file(self, Slot(SlotKind.PICTURE, "")):
            add_picture(self._editor, path)
