"""Writes the briefings that the contestants sign before they play."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from ui.widgets.controls import Button, ask_to_save, row
from ui.widgets.threads.child_command import ChildCommand


class BriefingsPanel(QWidget):
    def __init__(self, show_folder: Path) -> None:
        super().__init__()
        self._show_folder = show_folder
        self.job = ChildCommand()  # The page places it, where there is room for what it says.
        self.write = Button("&Briefings…", self._write)
        self.write_blank = Button("Blan&k ones…", lambda: self._write("--blank"))
        for button in (self.write, self.write_blank):
            self.job.busy.connect(button.setDisabled)
        self.job.hide()
        self.job.busy.connect(self.job.show)
        self.setLayout(row(self.write, self.write_blank))

    def choose_file(self) -> Path | None:
        return ask_to_save(self, "Write the briefings", self._show_folder / "briefings.pdf", ".pdf")

    def _write(self, *flags: str) -> None:
        if path := self.choose_file():
            self.job.start(
                ["briefing", f"--out={path}", f"--show={self._show_folder}", *flags], "Writing the briefings"
            )
