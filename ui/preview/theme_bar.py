"""The bar across the top of the window, which opens, copies and packs a theme, and undoes and redoes."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFrame, QMenu, QWidget

from studio.common.errors import Refused
from studio.common.progress import Progress
from studio.looks.packed_themes import FILE_FILTER, SUFFIX, open_packed_theme
from studio.settings.theme_files import SHIPPED, find_theme
from ui.graphics.theme.reading import read_theme
from ui.preview.controls.fields import ChoiceField
from ui.preview.controls.look import bar, heading, icon_button, main_button, quiet_label
from ui.preview.editing.copying import copy_theme
from ui.preview.editing.open_theme import OpenTheme
from ui.preview.editing.theme_editor import why_never_changed
from ui.preview.sign_off.packing import pack_for_handover
from ui.preview.sign_off.transfer import OnRefusal, Transfer
from ui.widgets.controls import Button, ask_to_save

_PACK = "Pack into one file…"


class ThemeBar(QFrame):
    def __init__(self, open_theme: OpenTheme, *beside_pack: QWidget) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._open_theme = open_theme
        self._folders = {folder: folder.name for folder in sorted(SHIPPED.resolve().iterdir())}
        self.themes = ChoiceField(lambda: open_theme.folder, self.open_folder, lambda: dict(self._folders))
        self.themes.setFixedWidth(170)
        self._copy = Button("Make a copy…", self.ask_to_copy)
        self._copy_to_edit = main_button("Make a copy to edit…", self.ask_to_copy)
        self._about = quiet_label(elastic=True)
        self._ways_to_open = QMenu(self)
        self._ways_to_open.addAction("A theme's folder…", self._ask_for_folder)
        self._ways_to_open.addAction("A packed theme…", self._ask_for_packed)
        self._open_button = Button("Open…", self._offer_ways_to_open)
        self.pack_button = Button(_PACK, self._ask_to_pack)
        self._opening = Transfer(open_theme)
        self._packing = Transfer(open_theme)
        self._packing.busy.connect(lambda busy: self.pack_button.setText("Cancel the packing" if busy else _PACK))
        self.undo_button = icon_button("undo", "Undo", open_theme.undo)
        self.redo_button = icon_button("redo", "Redo", open_theme.redo)
        choosing = (heading("Theme"), 6, self.themes, self._open_button, self._copy, self._copy_to_edit)
        undoing = (self.undo_button, self.redo_button)
        row = bar(*choosing, 10, self._about, *undoing, 10, *beside_pack, self.pack_button, margins=(14, 7))
        row.setStretchFactor(self._about, 1)
        self.setLayout(row)
        open_theme.changed.connect(self._refresh)

    def _refresh(self) -> None:
        open_theme = self._open_theme
        self._folders[open_theme.folder] = open_theme.folder.name
        self.themes.refresh()
        self.themes.setToolTip(str(open_theme.folder))
        self._copy.setVisible(not open_theme.is_shipped)
        self._copy_to_edit.setVisible(open_theme.is_shipped)
        self._about.setText(
            f"This is {why_never_changed(open_theme.folder)}, which is never changed."
            if open_theme.is_shipped
            else "Each change is saved at once. A live show airs it only when its operator chooses to."
        )
        editor = open_theme.editor
        for button, tip, label in (
            (self.undo_button, "Undo {} (Ctrl+Z)", editor.undo_label),
            (self.redo_button, "Redo {} (Ctrl+Shift+Z)", editor.redo_label),
        ):
            button.setEnabled(bool(label))
            button.setToolTip(tip.format(label))

    def _offer_ways_to_open(self) -> None:
        self._ways_to_open.popup(self._open_button.mapToGlobal(self._open_button.rect().bottomLeft()))

    def _ask_for_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A theme's folder"):
            try:
                self.open_folder(find_theme(folder))
            except Refused as refusal:
                self._open_theme.refused.emit(str(refusal))

    def open_folder(self, folder: Path) -> None:
        self._open(f"Opening {folder.name}", lambda progress: folder, self._open_theme.open)

    def _open(
        self,
        doing: str,
        make_folder: Callable[[Progress], Path],
        then: Callable[[Path], None],
        otherwise: OnRefusal = None,
    ) -> None:
        """Makes a theme's folder and reads it once, away from the window's thread, before `then` opens it.

        The first reading measures the theme's videos and converts its sounds, which can take many seconds.
        """

        def make_and_read(progress: Progress) -> Path:
            folder = make_folder(progress)
            with contextlib.suppress(Refused):  # A broken theme is opened too, and its fault is shown.
                read_theme(folder)
            return folder

        self._opening.start(doing, make_and_read, then, otherwise)

    def _ask_for_packed(self) -> None:
        packed, _ = QFileDialog.getOpenFileName(self, "A packed theme", "", FILE_FILTER)
        if packed:
            self.open_packed(Path(packed))

    def open_packed(self, packed: Path, otherwise: OnRefusal = None) -> None:
        """Unpacks a theme into a folder beside its file, and opens that."""

        def open_unpacked(folder: Path) -> None:
            self._open_theme.open(folder)
            self._open_theme.told.emit(f"{packed.name} is unpacked as {folder}")

        self._open(
            f"Unpacking {packed.name}", partial(open_packed_theme, packed, packed.parent), open_unpacked, otherwise
        )

    def _ask_to_pack(self) -> None:
        if self._packing.is_busy:
            self._packing.cancel()
            self._open_theme.told.emit("The packing was cancelled.")
            return
        folder = self._open_theme.folder
        place = Path.home() if self._open_theme.is_shipped else folder.parent
        if path := ask_to_save(self, "Pack the theme into one file", place / f"{folder.name}{SUFFIX}", SUFFIX):
            self.pack(path)

    def pack(self, path: Path) -> None:
        open_theme = self._open_theme
        if not path.name.lower().endswith(SUFFIX):
            path = path.with_name(path.name + SUFFIX)
        open_theme.settling.emit()
        self._packing.start(
            f"Packing {path.name}",
            partial(pack_for_handover, open_theme.folder, path),
            lambda look: open_theme.told.emit(f"Packed {path}. Its hash is {look}."),
        )

    def ask_to_copy(self) -> None:
        folder, _ = QFileDialog.getSaveFileName(self, "Name the new theme's folder", str(Path.home() / "my-theme"))
        if folder:
            self.copy_to(Path(folder))

    def copy_to(self, folder: Path) -> None:
        open_theme = self._open_theme
        open_theme.settling.emit()
        self._open(f"Making {folder.name}", partial(copy_theme, open_theme.folder, folder), open_theme.open_copy)
