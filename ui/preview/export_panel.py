"""The preview's Export panel. It runs `studio render` as a child process, so the window stays responsive."""

from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path

from studio.settings.board_settings import SIZES
from ui.widgets.basic import Panel
from ui.widgets.child_command import ChildCommand
from ui.widgets.controls import Button, ask_to_save, menu, row


class ExportKind(Enum):
    STILL = auto()
    MOVIE = auto()
    SEQUENCE = auto()
    SHEET = auto()


_LABELS = {
    ExportKind.STILL: "This frame (PNG)",
    ExportKind.MOVIE: "Clip (ProRes 4444)",
    ExportKind.SEQUENCE: "Clip (PNG sequence)",
    ExportKind.SHEET: "Contact sheet (PNG)",
}
_SUFFIXES = {ExportKind.STILL: ".png", ExportKind.MOVIE: ".mov", ExportKind.SEQUENCE: "", ExportKind.SHEET: ".png"}


class ExportPanel(Panel):
    def __init__(self, arguments_for: Callable[[ExportKind], list[str]]) -> None:
        """`arguments_for` gives the arguments that make `studio render` draw what the preview is showing."""
        super().__init__("Export")
        self._arguments_for = arguments_for
        self.kinds = menu([])
        for kind, label in _LABELS.items():
            self.kinds.addItem(label, kind)
        self.sizes = menu(SIZES, "1080p")
        self.job = ChildCommand()
        self.start_button = Button("Export…", self._ask_where_to_export)
        self.cancel_button = Button("Cancel", self.job.cancel)
        self.column.addLayout(row(self.kinds, self.sizes, wide=self.kinds))
        self.column.addLayout(row(self.start_button, self.cancel_button, wide=self.start_button))
        self.column.addWidget(self.job)
        self.column.addStretch()
        self.job.busy.connect(self.start_button.setDisabled)
        self.job.busy.connect(self.cancel_button.setEnabled)
        self.cancel_button.setEnabled(False)

    def export(self, path: Path) -> None:
        kind = self.kinds.currentData()
        suffix = _SUFFIXES[kind]
        if not path.name.lower().endswith(suffix):
            path = path.with_name(path.name + suffix)
        flags = ["--size", self.sizes.currentText(), f"--out={path}"]
        self.job.start(["render", *flags, *self._arguments_for(kind)], f"Writing {path.name}", f"Wrote {path.name}")

    def _ask_where_to_export(self) -> None:
        suffix = _SUFFIXES[self.kinds.currentData()]
        path = ask_to_save(self, "Export" if suffix else "Name a new folder", Path(), suffix)
        if path:
            self.export(path)
