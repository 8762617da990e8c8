"""The Files tab: a row for each of the theme's slots, on which a file can be dropped."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QImage, QPainter, QPen
from PySide6.QtWidgets import (
    QFileDialog,
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from studio.common.processes.threads import queue_finished_at_exit
from studio.settings.theme_files import DEFAULT, FileKind
from ui.graphics.art.picture import Picture
from ui.graphics.engine.lettering import load_font
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.model import SILENT_DB
from ui.preview.controls.fields import SliderField
from ui.preview.controls.file_drops import accept_as_copy, ask_for_file, dragged_paths
from ui.preview.controls.icons import icon
from ui.preview.controls.look import ACCENT, bar, quiet_label
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.editing.slots import Slot, SlotKind, own_files, slots_of
from ui.widgets import style
from ui.widgets.controls import Button, Note
from ui.widgets.threads.background import when_done

_ROW_HEIGHT = 44
_HEADING_HEIGHT = 30
_THUMBNAIL = QSize(60, 36)
_LOUDEST_DB = 12
_HELP = "Drop a file on its slot. Drop several at once, and each goes to the slot that it is named after."

_thumbnail_thread = queue_finished_at_exit("thumbnails")


def _thumbnail_of(picture: Picture) -> QImage:
    scale = 2 * min(_THUMBNAIL.width() / picture.width, _THUMBNAIL.height() / picture.height)
    return picture.image(max(2, round(picture.width * scale)), max(2, round(picture.height * scale)), False, ACCENT)


class _SlotList(QListWidget):
    def __init__(self, open_theme: OpenTheme) -> None:
        super().__init__()
        self.open_theme = open_theme
        self.rows: list[Slot | str] = []  # A text is a heading.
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
        for group, slots in slots_of(theme).items():
            if found := [slot for slot in slots if wanted in f"{group} {slot.name}".lower()]:
                rows += [group, *found]
        self.files = {}
        if rows != self.rows:
            current = self.slot_in(self.currentRow())
            self.clear()
            self.rows = rows
            self.addItems([row.name if isinstance(row, Slot) else row for row in rows])
            for index, row in enumerate(rows):
                if isinstance(row, str):
                    self.item(index).setFlags(Qt.ItemFlag.NoItemFlags)
            if current in rows:
                self.setCurrentRow(rows.index(current))
        self.viewport().update()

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
        is_sequence = slot is not None and slot.accepts.sequences and all(path.stem[-1:].isdigit() for path in paths)
        return slot if len(paths) == 1 or is_sequence else None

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
            self.setCurrentRow(self.rows.index(slot))
            self.open_theme.drop({slot: paths})
        elif paths:
            self.open_theme.drop_by_name(paths)


class _SlotPainter(QStyledItemDelegate):
    def __init__(self, slots: _SlotList) -> None:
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
        if files := self._slots.files_of(slot):
            return ", ".join(f"{file.name}/" if file.is_dir() else file.name for file in files)
        if slot.kind is SlotKind.FONT:
            return theme.design.fonts[slot.name].family
        return "The default's" if slot.kind is SlotKind.SOUND or slot.name in theme.art else "Empty"

    def _paint_thumbnail(self, painter: QPainter, slot: Slot, well: QRect) -> None:
        theme = self._slots.open_theme.theme
        is_moving = any(file.is_dir() or FileKind.MOVIE.includes(file) for file in self._slots.files_of(slot))
        is_still = slot.kind in (SlotKind.PICTURE, SlotKind.BACKDROP) and not is_moving
        is_empty = self._contents(slot) == "Empty"
        painter.setPen(QPen(QColor(style.DIMMED), 1, Qt.PenStyle.DashLine) if is_empty else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(style.WINDOW_BACKGROUND if is_empty else style.CONTROL))
        painter.drawRoundedRect(QRectF(well).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
        thumbnail = self._slots.thumbnail(slot.name) if is_still and not is_empty else None
        if thumbnail:
            area = QRectF(0, 0, thumbnail.width() / 2, thumbnail.height() / 2)
            area.moveCenter(QRectF(well).center())
            painter.drawImage(area, thumbnail)
        elif slot.kind is SlotKind.FONT:
            font = load_font(theme.faces[slot.name], theme.design.fonts[slot.name].weight)
            font.setPixelSize(22)
            painter.setFont(font)
            painter.setPen(QColor(style.TEXT))
            painter.drawText(well, Qt.AlignmentFlag.AlignCenter, "Aa")
        else:
            name = "sound" if slot.kind is SlotKind.SOUND else "picture" if is_still else "clip"
            icon(name, style.DIMMED if is_empty else style.TEXT).paint(painter, well.adjusted(8, 8, -8, -8))


class FilesPanel(QWidget):
    def __init__(self, open_theme: OpenTheme, play: Callable[[Slot], None]) -> None:
        """Builds the tab. `play` plays a moment in which a sound is heard, or a sting is seen."""
        super().__init__()
        self._open_theme = open_theme
        self.search = QLineEdit(placeholderText="Find a slot", clearButtonEnabled=True)
        self.search.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.slots = _SlotList(open_theme)
        self._note = Note()
        self._choose = Button("Choose a file…", self._ask_for_file)
        self._choose_folder = Button("A folder…", self._ask_for_folder)
        self.play = Button("Play", lambda: play(self._slot))
        self.take_out = Button("Take out", lambda: open_theme.empty(self._slot))
        self.level = SliderField(self._read_level, self._change_level, SILENT_DB, _LOUDEST_DB, " dB")
        self._level_row = QWidget()
        self._level_row.setLayout(bar(quiet_label("Level"), 8, self.level))
        column = QVBoxLayout(self)
        column.setContentsMargins(10, 10, 10, 10)
        for widget in (self.search, self.slots, self._note, self._level_row):
            column.addWidget(widget)
        column.addLayout(bar(self._choose, self._choose_folder, self.play, self.take_out))
        self.search.textChanged.connect(self._refresh)
        self.slots.itemSelectionChanged.connect(self._refresh_buttons)
        self.slots.itemDoubleClicked.connect(self._choose.click)
        open_theme.changed.connect(self._refresh)

    @property
    def _slot(self) -> Slot:
        slot = self.slots.slot_in(self.slots.currentRow())
        assert slot is not None  # Every control that asks is disabled until there is one.
        return slot

    def _refresh(self) -> None:
        self.slots.refresh(self.search.text().strip().lower())
        self._refresh_buttons()

    def _refresh_buttons(self) -> None:
        slot = self.slots.slot_in(self.slots.currentRow())
        is_sound = slot is not None and slot.kind is SlotKind.SOUND
        self._note.show_message(f"{slot.name} takes {slot.accepts.formats}." if slot else _HELP)
        self._choose.setEnabled(slot is not None)
        self._choose_folder.setVisible(slot is not None and slot.accepts.sequences)
        self.take_out.setEnabled(slot is not None and bool(self.slots.files_of(slot)))
        self.play.setVisible(is_sound or (slot is not None and slot.kind is SlotKind.STING))
        self._level_row.setVisible(is_sound)
        if is_sound:
            self.level.refresh()

    def _read_level(self) -> int:
        return round(self._open_theme.theme.design.sound.levels.get(self._slot.name, 0))

    def _change_level(self, decibels: int) -> None:
        name = self._slot.name
        self._open_theme.change(f"change the level of {name}", {("sound", "levels", name): decibels})

    def _ask_for_file(self) -> None:
        slot = self._slot
        if path := ask_for_file(self, slot):
            self._open_theme.drop({slot: [path]})

    def _ask_for_folder(self) -> None:
        slot = self._slot
        if folder := QFileDialog.getExistingDirectory(self, "A folder of numbered pictures"):
            self._open_theme.drop({slot: [Path(folder)]})
