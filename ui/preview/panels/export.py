"""The Export tab. It runs `studio render` as a child process, so the window stays responsive."""

from collections.abc import Callable
from enum import Enum
from pathlib import Path

from PySide6.QtWidgets import QCheckBox

from studio.common.clip_rates import CLIP_RATES
from studio.settings.board_settings import SIZES
from ui.preview.controls.fields import Form
from ui.preview.controls.look import main_button
from ui.widgets.controls import Button, Note, ask_to_save, menu
from ui.widgets.threads.child_command import ChildCommand


class ExportKind(Enum):
    """What can be exported. Each kind has a label, and the ending of its file."""

    STILL = "This frame (PNG)", ".png"
    MOVIE = "Clip (ProRes 4444)", ".mov"
    REVIEW = "Review copy (H.264)", ".mp4"
    SEQUENCE = "Clip (PNG sequence)", ""
    SOUND = "Sound alone (WAV)", ".wav"
    SHEET = "Contact sheet (PNG)", ".png"


_OWN_SIZE = "The layout's canvas"
_PREVIEWS_RATE = "The preview's rate"
_CLIPS = (ExportKind.MOVIE, ExportKind.REVIEW, ExportKind.SEQUENCE)
_ABOUT = "You get what is on screen: this layout, signal and background, without guides, handles or a camera's clip."


class ExportPanel(Form):
    def __init__(self, arguments_for: Callable[[ExportKind], list[str]]) -> None:
        """Builds the tab. `arguments_for` gives the arguments that make `studio render` draw what the preview shows."""
        super().__init__()
        self._arguments_for = arguments_for
        self.kinds = menu([])
        for kind in ExportKind:
            self.kinds.addItem(kind.value[0], kind)
        self.sizes = menu([_OWN_SIZE, *SIZES])
        self.rates = menu([_PREVIEWS_RATE, *CLIP_RATES])
        self.burn_timecode = QCheckBox("Burn in timecode")
        self.kinds.currentIndexChanged.connect(self._offer_what_suits_the_kind)
        self._offer_what_suits_the_kind()
        self.job = ChildCommand()
        self.start_button = main_button("Export…", self._ask_where_to_export)
        self.cancel_button = Button("Cancel", self.job.cancel)
        about = Note()
        about.show_message(_ABOUT)
        self.add_heading("Export")
        self.add_row("What", self.kinds)
        self.add_row("Size", self.sizes)
        self.add_row("Rate", self.rates)
        self.add_row("", self.burn_timecode)
        self.add_row("", about)
        self.add_row("", self.start_button, self.cancel_button)
        self.add_row("", self.job)
        self.job.busy.connect(self.start_button.setDisabled)
        self.job.busy.connect(self.cancel_button.setEnabled)
        self.job.busy.connect(self.job.progress.setVisible)
        self.cancel_button.setEnabled(False)
        self.job.progress.hide()

    def export(self, path: Path) -> None:
        kind = self.kinds.currentData()
        _, suffix = kind.value
        if not path.name.lower().endswith(suffix):
            path = path.with_name(path.name + suffix)
        flags = [f"--out={path}"]
        if self.sizes.currentText() != _OWN_SIZE:
            flags += ["--size", self.sizes.currentText()]
        if kind in _CLIPS and self.burn_timecode.isChecked():
            flags.append("--burn-timecode")
        self.job.start(["render", *flags, *self._arguments_for(kind)], f"Writing {path.name}", f"Wrote {path.name}")

    @property
    def chosen_rate(self) -> str:
        """The frame rate chosen for the export, or "" if the preview's own is wanted."""
        return self.rates.currentText() if self.rates.currentIndex() else ""

    def _offer_what_suits_the_kind(self) -> None:
        is_clip = self.kinds.currentData() in _CLIPS
        self.rates.setEnabled(is_clip)
        self.burn_timecode.setEnabled(is_clip)

    def _ask_where_to_export(self) -> None:
        _, suffix = self.kinds.currentData().value
        path = ask_to_save(self, "Export" if suffix else "Name a new folder", Path(), suffix)
        if path:
            self.export(path)
