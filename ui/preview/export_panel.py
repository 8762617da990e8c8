"""Exports by running `studio render`."""

from collections.abc import Callable
from pathlib import Path

from studio.settings.board_settings import SIZES
from ui.widgets.basic import Panel
from ui.widgets.child_command import ChildCommand
from ui.widgets.controls import Button, ask_to_save, menu, row

STILL, MOVIE, SEQUENCE, SHEET = "This frame (PNG)", "Clip (ProRes 4444)", "Clip (PNG sequence)", "Contact sheet (PNG)"
_SUFFIXES = {STILL: ".png", MOVIE: ".mov", SEQUENCE: "", SHEET: ".png"}


class ExportPanel(Panel):
    def __init__(self, arguments_for: Callable[[str], list[str]]) -> None:
        super().__init__("Export")
        self._arguments_for = arguments_for
        self.kind, self.sizes, self.job = menu(_SUFFIXES), menu(SIZES, "1080p"), ChildCommand()
        self.start_button, self.cancel_button = Button("Export…", self._ask), Button("Cancel", self.job.cancel)
        self.column.addLayout(row(self.kind, self.sizes, wide=self.kind))
        self.column.addLayout(row(self.start_button, self.cancel_button, wide=self.start_button))
        self.column.addWidget(self.job)
        self.column.addStretch()
        self.job.busy.connect(self.start_button.setDisabled)
        self.job.busy.connect(self.cancel_button.setEnabled)
        self.cancel_button.setEnabled(False)

    def export(self, path: Path) -> None:
        kind = self.kind.currentText()
        suffix = _SUFFIXES[kind]
        path = path if path.name.lower().endswith(suffix) else path.with_name(path.name + suffix)
        flags = ["--child", "--size", self.sizes.currentText(), f"--out={path}"]
        self.job.start(["render", *flags, *self._arguments_for(kind)], f"Writing {path.name}", f"Wrote {path.name}")

    def _ask(self) -> None:
        suffix = _SUFFIXES[self.kind.currentText()]
        if path := ask_to_save(self, "Export" if suffix else "Name a new folder", Path(), suffix):
            self.export(path)
