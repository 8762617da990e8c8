"""Runs a `studio` command in a process of its own, so that a window stays smooth, and says how it went."""

import sys

from PySide6.QtCore import QProcess, Signal
from PySide6.QtWidgets import QProgressBar, QVBoxLayout, QWidget

from ui.widgets.controls import Note

_CANCEL_MS = 5000


class ChildCommand(QWidget):
    busy = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.progress, self.note = QProgressBar(textVisible=False), Note()
        self.progress.setFixedHeight(8)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.progress)
        column.addWidget(self.note)
        self._said: list[str] = []
        self._cancelled = False
        self.doing = ""
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._on_output)
        self._process.finished.connect(self._on_finished)

    def start(self, arguments: list[str], doing: str, done: str = "") -> None:
        """Without `done`, what the command printed is shown at the end."""
        self._said, self._cancelled, self.doing = [done], False, doing
        self.busy.emit(True)
        self.note.say(doing)
        self._process.start(sys.executable, ["-P", "-m", "ui.cli", *arguments])

    def cancel(self) -> None:
        self._cancelled = True
        self._process.closeWriteChannel()

    def finish(self) -> None:
        """Cancels, and waits until an unfinished file has been removed."""
        self.cancel()
        if not self._process.waitForFinished(_CANCEL_MS):
            self._process.kill()

    def _on_output(self) -> None:
        while self._process.canReadLine():
            match (line := bytes(self._process.readLine().data()).decode(errors="replace")).split():
                case [done, total] if (done + total).isdecimal():
                    self.progress.setMaximum(int(total))
                    self.progress.setValue(int(done))
                case _:
                    self._said.append(line.strip())

    def _on_finished(self, status: int) -> None:
        self.doing = ""
        self.progress.reset()
        self.busy.emit(False)
        said = "\n".join(filter(None, self._said))
        error = bytes(self._process.readAllStandardError().data()).decode(errors="replace").strip()
        if status == 0:
            self.note.say(said)
        elif self._cancelled:
            self.note.say("Cancelled. Nothing was written.")
        else:
            complaint = error.rpartition("\n")[2].removeprefix("studio: ")
            self.note.say(complaint or "\n".join(self._said[1:]) or "It stopped without a word.", fault=True)
