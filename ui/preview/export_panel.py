"""Exports by running `studio render`, in a process of its own so that the preview stays smooth."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QProgressBar

from ui.controls import Note, button, menu
from ui.outputs.formats import SIZES
from ui.style import Panel

STILL, MOVIE, SEQUENCE, SHEET = "This frame (PNG)", "Clip (ProRes 4444)", "Clip (PNG sequence)", "Contact sheet (PNG)"
_SUFFIXES = {STILL: ".png", MOVIE: ".mov", SEQUENCE: "", SHEET: ".png"}
_CANCEL_MS = 5000


class ExportPanel(Panel):
    def __init__(self, arguments_for: Callable[[str], list[str]]) -> None:
        super().__init__("Export")
        self._arguments_for = arguments_for
        self._path = Path()
        self._cancelled = False
        self.kind, self.sizes = menu(_SUFFIXES), menu(SIZES, "1080p")
        self.start_button, self.cancel_button = button("Export…", self._ask), button("Cancel", self.cancel)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedHeight(8)
        self.note = Note()
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._on_progress)
        self._process.finished.connect(self._on_finished)
        for pair in ((self.kind, self.sizes), (self.start_button, self.cancel_button)):
            row = QHBoxLayout()
            row.setSpacing(4)
            row.addWidget(pair[0], 1)
            row.addWidget(pair[1])
            self.column.addLayout(row)
        self.column.addWidget(self.progress)
        self.column.addWidget(self.note)
        self.column.addStretch()
        self._set_busy(False)

    def export(self, path: Path) -> None:
        kind = self.kind.currentText()
        suffix = _SUFFIXES[kind]
        self._path = path if path.name.lower().endswith(suffix) else path.with_name(path.name + suffix)
        flags = ["--child", "--size", self.sizes.currentText(), f"--out={self._path}"]
        self._cancelled = False
        self._set_busy(True)
        self.note.say(f"Writing {self._path.name}")
        self._process.start(sys.executable, ["-P", "-m", "ui.cli", "render", *flags, *self._arguments_for(kind)])

    def cancel(self) -> None:
        self._cancelled = True
        self._process.closeWriteChannel()

    def finish(self) -> None:
        """Cancels, and waits until the unfinished file has been removed."""
        self.cancel()
        self._process.waitForFinished(_CANCEL_MS)

    def _ask(self) -> None:
        suffix = _SUFFIXES[self.kind.currentText()]
        dialog = QFileDialog(self, "Export" if suffix else "Name a new folder", "", f"*{suffix}")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)  # so that it asks before replacing the file that would really be written
        if dialog.exec():
            self.export(Path(dialog.selectedFiles()[0]))

    def _set_busy(self, busy: bool) -> None:
        self.start_button.setEnabled(not busy)
        self.cancel_button.setEnabled(busy)
        self.progress.reset()

    def _on_progress(self) -> None:
        while self._process.canReadLine():
            done, total = map(int, bytes(self._process.readLine().data()).split())
            self.progress.setMaximum(total)
            self.progress.setValue(done)

    def _on_finished(self, status: int) -> None:
        self._set_busy(False)
        said = bytes(self._process.readAllStandardError().data()).decode(errors="replace").strip()
        if status == 0:
            self.note.say(f"Wrote {self._path.name}")
        elif self._cancelled:
            self.note.say("Cancelled. Nothing was written.")
        else:
            self.note.say(said.rpartition("\n")[2].removeprefix("studio: ") or "The export stopped.", fault=True)
