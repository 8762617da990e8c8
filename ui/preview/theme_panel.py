"""The preview's Theme panel, which chooses a theme, copies it for editing, and reloads it whenever it is saved."""

import os
import shutil
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QHBoxLayout

from studio.common.errors import Refused
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.reading import SHIPPED, find_theme
from ui.graphics.theme_reloader import ThemeReloader
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, menu

_WARNINGS_SHOWN = 6


class ThemePanel(Panel):
    loaded = Signal(LoadedTheme)

    def __init__(self, fault_note: Note) -> None:
        super().__init__("Theme")
        self._fault_note = fault_note
        self._reloader: ThemeReloader | None = None
        self.folder = Path()
        self.themes = menu([])
        for folder in sorted(SHIPPED.iterdir()):
            self.themes.addItem(folder.name, str(folder))
        self.themes.activated.connect(lambda: self.open(Path(self.themes.currentData())))
        row = QHBoxLayout()
        row.setSpacing(4)
        row.addWidget(Button("Open…", self._ask_to_open))
        row.addWidget(Button("Copy to edit…", self._ask_to_copy))
        self.column.addWidget(self.themes)
        self.column.addLayout(row)

    def open(self, folder: Path) -> None:
        """Loads the theme and watches its folder. A broken theme is watched too, and appears once it is fixed."""
        folder = folder.resolve()
        self.folder = folder
        if self._reloader:
            self._reloader.deleteLater()
        self._reloader = ThemeReloader(folder, self, load_now=True)
        self._reloader.loaded.connect(self._on_loaded)
        self._reloader.failed.connect(self._on_failed)
        if self.themes.findData(str(folder)) < 0:
            self.themes.addItem(folder.name, str(folder))
        self.themes.setCurrentIndex(self.themes.findData(str(folder)))

    def copy_to(self, folder: Path) -> None:
        try:
            shutil.copytree(self.folder, folder, copy_function=shutil.copyfile)
        except OSError as error:
            self._fault_note.show_message(f"{folder} cannot be made: {error.strerror}. Give a new name.", fault=True)
        else:
            self.open(folder)

    def _on_loaded(self, loaded_theme: LoadedTheme) -> None:
        warnings = loaded_theme.warnings
        shown = warnings[:_WARNINGS_SHOWN]
        if len(warnings) > len(shown):
            shown.append(f"`studio check --theme` lists {len(warnings) - len(shown)} more.")
        self._fault_note.show_warning("\n".join(shown).replace(f"{self.folder}{os.sep}", ""))
        self.loaded.emit(loaded_theme)

    def _on_failed(self, fault: str) -> None:
        self._fault_note.show_message(f"Showing the last good theme. {fault}", fault=True)

    def _ask_to_open(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A theme's folder"):
            try:
                self.open(find_theme(folder))
            except Refused as refusal:
                self._fault_note.show_message(str(refusal), fault=True)

    def _ask_to_copy(self) -> None:
        folder, _ = QFileDialog.getSaveFileName(self, "Name the new theme's folder", "my-theme")
        if folder:
            self.copy_to(Path(folder))
