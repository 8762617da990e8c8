"""How the picture is viewed, and which theme draws it."""

import shutil
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImageReader
from PySide6.QtWidgets import QColorDialog, QFileDialog, QHBoxLayout

from studio.common.errors import Refused
from ui.graphics.engine.draw_list import WIDTH
from ui.graphics.engine.sprites import LoadedTheme
from ui.graphics.theme.reading import SHIPPED, find_theme
from ui.graphics.theme_reloader import Reloader
from ui.preview.viewport import Ground, Viewport, checkerboard
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, Switch, menu


class ViewPanel(Panel):
    def __init__(self, viewport: Viewport) -> None:
        super().__init__("View")
        self._viewport = viewport
        self.layouts = Switch("Full", "Strip")
        self.signals = Switch("Composite", "Fill", "Key")
        self.grounds = Switch("Backdrop", "Checkerboard", "Colour…", "Camera still…", columns=2)
        self._ground_name = self.grounds.value
        self.guides = {name: Button(name, self._apply, checkable=True) for name in ("Title safe", "Action safe")}
        self.note = Note()
        self.note.say("")
        row = QHBoxLayout()
        row.setSpacing(4)
        for guide in self.guides.values():
            row.addWidget(guide)
        for switch in (self.layouts, self.signals, self.grounds):
            switch.chosen.connect(self._choose_ground if switch is self.grounds else self._apply)
            self.column.addWidget(switch)
        self.column.addLayout(row)
        self.column.addWidget(self.note)

    def _apply(self) -> None:
        viewport = self._viewport
        viewport.board_layout = "strip" if self.layouts.value == "Strip" else "full"
        viewport.signal = self.signals.value
        viewport.guides = {name for name, guide in self.guides.items() if guide.isChecked()}
        if viewport.signal == "Key" and viewport.ground is None:  # the key of a backdrop is plain white
            self._use_ground("Checkerboard", checkerboard())
        viewport.update()

    def _choose_ground(self, name: str) -> None:
        self.grounds.buttons[self._ground_name].setChecked(True)  # until a dialog is answered
        if name == "Colour…":
            if (colour := QColorDialog.getColor(QColor("#00b140"), self)).isValid():
                self._use_ground(name, QBrush(colour))
        elif name == "Camera still…":
            if path := QFileDialog.getOpenFileName(self, "Camera still", "", "Pictures (*.png *.jpg *.jpeg *.bmp)")[0]:
                self.use_still(Path(path))
        else:
            self._use_ground(name, checkerboard() if name == "Checkerboard" else None)

    def use_still(self, path: Path) -> None:
        reader = QImageReader(str(path))
        reader.setDecideFormatFromContent(True)
        reader.setAutoTransform(True)  # phones store a picture on its side, with a note to turn it
        if (still := reader.read()).isNull():
            self.note.say(f"{path.name} cannot be read: {reader.errorString()}. Choose a PNG or a JPEG.", fault=True)
        else:
            self._use_ground("Camera still…", still.scaledToWidth(WIDTH, Qt.TransformationMode.SmoothTransformation))

    def _use_ground(self, name: str, ground: Ground) -> None:
        self._ground_name, self._viewport.ground = name, ground
        self.grounds.buttons[name].setChecked(True)
        self.note.say("")
        self._viewport.update()


class ThemePanel(Panel):
    loaded = Signal(LoadedTheme)

    def __init__(self, fault: Note) -> None:
        super().__init__("Theme")
        self._fault = fault
        self._reloader: Reloader | None = None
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
        """A broken theme is watched all the same, so that it shows as soon as it is mended."""
        self.folder = folder = folder.resolve()
        if self._reloader:
            self._reloader.deleteLater()
        self._reloader = Reloader(folder, self)
        self._reloader.loaded.connect(self._on_loaded)
        self._reloader.failed.connect(self._on_failed)
        if self.themes.findData(str(folder)) < 0:
            self.themes.addItem(folder.name, str(folder))
        self.themes.setCurrentIndex(self.themes.findData(str(folder)))
        self._reloader.load()

    def copy_to(self, folder: Path) -> None:
        try:
            shutil.copytree(self.folder, folder, copy_function=shutil.copyfile)
        except OSError as error:
            self._fault.say(f"{folder} cannot be made: {error.strerror}. Give a new name.", fault=True)
        else:
            self.open(folder)

    def _on_loaded(self, loaded_theme: LoadedTheme) -> None:
        self._fault.say("")
        self.loaded.emit(loaded_theme)

    def _on_failed(self, fault: str) -> None:
        self._fault.say(f"Showing the last good theme. {fault}", fault=True)

    def _ask_to_open(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A theme's folder"):
            try:
                self.open(find_theme(folder))
            except Refused as refusal:
                self._fault.say(str(refusal), fault=True)

    def _ask_to_copy(self) -> None:
        if folder := QFileDialog.getSaveFileName(self, "Name the new theme's folder", "my-theme")[0]:
            self.copy_to(Path(folder))
