"""The bar under the picture, which chooses the signal, what is behind the graphics, the guides and the zoom."""

from enum import Enum, auto
from pathlib import Path

from PySide6.QtCore import QRectF, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from studio.common.errors import Refused
from ui.outputs.keying import VideoSignal, read_background
from ui.preview.controls.colour_picker import ColourPicker, Swatch
from ui.preview.controls.fields import ChoiceField
from ui.preview.controls.look import bar, icon_button
from ui.preview.picture.handles import Handles
from ui.preview.picture.viewport import Background, Guide, Viewport
from ui.widgets.controls import Button, Switch


class BackgroundKind(Enum):
    BACKDROP = auto()
    CHECKERBOARD = auto()
    COLOUR = auto()
    CAMERA_STILL = auto()


_SIGNAL_LABELS = {VideoSignal.COMPOSITE: "Composite", VideoSignal.FILL: "Fill", VideoSignal.KEY: "Key"}
_BACKGROUND_LABELS = {
    BackgroundKind.BACKDROP: "With the backdrop",
    BackgroundKind.CHECKERBOARD: "Transparent",
    BackgroundKind.COLOUR: "Over a colour",
    BackgroundKind.CAMERA_STILL: "Over a camera still…",
}
_GUIDE_LABELS = {Guide.TITLE_SAFE: "Title safe", Guide.ACTION_SAFE: "Action safe"}
_CHROMA_GREEN = "#00b140"


class ViewBar(QWidget):
    refused = Signal(str)

    def __init__(self, viewport: Viewport, handles: Handles) -> None:
        super().__init__()
        self._viewport = viewport
        self._handles = handles
        self._background_kind = BackgroundKind.BACKDROP
        self.signals = Switch(_SIGNAL_LABELS)
        self.backgrounds = ChoiceField(
            lambda: self._background_kind, self.choose_background, lambda: _BACKGROUND_LABELS
        )
        self.backgrounds.setFixedWidth(150)
        self._colour = Swatch(_CHROMA_GREEN, "The colour behind the graphics")
        self.guides = {guide: Button(label, self._apply, checkable=True) for guide, label in _GUIDE_LABELS.items()}
        self.snap = icon_button("snap", "Snap to edges and centres (hold Ctrl to drag freely)", self._apply, True)
        self.snap.setChecked(True)
        self.zoom = Button("", self._toggle_zoom)
        self.zoom.setToolTip("Fit the window, or show full size. Ctrl and the wheel zoom too.")
        self.zoom.setFixedWidth(68)

        self.signals.chosen.connect(self._apply)
        self._colour.clicked.connect(lambda: ColourPicker(self._colour, {}, self.use_colour))
        viewport.zoomed.connect(self._show_zoom)
        parts = (self.signals, 8, self.backgrounds, self._colour, None, *self.guides.values(), self.snap, 8, self.zoom)
        self.setLayout(bar(*parts, margins=(12, 6)))
        self.choose_background(BackgroundKind.BACKDROP)

    def choose_background(self, kind: BackgroundKind) -> None:
        match kind:
            case BackgroundKind.BACKDROP:
                self._use_background(kind, None)
            case BackgroundKind.CHECKERBOARD:
                self._use_background(kind, Background())
            case BackgroundKind.COLOUR:
                self.use_colour(self._colour.colour)
            case BackgroundKind.CAMERA_STILL:
                self.backgrounds.refresh()  # The dialog may be cancelled.
                path, _ = QFileDialog.getOpenFileName(self, "Camera still", "", "Pictures (*.png *.jpg *.jpeg *.webp)")
                if path:
                    self.use_still(Path(path))

    def use_colour(self, colour: str) -> None:
        if self._read_background(BackgroundKind.COLOUR, colour):
            self._colour.colour = colour
            self._colour.update()

    def use_still(self, path: Path) -> None:
        self._read_background(BackgroundKind.CAMERA_STILL, str(path))

    def _read_background(self, kind: BackgroundKind, source: str) -> bool:
        try:
            self._use_background(kind, Background(read_background(source), source))
        except Refused as refusal:
            self.refused.emit(str(refusal))
            return False
        return True

    def _apply(self) -> None:
        viewport = self._viewport
        viewport.signal = self.signals.value
        viewport.guides = {guide for guide, button in self.guides.items() if button.isChecked()}
        self._handles.snaps = self.snap.isChecked()
        if viewport.signal is VideoSignal.KEY and viewport.background is None:
            # The theme's backdrop is opaque, so with it the key would be plain white.
            self.choose_background(BackgroundKind.CHECKERBOARD)
        viewport.update()

    def _use_background(self, kind: BackgroundKind, background: Background | None) -> None:
        self._background_kind = kind
        self.backgrounds.refresh()
        self._colour.setVisible(kind is BackgroundKind.COLOUR)
        if background is None and self.signals.value is VideoSignal.KEY:
            self.signals.select(VideoSignal.COMPOSITE)
            self._viewport.signal = VideoSignal.COMPOSITE
        self._viewport.background = background
        self._viewport.update()

    def _toggle_zoom(self) -> None:
        viewport = self._viewport
        if viewport.is_fitted:
            viewport.zoom_by(1 / viewport.scale, QRectF(viewport.rect()).center())
        else:
            viewport.zoom_to_fit()

    def _show_zoom(self) -> None:
        self.zoom.setText(f"{'Fit ' if self._viewport.is_fitted else ''}{self._viewport.scale:.0%}")
