"""The bar under the picture, which chooses the signal, what is behind the graphics, the guides and the zoom."""

from concurrent.futures import Future
from enum import Enum, auto
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from studio.common.errors import Refused
from studio.common.processes.threads import queue_finished_at_exit
from ui.graphics.theme.layouts import Layout
from ui.outputs.keying import VideoSignal, read_background
from ui.preview.controls.colour_picker import ColourPicker, Swatch
from ui.preview.controls.fields import ChoiceField
from ui.preview.controls.look import bar, icon_button
from ui.preview.editing.layout_editor import LayoutEditor
from ui.preview.picture.footage import FOOTAGE_SUFFIXES, Footage, Still, read_footage
from ui.preview.picture.guides import GUIDES
from ui.preview.picture.handles import Handles
from ui.preview.picture.viewport import Background, Viewport
from ui.widgets.controls import Button, Switch
from ui.widgets.threads.background import when_done


class BackgroundKind(Enum):
    BACKDROP = auto()
    CHECKERBOARD = auto()
    COLOUR = auto()
    FOOTAGE = auto()  # what was last chosen
    OTHER_FOOTAGE = auto()


_SIGNAL_LABELS = {VideoSignal.COMPOSITE: "Composite", VideoSignal.FILL: "Fill", VideoSignal.KEY: "Key"}
_BACKGROUND_LABELS = {
    BackgroundKind.BACKDROP: "With the backdrop",
    BackgroundKind.CHECKERBOARD: "Transparent",
    BackgroundKind.COLOUR: "Over a colour",
}
_CHROMA_GREEN = "#00b140"

_footage_thread = queue_finished_at_exit("camera footage", 1)


class ViewBar(QWidget):
    refused = Signal(str)
    told = Signal(str)

    def __init__(self, viewport: Viewport, handles: Handles, editor: LayoutEditor) -> None:
        super().__init__()
        self._viewport = viewport
        self._handles = handles
        self._background_kind = BackgroundKind.BACKDROP
        self._footage: Footage | None = None
        self._footage_file = Path()
        self._opening: Future[Footage] | None = None
        self.signals = Switch(_SIGNAL_LABELS)
        self.backgrounds = ChoiceField(lambda: self._background_kind, self.choose_background, self._background_labels)
        self.backgrounds.setFixedWidth(176)
        self._colour = Swatch(_CHROMA_GREEN, "The colour behind the graphics")
        self.guide_menu = QMenu(self)
        self.guides = {guide: self.guide_menu.addAction(guide.label) for guide in GUIDES}
        for action in self.guides.values():
            action.setCheckable(True)
            action.toggled.connect(self._apply)
        self.guide_button = Button("Guides", lambda: None)
        self.guide_button.setObjectName("menu")
        self.guide_button.setMenu(self.guide_menu)
        self.marquee = icon_button(
            "marquee", "Select by dragging a box, even over a panel (M)", lambda: None, checkable=True
        )
        self.snap = icon_button("snap", "Snap to edges and centres (hold Ctrl to drag freely)", self._apply, True)
        self.snap.setChecked(True)
        self.zoom = Button("", self._toggle_zoom)
        self.zoom.setToolTip("Fit the window, or show full size. Ctrl and the wheel zoom too.")
        self.zoom.setFixedWidth(68)

        self.signals.chosen.connect(self._apply)
        self._colour.clicked.connect(lambda: ColourPicker(self._colour, {}, self.use_colour))
        viewport.zoomed.connect(self._show_zoom)
        viewport.footage_failed.connect(self._on_footage_failed, Qt.ConnectionType.QueuedConnection)
        handles.footage_dropped.connect(self.use_footage)
        handles.marquee_ended.connect(lambda: self.marquee.setChecked(False))
        self.marquee.toggled.connect(handles.arm_marquee)
        editor.changed.connect(lambda: self._offer_guides(editor.layout))
        tools = (self.marquee, self.snap, 4, self.guide_button, self.zoom)
        self.setLayout(bar(self.signals, 8, self.backgrounds, self._colour, None, *tools, margins=(12, 6)))
        self.choose_background(BackgroundKind.BACKDROP)

    def _background_labels(self) -> dict[BackgroundKind, str]:
        chosen = {BackgroundKind.FOOTAGE: f"Over {self._footage_file.name}"} if self._footage else {}
        return _BACKGROUND_LABELS | chosen | {BackgroundKind.OTHER_FOOTAGE: "Over camera footage…"}

    def _offer_guides(self, layout: Layout) -> None:
        for guide, action in self.guides.items():
            action.setVisible(bool(guide.areas(layout)))

    def choose_background(self, kind: BackgroundKind) -> None:
        self._opening = None
        match kind:
            case BackgroundKind.BACKDROP:
                self._use_background(kind, None)
            case BackgroundKind.CHECKERBOARD:
                self._use_background(kind, Background())
            case BackgroundKind.COLOUR:
                self.use_colour(self._colour.colour)
            case BackgroundKind.FOOTAGE:
                over = str(self._footage_file) if isinstance(self._footage, Still) else ""
                self._use_background(kind, Background(self._footage, over))
            case BackgroundKind.OTHER_FOOTAGE:
                self.backgrounds.refresh()  # The dialog may be cancelled.
                patterns = " ".join(f"*{suffix}" for suffix in FOOTAGE_SUFFIXES)
                path, _ = QFileDialog.getOpenFileName(self, "Camera footage", "", f"Clips and stills ({patterns})")
                if path:
                    self.use_footage(Path(path))

    def use_colour(self, colour: str) -> None:
        try:
            self._use_background(BackgroundKind.COLOUR, Background(Still(read_background(colour)), colour))
        except Refused as refusal:
            self.refused.emit(str(refusal))
        else:
            self._colour.colour = colour
            self._colour.update()

    def use_footage(self, path: Path) -> None:
        """Opens a clip or a still on another thread, and then puts it behind the graphics."""

        def finish(opened: Future[Footage]) -> None:
            if opened is not self._opening:  # Another background has been chosen since.
                return
            try:
                self._footage, self._footage_file = opened.result(), path.absolute()
            except Refused as refusal:
                self.told.emit("")
                self.refused.emit(str(refusal))
            else:
                self.choose_background(BackgroundKind.FOOTAGE)
                in_exports = "Exports have it too" if isinstance(self._footage, Still) else "Exports leave a clip out"
                self.told.emit(f"{path.name} is not saved in the theme. {in_exports}.")

        self.told.emit(f"Opening {path.name}")
        self._opening = _footage_thread.submit(read_footage, path)
        when_done(self._opening, self, finish)

    def _on_footage_failed(self, fault: str) -> None:
        self._footage = None
        self.choose_background(BackgroundKind.CHECKERBOARD)
        self.refused.emit(fault)

    def _apply(self) -> None:
        viewport = self._viewport
        viewport.signal = self.signals.value
        viewport.guides = [guide for guide, action in self.guides.items() if action.isChecked()]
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
