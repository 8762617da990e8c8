"""The bar across the top of the window, which chooses a theme, copies it for editing, and undoes and redoes."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFrame

from studio.common.errors import Refused
from studio.settings.theme_files import SHIPPED, find_theme
from ui.preview.controls.fields import ChoiceField
from ui.preview.controls.look import bar, heading, icon_button, main_button, quiet_label
from ui.preview.editing.open_theme import OpenTheme
from ui.widgets.controls import Button


class ThemeBar(QFrame):
    def __init__(self, open_theme: OpenTheme) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._open_theme = open_theme
        self._folders = {folder: folder.name for folder in sorted(SHIPPED.resolve().iterdir())}
        self.themes = ChoiceField(lambda: open_theme.folder, open_theme.open, lambda: dict(self._folders))
        self.themes.setFixedWidth(170)
        self._copy = Button("Make a copy…", self.ask_to_copy)
        self._copy_to_edit = main_button("Make a copy to edit…", self.ask_to_copy)
        self._about = quiet_label()
        self.undo_button = icon_button("undo", "Undo", open_theme.undo)
        self.redo_button = icon_button("redo", "Redo", open_theme.redo)
        choosing = (
            heading("Theme"),
            6,
            self.themes,
            Button("Open…", self._ask_to_open),
            self._copy,
            self._copy_to_edit,
        )
        self.setLayout(bar(*choosing, 10, self._about, None, self.undo_button, self.redo_button, margins=(14, 7)))
        open_theme.changed.connect(self._refresh)

    def _refresh(self) -> None:
        open_theme = self._open_theme
        self._folders[open_theme.folder] = open_theme.folder.name
        self.themes.refresh()
        self.themes.setToolTip(str(open_theme.folder))
        self._copy.setVisible(not open_theme.is_shipped)
        self._copy_to_edit.setVisible(open_theme.is_shipped)
        self._about.setText(
            "A shipped theme is never changed."
            if open_theme.is_shipped
            else "Each change is saved at once, and shows on any board that uses this theme."
        )
        editor = open_theme.editor
        for button, tip, label in (
            (self.undo_button, "Undo {} (Ctrl+Z)", editor.undo_label),
            (self.redo_button, "Redo {} (Ctrl+Shift+Z)", editor.redo_label),
        ):
            button.setEnabled(bool(label))
            button.setToolTip(tip.format(label))

    def _ask_to_open(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A theme's folder"):
            try:
                self._open_theme.open(find_theme(folder))
            except Refused as refusal:
                self._open_theme.refused.emit(str(refusal))

    def ask_to_copy(self) -> None:
        folder, _ = QFileDialog.getSaveFileName(self, "Name the new theme's folder", str(Path.home() / "my-theme"))
        if folder:
            self._open_theme.copy_to(Path(folder))
