"""Runs a `studio` command in a process of its own, so that a window stays smooth, and says how it went."""

import logging

from PySide6.QtCore import QProcess, Signal
from PySide6.QtWidgets import QProgressBar, QVBoxLayout, QWidget

from studio.common.processes.child_process import read_event, studio_command
from ui.widgets.controls import Note

_CANCEL_MS = 5000


class ChildCommand(QWidget):
    busy = Signal(bool)
    succeeded = Signal()
    reported = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedHeight(8)
        self.note = Note()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.progress)
        column.addWidget(self.note)
        self.doing = ""
        self._done = ""
        self._printed: list[str] = []
        self._refusal = ""
        self._cancelled = False
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._on_output)
        self._process.finished.connect(self._on_finished)

    def start(self, arguments: list[str], doing: str, done: str = "") -> None:
        """`doing` is shown while it runs. Then `done` is shown, with whatever the command printed."""
        self.doing = doing
        self._done = done
        self._printed = []
        self._refusal = ""
        self._cancelled = False
        self.busy.emit(True)
        self.note.show_message(doing)
        program, *rest = studio_command(*arguments)
        self._process.start(program, rest)

    def cancel(self) -> None:
        """The child stops when its standard input closes."""
        self._cancelled = True
        self._process.closeWriteChannel()

    def finish(self) -> None:
        """Cancels, and waits until an unfinished file has been removed."""
        self.cancel()
        if not self._process.waitForFinished(_CANCEL_MS):
            self._process.kill()

    def _on_output(self) -> None:
        while self._process.canReadLine():
            line = bytes(self._process.readLine().data()).decode(errors="replace").strip()
            event = read_event(line)
            if event is None:
                self._printed.append(line)
            elif event.kind == "progress":
                self.progress.setMaximum(event.total)
                self.progress.setValue(event.done)
            elif event.kind == "refused":
                self._refusal = event.text
            elif event.kind == "report":
                self.reported.emit(event.text)
            elif event.kind == "warning":
                self._printed.append(event.text)
            else:
                logging.getLogger("studio.qt").warning("[%s] %s", self.doing, event.text)

    def _on_finished(self, status: int) -> None:
        crash = bytes(self._process.readAllStandardError().data()).decode(errors="replace").strip()
        if crash:
            logging.getLogger("studio").info("[%s] %s", self.doing, crash)
        self.doing = ""
        self.progress.reset()
        self.busy.emit(False)
        printed = "\n".join(self._printed)
        if status == 0:
            self.note.show_message(f"{self._done}\n{printed}".strip())
            self.succeeded.emit()
        elif self._cancelled:
            self.note.show_message("Cancelled. Nothing was written.")
        else:
            last_words = crash.rpartition("\n")[2]
            self.note.show_message(self._refusal or printed or last_words or "It stopped without a word.", fault=True)
