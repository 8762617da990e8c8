"""The Files tab's list: a row for each of the theme's slots, on which a file can be dropped."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QImage, QPainter, QPen
from PySide6.QtWidgets import (
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from studio.common.processes.threads import queue_finished_at_exit
from studio.settings.theme_files import DEFAULT
from ui.graphics.art.picture import Picture
from ui.graphics.engine.lettering import load_font
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.scenes.shared.backdrop import art_for_game
from ui.graphics.theme.art_files import NUMBERED_ART
from ui.graphics.theme.files import key_for, name_in
from ui.graphics.video.model import BACKDROP, BACKDROPS
from ui.preview.controls.file_drops import accept_as_copy, dragged_paths
from ui.preview.controls.icons import icon
from ui.preview.controls.look import ACCENT
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.editing.slots import Slot, SlotKind, own_files, slot_named_by, slots_of
from ui.widgets import style
from ui.widgets.threads.background import when_done

_ROW_HEIGHT = 44
_HEADING_HEIGHT = 30
_THUMBNAIL = QSize(60, 36)
_BADGE = 16  # the side of the mark on moving art's thumbnail

_thumbnail_thread = queue_finished_at_exit("thumbnails")


def _thumbnail_of(picture: Picture) -> QImage:
    scale = 2 * min(_THUMBNAIL.width() / picture.width, _THUMBNAIL.height() / picture.height)
    return picture.image(max(2, round(picture.width * scale)), max(2, round(picture.height * scale)), False, ACCENT)


class SlotList(QListWidget):
    def __init__(self, open_theme: OpenTheme) -> None:
        super().__init__()
        self.open_theme = open_theme
        self.rows: list[Slot | str] = []  # A text is a heading.
        self.only_for = ""  # the layout whose own slots are listed, if any
        self.numbers = dict.fromkeys(NUMBERED_ART, 1)  # the section and the chest that have a row even if it is empty
        self.files: dict[Slot, list[Path]] = {}
        self.drop_target: Slot | None = None
        self.loaded_theme: LoadedTheme | None = None
        self._thumbnails: dict[str, QImage] = {}
        self._asked_for: set[str] = set()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setDragDropMode(QListWidget.DragDropMode.DropOnly)
        self.setDropIndicatorShown(False)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_SlotPainter(self))
        open_theme.loaded.connect(self._on_loaded)

    def slot_in(self, row: int) -> Slot | None:
        slot = self.rows[row] if row >= 0 else None
        return slot if isinstance(slot, Slot) else None

    def refresh(self, wanted: str) -> None:
        theme = self.open_theme.theme
        rows: list[Slot | str] = []
        self.files = {}
        for group, slots in slots_of(theme, self.only_for).items():
            found = [slot for slot in slots if wanted in f"{group} {slot.name}".lower()]
            if listed := [slot for slot in found if wanted[-1:].isdigit() or self._has_a_row(slot)]:
                rows += [group, *listed]
        if rows != self.rows:
            current = self.slot_in(self.currentRow())
            self.clear()
            self.rows = rows
            self.addItems([row.name if isinstance(row, Slot) else row for row in rows])
            for index, row in enumerate(rows):
                if isinstance(row, str):
                    self.item(index).setFlags(Qt.ItemFlag.NoItemFlags)
            self.select(current)
        self.viewport().update()

    def select(self, slot: Slot | None) -> None:
        """Selects a slot's row, if it has one, whichever layout that slot is for."""
        if slot and (listed := slot._replace(layout=self.only_for)) in self.rows:
            self.setCurrentRow(self.rows.index(listed))

    def _has_a_row(self, slot: Slot) -> bool:
        """Says whether a slot is listed without being searched for. Most sections' and chests' are not."""
        if slot.numbering is None or slot.numbering in self.numbers.items():
            return True
        return slot.name in map(name_in, self.open_theme.theme.art)

    def files_of(self, slot: Slot) -> list[Path]:
        if slot not in self.files:
            is_default = self.open_theme.theme.folder == DEFAULT
            self.files[slot] = [] if is_default else own_files(slot, self.open_theme.theme)
        return self.files[slot]

    def thumbnail(self, name: str) -> QImage | None:
        """Gives a picture's thumbnail, and has it drawn if need be.

        Only the rows that are painted ask for one. Until it is ready, they get the last that there was.
        """
        picture = self.loaded_theme.artwork.pictures.get(name) if self.loaded_theme else None
        if picture is None:
            return None
        if name not in self._asked_for:
            self._asked_for.add(name)
            when_done(_thumbnail_thread.submit(_thumbnail_of, picture), self, partial(self._on_thumbnail, name))
        return self._thumbnails.get(name)

    def _on_thumbnail(self, name: str, drawing: Future[QImage]) -> None:
        if not drawing.exception():  # Loading the theme has already reported a picture that cannot be drawn.
            self._thumbnails[name] = drawing.result()
            self.viewport().update()

    def _on_loaded(self, loaded_theme: LoadedTheme) -> None:
        self.loaded_theme = loaded_theme
        self._asked_for.clear()
        self.viewport().update()

    def _slot_under(self, event: QDropEvent) -> Slot | None:
        """Gives the slot that the dragged files would go to, or None if they are to be sorted by their names."""
        slot = self.slot_in(self.indexAt(event.position().toPoint()).row())
        paths = dragged_paths(event)
        if len(paths) <= 1 or slot is None:
            return slot
        is_sequence = slot.accepts.sequences and all(path.stem[-1:].isdigit() for path in paths)
        return slot if is_sequence and not slot_named_by(paths[0], self.open_theme.theme) else None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_as_copy(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # which scrolls the list when the mouse is near its end
        accept_as_copy(event)
        self.drop_target = self._slot_under(event)
        self.viewport().update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self.drop_target = None

    def dropEvent(self, event: QDropEvent) -> None:
        accept_as_copy(event)
        self.dragLeaveEvent(QDragLeaveEvent())
        paths = dragged_paths(event)
        if slot := self._slot_under(event):
            self.select(slot)
            self.open_theme.drop({slot: paths})
        elif paths:
            self.open_theme.drop_by_name(paths, self.only_for)


class _SlotPainter(QStyledItemDelegate):
    def __init__(self, slots: SlotList) -> None:
        super().__init__(slots)
        self._slots = slots

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, _ROW_HEIGHT if self._slots.slot_in(index.row()) else _HEADING_HEIGHT)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        slot = self._slots.rows[index.row()]
        row = option.rect
        if isinstance(slot, str):
            painter.setFont(style.font(12, 600))
            painter.setPen(QColor(style.MUTED))
            painter.drawText(row.adjusted(6, 0, 0, -4), Qt.AlignmentFlag.AlignBottom, slot.upper())
            return
        self._slots.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, self._slots)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if slot == self._slots.drop_target:
            painter.setPen(QPen(QColor(ACCENT), 2))
            painter.setBrush(QColor(style.CONTROL))
            painter.drawRoundedRect(row.adjusted(1, 1, -1, -1), 4, 4)
        self._paint_thumbnail(painter, slot, QRect(row.topLeft() + QPoint(6, 4), _THUMBNAIL))
        words = row.adjusted(_THUMBNAIL.width() + 16, 4, -6, -5)
        painter.setFont(style.font(15))
        painter.setPen(QColor(style.TEXT))
        painter.drawText(words, Qt.AlignmentFlag.AlignTop, slot.name)
        painter.setFont(style.font(13))
        painter.setPen(QColor(style.NEXT_TEXT if self._slots.files_of(slot) else style.MUTED))
        contents = painter.fontMetrics().elidedText(self._contents(slot), Qt.TextElideMode.ElideMiddle, words.width())
        painter.drawText(words, Qt.AlignmentFlag.AlignBottom, contents)

    def _contents(self, slot: Slot) -> str:
        theme = self._slots.open_theme.theme
        files = ", ".join(f"{file.name}/" if file.is_dir() else file.name for file in self._slots.files_of(slot))
        if slot.kind is SlotKind.FONT:
            return files or theme.design.fonts[slot.name].family
        if slot.kind is SlotKind.SOUND:
            return files or "The default's"
        key = self._key_shown(slot)
        own = {*theme.own_art, *theme.videos}
        if key in own and theme.folder != DEFAULT:
            contents = files or (f"As {key}" if key != slot.name else "As in every layout")
        else:
            contents = files or ("The default's" if key in theme.art else "Empty")
        others = [layout for layout in theme.layouts if key_for(layout, slot.name) in own and not slot.layout]
        return f"{contents} · own in {', '.join(others)}" if others else contents

    def _is_empty(self, slot: Slot) -> bool:
        """Says whether neither the theme nor the default has anything for this slot."""
        if slot.kind in (SlotKind.FONT, SlotKind.SOUND) or self._slots.files_of(slot):
            return False
        theme, key = self._slots.open_theme.theme, self._key_shown(slot)
        return key not in theme.art and key not in theme.videos

    def _key_shown(self, slot: Slot) -> str:
        """Gives the key of the art that is really used in this slot's place."""
        theme = self._slots.open_theme.theme.in_layout(slot.layout)
        game = slot.name.removeprefix(f"{BACKDROP}-")
        return theme.key_of(art_for_game(theme, BACKDROP, game) if slot.name in BACKDROPS else slot.name)

    def _paint_thumbnail(self, painter: QPainter, slot: Slot, well: QRect) -> None:
        theme = self._slots.open_theme.theme
        is_picture = slot.kind is SlotKind.PICTURE
        is_empty = self._is_empty(slot)
        painter.setPen(QPen(QColor(style.DIMMED), 1, Qt.PenStyle.DashLine) if is_empty else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(style.WINDOW_BACKGROUND if is_empty else style.CONTROL))
        painter.drawRoundedRect(QRectF(well).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        thumbnail = self._slots.thumbnail(self._key_shown(slot)) if is_picture and not is_empty else None
        if thumbnail:
            area = QRectF(0, 0, thumbnail.width() / 2, thumbnail.height() / 2)
            area.moveCenter(QRectF(well).center())
            painter.drawImage(area, thumbnail)
            if self._key_shown(slot) in theme.videos:
                badge = QRect(well.bottomRight() - QPoint(_BADGE - 1, _BADGE - 1), QSize(_BADGE, _BADGE))
                painter.fillRect(badge, QColor(style.WINDOW_BACKGROUND))
                icon("clip", style.TEXT).paint(painter, badge.adjusted(1, 1, -1, -1))
        elif slot.kind is SlotKind.FONT:
            font = load_font(theme.faces[slot.name], theme.design.fonts[slot.name].weight)
            font.setPixelSize(22)
            painter.setFont(font)
            painter.setPen(QColor(style.TEXT))
            painter.drawText(well, Qt.AlignmentFlag.AlignCenter, "Aa")
        else:
            name = "sound" if slot.kind is SlotKind.SOUND else "picture" if is_picture else "clip"
            icon(name, style.DIMMED if is_empty else style.TEXT).paint(painter, well.adjusted(8, 8, -8, -8))
