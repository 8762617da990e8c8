"""The preview's View panel, which chooses the layout, the signal, what is behind the graphics, and the guides."""

from enum import Enum, auto
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QImageReader
from PySide6.QtWidgets import QColorDialog, QFileDialog, QHBoxLayout

from ui.graphics.engine.draw_list import WIDTH
from ui.preview.viewport import Background, Guide, VideoSignal, Viewport, checkerboard
from ui.widgets.basic import Panel
from ui.widgets.controls import Button, Note, Switch


class BackgroundKind(Enum):
    BACKDROP = auto()
    CHECKERBOARD = auto()
    COLOUR = auto()
    CAMERA_STILL = auto()


_LAYOUT_LABELS: dict[str, str] = {"full": "Full", "strip": "Strip"}
_SIGNAL_LABELS = {VideoSignal.COMPOSITE: "Composite", VideoSignal.FILL: "Fill", VideoSignal.KEY: "Key"}
_BACKGROUND_LABELS = {
    BackgroundKind.BACKDROP: "Backdrop",
    BackgroundKind.CHECKERBOARD: "Checkerboard",
    BackgroundKind.COLOUR: "Colour…",
    BackgroundKind.CAMERA_STILL: "Camera still…",
}
_GUIDE_LABELS = {Guide.TITLE_SAFE: "Title safe", Guide.ACTION_SAFE: "Action safe"}
_CHROMA_GREEN = "#00b140"


class ViewPanel(Panel):
    def __init__(self, viewport: Viewport) -> None:
        super().__init__("View")
        self._viewport = viewport
        self.layouts = Switch(_LAYOUT_LABELS)
        self.signals = Switch(_SIGNAL_LABELS)
        self.backgrounds = Switch(_BACKGROUND_LABELS, columns=2)
        self._background_in_use = self.backgrounds.value
        self.guides = {guide: Button(label, self._apply, checkable=True) for guide, label in _GUIDE_LABELS.items()}
        self.note = Note()
        self.note.show_message("")

        self.layouts.chosen.connect(self._apply)
        self.signals.chosen.connect(self._apply)
        self.backgrounds.chosen.connect(self._choose_background)

        guides_row = QHBoxLayout()
        guides_row.setSpacing(4)
        for button in self.guides.values():
            guides_row.addWidget(button)
        for switch in (self.layouts, self.signals, self.backgrounds):
            self.column.addWidget(switch)
        self.column.addLayout(guides_row)
        self.column.addWidget(self.note)

    def use_still(self, path: Path) -> None:
        reader = QImageReader(str(path))
        reader.setDecideFormatFromContent(True)
        reader.setAutoTransform(True)  # A phone may store a picture on its side, with a tag that says to turn it.
        still = reader.read()
        if still.isNull():
            self.note.show_message(
                f"{path.name} cannot be read: {reader.errorString()}. Choose a PNG or a JPEG.", fault=True
            )
            return
        still = still.scaledToWidth(WIDTH, Qt.TransformationMode.SmoothTransformation)
        self._use_background(BackgroundKind.CAMERA_STILL, still)

    def _apply(self) -> None:
        viewport = self._viewport
        viewport.board_layout = self.layouts.value
        viewport.signal = self.signals.value
        viewport.guides = {guide for guide, button in self.guides.items() if button.isChecked()}
        if viewport.signal is VideoSignal.KEY and viewport.background is None:
            # The theme's backdrop is opaque, so with it the key would be plain white.
            self._use_background(BackgroundKind.CHECKERBOARD, checkerboard())
        viewport.update()

    def _choose_background(self, kind: BackgroundKind) -> None:
        # A dialog may be cancelled, so the switch shows the old background until the new one is in use.
        self.backgrounds.select(self._background_in_use)
        match kind:
            case BackgroundKind.BACKDROP:
                self._use_background(kind, None)
            case BackgroundKind.CHECKERBOARD:
                self._use_background(kind, checkerboard())
            case BackgroundKind.COLOUR:
                self._ask_for_colour()
            case BackgroundKind.CAMERA_STILL:
                self._ask_for_still()

    def _ask_for_colour(self) -> None:
        colour = QColorDialog.getColor(QColor(_CHROMA_GREEN), self)
        if colour.isValid():
            self._use_background(BackgroundKind.COLOUR, QBrush(colour))

    def _ask_for_still(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "Camera still", "", "Pictures (*.png *.jpg *.jpeg *.bmp)")
        if path:
            self.use_still(Path(path))

    def _use_background(self, kind: BackgroundKind, background: Background) -> None:
        self._background_in_use = kind
        self.backgrounds.select(kind)
        self.note.show_message("")
        self._viewport.background = background
        self._viewport.update()
